//! The puzzle ladder, which adapts the difficulty of puzzles to the player. Solving a puzzle moves the player up the
//! ladder to harder puzzles, and failing one moves the player down.

use super::PuzzleKind;

/// A player's rung on the puzzle ladder. Rung 0 has the easiest puzzles.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Rung(pub(crate) u8);

const RUNGS_PER_GRADE: u8 = 3;
const TOP: u8 = *PuzzleKind::GRADES.end() * RUNGS_PER_GRADE - 1;
const RUNGS_LOST_ON_FAILURE: u8 = 2;

impl Rung {
    pub(crate) fn all() -> impl Iterator<Item = Self> {
        (0..=TOP).map(Self)
    }

    pub(crate) fn grade(self) -> u8 {
        PuzzleKind::GRADES.start() + self.0 / RUNGS_PER_GRADE
    }

    /// Returns the next rung for a player who solved a puzzle without a wrong move.
    pub(crate) fn up(self) -> Self {
        Self(TOP.min(self.0 + 1))
    }

    /// Returns the next rung for a player who made a wrong move or looked at the answer. Finding a slower win, or
    /// skipping the puzzle, does not count as a failure.
    pub(crate) fn down(self) -> Self {
        Self(self.0.saturating_sub(RUNGS_LOST_ON_FAILURE))
    }
}
