//! What the engine can say, in no dialect's words.

use std::time::Duration;

use super::command::{Refusal, Topic};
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

/// A perft count, move by move.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Breakdown {
    pub(crate) moves: Vec<(Move, u64)>,
    pub(crate) total: u64,
}

impl Breakdown {
    /// Counts the sequences of `depth` plies from `position`, unless `give_up` says so first.
    pub(crate) fn count(position: Position, depth: u8, give_up: &dyn Fn() -> bool) -> Option<Self> {
        /// A count this deep takes about a millisecond.
        const UNINTERRUPTED: u8 = 5;
        let Some(below) = depth.checked_sub(1) else { return Some(Self { moves: Vec::new(), total: 1 }) };
        let count = |next| match position.after(next) {
            _ if give_up() => None,
            reached if below <= UNINTERRUPTED => Some((next, reached.perft(below))),
            reached => Some((next, Self::count(reached, below, give_up)?.total)),
        };
        let moves = position.legal_moves().into_iter().map(count).collect::<Option<Vec<_>>>()?;
        Some(Self { total: moves.iter().map(|(_, count)| count).sum(), moves })
    }
}
