//! The values that travel up and down the tree.

use arrayvec::ArrayVec;

use super::eval::Evaluator;
use super::history::MoveKey;
use super::{MAX_PLY, Score};
use crate::rules::{Move, Position};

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

/// Makes moves, and counts them.
pub(super) struct MoveMaker {
    evaluator: Evaluator,
    /// The moves made that are not yet in the search's shared count.
    pub(super) nodes: u64,
}

impl MoveMaker {
    pub(super) fn new() -> Self {
        Self { evaluator: Evaluator::new(), nodes: 0 }
    }

    /// Makes `mv` and evaluates where it leads.
    #[inline(always)]
    pub(super) fn make(&mut self, parent: &Node, mv: Move) -> Node {
        self.nodes += 1;
        let position = parent.position.play_unchecked(mv);
        let is_threatened = position.in_check(position.turn()) | position.threatens_try(!position.turn());
        let key = MoveKey::of(parent.position, mv);
        let estimate = self.evaluator.score(position);
        Node { position, ply: parent.ply + 1, last: mv, key, estimate, is_threatened }
    }
}

/// The scores between which the exact one is wanted.
#[derive(Clone, Copy)]
pub(super) struct Window {
    pub(super) alpha: Score,
    pub(super) beta: Score,
}

impl Window {
    pub(super) const FULL: Self = Self { alpha: Score(-Score::INFINITE.0), beta: Score::INFINITE };

    /// The opponent's null window, which only asks whether the mover's score exceeds `alpha`.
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
