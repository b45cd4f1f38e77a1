//! The score of a match, and the Elo difference that it implies.

use std::collections::HashMap;

use crate::referee::Seat;
use crate::rules::Color;

/// The first entrant's results.
#[derive(Clone, Debug, Default)]
pub(crate) struct Tally {
    pub(crate) wins: u32,
    pub(crate) draws: u32,
    pub(crate) losses: u32,
    /// How many pairs have brought 0, ½, 1, 1½ and 2 points.
    pub(crate) pairs: [u32; 5],
    /// The half points of the games whose twin is still to come, by pair.
    unpaired: HashMap<usize, usize>,
}

impl Tally {
    /// Counts game number `index`, which `winner` won.
    pub(crate) fn add(&mut self, index: usize, winner: Option<Color>) {
        let (count, half_points) = match winner {
            None => (&mut self.draws, 1),
            Some(winner) if winner == Seat::One.side(index) => (&mut self.wins, 2),
            Some(_) => (&mut self.losses, 0),
        };
        *count += 1;
        match self.unpaired.remove(&(index / 2)) {
            Some(twin) => self.pairs[twin + half_points] += 1,
            None => drop(self.unpaired.insert(index / 2, half_points)),
        }
    }

    pub(crate) fn games(&self) -> u32 {
        self.wins + self.draws + self.losses
    }

    /// The share of the points, from 0 to 1. Before any game it is a half.
    pub(crate) fn score(&self) -> f64 {
        if self.games() == 0 { 0.5 } else { f64::from(2 * self.wins + self.draws) / f64::from(2 * self.games()) }
    }

    /// The Elo difference, unless one side has all the points.
    pub(crate) fn elo(&self) -> Option<f64> {
        Some(400.0 * (self.score() / (1.0 - self.score())).log10()).filter(|elo| elo.is_finite())
    }

    /// Half the width of the Elo difference's 95% interval.
    ///
    /// The two games of a pair share an opening, so it is the pairs that count as independent.
    pub(crate) fn elo_error(&self) -> Option<f64> {
        const NORMAL_95: f64 = 1.96;
        let shares = || (0..).map(|half_points| f64::from(half_points) / 4.0).zip(self.pairs.map(f64::from));
        let pairs: f64 = shares().map(|(_, count)| count).sum();
        let mean = shares().map(|(share, count)| share * count).sum::<f64>() / pairs;
        let variance = shares().map(|(share, count)| (share - mean).powi(2) * count).sum::<f64>() / (pairs - 1.0);
        let elo_per_score = 400.0 / std::f64::consts::LN_10 / (self.score() * (1.0 - self.score()));
        Some(NORMAL_95 * (variance / pairs).sqrt() * elo_per_score).filter(|error| error.is_finite())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn tally(winners: impl IntoIterator<Item = Option<Color>>) -> Tally {
        let mut tally = Tally::default();
        winners.into_iter().enumerate().for_each(|(index, winner)| tally.add(index, winner));
        tally
    }

    #[test]
    fn three_quarters_of_the_points_are_191_elo() {
        let tally = tally([Some(Color::First), Some(Color::Second), None, None].repeat(50));
        assert_eq!((tally.wins, tally.draws, tally.losses, tally.pairs), (100, 100, 0, [0, 0, 50, 0, 50]));
        assert_eq!((tally.elo().map(f64::round), tally.elo_error().map(f64::round)), (Some(191.0), Some(46.0)));
    }

    #[test]
    fn openings_that_decide_both_games_add_no_error() {
        assert_eq!(tally([Some(Color::Second); 20]).elo_error(), Some(0.0));
    }

    #[test]
    fn a_clean_sweep_or_a_single_pair_has_no_figure() {
        assert_eq!(tally([Some(Color::First), Some(Color::Second)]).elo(), None);
        assert_eq!(tally([None, None]).elo_error(), None);
    }
}
