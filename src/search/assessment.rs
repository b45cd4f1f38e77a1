//! What is known about a move's worth, and how surely.

use std::fmt::{self, Display};

use crate::rules::Value;

/// What a move is worth to the player who makes it.
///
/// `Display` writes an exact value as it is, and marks any other with `~`.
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
    /// The search's guess, in hundredths of a chick.
    Estimate(i32),
}

impl Assessment {
    /// The value, if at least its result is certain.
    pub fn proven(self) -> Option<Value> {
        match self {
            Self::Exact(value) | Self::Proven(value) => Some(value),
            Self::Estimate(_) => None,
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
            Self::Estimate(centichicks) => f.pad(&format!("~{:+.1}", f64::from(centichicks) / 100.0)),
        }
    }
}
