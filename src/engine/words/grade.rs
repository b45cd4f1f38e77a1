//! Rates a move as best, good, a mistake or a blunder.

use crate::coach::Comparison;
use crate::coach::Verdict;

/// The rating of a move that is shown to people. Unlike [`Verdict`], it separates mistakes from good moves, since a
/// person would take `good` as praise even for a move that loses much sooner.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Grade {
    /// No move is better.
    Best,
    /// The move keeps the result, and changes the length of the game too little to be a mistake.
    Good,
    /// The move keeps the result, but makes a win at least twice as long or a loss at least twice as quick.
    Mistake,
    /// The move makes the result worse, for example a win into a draw.
    Blunder,
}

impl Grade {
    pub(crate) const ALL: [Self; 4] = [Self::Best, Self::Good, Self::Mistake, Self::Blunder];

    /// Returns the rating of a move, or `None` if too little is proven about the values.
    pub(crate) fn proven(comparison: Comparison) -> Option<Self> {
        let Comparison { played, best, is_best, .. } = comparison;
        Some(match comparison.is_worse() {
            _ if is_best => Self::Best,
            _ if played.best.result() < best.worst.result() => Self::Blunder,
            true if comparison.is_close() => Self::Good,
            true if played.is_exact() && best.is_exact() => Self::Mistake,
            _ => return None,
        })
    }

    /// Returns the most likely rating of a move, which may be based on the search's estimates.
    pub(crate) fn likely(verdict: Verdict, comparison: Comparison) -> Self {
        match verdict {
            Verdict::Best => Self::Best,
            Verdict::Good if comparison.is_mistake => Self::Mistake,
            Verdict::Good => Self::Good,
            Verdict::Blunder => Self::Blunder,
        }
    }
}
