//! The solver's schedule.

/// A distance to the end of the game. Odd plies find wins, even plies find losses.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Ply(pub(super) u8);

impl Ply {
    /// The last ply that sweeps every position. By then so few change that following them is cheaper.
    pub(super) const LAST_SWEEP: Self = Self(47);

    /// The bits that count the rounds up to the last sweep. Round `r` is the plies `2r` and `2r + 1`.
    pub(super) const ROUND_BITS: usize = (Self::LAST_SWEEP.0 / 2 + 1).ilog2() as usize + 1;

    pub(super) const fn finds_wins(self) -> bool {
        self.0 % 2 == 1
    }

    /// Ply 1 only follows the few positions without a legal move; the other wins in one are never open.
    pub(super) fn is_sweep(self) -> bool {
        (Self(2)..=Self::LAST_SWEEP).contains(&self)
    }

    pub(super) const fn next(self) -> Self {
        Self(self.0 + 1)
    }

    /// Roughly how much of the solver's time has passed after this ply, from 0 to 1.
    pub(super) fn share_done(self) -> f32 {
        const SWEEPS: f32 = 0.75;
        let progress = f32::from(self.0) / f32::from(Self::LAST_SWEEP.0);
        if progress <= 1.0 { SWEEPS * progress } else { 1.0 - (1.0 - SWEEPS) / progress.powi(3) }
    }

    /// The bit that changes in the Gray code of the round once this ply is over, if it ends a counted round.
    pub(super) fn gray_bit(self) -> Option<usize> {
        (self.finds_wins() && self <= Self::LAST_SWEEP).then(|| (self.0 / 2 + 1).trailing_zeros() as usize)
    }
}
