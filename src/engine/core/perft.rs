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
    counts: Divide,
    remaining: Vec<Part>,
}

/// The sequences of `depth` plies from `position`, which are still to be counted.
struct Part {
    /// The place of the first move that has led there.
    first_move_index: usize,
    position: Position,
    depth: u8,
}

impl Perft {
    /// The deepest part that is counted in one go, which usually takes under a millisecond.
    pub(super) const PART_DEPTH: u8 = 5;

    pub(crate) fn new(position: Position, depth: u8) -> Self {
        let Some(depth) = depth.checked_sub(1) else {
            return Self { counts: Divide { moves: Vec::new(), total: 1 }, remaining: Vec::new() };
        };
        let moves = position.legal_moves();
        let part = |(first_move_index, &mv)| Part { first_move_index, position: position.play_unchecked(mv), depth };
        Self {
            counts: Divide { moves: moves.iter().map(|&mv| (mv, 0)).collect(), total: 0 },
            remaining: moves.iter().enumerate().map(part).collect(),
        }
    }

    /// Counts one part or splits it, and returns the result once no part is left.
    pub(crate) fn step(&mut self) -> Option<Divide> {
        let Some(Part { first_move_index, position, depth }) = self.remaining.pop() else {
            return Some(self.counts.clone());
        };
        if depth <= Self::PART_DEPTH {
            let count = position.perft(depth);
            self.counts.moves[first_move_index].1 += count;
            self.counts.total += count;
        } else {
            let part = |mv| Part { first_move_index, position: position.play_unchecked(mv), depth: depth - 1 };
            self.remaining.extend(position.legal_moves().into_iter().map(part));
        }
        None
    }
}
