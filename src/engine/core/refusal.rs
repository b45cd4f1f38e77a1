//! Why the engine does not do what it is asked.

use std::io;

use thiserror::Error;

use crate::coach::NoPuzzle;
use crate::engine::input_limits::MAX_REVIEW_PLIES;
use crate::notation::IllegalInGame;
use crate::record::input_limits::MAX_GAME_PLIES;
use crate::rules::IllegalMove;

/// Why the engine did not do what it was asked.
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
    #[error(transparent)]
    NoPuzzle(#[from] NoPuzzle),
    #[error("the coach has failed, which is a bug")]
    CoachFailed,
    #[error("no memory for the coach: {0}")]
    NoMemoryForCoach(io::Error),
    /// With the driver's own words for why.
    #[error("{0}")]
    FixedFolder(&'static str),
    #[error("{place}, {what} is capped at {max}")]
    Capped { place: &'static str, what: &'static str, max: usize },
    #[error("no memory for a hash of {wanted} MiB ({cause}): it stays at {kept} MiB")]
    NoMemory { wanted: u32, kept: u32, cause: io::Error },
}

/// Why there is no position.
#[derive(Clone, Copy, Debug, Error)]
pub(crate) enum NoPosition {
    #[error("the last one was refused")]
    Refused,
    #[error("the last one has a move that this variant forbids")]
    OtherRules,
    #[error("commands were dropped")]
    Dropped,
}
