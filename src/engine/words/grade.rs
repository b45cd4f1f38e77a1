//! The four grades of a move.

use crate::coach::Comparison;
use crate::coach::Verdict;

/// A verdict for people, who would take `good` for praise even of a move that loses many times sooner.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Grade {
    /// No move is better.
    Best,
    /// It keeps the result, by a distance that makes no mistake.
    Good,
    /// It keeps the result, but makes a win twice as long or a loss twice as quick.
    Mistake,
    /// It makes the result worse.
    Blunder,
}

impl Grade {
    pub(crate) const ALL: [Self; 4] = [Self::Best, Self::Good, Self::Mistake, Self::Blunder];

    /// The grade of a move, if it is proven.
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

    /// The grade of a move as far as it is known.
    pub(crate) fn likely(verdict: Verdict, comparison: Comparison) -> Self {
        match verdict {
            Verdict::Best => Self::Best,
            Verdict::Good if comparison.is_wide => Self::Mistake,
            Verdict::Good => Self::Good,
            Verdict::Blunder => Self::Blunder,
        }
    }
}
