//! The `highlight` reply, which marks the squares that a picked-up piece can move to. XBoard cannot compute those
//! squares itself, because it does not know which moves are forbidden in Złapmy Lwa!, the Polish edition of the game.

use std::fmt::{self, Display};

use crate::notation::board_text;
use crate::rules::{Color, HandPiece, Move, Position, Square};

/// The piece that the user has picked up: on a square of the board, or in a player's hand.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::engine::protocol) enum Lifted {
    Board(Square),
    Hand(Color, HandPiece),
}

impl Lifted {
    /// Parses the square in XBoard's `lift` command, which reports that the user has picked up a piece. Returns `None`
    /// if no piece can be on that square.
    ///
    /// XBoard shows each player's pieces in hand as an extra column beside the board. The first player's chick,
    /// elephant and giraffe are on `e1`, `e2` and `e3`. The second player's are on `_4`, `_3` and `_2`.
    pub(super) fn at(place: &str) -> Option<Self> {
        const HELD: [HandPiece; 3] = [HandPiece::Chick, HandPiece::Elephant, HandPiece::Giraffe];
        match *place.as_bytes() {
            [b'e', rank @ b'1'..=b'3'] => Some(Self::Hand(Color::First, HELD[usize::from(rank - b'1')])),
            [b'_', rank @ b'2'..=b'4'] => Some(Self::Hand(Color::Second, HELD[usize::from(b'4' - rank)])),
            _ => place.parse().ok().map(Self::Board),
        }
    }

    /// Returns the piece that `mover` picks up to play `mv`.
    fn by(mv: Move, mover: Color) -> Self {
        match mv {
            Move::Step { from, .. } => Self::Board(from),
            Move::Drop { piece, .. } => Self::Hand(mover, piece),
        }
    }
}

/// The `highlight` line for a picked-up piece. It marks each target square red (`R`) for a capture, or yellow (`Y`) for
/// any other move.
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
