//! The sentences about the game, in English and in Polish. Errors, `--help` and the protocols are in English alone.
//!
//! The sentences are Fluent messages, in a file for each language. labels.rs gives each a typed method, and
//! [`game`] and [`coaching`] choose and join them.

mod argument;
mod coaching;
mod game;
mod labels;
mod language;
#[cfg(feature = "cli")]
mod terminal;
#[cfg(all(test, feature = "board"))]
mod tests;
mod typing;

pub(crate) use self::language::Language;
pub(crate) use self::typing::{HandicapError, handicap_named};
#[cfg(feature = "cli")]
pub(crate) use self::typing::{animal_named, pieces_named, plain};
use crate::notation::Notation;

/// A language, and a way to spell squares and moves in it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Words {
    pub(crate) language: Language,
    pub(crate) notation: Notation,
    /// Whether the coach names no square, for a GUI that points at them instead.
    pub(crate) hides_squares: bool,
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
