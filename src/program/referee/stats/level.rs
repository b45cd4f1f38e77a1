//! An engine's level, from its results against the levels.
//!
//! Its level is the one against which it would score half the points. The odds of a point are taken to grow by a fixed
//! factor with each level that it stands above its opponent. That factor differs from engine to engine, so it is
//! estimated too, and its uncertainty widens the interval. A draw counts as half a win and half a loss, which widens it
//! further, since draws scatter less than that.

use std::collections::BTreeMap;

use rand::RngExt;

use super::tally::Tally;
use crate::player::{Level, Rng};

/// The results so far, by opponent.
#[derive(Clone, Debug, Default)]
pub(crate) struct Results(pub(crate) BTreeMap<Level, Tally>);

/// A level with its 95% interval, each to a tenth. They may lie beyond the ends of the ladder.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Estimate {
    pub(crate) level: f64,
    pub(crate) low: f64,
    pub(crate) high: f64,
}

/// The levels that are weighed, in tenths. They reach past the ladder, so that its ends do not pull an estimate inwards.
const TENTHS: std::ops::RangeInclusive<i16> = -50..=250;

/// By how much the logarithm of the odds may grow with a level, each with its weight before any game. Between
/// neighbouring levels it is 0.8 to 1.5, and an engine that draws much has less.
const SLOPES: [(f64, f64); 7] = [(0.25, 1.0), (0.35, 2.0), (0.5, 4.0), (0.7, 8.0), (1.0, 8.0), (1.4, 4.0), (2.0, 1.0)];

impl Results {
    /// The results against `opponent`, to be added to.
    pub(crate) fn against(&mut self, opponent: Level) -> &mut Tally {
        self.0.entry(opponent).or_default()
    }

    pub(crate) fn games(&self) -> u32 {
        self.0.values().map(Tally::games).sum()
    }

    /// The median of the level's posterior distribution, and the interval that leaves 2.5% of it on either side.
    pub(crate) fn estimate(&self) -> Estimate {
        let logs = TENTHS.map(|tenths| {
            SLOPES.map(|(slope, weight)| weight.ln() + self.log_likelihood(f64::from(tenths) / 10.0, slope))
        });
        let logs = Vec::from_iter(logs);
        let peak = logs.as_flattened().iter().copied().fold(f64::MIN, f64::max);
        let mut total = 0.0;
        let cumulative = Vec::from_iter(logs.iter().map(|by_slope| {
            total += by_slope.iter().map(|log| (log - peak).exp()).sum::<f64>();
            total
        }));
        let tenths =
            |share: f64| cumulative.partition_point(|&sum| sum < share * total) as f64 + f64::from(*TENTHS.start());
        // Each tenth stands for all that is nearest to it, so the interval is rounded outwards.
        Estimate { level: tenths(0.5) / 10.0, low: (tenths(0.025) - 1.0) / 10.0, high: (tenths(0.975) + 1.0) / 10.0 }
    }

    fn log_likelihood(&self, level: f64, slope: f64) -> f64 {
        let against = |(opponent, tally): (&Level, &Tally)| {
            let lead = slope * (level - f64::from(opponent.number()));
            let [log_win, log_loss] = [-lead, lead].map(|exponent| -exponent.exp().ln_1p());
            f64::from(tally.games()) * (tally.score() * log_win + (1.0 - tally.score()) * log_loss)
        };
        self.0.iter().map(against).sum()
    }

    /// An even opponent tells the most about the level, and its neighbours tell the slope.
    pub(crate) fn next_opponent(&self, rng: &mut Rng) -> Level {
        Level::clamped((self.estimate().level + rng.random_range(-1.0..1.0)).round() as i64)
    }
}

#[cfg(test)]
mod tests {
    use rand::SeedableRng;

    use super::*;

    /// The estimate after 100 games of an engine that keeps to the model.
    fn simulated(level: f64, slope: f64, rng: &mut Rng) -> Estimate {
        let mut results = Results::default();
        for _ in 0..50 {
            let opponent = results.next_opponent(rng);
            let chance = 1.0 / (1.0 + (slope * (f64::from(opponent.number()) - level)).exp());
            for _ in 0..2 {
                let tally = results.against(opponent);
                *if rng.random_bool(chance) { &mut tally.wins } else { &mut tally.losses } += 1;
            }
        }
        results.estimate()
    }

    #[test]
    fn the_interval_holds_the_level_whatever_the_slope() {
        let rng = &mut Rng::seed_from_u64(1);
        for (level, slope, widest) in [(0.6, 0.9, 2.5), (7.25, 0.45, 5.0), (16.5, 1.4, 2.0)] {
            let estimates = Vec::from_iter((0..30).map(|_| simulated(level, slope, rng)));
            let is_good = |estimate: &&Estimate| {
                (estimate.low..=estimate.high).contains(&level) && estimate.high - estimate.low < widest
            };
            assert!(estimates.iter().filter(is_good).count() >= 26, "{level}: {estimates:?}");
        }
    }

    #[test]
    fn an_engine_beyond_the_ladder_is_placed_beyond_it() {
        let rng = &mut Rng::seed_from_u64(1);
        assert!(simulated(-2.0, 1.0, rng).high < 0.0 && simulated(-40.0, 1.0, rng).high < 0.0);
        assert!(simulated(23.0, 1.0, rng).low > 20.0);
    }

    #[test]
    fn without_a_game_any_level_is_possible() {
        let Estimate { low, high, .. } = Results::default().estimate();
        assert!(low < 0.0 && high > 20.0);
    }
}
