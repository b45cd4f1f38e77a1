//! Judges the moves of a game against best play.

use std::cmp::Ordering;
use std::io;

use serde::Serialize;

use crate::player::{Choice, Limits, Player};
use crate::rules::{Game, Move, Value};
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

/// Every legal move of a position with its worth in the game, best first.
#[derive(Clone, Debug)]
pub(crate) struct Choices {
    pub(crate) moves: Vec<Choice>,
    /// The position's worth: that of its best move, or of its outcome.
    pub(crate) best: Assessment,
}

impl Choices {
    /// Asks `player` about the position that `game` has reached, and above all about the move `played` there.
    pub(crate) fn of(player: &mut Player, game: &Game, played: Option<Move>) -> Self {
        // Counts rather than a time, so that a review is the same on every machine.
        const NODES: u64 = 300_000;
        const PROBES: u64 = 100_000;
        let moves = player.evaluate_for_review(game, played, &Limits::new().nodes(NODES).probes(PROBES));
        let best = match game.position().outcome() {
            Some(outcome) => Assessment::Exact(Value::of_outcome(outcome, game.position().turn())),
            None => moves[0].assessment,
        };
        Self { moves, best }
    }

    pub(crate) fn best_moves(&self) -> Vec<Move> {
        self.moves.iter().filter(|choice| self.is_best(choice.assessment)).map(|choice| choice.mv).collect()
    }

    /// The worth of the legal move `played`, and the verdict on it.
    pub(crate) fn judge(&self, played: Move) -> (Assessment, Verdict) {
        let worth = self.moves.iter().find(|choice| choice.mv == played).map_or(self.best, |choice| choice.assessment);
        let verdict = if self.is_best(worth) {
            Verdict::Best
        } else if result(worth) >= result(self.best) {
            Verdict::Good
        } else {
            Verdict::Blunder
        };
        (worth, verdict)
    }

    fn is_best(&self, worth: Assessment) -> bool {
        worth == self.best || worth.expected().is_some_and(|value| Some(value) == self.best.expected())
    }

    /// Whether `played` draws `game` by repetition although it is won.
    pub(crate) fn repeats_win_away(&self, game: &Game, played: Move) -> bool {
        result(self.best).is_gt() && game.would_draw(game.position().play_unchecked(played))
    }
}

/// Shows `visit` each move of `game`, with the game up to it.
pub(crate) fn replay(game: &Game, mut visit: impl FnMut(&Game, Move) -> io::Result<()>) -> io::Result<()> {
    let mut so_far = Game::new(game.start());
    for &played in game.moves() {
        visit(&so_far, played)?;
        so_far.play(played).expect("it was legal the first time");
    }
    Ok(())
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
