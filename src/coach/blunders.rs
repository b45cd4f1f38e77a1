//! The one measure of how often a player errs: blunders over the chances to make one.

use std::fmt::{self, Display};
use std::ops::AddAssign;

use super::{MoveValues, Verdict};
use crate::rules::Move;

/// A lost position offers no chance of a blunder, so a rate over all moves would flatter a player who is soon lost.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "engine", derive(serde::Serialize))]
pub(crate) struct BlunderCount {
    /// The moves at which a blunder could be made.
    pub(crate) chances: u64,
    pub(crate) blunders: u64,
}

impl BlunderCount {
    /// The count for the one move that was `played` among `choices`.
    pub(crate) fn of_move(choices: &MoveValues, played: Move) -> Self {
        let is_blunder = |mv| choices.verdict_on(mv).1 == Verdict::Blunder;
        let is_chance = choices.moves.iter().any(|choice| is_blunder(choice.mv));
        Self { chances: is_chance.into(), blunders: is_blunder(played).into() }
    }

    /// Such as `45.7%`. There is none without a chance.
    pub(crate) fn rate_text(self) -> Option<String> {
        (self.chances > 0).then(|| format!("{:.1}%", 100.0 * self.blunders as f64 / self.chances as f64))
    }
}

impl AddAssign for BlunderCount {
    fn add_assign(&mut self, other: Self) {
        self.chances += other.chances;
        self.blunders += other.blunders;
    }
}

/// Such as `231 in 505 chances (45.7%)`.
impl Display for BlunderCount {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} in {} chances", self.blunders, self.chances)?;
        self.rate_text().map_or(Ok(()), |rate| write!(f, " ({rate})"))
    }
}
