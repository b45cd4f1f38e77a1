//! From a share of the points to a difference in Elo.

use std::f64::consts::LN_10;

/// The difference that `score` implies, unless one side has all the points.
pub(super) fn of_score(score: f64) -> Option<f64> {
    Some(400.0 * (score / (1.0 - score)).log10()).filter(|elo| elo.is_finite())
}

/// How fast it grows with the score.
pub(super) fn slope(score: f64) -> f64 {
    400.0 / LN_10 / (score * (1.0 - score))
}
