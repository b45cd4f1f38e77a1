//! Move ordering: the hash move, and then the others by their evaluation, their history and their threats.

use arrayvec::ArrayVec;

use super::history::History;
use super::node::{MoveMaker, Node};
use super::params::{ORDER_HISTORY_DIVISOR, ORDER_THREAT_BONUS};
use crate::rules::{Bitboard, Move, MoveList};

#[derive(Clone, Copy)]
enum Stage {
    /// It often refutes, and then no other move need be made.
    HashMove(Move),
    Generate,
    Remaining,
}

/// Hands out the children of a node, best first. It makes only moves that keep the lion safe.
pub(super) struct MovePicker {
    stage: Stage,
    hash_move: Option<Move>,
    targets: Bitboard,
    children: ArrayVec<Node, { MoveList::CAPACITY }>,
    /// Each child's score above its place, so that the best is a plain maximum.
    ranks: ArrayVec<i32, { MoveList::CAPACITY }>,
}

impl MovePicker {
    const PLACES: i32 = MoveList::CAPACITY.next_power_of_two() as i32;

    /// A picker of `hash_move` and the moves onto `targets`.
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

    /// The moves are listed first and then made in a row, so that their evaluations overlap in the processor.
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

    /// Most nodes need only their first few children, so nothing is sorted ahead.
    #[inline(always)]
    fn pop_best(&mut self) -> Option<&Node> {
        let mut best = self.ranks.pop()?;
        for rank in &mut self.ranks {
            (best, *rank) = (best.max(*rank), best.min(*rank));
        }
        Some(&self.children[best.rem_euclid(Self::PLACES) as usize])
    }
}
