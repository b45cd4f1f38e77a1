//! The terms of a match.

use std::path::PathBuf;
use std::time::Duration;

use super::entrant::Entrant;
use super::judge::Judge;
use super::openings::Openings;
use crate::control::StopToken;

/// The terms of a match.
pub(crate) struct Match {
    /// By seat.
    pub(crate) entrants: [Entrant; 2],
    /// Each is played twice in a row, with the sides swapped.
    pub(crate) openings: Openings,
    pub(crate) games: usize,
    /// A game that lasts this long is a draw.
    pub(crate) most_plies: usize,
    pub(crate) concurrency: usize,
    /// How long an engine may take over a command that needs no thought.
    pub(crate) ready_timeout: Duration,
    /// Where each engine's dialogue is kept.
    pub(crate) log_folder: Option<PathBuf>,
    /// Without one, blunders are not counted.
    pub(crate) judge: Option<Judge>,
    /// Once this is stopped, the games under way are dropped and no more are begun.
    pub(crate) stop: StopToken,
}
