//! Perft as the program shows it: a count for each move.

use crate::rules::{Move, Position};

/// A perft count, move by move.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Breakdown {
    pub(crate) moves: Vec<(Move, u64)>,
    pub(crate) total: u64,
}

impl Breakdown {
    /// Counts the sequences of `depth` plies from `position`, unless `give_up` says so first.
    pub(crate) fn count(position: Position, depth: u8, give_up: &dyn Fn() -> bool) -> Option<Self> {
        /// A count this deep takes about a millisecond.
        const UNINTERRUPTED: u8 = 5;
        let Some(below) = depth.checked_sub(1) else { return Some(Self { moves: Vec::new(), total: 1 }) };
        let count = |mv| match position.play_unchecked(mv) {
            reached if below <= UNINTERRUPTED => Some((mv, reached.perft(below))),
            _ if give_up() => None,
            reached => Some((mv, Self::count(reached, below, give_up)?.total)),
        };
        let moves = position.legal_moves().into_iter().map(count).collect::<Option<Vec<_>>>()?;
        Some(Self { total: moves.iter().map(|(_, count)| count).sum(), moves })
    }
}
