//! Perft, which counts all move sequences of a given length. It gives a separate count for each first move, which chess
//! programmers call a *divide*.

use crate::rules::{Move, Position};

/// The result of a perft: the number of move sequences that begin with each legal move, and their total.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Divide {
    pub(crate) moves: Vec<(Move, u64)>,
    pub(crate) total: u64,
}

/// A perft in progress. It counts one small subtree in each step, so that it can be stopped between steps.
pub(crate) struct Perft {
    counts: Divide,
    remaining: Vec<Part>,
}

/// A subtree that has not been counted yet: all sequences of `depth` plies from `position`.
struct Part {
    /// The index in [`Divide::moves`] of the root move that this subtree belongs to.
    first_move_index: usize,
    position: Position,
    depth: u8,
}

impl Perft {
    /// The maximum depth of a subtree that is counted in a single step. Such a step usually takes under a millisecond.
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

    /// Counts the next subtree, or splits it into smaller subtrees if it is too deep. Returns the result once all are
    /// counted, and `None` until then.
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
