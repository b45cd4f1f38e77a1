//! The solver's schedule.

use super::layout::SECTION_LEN;
use crate::tablebase::symbol::Symbol;

/// A distance to the end of the game. Odd plies find wins, even plies find losses.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Ply(pub(super) u8);

impl Ply {
    /// The symbol of what this ply decides, without the loss bit. That is recorded for all plies together, at the end.
    pub(super) const fn symbol(self) -> Symbol {
        Symbol::of_plies(self.0).without_loss_bit()
    }

    pub(super) const fn finds_wins(self) -> bool {
        self.0 % 2 == 1
    }

    pub(super) const fn next(self) -> Self {
        Self(self.0 + 1)
    }

    /// Roughly how much of the solver's time has passed after this ply, from 0 to 1.
    pub(super) fn fraction_done(self) -> f32 {
        1.0 - (-(f32::from(self.0) / 40.0).powf(1.3)).exp()
    }
}

/// Chooses for each ply between a sweep and following the last ply's news, which is cheaper once those are few.
#[derive(Clone, Copy)]
pub(super) struct Schedule {
    placements: usize,
    fewest_changed: usize,
}

impl Schedule {
    pub(super) fn new(placements: usize) -> Self {
        Self { placements, fewest_changed: placements }
    }

    pub(super) fn record(&mut self, ply: Ply, changed: usize) {
        // Wins in one are mostly not open, so ply 1 says nothing about what is to come.
        if ply > Ply(1) {
            self.fewest_changed = self.fewest_changed.min(changed);
        }
    }

    /// Whether ply 1 may follow a section's `stuck` placements, which have a state without a legal move.
    ///
    /// Nearly all their predecessors are undecided, so following many would take far more memory than any later ply.
    pub(super) fn follows_ply_zero(stuck: usize) -> bool {
        100 * stuck < SECTION_LEN
    }

    /// Whether `ply`, from the second on, sweeps. Once a kind of ply has stopped sweeping, it never sweeps again.
    pub(super) fn sweeps(self, ply: Ply) -> bool {
        // The measured points of equal cost. A sweep for wins must first change the images, and following a loss's
        // predecessors means playing them forwards too.
        let percent = if ply.finds_wins() { 24 } else { 9 };
        100 * self.fewest_changed >= percent * self.placements
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn sweeps_stop_permanently_once_a_ply_after_the_first_changes_few_placements() {
        let mut schedule = Schedule::new(100);
        let mut ply = Ply(0);
        let record = |changed| {
            ply = ply.next();
            schedule.record(ply, changed);
            [Ply(3), Ply(4)].map(|ply| schedule.sweeps(ply))
        };
        let sweeps = [0, 60, 70, 15, 30, 5, 90].map(record);
        assert_eq!(sweeps[..3], [[true, true]; 3]);
        assert_eq!(sweeps[3..], [[false, true], [false, true], [false, false], [false, false]]);
    }
}
