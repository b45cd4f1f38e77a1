//! What can be wrong with a text.

use thiserror::Error;

use super::Echo;
use crate::rules::{IllegalMove, SetupError};

/// Why a text was refused. The message quotes the text at fault, with control codes escaped.
#[derive(Clone, Debug, PartialEq, Eq, Error)]
#[non_exhaustive]
pub enum ParseError {
    /// A token is not what its place calls for.
    #[error("bad {what} '{token}': expected {expected}")]
    #[non_exhaustive]
    Malformed {
        /// What was being read.
        what: &'static str,
        /// The token at fault.
        token: String,
        /// What would be right.
        expected: &'static str,
    },
    /// The text ends too soon.
    #[error("missing {what}: expected {expected}")]
    #[non_exhaustive]
    Missing {
        /// What was being read.
        what: &'static str,
        /// What would be right.
        expected: &'static str,
    },
    /// The pieces make no position.
    #[error("impossible position: {0}")]
    Setup(#[from] SetupError),
    /// The move is well spelled, but cannot be played.
    #[error("illegal move '{token}': {reason}")]
    #[non_exhaustive]
    Illegal {
        /// The move at fault.
        token: String,
        /// The rule that it breaks.
        reason: IllegalMove,
    },
}

impl ParseError {
    /// The error for `token` where `what` should be. An empty token is a missing one.
    pub(crate) fn unexpected(what: &'static str, token: &str, expected: &'static str) -> Self {
        if token.is_empty() {
            Self::Missing { what, expected }
        } else {
            Self::Malformed { what, token: Echo::short(token).to_string(), expected }
        }
    }
}
