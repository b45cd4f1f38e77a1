//! The sentences about the game, in English and in Polish. Errors, `--help` and the protocols are in English alone.
//!
//! The sentences are Fluent messages, in a file for each language. One that says something about a game is a [`Claim`],
//! and [`coaching`] chooses among those. `labels` has a method for each of the others.

mod argument;
mod claims;
mod coaching;
mod grade;
mod labels;
mod language;
mod terminal;
#[cfg(test)]
mod tests;
mod typing;

use fluent_bundle::FluentArgs;

pub(crate) use self::claims::Claim;
pub(crate) use self::grade::Grade;
pub(crate) use self::language::Language;
pub(crate) use self::terminal::TurningPoint;
pub(crate) use self::typing::{HandicapError, handicap_named};
pub(crate) use self::typing::{animal_named, pieces_named};
use crate::notation::Notation;

/// A language, and a way to spell squares and moves in it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Words {
    pub(crate) language: Language,
    pub(crate) notation: Notation,
    /// Whether the coach names no square, for a GUI that points at them instead.
    pub(crate) hides_squares: bool,
}

impl Words {
    /// The arguments that every message has.
    fn arguments(self) -> FluentArgs<'static> {
        FluentArgs::from_iter([("squares", if self.hides_squares { "off" } else { "on" })])
    }
}

impl From<Language> for Words {
    fn from(language: Language) -> Self {
        Self { language, ..Self::default() }
    }
}

/// `sentences` as one paragraph.
pub(crate) fn paragraph(sentences: impl IntoIterator<Item = Option<String>>) -> String {
    sentences.into_iter().flatten().collect::<Vec<_>>().join(" ")
}
