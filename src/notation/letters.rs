//! Parses and formats the letters of the pieces, such as `G` for a giraffe.

use arrayvec::ArrayString;
use nom::character::complete::{anychar, char};
use nom::combinator::{map_opt, opt};
use nom::{IResult, Parser};

use crate::rules::{Animal, Color, HandPiece, Piece};

/// Returns the upper-case letter of `animal`. A hen is `+C`, a promoted chick.
pub(crate) const fn animal_letter(animal: Animal) -> &'static str {
    match animal {
        Animal::Giraffe => "G",
        Animal::Elephant => "E",
        Animal::Chick => "C",
        Animal::Hen => "+C",
        Animal::Lion => "L",
    }
}

/// Returns the letter of `piece`: upper case for the first player, lower case for the second.
pub(crate) fn piece_text(piece: Piece) -> ArrayString<2> {
    let mut text = ArrayString::new();
    text.push_str(animal_letter(piece.animal));
    if piece.color == Color::Second {
        text.make_ascii_lowercase();
    }
    text
}

/// Parses one piece, in our letters (`L G E C +C`) or lishogi's (`K R B P +P`). Fairy-Stockfish's `H` for a hen is
/// accepted too.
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

/// Parses a piece that can be in a hand: a giraffe, an elephant or a chick. The letter case gives the owner.
pub(crate) fn hand_piece(input: &str) -> IResult<&str, (Color, HandPiece)> {
    map_opt(piece, |piece| {
        let held = piece.animal.in_hand().filter(|held| held.animal() == piece.animal)?;
        Some((piece.color, held))
    })
    .parse(input)
}
