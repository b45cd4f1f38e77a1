//! The results of pairs of games. The two games of a pair share an opening, so it is the pairs that are independent.

use super::tally::{elo_of, elo_slope};

/// The share of a pair's points that each of its five results brings.
pub(super) const SCORES: [f64; 5] = [0.0, 0.25, 0.5, 0.75, 1.0];

/// A weight for each of the [`SCORES`]: how many pairs have brought it, or how likely it is.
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

    /// The standard deviation.
    pub(super) fn deviation(&self) -> f64 {
        let mean = self.mean();
        self.expectation(|score| (score - mean).powi(2)).sqrt()
    }

    pub(super) fn elo(&self) -> Option<f64> {
        elo_of(self.mean())
    }

    /// Half the width of the Elo difference's 95% interval, given at least two pairs.
    ///
    /// A few pairs often agree by chance, and their spread then says nothing. So it is never less than the shift that
    /// the furthest result would bring, if it were as common as it can be without having turned up: the rule of three.
    pub(super) fn elo_error(&self) -> Option<f64> {
        const NORMAL_95: f64 = 1.96;
        const RISK: f64 = 0.05;
        let pairs = self.total();
        let lead = self.mean().max(1.0 - self.mean());
        let by_spread = NORMAL_95 * self.deviation() / (pairs - 1.0).sqrt() * elo_slope(lead);
        let by_surprise = elo_of(lead)? - elo_of(lead * RISK.powf(pairs.recip()))?;
        (pairs >= 2.0).then_some(by_spread.max(by_surprise))
    }

    /// The place of a result that is drawn with these weights.
    #[cfg(test)]
    pub(super) fn draw(&self, rng: &mut crate::player::Rng) -> usize {
        rand::RngExt::sample(rng, rand::distr::weighted::WeightedIndex::new(self.0).unwrap())
    }
}

#[cfg(test)]
mod tests {
    use rand::SeedableRng;

    use super::*;
    use crate::player::Rng;

    #[test]
    fn a_rout_is_a_clear_lead_for_either_side() {
        for rout in [[0., 0., 0., 2., 18.], [18., 2., 0., 0., 0.]].map(Pentanomial) {
            assert_eq!([rout.elo(), rout.elo_error()].map(|figure| figure.unwrap().abs().round()), [636.0, 349.0]);
        }
    }

    #[test]
    fn the_interval_holds_the_truth_even_for_a_few_drawish_pairs() {
        let mut rng = Rng::seed_from_u64(1);
        for truth in [[0., 1., 90., 7., 2.], [5., 20., 50., 20., 5.], [1., 2., 10., 20., 67.]].map(Pentanomial) {
            for pairs in [2, 3, 5, 10, 50, 200] {
                let mut is_missed = || {
                    let mut seen = Pentanomial::default();
                    (0..pairs).for_each(|_| seen.0[truth.draw(&mut rng)] += 1.0);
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
