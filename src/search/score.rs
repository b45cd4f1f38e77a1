//! The score that the search gives a position.

use std::ops::{Add, Neg, Sub};

use super::Assessment;
use super::params::NEAR_PLIES;
use crate::rules::Value;

/// A score for the side to move. It is either a proven win or loss, or an estimate in which 100 means an advantage of
/// one chick.
///
/// The length of a proven win or loss is counted in plies from the root of the search.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Score(pub(super) i32);

impl Score {
    pub(super) const DRAW: Self = Self(0);
    pub(super) const INFINITE: Self = Self(Self::WIN + 1);
    /// The largest score that an estimate can have. Proven wins are all larger.
    pub(super) const BEST_ESTIMATE: Self = Self(10_000);

    const WIN: i32 = 30_000;

    pub(super) const fn win_in(plies: usize) -> Self {
        Self(Self::WIN - plies as i32)
    }

    pub(super) const fn loss_in(plies: usize) -> Self {
        Self(plies as i32 - Self::WIN)
    }

    pub(super) const fn of(value: Value) -> Self {
        match value {
            Value::Win(plies) => Self::win_in(plies as usize),
            Value::Draw => Self::DRAW,
            Value::Loss(plies) => Self::loss_in(plies as usize),
        }
    }

    pub(super) const fn is_proven(self) -> bool {
        self.0.abs() > 2 * Self::BEST_ESTIMATE.0
    }

    /// Returns whether this is a win or a loss in at most [`NEAR_PLIES`] + 1 plies. The extra ply is included because a
    /// window's bound lies just outside the scores that the window looks for.
    pub(super) const fn is_near_result(self) -> bool {
        self.0.abs() >= Self::win_in(NEAR_PLIES + 1).0
    }

    /// Returns the same win or loss as seen from `plies` plies earlier in the game, which makes it that much longer. An
    /// estimate is returned unchanged.
    pub(super) const fn counted_from(self, plies: i32) -> Self {
        if self.is_proven() { Self(self.0 - self.0.signum() * plies) } else { self }
    }

    pub(super) fn assessment(self) -> Assessment {
        let plies = (Self::WIN - self.0.abs()) as u16;
        match (self.is_proven(), self.0 > 0) {
            (false, _) => Assessment::Estimate(self.0),
            (true, true) => Assessment::Proven(Value::Win(plies)),
            (true, false) => Assessment::Proven(Value::Loss(plies)),
        }
    }
}

impl Neg for Score {
    type Output = Self;

    fn neg(self) -> Self {
        Self(-self.0)
    }
}

impl Add<i32> for Score {
    type Output = Self;

    fn add(self, margin: i32) -> Self {
        Self(self.0 + margin)
    }
}

impl Sub<i32> for Score {
    type Output = Self;

    fn sub(self, margin: i32) -> Self {
        Self(self.0 - margin)
    }
}
