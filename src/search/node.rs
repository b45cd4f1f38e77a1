//! The types that the search passes between the nodes of its tree: positions, windows and lines.

use arrayvec::ArrayVec;

use super::eval::Evaluator;
use super::history::MoveKey;
use super::params::MAX_PLY;
use super::score::Score;
use crate::rules::{Move, Position};

/// A position in the search tree, with the data that was computed when the move to it was made.
#[derive(Clone, Copy)]
pub(super) struct Node {
    pub(super) position: Position,
    pub(super) ply: usize,
    /// The move that led to this position.
    pub(super) last: Move,
    pub(super) key: MoveKey,
    /// The network's evaluation of the position, for the side to move.
    pub(super) estimate: Score,
    /// Whether the opponent threatens to win with the next move, by capturing the lion or by a try.
    pub(super) is_threatened: bool,
}

impl Node {
    /// Returns the root node. No move has led to the root, so `any` is only a placeholder for the field `last`.
    pub(super) fn root(position: Position, any: Move) -> Self {
        Self { position, ply: 0, last: any, key: MoveKey::default(), estimate: Score::DRAW, is_threatened: false }
    }

    /// Returns the score for a side that has no safe move: it loses now if it has no legal move, and else in two plies.
    pub(super) fn score_without_safe_move(&self) -> Score {
        Score::loss_in(if self.position.count_legal_moves() == 0 { self.ply } else { self.ply + 2 })
    }
}

/// Makes the search's moves, and counts each as a node.
pub(super) struct MoveMaker {
    evaluator: Evaluator,
    /// The number of moves made since this count was last added to the count that all threads share.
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

    /// Returns whether both bounds are short wins or both are short losses, so that the search only measures the length
    /// of a known result. The windows of all child nodes then have the same property.
    pub(super) fn measures_near_result(self) -> bool {
        self.alpha.is_near_result()
            && self.beta.is_near_result()
            && (self.alpha > Score::DRAW) == (self.beta > Score::DRAW)
    }

    /// Returns whether moves may be searched to a reduced depth. A short win or loss is searched in full, so that its
    /// length is exact.
    pub(super) fn allows_reductions(self) -> bool {
        !self.alpha.is_near_result() && !self.beta.is_near_result()
    }

    /// Returns whether moves may be pruned for their evaluation. They may not while a bound is a proven win or loss,
    /// because an evaluation proves nothing.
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
