//! Why an engine is not ready to play.

use std::fmt::{self, Display};
use std::io;

use crate::program::referee::options::OptionError;
use crate::program::referee::process::{ExitReport, ReceiveError};
use crate::rules::RuleSet;

/// Why an engine could not be started, or did not get ready for a game.
#[derive(Debug, thiserror::Error)]
pub(crate) enum SetupError {
    #[error(transparent)]
    Spawn(#[from] io::Error),
    #[error(transparent)]
    NoAnswer(#[from] NoAnswer),
    #[error(transparent)]
    Option(#[from] OptionError),
    /// The engine does not support the rule set `wanted`. If it supports the game's other rule set, `offered` names
    /// that one.
    #[error("it does not offer the variant {wanted}")]
    Variant { wanted: RuleSet, offered: Option<RuleSet> },
}

/// A [`SetupError`] together with the engine's exit status and stderr, if the engine left any.
#[derive(Debug, thiserror::Error)]
#[error("{cause}{}", exit_report.as_ref().map(|report| format!("; {report}")).unwrap_or_default())]
pub(crate) struct Failure {
    pub(crate) cause: SetupError,
    pub(super) exit_report: Option<ExitReport>,
}

/// An engine did not answer `usi`, `uci` or `isready`.
#[derive(Debug, thiserror::Error)]
pub(crate) struct NoAnswer {
    pub(crate) command: String,
    pub(crate) error: ReceiveError,
    /// The last line that the engine sent instead of the answer, with control characters escaped.
    pub(super) last_line: Option<String>,
    /// Whether the answer arrived after `quit`, which happens when an engine does not flush its output.
    pub(crate) answered_after_quit: bool,
}

impl Display for NoAnswer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.error {
            ReceiveError::Timeout => write!(f, "no answer to '{}' in time", self.command)?,
            error => write!(f, "no answer to '{}': {error}", self.command)?,
        }
        self.last_line.as_ref().map_or(Ok(()), |line| write!(f, " (its last line was '{line}')"))
    }
}
