//! The letters of the pieces.

use nom::character::complete::{anychar, char};
use nom::combinator::{map_opt, opt};
use nom::{IResult, Parser};

use crate::rules::{Animal, Color, HandPiece, Piece};

/// The upper-case spelling of `animal`.
pub(crate) const fn animal_letter(animal: Animal) -> &'static str {
    match animal {
        Animal::Giraffe => "G",
        Animal::Elephant => "E",
        Animal::Chick => "C",
        Animal::Hen => "+C",
        Animal::Lion => "L",
    }
}

/// The spelling of `piece`: upper case for the first player, lower case for the second.
pub(crate) fn piece_text(piece: Piece) -> String {
    match piece.color {
        Color::First => animal_letter(piece.animal).to_owned(),
        Color::Second => animal_letter(piece.animal).to_ascii_lowercase(),
    }
}

/// A piece, in our letters or in lishogi's. Fairy-Stockfish's `H` is a hen too.
pub(super) fn piece(input: &str) -> IResult<&str, Piece> {
    map_opt((opt(char('+')), anychar), |(promoted, letter)| {
        let animal = match (letter.to_ascii_uppercase(), promoted) {
            ('G' | 'R', None) => Animal::Giraffe,
            ('E' | 'B', None) => Animal::Elephant,
            ('C' | 'P', None) => Animal::Chick,
            ('C' | 'P', Some(_)) | ('H', None) => Animal::Hen,
            ('L' | 'K', None) => Animal::Lion,
            _ => return None,
        };
        Some(Piece::new(if letter.is_ascii_uppercase() { Color::First } else { Color::Second }, animal))
    })
    .parse(input)
}

/// A piece that can be held, and the owner that its letter case names.
pub(crate) fn hand_piece(input: &str) -> IResult<&str, (Color, HandPiece)> {
    map_opt(piece, |piece| {
        let held = piece.animal.in_hand().filter(|held| held.animal() == piece.animal)?;
        Some((piece.color, held))
    })
    .parse(input)
}
