//! The sequential probability ratio test (SPRT), on pairs of games and in normalized Elo, as in fishtest and fastchess.
//!
//! A pair scores `a[i]` = 0, ¼, ½, ¾ or 1, and `n[i]` of the `N` pairs had score `a[i]`. A distribution `p` of scores
//! has the mean `μ` and the standard deviation `σ`. A hypothesis fixes only the t-value `(μ − ½) / σ`, so the test
//! compares the most likely distribution that each hypothesis allows:
//!
//! ```text
//! (1)  t = elo · √2 · ln 10 / 800                      the t-value of a hypothesis
//! (2)  φ[i] = a[i] − ½ − t · (σ + (a[i] − μ)² / σ) / 2   the constraint as Σ p[i] · φ[i] = 0, for a fixed μ and σ
//! (3)  p[i] = (n[i] / N) / (1 + θ · φ[i])              the most likely distribution under that constraint
//! (4)  Σ (n[i] / N) · φ[i] / (1 + θ · φ[i]) = 0        the equation for the Lagrange multiplier θ
//! (5)  LLR = Σ n[i] · ln(p1[i] / p0[i])                the log-likelihood ratio of H1 to H0
//! (6)  |LLR| ≥ ln((1 − α) / α)                         Wald's stopping rule, with α = β
//! ```
//!
//! These are the equations of fishtest's `LLRcalc.py`. For the theory, that file cites section 4.1 of
//! <https://www.cantate.be/Fishtest/normalized_elo_practical.pdf> for (2), and proposition 1.1 of
//! <https://www.cantate.be/Fishtest/support_MLE_multinomial.pdf> for (3) and (4).

use std::array;
use std::f64::consts::{LN_10, SQRT_2};
use std::str::FromStr;

use serde::Serialize;

use super::pentanomial::{Pentanomial, SCORES};

/// A test of whether the first engine's lead is `elo0` (hypothesis H0) or the larger `elo1` (hypothesis H1).
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Sprt {
    pub(crate) elo0: f64,
    pub(crate) elo1: f64,
}

/// The hypothesis that a test has accepted.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub(crate) enum Hypothesis {
    H0,
    H1,
}

/// The state of a test after some games. `docs/matches.md` describes the JSON fields.
#[derive(Clone, Copy, Serialize)]
pub(crate) struct SprtState {
    #[serde(skip)]
    pub(crate) bounds: Sprt,
    /// The log-likelihood ratio of H1 to H0.
    pub(crate) llr: f64,
    /// The accepted hypothesis, or `None` if the test must continue.
    #[serde(rename = "sprt")]
    pub(crate) verdict: Option<Hypothesis>,
}

#[derive(Debug, thiserror::Error)]
#[error("expected two numbers from -{0} to {0}, the smaller first, such as 0,5", Sprt::MAX_ELO)]
pub(crate) struct BadBounds;

impl FromStr for Sprt {
    type Err = BadBounds;

    fn from_str(text: &str) -> Result<Self, BadBounds> {
        let elo = |text: &str| text.trim().parse().ok().filter(|elo: &f64| elo.abs() <= Self::MAX_ELO);
        let (elo0, elo1) = text.split_once(',').and_then(|(elo0, elo1)| elo(elo0).zip(elo(elo1))).ok_or(BadBounds)?;
        if elo0 < elo1 { Ok(Self { elo0, elo1 }) } else { Err(BadBounds) }
    }
}

impl Sprt {
    const MAX_ELO: f64 = 1000.0;

    /// Returns the log-likelihood ratio at which the test stops, by equation (6) in the module's documentation. A ratio
    /// of at least this value accepts H1, and a ratio of at most its negative accepts H0.
    pub(crate) fn threshold() -> f64 {
        /// The probability of accepting the wrong hypothesis: both α and β.
        const RISK: f64 = 0.05;
        ((1.0 - RISK) / RISK).ln()
    }

