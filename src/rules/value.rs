//! The exact value of a position or a move: the result under best play, and the distance to it.

use std::cmp::Ordering;

use super::{Color, Outcome};

/// The result under best play for the side to move, with the number of plies (moves by either player) until the game
/// ends.
///
/// The number includes the final, winning move. A value from the table ignores draws by repetition. Values are ordered
/// from worst to best: a quick loss, a slow loss, a draw, a slow win, a quick win.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Value {
    /// The side to move loses in this many plies.
    Loss(u16),
    /// Neither side can force a win.
    Draw,
    /// The side to move wins in this many plies.
    Win(u16),
}

impl Value {
    /// Returns the value of a finished game for `color`.
    pub(crate) fn of_outcome(outcome: Outcome, color: Color) -> Self {
        match outcome.winner() {
            None => Self::Draw,
            Some(winner) if winner == color => Self::Win(0),
            Some(_) => Self::Loss(0),
        }
    }

    /// Converts the value of a position into the value of the move that led to it, for the player who made that move.
    /// For example, `Loss(2)` becomes `Win(3)`.
    #[must_use]
    #[inline]
    pub const fn one_ply_earlier(self) -> Self {
        match self {
            Self::Loss(plies) => Self::Win(plies.saturating_add(1)),
            Self::Draw => Self::Draw,
            Self::Win(plies) => Self::Loss(plies.saturating_add(1)),
        }
    }

    /// Returns the plies to the end of the game: positive for a win, negative for a loss, 0 for a draw.
    #[inline]
    pub const fn signed_plies(self) -> i32 {
        match self {
            Self::Loss(plies) => -(plies as i32),
            Self::Draw => 0,
            Self::Win(plies) => plies as i32,
        }
    }

    /// Like [`Value::signed_plies`], but counts only the moves of the side to move. For example, a win in 5 plies is 3,
    /// and a loss in 4 plies is -2.
    pub const fn signed_moves(self) -> i32 {
        let plies = self.signed_plies();
        (plies + plies.signum()) / 2
    }

    /// Returns the result without the distance: `Greater` for a win, `Equal` for a draw, `Less` for a loss.
    #[inline]
    pub const fn result(self) -> Ordering {
        match self {
            Self::Loss(_) => Ordering::Less,
            Self::Draw => Ordering::Equal,
            Self::Win(_) => Ordering::Greater,
        }
    }

    /// Returns a number that is greater for a better value. It lies between -2^16 and 2^16, and is 0 for a draw.
    #[inline]
    pub(crate) const fn rank(self) -> i32 {
        ((self.result() as i32) << u16::BITS) - self.signed_plies()
    }
}

impl Ord for Value {
    #[inline]
    fn cmp(&self, other: &Self) -> Ordering {
        self.rank().cmp(&other.rank())
    }
}

impl PartialOrd for Value {
    #[inline]
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}
