//! The error type of the parsers for positions, moves and names.

use thiserror::Error;

use super::Escaped;
use crate::rules::{IllegalMove, SetupError};

/// Why a text could not be parsed. The message quotes the offending text, with control codes escaped.
#[derive(Clone, Debug, PartialEq, Eq, Error)]
#[non_exhaustive]
pub enum ParseError {
    /// A token does not have the expected form.
    #[error("bad {what} '{token}': expected {expected}")]
    #[non_exhaustive]
    Malformed {
        /// The name of the field that was being parsed, such as `board`.
        what: &'static str,
        /// The offending token.
        token: String,
        /// A description of valid input for the field.
        expected: &'static str,
    },
    /// The text ends before a required field.
    #[error("missing {what}: expected {expected}")]
    #[non_exhaustive]
    Missing {
        /// The name of the missing field, such as `side to move`.
        what: &'static str,
        /// A description of valid input for the field.
        expected: &'static str,
    },
    /// The text is well formed, but the position is impossible, for example because a side has no lion.
    #[error("impossible position: {0}")]
    Setup(#[from] SetupError),
    /// The move is well formed, but illegal in the position.
    #[error("illegal move '{token}': {reason}")]
    #[non_exhaustive]
    Illegal {
        /// The text of the illegal move.
        token: String,
        /// The rule that the move breaks.
        reason: IllegalMove,
    },
}

impl ParseError {
    /// Returns the error for finding `token` in the field named `what`: `Missing` if the token is empty, and
    /// `Malformed` otherwise.
    pub(crate) fn unexpected(what: &'static str, token: &str, expected: &'static str) -> Self {
        if token.is_empty() {
            Self::Missing { what, expected }
        } else {
            Self::Malformed { what, token: Escaped::short(token).to_string(), expected }
        }
    }
}
