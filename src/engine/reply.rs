//! What the engine can say, in no dialect's words.

use std::time::Duration;

use super::command::{Refusal, Topic};
use crate::breakdown::Breakdown;
use crate::rules::{Move, Outcome, Position};
use crate::search::Report;

/// One message to the host.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Reply {
    Say(Topic),
    Ready,
    Pong(String),
    Refused(Refusal),
    /// A sentence for the user.
    Notice(String),
    /// What a search has found after this much time.
    Thinking(Report, Duration),
    /// The line that a search advises; empty if there is no move.
    Best(Vec<Move>),
    /// The engine's move in its own game.
    Played(Move),
    /// It should move in its own game, but has no position.
    Resigned,
    Hint(Move),
    /// Its own game has ended.
    GameOver(Outcome),
    Mate(MateAnswer),
    Perft(Breakdown),
    /// The position, the number of its ply, and the state of the game.
    Board(Position, u64, Option<Outcome>),
}

/// The result of a search for a forced win.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum MateAnswer {
    Found(Vec<Move>),
    None,
    Unknown,
}
