//! Perft with a count for each first move, which chess programmers call a divide.

use crate::rules::{Move, Position};

/// The counts of the move sequences of one length.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Divide {
    pub(crate) moves: Vec<(Move, u64)>,
    pub(crate) total: u64,
}

/// A count that is made a part at a time, so that it can be stopped.
pub(crate) struct Perft {
    so_far: Divide,
    open: Vec<Part>,
}

/// The sequences of `depth` plies from `position`, which are still to be counted.
struct Part {
    /// The place of the first move that has led there.
    first: usize,
    position: Position,
    depth: u8,
}

impl Perft {
    /// The deepest part that is counted in one go, which usually takes under a millisecond.
    pub(super) const PART_DEPTH: u8 = 5;

    pub(crate) fn new(position: Position, depth: u8) -> Self {
        let Some(depth) = depth.checked_sub(1) else {
            return Self { so_far: Divide { moves: Vec::new(), total: 1 }, open: Vec::new() };
        };
        let moves = position.legal_moves();
        let part = |(first, &mv)| Part { first, position: position.play_unchecked(mv), depth };
        Self {
            so_far: Divide { moves: moves.iter().map(|&mv| (mv, 0)).collect(), total: 0 },
            open: moves.iter().enumerate().map(part).collect(),
        }
    }

    /// Counts one part or splits it, and returns the result once no part is left.
    pub(crate) fn step(&mut self) -> Option<Divide> {
        let Some(Part { first, position, depth }) = self.open.pop() else { return Some(self.so_far.clone()) };
        if depth <= Self::PART_DEPTH {
            let count = position.perft(depth);
            self.so_far.moves[first].1 += count;
            self.so_far.total += count;
        } else {
            let part = |mv| Part { first, position: position.play_unchecked(mv), depth: depth - 1 };
            self.open.extend(position.legal_moves().into_iter().map(part));
        }
        None
    }
}
