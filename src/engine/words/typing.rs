//! Parses the names of animals as people type them: in any supported language and letter case, with or without accents.

use thiserror::Error;

use super::Language;
use crate::notation::Escaped;
use crate::notation::text::plain;
use crate::rules::{Animal, HandPiece};

/// Returns the animal that `word` names. Inflected forms are accepted too, such as the Polish `lwa` for `lew`.
pub(crate) fn animal_named(word: &str) -> Option<Animal> {
    let word = plain(word);
    let is_named = |&animal: &Animal| {
        Language::ALL.iter().flat_map(|language| language.names(animal)).any(|name| plain(&name) == word)
    };
    Animal::ALL.into_iter().find(is_named)
}

/// Why a list of animals is not a valid handicap.
#[derive(Debug, Error)]
pub(crate) enum HandicapError {
    #[error("expected chick, elephant or giraffe")]
    Empty,
    #[error("expected chick, elephant or giraffe, not '{}'", Escaped::short(.0))]
    Unknown(String),
    #[error("a player has only one {0}")]
    Twice(Animal),
}

/// Parses a handicap: the list of pieces that one player leaves out. The format is that of [`pieces_named`], but each
/// animal may occur only once.
pub(crate) fn handicap_named(list: &str) -> Result<Vec<HandPiece>, HandicapError> {
    let pieces = pieces_named(list)?;
    let is_repeated = |&piece: &HandPiece| pieces.iter().filter(|&&other| other == piece).count() > 1;
    match HandPiece::ALL.into_iter().find(is_repeated) {
        Some(piece) => Err(HandicapError::Twice(piece.animal())),
        None => Ok(pieces),
    }
}

/// Parses a list of giraffes, elephants and chicks, separated by commas or spaces. An empty list is an error.
pub(crate) fn pieces_named(list: &str) -> Result<Vec<HandPiece>, HandicapError> {
    let piece = |name: &str| {
        let animal = animal_named(name);
        let piece = HandPiece::ALL.into_iter().find(|piece| Some(piece.animal()) == animal);
        piece.ok_or_else(|| HandicapError::Unknown(name.to_owned()))
    };
    let names = list.split(|c: char| c == ',' || c.is_whitespace()).filter(|name| !name.is_empty());
    // Read at most seven names, because a longer list cannot be valid. There are three kinds of animal, so seven names
    // include one kind three times, and the game has only two of each.
    let pieces: Vec<_> = names.take(2 * HandPiece::ALL.len() + 1).map(piece).collect::<Result<_, _>>()?;
    if pieces.is_empty() { Err(HandicapError::Empty) } else { Ok(pieces) }
}
