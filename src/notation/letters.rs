//! Parses and formats the letters of the pieces, such as `G` for a giraffe.

use arrayvec::ArrayString;
use nom::character::complete::{anychar, char};
use nom::combinator::{map_opt, opt};
use nom::{IResult, Parser};

use super::Notation;
use crate::rules::{Animal, Color, HandPiece, Piece};

/// A set of letters for the lion, the giraffe, the elephant and the chick.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Letters {
    /// `L G E C`, from the animals' names.
    #[default]
    Animals,
    /// `K R B P`, from the shogi pieces king, rook, bishop and pawn. The site lishogi uses these letters.
    Shogi,
}

impl Notation {
    /// Returns the form of this notation that has `letters`. UCI has only the animals' letters, and is returned
    /// unchanged.
    pub(crate) const fn with_letters(self, letters: Letters) -> Self {
        match (self, letters) {
            (Self::Uci, _) => Self::Uci,
            (_, Letters::Animals) => Self::Usi,
            (_, Letters::Shogi) => Self::Lishogi,
        }
    }

    /// Returns the notation for an SFEN in a reply: USI, with this notation's letters.
    pub(crate) const fn for_sfen(self) -> Self {
        if matches!(self, Self::Uci) { Self::Usi } else { self }
    }

    /// Returns the upper-case letter of `animal`. A hen is a promoted chick: `+C`, or `+P` in shogi letters.
    pub(crate) const fn animal_letter(self, animal: Animal) -> &'static str {
        let (letter, shogi_letter) = match animal {
            Animal::Giraffe => ("G", "R"),
            Animal::Elephant => ("E", "B"),
            Animal::Chick => ("C", "P"),
            Animal::Hen => ("+C", "+P"),
            Animal::Lion => ("L", "K"),
        };
        if matches!(self, Self::Lishogi) { shogi_letter } else { letter }
    }

    /// Returns the letter of `piece`: upper case for the first player, lower case for the second.
    pub(crate) fn piece_text(self, piece: Piece) -> ArrayString<2> {
        let mut text = ArrayString::new();
        text.push_str(self.animal_letter(piece.animal));
        if piece.color == Color::Second {
            text.make_ascii_lowercase();
        }
        text
    }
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
