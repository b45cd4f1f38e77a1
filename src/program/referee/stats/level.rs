//! Estimates an engine's level from its results against the built-in levels.
//!
//! An engine's level is the level against which it would score half the points. The model is logistic: the log-odds of
//! winning are `slope × (engine's level − opponent's level)`. The slope differs between engines, so it is estimated
//! too, and its uncertainty widens the level's confidence interval. A draw counts as half a win and half a loss. That
//! widens the interval further, because real draws vary less than a mix of wins and losses does.

use std::collections::BTreeMap;

use rand::RngExt;

use super::tally::Tally;
use crate::player::{Level, Rng};

/// The engine's wins, draws and losses against each level.
#[derive(Clone, Debug, Default)]
pub(crate) struct LevelResults(pub(crate) BTreeMap<Level, Tally>);

/// An estimated level and its 95% interval, rounded to tenths. The numbers can be below 0 or above 20.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Estimate {
    pub(crate) level: f64,
    pub(crate) low: f64,
    pub(crate) high: f64,
}

impl Estimate {
    /// Returns the estimate with each number limited to the range of the built-in levels, 0 to 20.
    pub(crate) fn clamped(self) -> Self {
        let [level, low, high] =
            [self.level, self.low, self.high].map(|x| x.clamp(0.0, Level::PERFECT.number().into()));
        Self { level, low, high }
    }
}

/// The candidates for the engine's level, in tenths of a level. The range extends past levels 0 and 20, so that an
/// estimate near either end is not biased towards the middle.
const TENTHS: std::ops::RangeInclusive<i16> = -50..=250;

/// The candidates for the model's slope, each with its prior weight. The slope is how much one level of advantage adds
/// to the log-odds of winning. Between neighbouring built-in levels it is 0.8 to 1.5. An engine that often draws has a
/// smaller slope.
const SLOPES: [(f64, f64); 7] = [(0.25, 1.0), (0.35, 2.0), (0.5, 4.0), (0.7, 8.0), (1.0, 8.0), (1.4, 4.0), (2.0, 1.0)];

impl LevelResults {
    /// Returns the wins, draws and losses against `opponent`, inserting an empty tally if there is none yet.
    pub(crate) fn against(&mut self, opponent: Level) -> &mut Tally {
        self.0.entry(opponent).or_default()
    }

    pub(crate) fn games(&self) -> u32 {
        self.0.values().map(Tally::games).sum()
    }

    /// Returns the median of the level's posterior distribution, and the distribution's 2.5% and 97.5% quantiles.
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
        // The candidates are a tenth apart, so the interval is widened by a tenth at each end to cover the rounding.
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

    /// Chooses an opponent within one level of the current estimate. An equally strong opponent gives the most
    /// information about the engine's level. Slightly stronger and weaker opponents show how quickly the engine's score
    /// changes with the opponent's level.
    pub(crate) fn next_opponent(&self, rng: &mut Rng) -> Level {
        Level::clamped((self.estimate().level + rng.random_range(-1.0..1.0)).round() as i64)
    }
}

#[cfg(test)]
mod tests {
    use rand::SeedableRng;

    use super::*;

    /// Returns the estimate after 100 simulated games of an engine whose results follow the model exactly.
    fn simulated(level: f64, slope: f64, rng: &mut Rng) -> Estimate {
        let mut results = LevelResults::default();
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
    fn the_interval_contains_the_level_whatever_the_slope() {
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
    fn an_engine_below_level_0_or_above_level_20_is_estimated_there() {
        let rng = &mut Rng::seed_from_u64(1);
        assert!(simulated(-2.0, 1.0, rng).high < 0.0 && simulated(-40.0, 1.0, rng).high < 0.0);
        assert!(simulated(23.0, 1.0, rng).low > 20.0);
    }

    #[test]
    fn without_a_game_any_level_is_possible() {
        let Estimate { low, high, .. } = LevelResults::default().estimate();
        assert!(low < 0.0 && high > 20.0);
    }
}
