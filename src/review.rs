//! Judges the moves of a game against best play.

use std::cmp::Ordering;

use serde::Serialize;

use crate::player::{Choice, Limits, Player};
use crate::rules::{Ending, Game, Move, Position, Value};
use crate::search::Assessment;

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
    pub(crate) moves: Vec<Choice>,
    /// The position's worth: that of its best move, or of its outcome.
    pub(crate) best: Assessment,
}

impl Choices {
    /// Asks `player` about `position`, without its history.
    pub(crate) fn of(player: &mut Player, position: Position) -> Self {
        /// A count rather than a time, so that a review is the same on every machine.
        const NODES: u64 = 300_000;
        player.clear_hash();
        let moves = player.evaluate(&Game::new(position), &Limits::new().nodes(NODES));
        let best = match position.outcome() {
            Some(outcome) => Assessment::Exact(Value::of_outcome(outcome, position.turn())),
            None => moves[0].assessment,
        };
        Self { moves, best }
    }

    pub(crate) fn best_moves(&self) -> Vec<Move> {
        self.moves.iter().take_while(|choice| choice.assessment == self.best).map(|choice| choice.mv).collect()
    }

    /// The worth of the legal move `played`, and the verdict on it.
    pub(crate) fn judge(&self, played: Move) -> (Assessment, Verdict) {
        let worth = self.moves.iter().find(|choice| choice.mv == played).map_or(self.best, |choice| choice.assessment);
        let verdict = if worth == self.best {
            Verdict::Best
        } else if result(worth) == result(self.best) {
            Verdict::Good
        } else {
            Verdict::Blunder
        };
        (worth, verdict)
    }
}

/// How the result that `worth` promises compares with a draw.
pub(crate) fn result(worth: Assessment) -> Ordering {
    /// An estimate beyond this is nearly always right about the winner.
    const DECISIVE: i32 = 300;
    match worth {
        Assessment::Exact(value) | Assessment::Proven(value) | Assessment::Unproven(value) => value.result(),
        Assessment::Estimate(centichicks) => (centichicks / DECISIVE).cmp(&0),
    }
}

/// Whether `ply`, counted from 1, ended `game` by repetition although the move's `worth` is a win.
pub(crate) fn repeats_win_away(game: &Game, ply: usize, worth: Assessment) -> bool {
    let is_repetition = || game.outcome().is_some_and(|outcome| outcome.ending() == Ending::Repetition);
    ply == game.moves().len() && result(worth).is_gt() && is_repetition()
}