    /// Returns the log-likelihood ratio of H1 to H0 for the observed `pairs`, by equation (5).
    fn llr(&self, pairs: &Pentanomial) -> f64 {
        /// The small count that replaces 0 for a result that has not occurred. With a count of 0, the fit would give
        /// that result the probability 0 (equation (3) in the module's documentation). There might then be no
        /// distribution that satisfies the hypothesis.
        const MIN_COUNT: f64 = 1e-3;
        if pairs.total() == 0.0 {
            return 0.0;
        }
        let observed = Pentanomial(pairs.0.map(|count| count.max(MIN_COUNT)));
        let [null, alternative] = [self.elo0, self.elo1].map(|elo| fit_t_value(&observed, t_value(elo)));
        (0..SCORES.len()).map(|result| observed.0[result] * (alternative.0[result] / null.0[result]).ln()).sum()
    }

    /// Returns the state of the test after the observed `pairs`. The verdict follows equation (6).
    pub(crate) fn state(self, pairs: &Pentanomial) -> SprtState {
        let llr = self.llr(pairs);
        let favoured = if llr > 0.0 { Hypothesis::H1 } else { Hypothesis::H0 };
        SprtState { bounds: self, llr, verdict: (llr.abs() >= Self::threshold()).then_some(favoured) }
    }
}

/// Converts a lead in normalized Elo to a t-value, which is `(mean − ½) / standard deviation` of the score in a pair of
/// games. This is equation (1) in the module's documentation.
fn t_value(elo: f64) -> f64 {
    elo * SQRT_2 * LN_10 / 800.0
}

/// Finds the distribution under which the `observed` results are most likely, among those whose t-value `(mean − ½) /
/// standard deviation` equals `t`.
///
/// That constraint is not linear in the probabilities. So each round linearizes it around the previous round's
/// distribution, by equation (2) in the module's documentation, and solves that simpler problem. The rounds end when
/// the fit stops changing.
fn fit_t_value(observed: &Pentanomial, t: f64) -> Pentanomial {
    const MAX_ROUNDS: usize = 1000;
    const TOLERANCE: f64 = 1e-9;
    // The first guess is the uniform distribution. For a lead of more than 232 Elo, equation (4) has no solution with
    // that guess. The guess is then shifted step by step in the leader's favour, until there is a solution.
    let tilted = |slope: u8| Pentanomial(SCORES.map(|score| (f64::from(slope) * t.signum() * score).exp()));
    let mut fit =
        (0..u8::MAX).map(tilted).find_map(|guess| fit_zero_mean(observed, linearize(&guess, t))).unwrap_or(*observed);
    for _ in 0..MAX_ROUNDS {
        match fit_zero_mean(observed, linearize(&fit, t)) {
            Some(next) if next.0.iter().zip(fit.0).any(|(new, old)| (new - old).abs() > TOLERANCE) => fit = next,
            _ => break,
        }
    }
    fit
}

/// Linearizes the constraint that the t-value equals `t`, at the distribution `around`. Returns one coefficient for
/// each result: the terms `φ` of equation (2) in the module's documentation.
fn linearize(around: &Pentanomial, t: f64) -> [f64; 5] {
    let mean = around.mean();
    let deviation = around.deviation();
    SCORES.map(|score| score - 0.5 - t * (deviation + (score - mean).powi(2) / deviation) / 2.0)
}

