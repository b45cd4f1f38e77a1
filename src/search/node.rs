//! The values that travel up and down the tree.

use arrayvec::ArrayVec;

use super::history::MoveKey;
use super::{MAX_PLY, Score};
use crate::rules::{Move, MoveList, Position};

/// A position in the tree, with what was noted when the move to it was made.
#[derive(Clone, Copy)]
pub(super) struct Node {
    pub(super) position: Position,
    pub(super) ply: usize,
    /// The move that led here.
    pub(super) last: Move,
    pub(super) key: MoveKey,
    /// The evaluation, for the side to move.
    pub(super) estimate: Score,
    /// Whether the opponent would win at once if the mover could pass.
    pub(super) is_threatened: bool,
}

impl Node {
    /// The root. No move has led to it, so `any` stands in for one.
    pub(super) fn root(position: Position, any: Move) -> Self {
        Self { position, ply: 0, last: any, key: MoveKey::default(), estimate: Score::DRAW, is_threatened: false }
    }

    /// The score if the mover has no move that keeps the lion safe: none at all, or only those that lose it.
    pub(super) fn score_without_safe_move(&self) -> Score {
        Score::loss_in(if self.position.count_legal_moves() == 0 { self.ply } else { self.ply + 2 })
    }
}

/// The children of a node, handed out best first.
#[derive(Default)]
pub(super) struct MovePicker {
    nodes: ArrayVec<Node, { MoveList::CAPACITY }>,
    /// Each score above its node's place, so that the best is a plain maximum.
    ranks: ArrayVec<i32, { MoveList::CAPACITY }>,
}

impl MovePicker {
    const PLACES: i32 = MoveList::CAPACITY.next_power_of_two() as i32;

    #[inline(always)]
    pub(super) fn push(&mut self, child: Node, score: i32) {
        self.ranks.push(score * Self::PLACES + self.nodes.len() as i32);
        self.nodes.push(child);
    }

    /// Most nodes need only their first few children, so nothing is sorted ahead.
    #[inline(always)]
    pub(super) fn pop_best(&mut self) -> Option<&Node> {
        let mut best = self.ranks.pop()?;
        for rank in &mut self.ranks {
            (best, *rank) = (best.max(*rank), best.min(*rank));
        }
        Some(&self.nodes[best.rem_euclid(Self::PLACES) as usize])
    }
}

/// The scores between which the exact one is wanted.
#[derive(Clone, Copy)]
pub(super) struct Window {
    pub(super) alpha: Score,
    pub(super) beta: Score,
}

impl Window {
    /// The opponent's window that only asks whether the mover's score exceeds `alpha`.
    pub(super) fn scout(self) -> Self {
        Self { alpha: self.alpha, beta: self.alpha + 1 }.for_opponent()
    }

    pub(super) fn for_opponent(self) -> Self {
        Self { alpha: -self.beta, beta: -self.alpha }
    }

    /// Whether it only asks how long a near result is. Every window below it then does too.
    pub(super) fn measures_near_result(self) -> bool {
        self.alpha.is_near_result()
            && self.beta.is_near_result()
            && (self.alpha > Score::DRAW) == (self.beta > Score::DRAW)
    }

    /// Whether moves may be reduced. Near results are searched in full, so that their distance is exact.
    pub(super) fn allows_reductions(self) -> bool {
        !self.alpha.is_near_result() && !self.beta.is_near_result()
    }

    /// Whether moves may be skipped for their evaluation, which says nothing about a proof.
    pub(super) fn allows_pruning(self) -> bool {
        !self.alpha.is_proven() && !self.beta.is_proven()
    }
}

/// A principal variation.
pub(super) type Variation = ArrayVec<Move, MAX_PLY>;

/// Makes `line` the move `mv` and then `continuation`.
pub(super) fn join(line: &mut Variation, mv: Move, continuation: &Variation) {
    line.clear();
    line.push(mv);
    line.extend(continuation.iter().copied().take(MAX_PLY - 1));
}
