//! The sequential probability ratio test, on pairs of games and in normalized Elo, as fishtest and fastchess have it.
//!
//! A hypothesis fixes how many standard deviations the mean score lies above a half, and nothing else. So the test is a
//! generalized one: it compares the likeliest distribution of results that each hypothesis allows.

use std::array;
use std::f64::consts::{LN_10, SQRT_2};
use std::str::FromStr;

use serde::Serialize;

use super::pentanomial::{Pentanomial, SCORES};

/// A test of whether the first engine leads by `elo0` or by `elo1`, which is more.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Sprt {
    pub(crate) elo0: f64,
    pub(crate) elo1: f64,
}

/// The lead that a test has accepted.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub(crate) enum Hypothesis {
    H0,
    H1,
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

    /// The ratio that accepts [`Hypothesis::H1`]; its negative accepts the other.
    pub(crate) fn threshold() -> f64 {
        /// Both α and β.
        const RISK: f64 = 0.05;
        ((1.0 - RISK) / RISK).ln()
    }

    /// The logarithm of how much likelier `pairs` are with `elo1` than with `elo0`.
    pub(crate) fn llr(&self, pairs: &Pentanomial) -> f64 {
        /// Stands for a result that has not occurred, which a distribution may need all the same.
        const TRACE: f64 = 1e-3;
        if pairs.total() == 0.0 {
            return 0.0;
        }
        let seen = Pentanomial(pairs.0.map(|count| count.max(TRACE)));
        let [null, alternative] = [self.elo0, self.elo1].map(|elo| likeliest(&seen, t_value(elo)));
        (0..SCORES.len()).map(|result| seen.0[result] * (alternative.0[result] / null.0[result]).ln()).sum()
    }

    /// What a ratio of `llr` accepts, if it is enough.
    pub(crate) fn verdict(llr: f64) -> Option<Hypothesis> {
        (llr.abs() >= Self::threshold()).then_some(if llr > 0.0 { Hypothesis::H1 } else { Hypothesis::H0 })
    }
}

/// By how many standard deviations a lead of `elo` puts a pair's mean score above a half.
fn t_value(elo: f64) -> f64 {
    elo * SQRT_2 * LN_10 / 800.0
}

/// Of the distributions with the t-value `t`, the one under which `seen` is likeliest.
///
/// The constraint is not linear. Each round replaces it by its tangent, for which the answer is known.
fn likeliest(seen: &Pentanomial, t: f64) -> Pentanomial {
    const MAX_ROUNDS: usize = 1000;
    const CLOSE: f64 = 1e-9;
    // The first guess is even, unless no distribution meets the tangent there, as beyond 232 Elo.
    let tilted = |slope: u8| Pentanomial(SCORES.map(|score| (f64::from(slope) * t.signum() * score).exp()));
    let mut fit = (0..u8::MAX).map(tilted).find_map(|guess| likeliest_on(seen, tangent(&guess, t))).unwrap_or(*seen);
    for _ in 0..MAX_ROUNDS {
        match likeliest_on(seen, tangent(&fit, t)) {
            Some(next) if next.0.iter().zip(fit.0).any(|(new, old)| (new - old).abs() > CLOSE) => fit = next,
            _ => break,
        }
    }
    fit
}

/// A term for each result, such that near `around` their expectation is zero where the t-value is `t`.
fn tangent(around: &Pentanomial, t: f64) -> [f64; 5] {
    let mean = around.mean();
    let deviation = around.deviation();
    SCORES.map(|score| score - 0.5 - t * (deviation + (score - mean).powi(2) / deviation) / 2.0)
}

/// Of the distributions under which `terms` have the expectation zero, the one under which `seen` is likeliest.
fn likeliest_on(seen: &Pentanomial, terms: [f64; 5]) -> Option<Pentanomial> {
    let least = terms.into_iter().reduce(f64::min)?;
    let most = terms.into_iter().reduce(f64::max)?;
    if least >= 0.0 || most <= 0.0 {
        return None;
    }
    // It has this form, for one Lagrange multiplier. Between the poles the expectation falls as that rises.
    let total = seen.total();
    let with = |multiplier: f64| array::from_fn(|result| seen.0[result] / total / (1.0 + multiplier * terms[result]));
    let mut low = -1.0 / most;
    let mut high = -1.0 / least;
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
    use rand::SeedableRng;

    use super::*;
    use crate::player::Rng;

    fn llr(pairs: [u32; 5], bounds: &str) -> f64 {
        bounds.parse::<Sprt>().unwrap().llr(&Pentanomial(pairs.map(f64::from)))
    }

    #[test]
    fn the_ratio_is_fishtests() {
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
    fn a_fit_that_lingers_for_a_hundred_rounds_is_finished() {
        let t = t_value(-328.163_750_632_325_16);
        let fit = likeliest(
            &Pentanomial([0.001, 44_605.783_502_493_345, 58_328.544_293_068_335, 89_958.712_402_874_62, 0.001]),
            t,
        );
        assert!(((fit.mean() - 0.5) / fit.deviation() - t).abs() < 1e-3, "{fit:?}");
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: proptest::test_runner::RngSeed::Fixed(1), ..ProptestConfig::default() })]

        #[test]
        fn any_results_fit_any_bound(
            pairs in prop::array::uniform5(prop_oneof![Just(1e-3), 0.5..10.0, 10.0..1e5]),
            elo in -Sprt::MAX_ELO..=Sprt::MAX_ELO,
        ) {
            let fit = likeliest(&Pentanomial(pairs), t_value(elo));
            let t = (fit.mean() - 0.5) / fit.deviation();
            prop_assert!((t - t_value(elo)).abs() < 1e-3 && (fit.total() - 1.0).abs() < 1e-3, "{fit:?}");
        }
    }

    /// Plays 1,000 matches at each bound between engines whose results are shaped like `shape`.
    fn assert_seldom_wrong(bounds: &str, shape: [f64; 5]) {
        let test = bounds.parse::<Sprt>().unwrap();
        let mut rng = Rng::seed_from_u64(1);
        for (elo, truth) in [(test.elo0, Hypothesis::H0), (test.elo1, Hypothesis::H1)] {
            let engines = likeliest(&Pentanomial(shape), t_value(elo));
            let mut verdict = || {
                let mut pairs = Pentanomial::default();
                std::iter::repeat_with(|| engines.draw(&mut rng)).find_map(|result| {
                    pairs.0[result] += 1.0;
                    Sprt::verdict(test.llr(&pairs))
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
