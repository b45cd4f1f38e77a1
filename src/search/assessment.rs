//! The value of a move, together with how certain that value is.

use std::cmp::Ordering;
use std::fmt::{self, Display};

use crate::rules::Value;

/// The value of a move for the player who makes it, and how certain that value is.
///
/// `Display` writes an exact value as a plain number. Every other value starts with `~`, and an `Unproven` value also
/// ends with `?`.
///
/// ```
/// use zlapmy_lwa::{Assessment, Value};
///
/// assert_eq!(Assessment::Exact(Value::Win(5)).to_string(), "+5");
/// assert_eq!(Assessment::Proven(Value::Win(5)).proven(), Some(Value::Win(5)));
/// assert_eq!(Assessment::Estimate(-150).to_string(), "~-1.5");
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Assessment {
    /// The result and the number of plies to the end of the game, under best play.
    Exact(Value),
    /// The result is certain. The game ends within this many plies, and possibly sooner.
    Proven(Value),
    /// A win or a loss according to the table, which ignores repetition. Time ran out before it was proven that a
    /// repetition in this game cannot delay the result or turn it into a draw.
    Unproven(Value),
    /// The search's estimate, on a scale where 100 is an advantage of one chick (like centipawns in chess).
    Estimate(i32),
}

impl Assessment {
    /// Returns the value if its result (win, draw or loss) is certain.
    pub fn proven(self) -> Option<Value> {
        match self {
            Self::Exact(value) | Self::Proven(value) => Some(value),
            Self::Unproven(_) | Self::Estimate(_) => None,
        }
    }

    /// Returns the proven value or the table's value, and `None` for an estimate of the search.
    pub fn expected(self) -> Option<Value> {
        if let Self::Unproven(value) = self { Some(value) } else { self.proven() }
    }

    /// Returns `Greater` for an expected win, `Equal` for a draw and `Less` for a loss.
    pub(crate) fn result(self) -> Ordering {
        /// If an estimate is at least this far from 0, the side that it favours nearly always has a won position.
        const DECISIVE: i32 = 300;
        match self {
            Self::Exact(value) | Self::Proven(value) | Self::Unproven(value) => value.result(),
            Self::Estimate(centichicks) => (centichicks / DECISIVE).cmp(&0),
        }
    }

    /// Returns whether both the result and the number of plies are certain.
    pub fn is_exact(self) -> bool {
        matches!(self, Self::Exact(_))
    }
}

impl Display for Assessment {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Exact(value) => value.fmt(f),
            Self::Proven(value) => f.pad(&format!("~{value}")),
            Self::Unproven(value) => f.pad(&format!("~{value}?")),
            Self::Estimate(centichicks) => f.pad(&format!("~{:+.1}", f64::from(centichicks) / 100.0)),
        }
    }
}
