//! The score of a match, and the Elo difference that it implies.

use std::f64::consts::LN_10;

use crate::program::referee::game::Seat;
use crate::rules::Color;

/// The wins, draws and losses of the first engine on the command line.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Tally {
    pub(crate) wins: u32,
    pub(crate) draws: u32,
    pub(crate) losses: u32,
}

impl Tally {
    /// Counts the game with this index. Returns the first engine's result in half points: 2 for a win, 1 for a draw, 0
    /// for a loss.
    pub(crate) fn add(&mut self, index: usize, winner: Option<Color>) -> usize {
        let (count, half_points) = match winner.map(|side| Seat::playing(side, index)) {
            Some(Seat::One) => (&mut self.wins, 2),
            None => (&mut self.draws, 1),
            Some(Seat::Two) => (&mut self.losses, 0),
        };
        *count += 1;
        half_points
    }

    pub(crate) fn games(&self) -> u32 {
        self.wins + self.draws + self.losses
    }

    /// Returns the first engine's share of the points, from 0 to 1. Returns 0.5 before the first game.
    pub(crate) fn score(&self) -> f64 {
        let points = f64::from(self.wins) + f64::from(self.draws) / 2.0;
        if self.games() == 0 { 0.5 } else { points / f64::from(self.games()) }
    }

    /// Returns the first engine's lead in Elo, or `None` if one side has all the points.
    pub(crate) fn elo(&self) -> Option<f64> {
        elo_of(self.score())
    }
}

/// Converts a share of the points to an Elo difference. Returns `None` for 0 and 1, where the difference is infinite.
pub(super) fn elo_of(score: f64) -> Option<f64> {
    Some(400.0 * (score / (1.0 - score)).log10()).filter(|elo| elo.is_finite())
}

/// Returns the derivative of [`elo_of`] at `score`.
pub(super) fn elo_slope(score: f64) -> f64 {
    400.0 / LN_10 / (score * (1.0 - score))
}
