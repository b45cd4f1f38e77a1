//! Moves as Tanaka's solver writes them, such as `+B3B2HI` and `-00A2KI`.
//!
//! A move has four parts: the player (`+` for the first, `-` for the second), the starting square (`00` for a drop),
//! the target square, and two letters for the animal as it is after the move. Row 1 is always at the top.

use nom::branch::alt;
use nom::bytes::complete::{tag, tag_no_case};
use nom::character::complete::char;
use nom::combinator::value;
use nom::{IResult, Parser};

use super::labels::Labels;
use super::{MoveError, San};
use crate::rules::{Animal, Color, Move, Position, Square};

/// A parsed move that has not been checked against a position yet.
#[derive(Clone, Copy, Debug)]
pub(crate) struct TanakaMove {
    mover: Color,
    /// The starting square, or `None` for a drop.
    from: Option<Square>,
    to: Square,
    /// The animal after the move. A chick that promotes is written as a hen.
    animal: Animal,
}

impl TanakaMove {
    /// The length in bytes of a move in this notation, such as `+B3B2HI`. All moves have the same length.
    pub(crate) const LENGTH: usize = 7;

    /// Parses the move at the start of `text`, or returns `None` if there is no such move.
    pub(crate) fn at_start_of(text: &str) -> Option<Self> {
        let mover = alt((value(Color::First, char('+')), value(Color::Second, char('-'))));
        let from = alt((value(None, tag("00")), Labels::BOOK.square().map(Some)));
        let animal = alt((
            value(Animal::Chick, tag_no_case("HI")),
            value(Animal::Hen, tag_no_case("NI")),
            value(Animal::Elephant, tag_no_case("ZO")),
            value(Animal::Giraffe, tag_no_case("KI")),
            value(Animal::Lion, tag_no_case("LI")),
        ));
        let text = text.get(..Self::LENGTH).filter(|text| text.is_ascii())?;
        let parsed: IResult<_, _> = (mover, from, Labels::BOOK.square(), animal).parse(text);
        parsed.ok().map(|(_, (mover, from, to, animal))| Self { mover, from, to, animal })
    }

    /// Returns the legal moves in `position` that match this move.
    pub(super) fn resolve(self, position: Position) -> Result<Vec<Move>, MoveError> {
        if position.outcome().is_none() && self.mover != position.turn() {
            return Err(MoveError::OutOfTurn(position.turn()));
        }
        let moved = self.from.and_then(|from| position.piece_at(from)).map(|piece| piece.animal);
        let promotes = self.animal == Animal::Hen && moved == Some(Animal::Chick);
        let animal = if promotes { Animal::Chick } else { self.animal };
        let san = San::new(Some(animal), self.from, self.from.is_none(), self.to);
        San { claims_promotion: promotes, ..san }.resolve_as_written(position)
    }
}
