//! The exact worth of a position or a move.

use std::cmp::Ordering;

use super::{Color, Outcome};

/// The result under best play, seen from the side to move, with the plies to the end of the game.
///
/// The capture or the try is the last ply, and repetition plays no part. Values are ordered from
/// worst to best: a quick loss, a slow loss, a draw, a slow win, a quick win.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Value {
    /// The mover loses in this many plies.
    Loss(u16),
    /// Neither side can force a win.
    Draw,
    /// The mover wins in this many plies.
    Win(u16),
}

impl Value {
    /// The value of a finished game for `color`.
    pub(crate) fn of_outcome(outcome: Outcome, color: Color) -> Self {
        match outcome.winner() {
            None => Self::Draw,
            Some(winner) if winner == color => Self::Win(0),
            Some(_) => Self::Loss(0),
        }
    }

    /// The value of the move that led to a position of this value, for the player who made it.
    #[must_use]
    #[inline]
    pub const fn one_ply_earlier(self) -> Self {
        match self {
            Self::Loss(plies) => Self::Win(plies.saturating_add(1)),
            Self::Draw => Self::Draw,
            Self::Win(plies) => Self::Loss(plies.saturating_add(1)),
        }
    }

    /// The plies to the end of the game: positive for a win, negative for a loss, 0 for a draw.
    #[inline]
    pub const fn signed_plies(self) -> i32 {
        match self {
            Self::Loss(plies) => -(plies as i32),
            Self::Draw => 0,
            Self::Win(plies) => plies as i32,
        }
    }

    /// The mover's own moves to the end of the game, signed as [`Value::signed_plies`] is.
    pub const fn signed_moves(self) -> i32 {
        let plies = self.signed_plies();
        (plies + plies.signum()) / 2
    }

    /// How the result compares with a draw, whatever the distance.
    #[inline]
    pub const fn result(self) -> Ordering {
        match self {
            Self::Loss(_) => Ordering::Less,
            Self::Draw => Ordering::Equal,
            Self::Win(_) => Ordering::Greater,
        }
    }
}

impl Ord for Value {
    #[inline]
    fn cmp(&self, other: &Self) -> Ordering {
        self.result().cmp(&other.result()).then(other.signed_plies().cmp(&self.signed_plies()))
    }
}

impl PartialOrd for Value {
    #[inline]
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}
