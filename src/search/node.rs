//! The types that the search passes between the nodes of its tree: positions, windows and lines.

use arrayvec::ArrayVec;

use super::eval::Evaluator;
use super::history::MoveKey;
use super::params::MAX_PLY;
use super::score::Score;
use crate::rules::{Move, Position};

/// A position in the search tree, with its evaluation and other data that is computed once, on reaching the position.
#[derive(Clone, Copy)]
pub(super) struct Node {
    pub(super) position: Position,
    pub(super) ply: usize,
    /// The move that led to this position.
    pub(super) last: Move,
    pub(super) key: MoveKey,
    /// The network's evaluation of the position, for the side to move.
    pub(super) estimate: Score,
    /// Whether the opponent threatens to win with the next move, by capturing the lion or by a try (a safe step of the
    /// opponent's lion onto the far rank).
    pub(super) is_threatened: bool,
}

impl Node {
    /// Returns the root node. No move has led to the root, so `any` is only a placeholder for the field `last`.
    pub(super) fn root(position: Position, any: Move) -> Self {
        Self { position, ply: 0, last: any, key: MoveKey::default(), estimate: Score::DRAW, is_threatened: false }
    }

    /// Returns the score when the side to move has no move that keeps its lion safe. That side has lost already if it
    /// has no legal move at all, and otherwise loses in two plies.
    pub(super) fn score_without_safe_move(&self) -> Score {
        Score::loss_in(if self.position.count_legal_moves() == 0 { self.ply } else { self.ply + 2 })
    }
}

/// Plays moves for the search, evaluates the resulting positions, and counts them as nodes.
pub(super) struct MoveMaker {
    evaluator: Evaluator,
    /// The nodes that this thread has counted but not yet added to the total of all threads.
    pub(super) nodes: u64,
}

impl MoveMaker {
    pub(super) fn new() -> Self {
        Self { evaluator: Evaluator::new(), nodes: 0 }
    }

    /// Plays `mv` and evaluates the resulting position.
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

/// The alpha-beta window: the search needs an exact score only if that score lies between `alpha` and `beta`.
#[derive(Clone, Copy)]
pub(super) struct Window {
    pub(super) alpha: Score,
    pub(super) beta: Score,
}

impl Window {
    pub(super) const FULL: Self = Self { alpha: Score(-Score::INFINITE.0), beta: Score::INFINITE };

    /// Returns the null window for searching a child, which only tests whether the parent's score exceeds `alpha`.
    pub(super) fn scout(self) -> Self {
        Self { alpha: self.alpha, beta: self.alpha + 1 }.for_opponent()
    }

    pub(super) fn for_opponent(self) -> Self {
        Self { alpha: -self.beta, beta: -self.alpha }
    }

    /// Returns whether `alpha` and `beta` are both short wins, or both short losses. A search with such a window only
    /// asks how many plies the win or loss takes. The same is then true of every node below this one.
    pub(super) fn measures_near_result(self) -> bool {
        self.alpha.is_near_result()
            && self.beta.is_near_result()
            && (self.alpha > Score::DRAW) == (self.beta > Score::DRAW)
    }

    /// Returns whether moves may be searched to a reduced depth. That is not allowed if `alpha` or `beta` is a short
    /// win or loss, because the length of such a result must be exact.
    pub(super) fn allows_reductions(self) -> bool {
        !self.alpha.is_near_result() && !self.beta.is_near_result()
    }

    /// Returns whether a move may be skipped because its evaluation is poor. That is not allowed if `alpha` or `beta`
    /// is a proven win or loss, because an evaluation cannot prove or refute such a score.
    pub(super) fn allows_pruning(self) -> bool {
        !self.alpha.is_proven() && !self.beta.is_proven()
    }
}

/// A principal variation.
pub(super) type Variation = ArrayVec<Move, MAX_PLY>;

/// Sets `line` to `mv` followed by `continuation`.
pub(super) fn join(line: &mut Variation, mv: Move, continuation: &Variation) {
    line.clear();
    line.push(mv);
    line.extend(continuation.iter().copied().take(MAX_PLY - 1));
}
