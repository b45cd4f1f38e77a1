//! What the engine has to tell its listener.

use std::io;
use std::time::Duration;

use thiserror::Error;

use super::consult::Advice;
use super::ticket::Goal;
use crate::engine::Breakdown;
use crate::limits::{GAME_PLIES, REVIEW_PLIES};
use crate::notation::MoveText;
use crate::rules::IllegalMove;
use crate::search::{Line, Report};
use crate::tablebase::TableEvent;
use crate::words::Words;

/// One piece of news. A search that is not cancelled ends with one `Answer`, `Count` or `Advice`.
/// Advice that cannot be given is `Refused` instead.
#[derive(Debug)]
pub(crate) enum Notice {
    /// What a search has found after this much time.
    Thinking(Report, Duration),
    /// The chosen line. There is none where there was no position.
    Answer(Goal, Option<Line>),
    /// A perft count, unless it was stopped.
    Count(Option<Breakdown>),
    Advice(Box<Advice>, Words),
    /// Something is wrong with a search, which is answered all the same.
    Refused(Refusal),
    Table(TableEvent),
}

/// Why the engine did not do what it was asked.
#[derive(Debug, Error)]
pub(crate) enum Refusal {
    #[error("there is no position, since {0}: send a new one")]
    NoPosition(#[from] NoPosition),
    #[error(transparent)]
    Illegal(#[from] IllegalMove),
    #[error("illegal move '{typed}' at ply {ply}: {reason}")]
    IllegalInGame { typed: MoveText, ply: usize, reason: IllegalMove },
    #[error("illegal move '{typed}' in searchmoves: {reason}")]
    IllegalCandidate { typed: MoveText, reason: IllegalMove },
    #[error("a game may have at most {GAME_PLIES} plies")]
    GameTooLong,
    #[error("there is no move to take back")]
    NothingToUndo,
    #[error("cannot take back {plies} plies: the game has only {played}")]
    TooFewToUndo { plies: usize, played: usize },
    #[error("illegal move '{typed}': {reason}")]
    IllegalNext { typed: MoveText, reason: IllegalMove },
    #[error("a game to review may have at most {REVIEW_PLIES} plies")]
    TooLongToReview,
    #[error("puzzles need the table, which is switched off, could not be built, or was not waited for")]
    NoTableForPuzzles,
    #[error("the coach has failed, which is a bug")]
    CoachFailed,
    #[error("TablebasePath cannot be set from the board: start it with ZLAPMY_LWA_CACHE instead")]
    NoPathForGuest,
    #[error("on the board, {option} is capped at {most}")]
    Capped { option: &'static str, most: usize },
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
