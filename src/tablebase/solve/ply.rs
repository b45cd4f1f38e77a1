//! The solver's schedule.

/// A distance to the end of the game. Odd plies find wins, even plies find losses.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Ply(pub(super) u8);

impl Ply {
    pub(super) const fn finds_wins(self) -> bool {
        self.0 % 2 == 1
    }

    pub(super) const fn next(self) -> Self {
        Self(self.0 + 1)
    }

    /// Roughly how much of the solver's time has passed after this ply, from 0 to 1.
    pub(super) fn share_done(self) -> f32 {
        1.0 - (1.0 + f32::from(self.0) / 90.0).powi(-4)
    }
}

/// Chooses for each ply between a sweep and following the last ply's news, which is cheaper once those are few.
#[derive(Clone, Copy)]
pub(super) struct Schedule {
    placements: usize,
    /// The fewest placements that any sweep has changed.
    fewest_changed: usize,
}

impl Schedule {
    pub(super) fn new(placements: usize) -> Self {
        Self { placements, fewest_changed: placements }
    }

    pub(super) fn note(&mut self, ply: Ply, changed: usize) {
        if ply >= Ply(2) {
            self.fewest_changed = self.fewest_changed.min(changed);
        }
    }

    /// Whether `ply` sweeps. Once a kind of ply has stopped sweeping, it never sweeps again.
    pub(super) fn sweeps(self, ply: Ply) -> bool {
        // The measured points of equal cost. A loss's candidates must also be played forwards.
        let percent = if ply.finds_wins() { 40 } else { 14 };
        // Ply 1 only follows the few positions without a legal move; the other wins in one are never open.
        ply >= Ply(2) && 100 * self.fewest_changed >= percent * self.placements
    }
}