/// Finds the distribution under which `observed` is most likely, among those that give `terms` a mean of zero. See
/// equations (3) and (4) in the module's documentation.
///
/// Returns `None` if there is no such distribution, because all terms have the same sign.
fn fit_zero_mean(observed: &Pentanomial, terms: [f64; 5]) -> Option<Pentanomial> {
    let min = terms.into_iter().reduce(f64::min)?;
    let max = terms.into_iter().reduce(f64::max)?;
    if min >= 0.0 || max <= 0.0 {
        return None;
    }
    // Bisection finds the Lagrange multiplier that solves equation (4). It works because the equation's left side
    // decreases between its poles at `-1 / max` and `-1 / min`.
    let total = observed.total();
    let with =
        |multiplier: f64| array::from_fn(|result| observed.0[result] / total / (1.0 + multiplier * terms[result]));
    let mut low = -1.0 / max;
    let mut high = -1.0 / min;
    for _ in 0..f64::MANTISSA_DIGITS {
        let middle = low.midpoint(high);
        let expectation: f64 = with(middle).into_iter().zip(terms).map(|(odds, term)| odds * term).sum();
        *(if expectation > 0.0 { &mut low } else { &mut high }) = middle;
    }
    Some(Pentanomial(with(low.midpoint(high))))
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;
    use rand::SeedableRng;

    use super::*;
    use crate::player::Rng;

    fn llr(pairs: [u32; 5], bounds: &str) -> f64 {
        bounds.parse::<Sprt>().unwrap().llr(&Pentanomial(pairs.map(f64::from)))
    }

    #[test]
    fn the_ratio_equals_that_of_fishtest() {
        assert_eq!(format!("{:.2}", llr([365, 16618, 36229, 16974, 390], "0,2")), "2.25");
        assert_eq!(format!("{:.2}", llr([127, 4883, 10712, 5150, 104], "-1.75, 0.25")), "3.01");
        assert_eq!(format!("{:.1}", llr([0, 0, 0, 0, 5550], "0,5")), "111.8");
        assert_eq!(llr([0; 5], "0,5"), 0.0);
    }

    #[test]
    fn bounds_are_two_rising_numbers() {
        for bounds in ["5", "5,0", "5,5", "0,nan", "-inf,0", "0,1001", "0,5,10", ","] {
            assert!(bounds.parse::<Sprt>().is_err(), "{bounds}");
        }
    }

    #[test]
    fn a_fit_that_needs_over_a_hundred_rounds_converges() {
        let t = t_value(-328.163_750_632_325_16);
        let fit = fit_t_value(
            &Pentanomial([0.001, 44_605.783_502_493_345, 58_328.544_293_068_335, 89_958.712_402_874_62, 0.001]),
            t,
        );
        assert!(((fit.mean() - 0.5) / fit.deviation() - t).abs() < 1e-3, "{fit:?}");
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

        #[test]
        fn any_results_fit_any_bound(
            pairs in prop::array::uniform5(prop_oneof![Just(1e-3), 0.5..10.0, 10.0..1e5]),
            elo in -Sprt::MAX_ELO..=Sprt::MAX_ELO,
        ) {
            let fit = fit_t_value(&Pentanomial(pairs), t_value(elo));
            let t = (fit.mean() - 0.5) / fit.deviation();
            prop_assert!((t - t_value(elo)).abs() < 1e-3 && (fit.total() - 1.0).abs() < 1e-3, "{fit:?}");
        }
    }

    /// Simulates 1,000 matches in which H0 is true and 1,000 in which H1 is, and asserts that the test seldom accepts
    /// the wrong hypothesis. `shape` gives the approximate frequencies of the five results of a pair of games.
    fn assert_seldom_wrong(bounds: &str, shape: [f64; 5]) {
        let test = bounds.parse::<Sprt>().unwrap();
        let mut rng = Rng::seed_from_u64(1);
        for (elo, truth) in [(test.elo0, Hypothesis::H0), (test.elo1, Hypothesis::H1)] {
            let engines = fit_t_value(&Pentanomial(shape), t_value(elo));
            let mut verdict = || {
                let mut pairs = Pentanomial::default();
                std::iter::repeat_with(|| engines.sample(&mut rng)).find_map(|result| {
                    pairs.0[result] += 1.0;
                    test.state(&pairs).verdict
                })
            };
            let wrong = (0..1000).filter(|_| verdict() != Some(truth)).count();
            println!("bounds {bounds}, results like {shape:?}, {truth:?} true: {wrong} of 1000 wrong");
            assert!(wrong <= 70);
        }
    }

    const OPEN: [f64; 5] = [5.0, 20.0, 50.0, 20.0, 5.0];
    const DRAWISH: [f64; 5] = [0.5, 7.0, 85.0, 7.0, 0.5];

    #[test]
    fn wide_bounds_are_seldom_wrong() {
        assert_seldom_wrong("0,100", OPEN);
        assert_seldom_wrong("0,400", OPEN);
    }

    #[test]
    #[ignore = "it takes some minutes"]
    fn narrow_bounds_are_seldom_wrong() {
        for (bounds, shape) in [("0,50", DRAWISH), ("-20,0", DRAWISH), ("0,10", OPEN)] {
            assert_seldom_wrong(bounds, shape);
        }
    }
}
