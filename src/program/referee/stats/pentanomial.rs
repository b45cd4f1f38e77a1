//! The distribution of results over pairs of games.
//!
//! The two games of a pair share an opening, so their results are correlated. The statistics therefore treat a pair,
//! and not a game, as one independent sample. A pair has five possible results, hence the name "pentanomial".

use super::tally::{elo_of, elo_slope};

/// The five possible scores of one engine in a pair of games, as fractions of the two points at stake.
pub(super) const SCORES: [f64; 5] = [0.0, 0.25, 0.5, 0.75, 1.0];

/// A weight for each of the [`SCORES`]: either the number of pairs with that result, or its probability.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Pentanomial(pub(super) [f64; 5]);

impl Pentanomial {
    pub(super) fn total(&self) -> f64 {
        self.0.iter().sum()
    }

    fn expectation(&self, of: impl Fn(f64) -> f64) -> f64 {
        SCORES.into_iter().zip(self.0).map(|(score, weight)| of(score) * weight).sum::<f64>() / self.total()
    }

    pub(super) fn mean(&self) -> f64 {
        self.expectation(|score| score)
    }

    /// Returns the standard deviation of a pair's score.
    pub(super) fn deviation(&self) -> f64 {
        let mean = self.mean();
        self.expectation(|score| (score - mean).powi(2)).sqrt()
    }

    pub(super) fn elo(&self) -> Option<f64> {
        elo_of(self.mean())
    }

    /// Returns half the width of the Elo difference's 95% interval. Returns `None` for fewer than two pairs, or if one
    /// side has all the points.
    ///
    /// In a short match, all pairs often have the same result by chance, which makes the standard deviation far too
    /// small. So the error has a lower bound, based on the statistical "rule of three". Suppose that the leader loses
    /// both games of a pair with some small probability. Choose that probability so that a match of this length has a
    /// 5% chance of showing no such pair. The lower bound is the Elo that these unseen losses would cost the leader.
    pub(super) fn elo_error(&self) -> Option<f64> {
        const NORMAL_95: f64 = 1.96;
        const RISK: f64 = 0.05;
        let pairs = self.total();
        let lead = self.mean().max(1.0 - self.mean());
        let by_deviation = NORMAL_95 * self.deviation() / (pairs - 1.0).sqrt() * elo_slope(lead);
        let by_unseen_result = elo_of(lead)? - elo_of(lead * RISK.powf(pairs.recip()))?;
        (pairs >= 2.0).then_some(by_deviation.max(by_unseen_result))
    }

    /// Returns the index of a random result, chosen with these weights.
    #[cfg(test)]
    pub(super) fn sample(&self, rng: &mut crate::player::Rng) -> usize {
        rand::RngExt::sample(rng, rand::distr::weighted::WeightedIndex::new(self.0).unwrap())
    }
}

#[cfg(test)]
mod tests {
    use rand::SeedableRng;

    use super::*;
    use crate::player::Rng;

    #[test]
    fn a_one_sided_result_has_the_same_error_for_either_side() {
        for result in [[0., 0., 0., 2., 18.], [18., 2., 0., 0., 0.]].map(Pentanomial) {
            assert_eq!([result.elo(), result.elo_error()].map(|figure| figure.unwrap().abs().round()), [636.0, 349.0]);
        }
    }

    #[test]
    fn the_interval_contains_the_true_elo_even_for_a_few_mostly_drawn_pairs() {
        let mut rng = Rng::seed_from_u64(1);
        for truth in [[0., 1., 90., 7., 2.], [5., 20., 50., 20., 5.], [1., 2., 10., 20., 67.]].map(Pentanomial) {
            for pairs in [2, 3, 5, 10, 50, 200] {
                let mut is_missed = || {
                    let mut seen = Pentanomial::default();
                    (0..pairs).for_each(|_| seen.0[truth.sample(&mut rng)] += 1.0);
                    seen.elo()
                        .zip(seen.elo_error())
                        .is_some_and(|(elo, error)| (elo - truth.elo().unwrap()).abs() > error)
                };
                let misses = (0..1000).filter(|_| is_missed()).count();
                assert!(misses <= 70, "{misses} of 1000 with {pairs} pairs of {truth:?}");
            }
        }
    }
}
