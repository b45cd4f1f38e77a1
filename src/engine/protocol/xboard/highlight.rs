//! The marks that XBoard puts where a lifted piece can go. Left to itself, it knows none of the Polish bans.

use std::fmt::{self, Display};

use crate::notation::board_text;
use crate::rules::{Color, HandPiece, Move, Position, Square};

/// What the user has picked up.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::engine::protocol) enum Lifted {
    Board(Square),
    Hand(Color, HandPiece),
}

impl Lifted {
    /// The piece at a `place` of XBoard's. Each hand is a column two files beside the board, from its owner's end.
    pub(super) fn at(place: &str) -> Option<Self> {
        const HELD: [HandPiece; 3] = [HandPiece::Chick, HandPiece::Elephant, HandPiece::Giraffe];
        match *place.as_bytes() {
            [b'e', rank @ b'1'..=b'3'] => Some(Self::Hand(Color::First, HELD[usize::from(rank - b'1')])),
            [b'_', rank @ b'2'..=b'4'] => Some(Self::Hand(Color::Second, HELD[usize::from(b'4' - rank)])),
            _ => place.parse().ok().map(Self::Board),
        }
    }

    fn by(mv: Move, mover: Color) -> Self {
        match mv {
            Move::Step { from, .. } => Self::Board(from),
            Move::Drop { piece, .. } => Self::Hand(mover, piece),
        }
    }
}

/// A board of colours: red for a capture, and yellow for any other move.
pub(super) struct Highlight(pub(super) Position, pub(super) Lifted);

impl Display for Highlight {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let &Self(position, lifted) = self;
        let moves = self.0.legal_moves();
        let is_target = |to| moves.iter().any(|&mv| mv.to() == to && Lifted::by(mv, position.turn()) == lifted);
        let colour = |to| is_target(to).then(|| if position.piece_at(to).is_some() { "R" } else { "Y" }.to_owned());
        write!(f, "highlight {}", board_text(colour))
    }
}
