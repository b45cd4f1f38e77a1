//! Judges the moves of a game against best play.

use std::cmp::Ordering;
use std::io;

use serde::Serialize;

use crate::rules::{Ending, Game, Move, Position, Value};
use crate::search::{self, Assessment, Control, HashTable, Request};
use crate::tablebase::Tablebase;

/// How a move compares with the best one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Verdict {
    Best,
    /// The same result, by another distance.
    Good,
    /// A worse result.
    Blunder,
}

/// Every legal move of a position with its worth, best first.
#[derive(Clone, Debug)]
pub(crate) struct Choices {
    pub(crate) moves: Vec<(Move, Assessment)>,
    /// The position's worth: that of its best move, or of its outcome.
    pub(crate) best: Assessment,
    /// Whether they come from a search, and not from the table.
    pub(crate) is_estimate: bool,
}

impl Choices {
    pub(crate) fn best_moves(&self) -> Vec<Move> {
        self.moves.iter().take_while(|(_, worth)| *worth == self.best).map(|(mv, _)| *mv).collect()
    }

    /// The worth of the legal move `played`, and the verdict on it.
    pub(crate) fn judge(&self, played: Move) -> (Assessment, Verdict) {
        let worth = self.moves.iter().find(|(mv, _)| *mv == played).map_or(self.best, |(_, worth)| *worth);
        let verdict = match () {
            () if worth == self.best => Verdict::Best,
            () if result(worth) == result(self.best) => Verdict::Good,
            () => Verdict::Blunder,
        };
        (worth, verdict)
    }
}

/// How the result that `worth` promises compares with a draw.
pub(crate) fn result(worth: Assessment) -> Ordering {
    /// An estimate beyond this is nearly always right about the winner.
    const DECISIVE: i32 = 300;
    match worth {
        Assessment::Proven(value) => value.result(),
        Assessment::Estimate(centichicks) => (centichicks / DECISIVE).cmp(&0),
    }
}

/// Whether `ply`, counted from 1, ended `game` by repetition although the move's `worth` is a win.
pub(crate) fn repeats_win_away(game: &Game, ply: usize, worth: Assessment) -> bool {
    let is_repetition = || game.outcome().is_some_and(|outcome| outcome.ending() == Ending::Repetition);
    ply == game.moves().len() && result(worth).is_gt() && is_repetition()
}

/// Values positions without their history: from a table where one covers them, and by search elsewhere.
pub(crate) struct Reviewer {
    hash: HashTable,
}

impl Reviewer {
    pub(crate) fn new() -> io::Result<Self> {
        Ok(Self { hash: HashTable::new(16)? })
    }

    pub(crate) fn choices(&self, position: Position, table: Option<&Tablebase>) -> Choices {
        /// A count rather than a time, so that a review is the same on every machine.
        const NODES: u64 = 300_000;
        if let Some(outcome) = position.outcome() {
            let best = Assessment::Proven(Value::of_outcome(outcome, position.turn()));
            return Choices { moves: Vec::new(), best, is_estimate: false };
        }
        let exact = table.and_then(|table| table.probe_moves(position));
        let is_estimate = exact.is_none();
        let moves: Vec<_> = if let Some(exact) = exact {
            exact.into_iter().map(|(mv, value)| (mv, Assessment::Proven(value))).collect()
        } else {
            let (game, legal) = (Game::new(position), position.legal_moves());
            let request = Request { lines: legal.len(), nodes: Some(NODES), ..Request::new(&game, &legal) };
            self.hash.clear();
            let report = search::search(request, &self.hash, &Control::default(), &mut |_| {});
            report.lines.iter().map(|line| (line.moves[0], line.assessment)).collect()
        };
        Choices { best: moves[0].1, moves, is_estimate }
    }
}
