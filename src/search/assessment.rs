//! What is known about a move's worth, and how surely.

use std::cmp::Ordering;
use std::fmt::{self, Display};

use crate::rules::Value;

/// What a move is worth to the player who makes it.
///
/// `Display` writes an exact value as it is, and marks any other with `~`, and an unproven one with `?` too.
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
    /// The result and the distance under best play.
    Exact(Value),
    /// The result is certain, and the end is no further off than this.
    Proven(Value),
    /// The table's win or loss. There was no time to prove that no repetition makes it longer, or a draw.
    Unproven(Value),
    /// The search's guess, in hundredths of a chick.
    Estimate(i32),
}

impl Assessment {
    /// The value, if at least its result is certain.
    pub fn proven(self) -> Option<Value> {
        match self {
            Self::Exact(value) | Self::Proven(value) => Some(value),
            Self::Unproven(_) | Self::Estimate(_) => None,
        }
    }

    /// The value that is to be expected, unless this is a guess of the search.
    pub fn expected(self) -> Option<Value> {
        if let Self::Unproven(value) = self { Some(value) } else { self.proven() }
    }

    /// How the result that it promises compares with a draw.
    pub(crate) fn result(self) -> Ordering {
        /// An estimate beyond this is nearly always right about the winner.
        const DECISIVE: i32 = 300;
        match self {
            Self::Exact(value) | Self::Proven(value) | Self::Unproven(value) => value.result(),
            Self::Estimate(centichicks) => (centichicks / DECISIVE).cmp(&0),
        }
    }

    /// Whether both the result and the distance are certain.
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
