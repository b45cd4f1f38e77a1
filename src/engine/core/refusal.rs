//! The errors of the engine's core.

use std::io;

use thiserror::Error;

use crate::coach::PuzzleError;
use crate::engine::input_limits::MAX_REVIEW_PLIES;
use crate::notation::IllegalInGame;
use crate::record::input_limits::MAX_GAME_PLIES;
use crate::rules::IllegalMove;

/// The reason why the engine refused a command. Its text is sent to the host.
#[derive(Debug, Error)]
pub(crate) enum Refusal {
    #[error("there is no position, since {0}: send a new one")]
    NoPosition(#[from] NoPosition),
    #[error(transparent)]
    Illegal(#[from] IllegalMove),
    #[error(transparent)]
    IllegalInGame(#[from] IllegalInGame),
    #[error("a game may have at most {MAX_GAME_PLIES} plies")]
    GameTooLong,
    #[error("there is no move to take back")]
    NothingToUndo,
    #[error("cannot take back {plies} plies: the game has only {played}")]
    TooFewToUndo { plies: usize, played: usize },
    #[error("a game to review may have at most {MAX_REVIEW_PLIES} plies")]
    TooLongToReview,
    #[error("puzzles need the table, which is switched off, could not be built, or was not waited for")]
    NoTableForPuzzles,
    #[error("the course needs the table, which is switched off, could not be built, or was not waited for")]
    NoTableForCourse,
    #[error("this answer needs the table, which is not ready")]
    NeedsTable,
    #[error(transparent)]
    PuzzleError(#[from] PuzzleError),
    #[error("the coach has failed, which is a bug")]
    CoachFailed,
    #[error("no memory for the coach: {0}")]
    NoMemoryForCoach(io::Error),
    /// The host tried to set the option `TablebasePath` where the folder cannot be changed, as in a browser. The field
    /// is the error message.
    #[error("{0}")]
    FixedFolder(&'static str),
    #[error("{place}, {what} is capped at {max}")]
    Capped { place: &'static str, what: &'static str, max: usize },
    #[error("no memory for a hash of {wanted} MiB ({cause}): it stays at {kept} MiB")]
    NoMemory { wanted: u32, kept: u32, cause: io::Error },
}

/// The reason why the engine has no current position.
#[derive(Clone, Copy, Debug, Error)]
pub(crate) enum NoPosition {
    #[error("the last one was refused")]
    Refused,
    #[error("the last one has a move that this variant forbids")]
    OtherRules,
    #[error("commands were dropped")]
    Dropped,
}
