//! The translated sentences about the game, in English and Polish. Errors, `--help` and the protocols are in English
//! only.
//!
//! The sentences are [Fluent](https://projectfluent.org) messages, in `.ftl` files for each language. A sentence that
//! states a fact about a game is a [`Claim`], and [`coaching`] chooses which claims to make. Every other sentence, such
//! as a prompt, has a method in `labels`.

mod argument;
mod claims;
mod coaching;
mod labels;
mod language;
mod terminal;
#[cfg(test)]
mod tests;
mod typing;

use fluent_bundle::FluentArgs;

pub(crate) use self::claims::Claim;
pub(crate) use self::language::Language;
pub(crate) use self::terminal::TurningPoint;
pub(crate) use self::typing::{HandicapError, handicap_named};
pub(crate) use self::typing::{animal_named, pieces_named};
use crate::notation::Notation;

/// The settings for writing sentences: the language, and the notation of squares and moves.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Words {
    pub(crate) language: Language,
    pub(crate) notation: Notation,
    /// Whether the coach's sentences leave out the names of squares, for a GUI that highlights the squares instead.
    pub(crate) hides_squares: bool,
}

impl Words {
    /// Returns the Fluent arguments that are passed to every message.
    fn arguments(self) -> FluentArgs<'static> {
        FluentArgs::from_iter([("squares", if self.hides_squares { "off" } else { "on" })])
    }
}

impl From<Language> for Words {
    fn from(language: Language) -> Self {
        Self { language, ..Self::default() }
    }
}

/// Joins `sentences` into one paragraph, skipping each `None`.
pub(crate) fn paragraph(sentences: impl IntoIterator<Item = Option<String>>) -> String {
    sentences.into_iter().flatten().collect::<Vec<_>>().join(" ")
}
