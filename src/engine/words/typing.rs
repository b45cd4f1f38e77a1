//! The catalogue's words as people type them: in any language and letter case, with or without accents.

use thiserror::Error;

use super::Language;
use crate::notation::Echo;
use crate::notation::text::plain;
use crate::rules::{Animal, HandPiece};

/// The animal that `word` names, in whatever case grammar has put it.
pub(crate) fn animal_named(word: &str) -> Option<Animal> {
    let word = plain(word);
    let is_named = |&animal: &Animal| {
        Language::ALL.iter().flat_map(|language| language.names(animal)).any(|name| plain(&name) == word)
    };
    Animal::ALL.into_iter().find(is_named)
}

/// Why a list is no handicap.
#[derive(Debug, Error)]
pub(crate) enum HandicapError {
    #[error("expected chick, elephant or giraffe")]
    Empty,
    #[error("expected chick, elephant or giraffe, not '{}'", Echo::short(.0))]
    Unknown(String),
    #[error("a player has only one {0}")]
    Twice(Animal),
}

/// The pieces that one player leaves out, from a list as [`pieces_named`] takes it.
pub(crate) fn handicap_named(list: &str) -> Result<Vec<HandPiece>, HandicapError> {
    let pieces = pieces_named(list)?;
    let is_repeated = |&piece: &HandPiece| pieces.iter().filter(|&&other| other == piece).count() > 1;
    match HandPiece::ALL.into_iter().find(is_repeated) {
        Some(piece) => Err(HandicapError::Twice(piece.animal())),
        None => Ok(pieces),
    }
}

/// The pieces that a `list` names, with commas or spaces between them. There is at least one.
pub(crate) fn pieces_named(list: &str) -> Result<Vec<HandPiece>, HandicapError> {
    let piece = |name: &str| {
        let animal = animal_named(name);
        let piece = HandPiece::ALL.into_iter().find(|piece| Some(piece.animal()) == animal);
        piece.ok_or_else(|| HandicapError::Unknown(name.to_owned()))
    };
    let names = list.split(|c: char| c == ',' || c.is_whitespace()).filter(|name| !name.is_empty());
    // Any seven name one kind three times, so a longer list need not be read to its end.
    let pieces: Vec<_> = names.take(2 * HandPiece::ALL.len() + 1).map(piece).collect::<Result<_, _>>()?;
    if pieces.is_empty() { Err(HandicapError::Empty) } else { Ok(pieces) }
}
