//! The translated sentences about the game. Errors, `--help` and the protocols are in English only.
//!
//! The sentences are [Fluent](https://projectfluent.org) messages, in `.ftl` files for each language. A sentence that
//! states a fact about a game is a [`Claim`], and [`coaching`] chooses which claims to make. Every other sentence, such
//! as a prompt, has a method in `labels`.

mod argument;
mod claims;
mod coaching;
mod labels;
mod language;
mod moves;
mod terminal;
#[cfg(test)]
mod tests;
mod typing;

use fluent_bundle::FluentArgs;

pub(crate) use self::claims::Claim;
pub(crate) use self::language::Language;
pub(crate) use self::moves::MoveParts;
pub(crate) use self::terminal::TurningPoint;
pub(crate) use self::typing::{HandicapError, Keyword, TypedWord, handicap_named, pieces_named, typed_words};
use crate::notation::{BOOK_LABELS, Notation, Rows};
use crate::rules::Square;

/// The settings for writing sentences: the language, and the names of squares and moves.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Words {
    pub(crate) language: Language,
    /// The notation of the protocol or the file that the text is for. JSON fields that hold a move always use it.
    pub(crate) notation: Notation,
    pub(crate) squares: Squares,
}

/// How a text for a person names squares and moves.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, strum::IntoStaticStr)]
#[strum(serialize_all = "snake_case")]
pub(crate) enum Squares {
    /// Squares and moves are written in [`Words::notation`]: `2b`, `2c2b`.
    #[default]
    On,
    /// Squares are written in [`Words::notation`], but a move is written as its animal and its square: `chick 2b`.
    Only,
    /// Squares are named as in the game's books, from `A1` at the top left to `C4`.
    Books,
    /// The coach names no squares, because the GUI highlights them.
    Off,
}

impl Squares {
    pub(crate) const ALL: [Self; 4] = [Self::On, Self::Only, Self::Books, Self::Off];

    pub(crate) fn name(self) -> &'static str {
        self.into()
    }
}

impl Words {
    /// Returns every combination of the settings.
    pub(crate) fn all() -> impl Iterator<Item = Self> {
        let notations = [Notation::Usi, Notation::Uci, Notation::Lishogi];
        let in_language = move |language| {
            notations.map(|notation| Squares::ALL.map(|squares| Self { language, notation, squares })).concat()
        };
        Language::ALL.into_iter().flat_map(in_language)
    }

    /// Returns the Fluent arguments that are passed to every message.
    fn arguments(self) -> FluentArgs<'static> {
        FluentArgs::from_iter([("squares", self.squares.name())])
    }

    /// Returns the labels of the columns from left to right, and of the rows from top to bottom.
    pub(crate) fn labels(self) -> ([char; Square::COLUMNS], [char; Square::ROWS]) {
        if self.squares == Squares::Books { BOOK_LABELS } else { self.notation.labels() }
    }

    pub(crate) fn square_text(self, square: Square) -> String {
        let (columns, rows) = self.labels();
        [columns[square.column()], rows[square.row()]].iter().collect()
    }

    /// Returns how to read the row numbers in a move that the person has written. `None` leaves that to the notation.
    pub(crate) fn rows(self) -> Option<Rows> {
        (self.squares == Squares::Books).then_some(Rows::TopIfCapital)
    }

    /// Joins `sentences` into one paragraph, skipping each `None`. Some languages put no space between sentences.
    pub(crate) fn paragraph(self, sentences: impl IntoIterator<Item = impl Into<Option<String>>>) -> String {
        Vec::from_iter(sentences.into_iter().filter_map(Into::into)).join(&self.language.message("sentence_gap", None))
    }
}

/// The squares get the names that are usual in the language.
impl From<Language> for Words {
    fn from(language: Language) -> Self {
        let uses_books = language.message("default_squares", None) == Squares::Books.name();
        Self { language, squares: if uses_books { Squares::Books } else { Squares::On }, ..Self::default() }
    }
}
