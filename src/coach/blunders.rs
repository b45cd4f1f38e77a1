//! Computes the blunder rate, which is the measure in every report of a player's accuracy. A blunder is a move that
//! turns a win into a draw or a loss, or a draw into a loss.

use std::fmt::{self, Display};
use std::ops::AddAssign;

use super::{MoveValues, Verdict};
use crate::rules::Move;

/// Counts a player's blunders, and the chances to make one.
///
/// The rate is blunders per chance, not per move. No move can worsen a lost position, so a rate per move would flatter
/// a player who gets into lost positions early.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "engine", derive(serde::Serialize))]
pub(crate) struct BlunderCount {
    /// The number of turns at which at least one legal move was a blunder.
    pub(crate) chances: u64,
    pub(crate) blunders: u64,
}

impl BlunderCount {
    /// Returns the count for a single turn, at which the player chose `played` from `choices`.
    pub(crate) fn of_move(choices: &MoveValues, played: Move) -> Self {
        let is_blunder = |mv| choices.verdict(mv) == Verdict::Blunder;
        let is_chance = choices.moves.iter().any(|choice| is_blunder(choice.mv));
        Self { chances: is_chance.into(), blunders: is_blunder(played).into() }
    }

    /// Formats the blunder rate, such as `45.7%`. Returns `None` if there was no chance to blunder.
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

/// Writes the counts and the rate, such as `231 in 505 chances (45.7%)`.
impl Display for BlunderCount {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} in {} chances", self.blunders, self.chances)?;
        self.rate_text().map_or(Ok(()), |rate| write!(f, " ({rate})"))
    }
}
