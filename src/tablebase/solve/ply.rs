//! The solver's ply counter, and the choice of method for each ply.

use super::layout::SECTION_LEN;
use crate::tablebase::symbol::Symbol;

/// One iteration of the solver: ply n finds the positions that are n plies from the end of the game. Odd plies find
/// wins, and even plies find losses.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Ply(pub(super) u8);

impl Ply {
    /// Returns the one-byte value of the positions that this ply decides, without the bit that tells a loss from a win.
    /// That bit is written for all positions at the end of the solve.
    pub(super) const fn symbol(self) -> Symbol {
        Symbol::of_plies(self.0).without_loss_bit()
    }

    pub(super) const fn finds_wins(self) -> bool {
        self.0 % 2 == 1
    }

    pub(super) const fn next(self) -> Self {
        Self(self.0 + 1)
    }

    /// Estimates the fraction of the solver's running time that has passed after this ply, from 0 to 1.
    pub(super) fn fraction_done(self) -> f32 {
        1.0 - (-(f32::from(self.0) / 40.0).powf(1.3)).exp()
    }
}

/// Chooses the method for each ply: sweeping all positions, or looking only at the predecessors of the positions that
/// the previous ply decided. Looking at predecessors is faster once a ply decides few positions.
#[derive(Clone, Copy)]
pub(super) struct Schedule {
    placements: usize,
    /// The smallest number of placements in which one ply has decided positions so far. Ply 1 is not counted.
    fewest_changed: usize,
}

impl Schedule {
    pub(super) fn new(placements: usize) -> Self {
        Self { placements, fewest_changed: placements }
    }

    /// Records that `ply` decided positions in `changed` placements.
    pub(super) fn record(&mut self, ply: Ply, changed: usize) {
        // Ignore ply 1. It decides few positions only because most wins in one ply are recognised from the rules alone,
        // so its count does not predict the later plies.
        if ply > Ply(1) {
            self.fewest_changed = self.fewest_changed.min(changed);
        }
    }

    /// Returns whether ply 1 may look only at the predecessors of the positions without a legal move, instead of at all
    /// positions. `stuck` is the number of placements in one section that have a position without a legal move.
    ///
    /// The answer is yes only if `stuck` is small. At ply 1 nearly all predecessors are still undecided, so a list of
    /// the predecessors of many positions would take far more memory than any later ply does.
    pub(super) fn follows_ply_zero(stuck: usize) -> bool {
        100 * stuck < SECTION_LEN
    }

    /// Returns whether `ply`, which must be 2 or later, looks at all positions (a *sweep*). Once a ply that finds wins
    /// has not swept, no later ply that finds wins does. The same holds for the plies that find losses.
    pub(super) fn sweeps(self, ply: Ply) -> bool {
        // At these percentages of changed placements, a sweep was measured to cost the same as looking at predecessors.
        // The threshold is higher for wins than for losses, for two reasons. A sweep for wins has the extra cost of
        // converting the successor array first. And looking at predecessors costs more for losses, because the moves of
        // each predecessor must be checked too.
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
