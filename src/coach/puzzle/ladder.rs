//! The ladder on which puzzles grow harder after successes, and easier after failures.

use super::PuzzleKind;

/// A place on the ladder, from 0.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Rung(pub(crate) u8);

const RUNGS_PER_GRADE: u8 = 3;
const TOP: u8 = *PuzzleKind::GRADES.end() * RUNGS_PER_GRADE - 1;
const FALL: u8 = 2;

impl Rung {
    pub(crate) fn all() -> impl Iterator<Item = Self> {
        (0..=TOP).map(Self)
    }

    pub(crate) fn grade(self) -> u8 {
        PuzzleKind::GRADES.start() + self.0 / RUNGS_PER_GRADE
    }

    /// After a puzzle that is solved with no wrong move.
    pub(crate) fn up(self) -> Self {
        Self(TOP.min(self.0 + 1))
    }

    /// After a wrong move, or a look at the answer. A slower win and a skip cost nothing.
    pub(crate) fn down(self) -> Self {
        Self(self.0.saturating_sub(FALL))
    }
}
