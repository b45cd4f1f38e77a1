//! The settings of a rating, and the events that a rating reports.

use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use crate::coach::Judgement;
use crate::platform::control::StopToken;
use crate::player::Level;
use crate::program::referee::config::Entrant;
use crate::program::referee::event::{Failure, Finished};
use crate::program::referee::game::Reason;
use crate::program::referee::openings::Openings;
use crate::program::referee::process::Postmortem;
use crate::rules::Position;
use crate::tablebase::Tablebase;

/// The terms of a rating. The engine has the first seat, and the levels have the second.
pub(crate) struct Rating {
    pub(crate) entrant: Entrant,
    /// Each is played twice in a row against one level, with the sides swapped.
    pub(crate) openings: Openings,
    pub(crate) games: usize,
    /// That of the full set of pieces, under the rules of the openings.
    pub(crate) table: Arc<Tablebase>,
    /// Chooses the opponents, and their moves.
    pub(crate) seed: u64,
    /// How long the engine may take over a command that needs no thought.
    pub(crate) ready_timeout: Duration,
    /// Where the engine's dialogue is kept.
    pub(crate) log_folder: Option<PathBuf>,
    /// Once this is stopped, the work under way is dropped and no more is begun.
    pub(crate) stop: StopToken,
}

/// What happens in a rating.
pub(crate) enum RatingEvent {
    /// The engine failed between two games or positions, which costs it neither.
    Restart(Failure),
    Game(Level, Finished),
    Answer(Answer),
}

/// What the engine did in a position of the test set.
pub(crate) struct Answer {
    /// The position's place in the set, from 0.
    pub(crate) index: usize,
    pub(crate) position: Position,
    /// Of its move, or else why it made none.
    pub(crate) judgement: Result<Judgement, Reason>,
    /// If it had to be ended.
    pub(crate) postmortem: Option<Postmortem>,
}
