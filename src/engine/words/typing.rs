//! Recognises the words that people type: animals, commands, and the words of a move such as "put a chick on 2b".
//! They are accepted in any supported language and letter case, with or without accents.

use std::collections::HashMap;
use std::sync::LazyLock;

use strum::VariantArray;
use thiserror::Error;

use super::{Language, Words};
use crate::notation::Escaped;
use crate::notation::text::plain;
use crate::rules::{Animal, HandPiece};

/// A command that the user can type in the terminal instead of a move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, VariantArray, strum::IntoStaticStr)]
#[strum(serialize_all = "snake_case", prefix = "command_")]
pub(crate) enum Keyword {
    Moves,
    Hint,
    Undo,
    Board,
    Review,
    Retry,
    Solution,
    Skip,
    Help,
    Quit,
}

impl Keyword {
    pub(crate) fn word(self, words: Words) -> String {
        words.language.message(self.into(), None)
    }
}

/// The meaning of one typed word.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum TypedWord<'a> {
    Animal(Animal),
    Keyword(Keyword),
    /// A verb such as "catch".
    Catch,
    /// A verb such as "move".
    Step,
    /// A word such as "put" or "hand".
    Drop,
    /// The word "from".
    From,
    /// A particle that makes the word before it the object of the verb, such as the Japanese `を`.
    Object,
    /// A word that says nothing about the move, such as "the".
    Filler,
    /// Anything else, such as a square.
    Other(&'a str),
}

/// Returns the id of each Fluent message that lists words to type, with the meaning of those words.
pub(super) fn word_lists() -> impl Iterator<Item = (String, TypedWord<'static>)> {
    let animals = Animal::ALL.map(|animal| (animal.to_string(), TypedWord::Animal(animal)));
    let keywords = Keyword::VARIANTS.iter().map(|&keyword| (keyword.into(), TypedWord::Keyword(keyword)));
    let others = [
        ("typed_catch", TypedWord::Catch),
        ("typed_step", TypedWord::Step),
        ("typed_drop", TypedWord::Drop),
        ("typed_from", TypedWord::From),
        ("typed_object", TypedWord::Object),
        ("typed_filler", TypedWord::Filler),
    ];
    animals.into_iter().chain(keywords.chain(others).map(|(id, meaning)| (id.to_owned(), meaning)))
}

/// The meaning of each word of each language, in the form that [`plain`] returns.
static VOCABULARY: LazyLock<HashMap<String, TypedWord>> = LazyLock::new(|| {
    let entries = word_lists().flat_map(|(id, meaning)| {
        let words = Language::ALL.into_iter().flat_map(move |language| language.typed_words(&id));
        words.map(move |word| (plain(&word), meaning))
    });
    entries.collect()
});

/// Splits `text`, which must be in the form that [`plain`] returns, into words with their meanings.
pub(crate) fn typed_words(text: &str) -> Vec<TypedWord<'_>> {
    let mut words = Vec::new();
    for mut rest in text.split(|c: char| c.is_whitespace() || ",.->→–:、。".contains(c)) {
        // Japanese is typed without spaces, so the longest known word is taken each time. A word in Latin letters must
        // match as a whole.
        while let Some(first) = rest.chars().next() {
            let run = &rest[..rest.find(|c: char| c.is_ascii() != first.is_ascii()).unwrap_or(rest.len())];
            let ends = (1..=run.len()).rev().take(if first.is_ascii() { 1 } else { usize::MAX });
            let known = ends.filter_map(|end| Some((end, *VOCABULARY.get(run.get(..end)?)?))).next();
            let (end, word) = known.unwrap_or((run.len(), TypedWord::Other(run)));
            words.push(word);
            rest = &rest[end..];
        }
    }
    words
}

/// Returns the animal that `word` names. Inflected forms are accepted too, such as the Polish `lwa` for `lew`.
fn animal_named(word: &str) -> Option<Animal> {
    if let Some(&TypedWord::Animal(animal)) = VOCABULARY.get(&plain(word)) { Some(animal) } else { None }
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
    let names = list.split(|c: char| c == ',' || c == '、' || c.is_whitespace()).filter(|name| !name.is_empty());
    // Read at most seven names, because a longer list cannot be valid. There are three kinds of animal, so seven names
    // include one kind three times, and the game has only two of each.
    let pieces: Vec<_> = names.take(2 * HandPiece::ALL.len() + 1).map(piece).collect::<Result<_, _>>()?;
    if pieces.is_empty() { Err(HandicapError::Empty) } else { Ok(pieces) }
}
