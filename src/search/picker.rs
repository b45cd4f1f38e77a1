//! Move ordering: the hash table's move comes first, and then the others by their evaluation, history and threats.

use arrayvec::ArrayVec;

use super::history::History;
use super::node::{MoveMaker, Node};
use super::params::{ORDER_HISTORY_DIVISOR, ORDER_THREAT_BONUS};
use crate::rules::{Bitboard, Move, MoveList};

#[derive(Clone, Copy)]
enum Stage {
    /// The hash table's move is tried before any others are generated, because it often causes a cutoff.
    HashMove(Move),
    Generate,
    Remaining,
}

/// Yields the children of a node, most promising first. It leaves out the moves that let the lion be captured.
pub(super) struct MovePicker {
    stage: Stage,
    hash_move: Option<Move>,
    targets: Bitboard,
    children: ArrayVec<Node, { MoveList::CAPACITY }>,
    /// One number for each child: its ordering score in the high bits, and its index in `children` in the low bits. The
    /// largest number therefore gives the index of the best child.
    ranks: ArrayVec<i32, { MoveList::CAPACITY }>,
}

impl MovePicker {
    const PLACES: i32 = MoveList::CAPACITY.next_power_of_two() as i32;

    /// Returns a picker that yields `hash_move`, and then the moves that end on one of `targets`.
    #[inline(always)]
    pub(super) fn new(hash_move: Option<Move>, targets: Bitboard) -> Self {
        let stage = hash_move.map_or(Stage::Generate, Stage::HashMove);
        Self { stage, hash_move, targets, children: ArrayVec::new(), ranks: ArrayVec::new() }
    }

    #[inline(always)]
    pub(super) fn next(&mut self, parent: &Node, maker: &mut MoveMaker, history: &History) -> Option<&Node> {
        match self.stage {
            Stage::HashMove(mv) => {
                self.push(maker.make(parent, mv), 0);
                self.stage = Stage::Generate;
            }
            Stage::Generate => {
                self.generate(parent, maker, history);
                self.stage = Stage::Remaining;
            }
            Stage::Remaining => {}
        }
        self.pop_best()
    }

    /// Generates the child nodes. All moves are listed first and then played in a separate loop, so that the processor
    /// can work on several evaluations at once.
    #[inline(always)]
    fn generate(&mut self, parent: &Node, maker: &mut MoveMaker, history: &History) {
        let mut moves = ArrayVec::<Move, { MoveList::CAPACITY }>::new();
        parent.position.for_each_safe_move(self.targets, |mv| {
            if Some(mv) != self.hash_move {
                moves.push(mv);
            }
        });
        for &mv in &moves {
            let child = maker.make(parent, mv);
            let bonus = history.score(parent.key, child.key) / ORDER_HISTORY_DIVISOR
                + ORDER_THREAT_BONUS * i32::from(child.is_threatened);
            self.push(child, bonus - child.estimate.0);
        }
    }

    #[inline(always)]
    fn push(&mut self, child: Node, score: i32) {
        self.ranks.push(score * Self::PLACES + self.children.len() as i32);
        self.children.push(child);
    }

    /// Removes and returns the best child. The children are not sorted, because most nodes need only the first few.
    #[inline(always)]
    fn pop_best(&mut self) -> Option<&Node> {
        let mut best = self.ranks.pop()?;
        for rank in &mut self.ranks {
            (best, *rank) = (best.max(*rank), best.min(*rank));
        }
        Some(&self.children[best.rem_euclid(Self::PLACES) as usize])
    }
}
