//! Iterative deepening over the moves of the root.

use std::cmp::Reverse;

use super::limits::Scope;
use super::node::{Node, Variation, Window};
use super::params::*;
use super::report::{Line, Report};
use super::score::Score;
use super::shared::Shared;
use super::worker::{Stopped, Worker};
use crate::rules::{Bitboard, Move, Position, Value};

/// A move from the root position, with the last exact score and the continuation that were found for it.
#[derive(Clone)]
struct RootMove {
    mv: Move,
    score: Score,
    continuation: Variation,
}

/// The root moves and the state of iterative deepening. Each thread has its own.
pub(super) struct Root {
    node: Node,
    /// The root moves. The first `lines` of them are sorted by score.
    moves: Vec<RootMove>,
    lines: usize,
    finished_depth: u8,
    /// The best score of the last finished iteration.
    finished_score: Score,
    has_searched_near_results: bool,
}

impl Root {
    pub(super) fn new(position: Position, scope: &Scope) -> Self {
        let unsearched = |mv| RootMove { mv, score: Score::DRAW, continuation: Variation::new() };
        let moves: Vec<_> = scope.moves_in(position).into_iter().map(unsearched).collect();
        Self {
            node: Node::root(position, moves[0].mv),
            lines: scope.lines.min(moves.len()),
            moves,
            finished_depth: 0,
            finished_score: Score::DRAW,
            has_searched_near_results: false,
        }
    }

    /// Runs iterative deepening on the main thread. Returns true if the search is finished, and false if it has only
    /// paused and must be resumed.
    ///
    /// `progress` receives the report of each finished iteration except the last.
    pub(super) fn lead(&mut self, worker: &mut Worker, progress: &mut dyn FnMut(Report)) -> bool {
        let shared = worker.shared;
        let last_depth = shared.limits.depth.unwrap_or(MAX_DEPTH).clamp(1, MAX_DEPTH);
        loop {
            let depth = self.finished_depth + 1;
            worker.may_stop = depth > 1;
            if self.iterate(worker, depth).and_then(|()| self.settle_near_results(worker)).is_err() {
                return shared.must_stop(worker.count_nodes());
            }
            self.finished_depth = depth;
            self.finished_score = self.moves[0].score;
            let out_of_time = shared.must_stop(worker.count_nodes()) || shared.control.should_stop();
            if depth == last_depth || out_of_time || shared.limits.depth.is_none() && self.is_settled() {
                return true;
            }
            progress(self.report(worker));
            if shared.control.is_sliced {
                return false;
            }
        }
    }

    /// A helper thread's loop (Lazy SMP): searches the same root to fill the shared hash table, until the main thread
    /// is done.
    pub(super) fn assist(&mut self, worker: &mut Worker, helper: usize) {
        worker.may_stop = true;
        // Odd-numbered helper threads skip the odd depths, so that the threads do not all search the same tree.
        for depth in (1..=MAX_DEPTH).skip(helper % 2).step_by(1 + helper % 2) {
            if self.iterate(worker, depth).is_err() {
                break;
            }
        }
        worker.count_nodes();
    }

    /// Returns whether searching deeper is pointless: every move to be reported is a proven win or loss, and the search
    /// is deep enough that a shorter win or loss is unlikely.
    fn is_settled(&self) -> bool {
        self.moves[..self.lines].iter().all(|root| {
            let plies = root.score.assessment().proven().map(|value| value.signed_plies().abs());
            plies.is_some_and(|plies| plies + i32::from(PROOF_SPARE_DEPTH) <= self.finished_depth.into())
        })
    }

    fn iterate(&mut self, worker: &mut Worker, depth: u8) -> Result<(), Stopped> {
        let searched = (0..self.lines).try_for_each(|line| self.aspiration_search(worker, line, depth.into()));
        self.moves[..self.lines].sort_by_key(|root| Reverse(root.score));
        searched
    }

    /// Runs one extra search, without depth reductions, for a short win or loss. Reductions can make the normal search
    /// miss a short win or loss and report a longer one.
    ///
    /// The extra search runs when a longer win or loss has been found, or after [`NEAR_SEARCH_NODES`] nodes.
    fn settle_near_results(&mut self, worker: &mut Worker) -> Result<(), Stopped> {
        /// The depth of the extra search. A game can end because a player has no legal move, and seeing that takes one
        /// more ply.
        const DEPTH: i32 = NEAR_PLIES as i32 + 1;
        let best = self.moves[0].score;
        let is_near = best >= Score::win_in(NEAR_PLIES) || best <= Score::loss_in(NEAR_PLIES);
        let is_due = !is_near && (best.is_proven() || worker.count_nodes() > NEAR_SEARCH_NODES);
        if !is_due || !worker.may_stop || self.has_searched_near_results {
            return Ok(());
        }
        // If this finds a short win, that move goes to the front of the list with its exact score.
        self.search(worker, 0, Window { alpha: Score::win_in(NEAR_PLIES + 1), beta: Score::INFINITE }, DEPTH)?;
        let before = self.moves.clone();
        let loss = Window { alpha: -Score::INFINITE, beta: Score::loss_in(NEAR_PLIES + 1) };
        let searched = self.search(worker, 0, loss, DEPTH);
        if !matches!(searched, Ok(score) if score < loss.beta) {
            self.moves = before;
        }
        self.has_searched_near_results = searched.is_ok();
        searched.map(drop)
    }

    /// Finds the best move in `self.moves[line..]`. The search starts with an aspiration window around the previous
    /// score.
    fn aspiration_search(&mut self, worker: &mut Worker, line: usize, depth: i32) -> Result<(), Stopped> {
        let expected = self.moves[line].score;
        let mut margin = (depth >= ASPIRATION_MIN_DEPTH && !expected.is_proven()).then_some(ASPIRATION_FIRST_MARGIN);
        let mut window =
            margin.map_or(Window::FULL, |margin| Window { alpha: expected - margin, beta: expected + margin });
        loop {
            let score = self.search(worker, line, window, depth)?;
            margin =
                margin.map(|margin| 2 * margin).filter(|&margin| margin < ASPIRATION_MAX_MARGIN && !score.is_proven());
            if score <= window.alpha {
                window.alpha = margin.map_or(-Score::INFINITE, |margin| score - margin);
            } else if score >= window.beta {
                window.beta = margin.map_or(Score::INFINITE, |margin| score + margin);
            } else {
                return Ok(());
            }
        }
    }

    /// Searches `self.moves[line..]`, and puts the best of those moves at index `line`.
    fn search(&mut self, worker: &mut Worker, line: usize, mut window: Window, depth: i32) -> Result<Score, Stopped> {
        let mut best = -Score::INFINITE;
        let mut continuation = Variation::new();
        for place in line..self.moves.len() {
            let child = worker.maker.make(&self.node, self.moves[place].mv);
            let score = Self::search_move(worker, &child, window, depth - 1, place - line, &mut continuation)?;
            best = best.max(score);
            if score > window.alpha {
                self.moves[place].score = score;
                self.moves[place].continuation.clone_from(&continuation);
                self.moves[line..=place].rotate_right(1);
                window.alpha = score;
                if score >= window.beta {
                    break;
                }
            }
        }
        Ok(best)
    }

    fn search_move(
        worker: &mut Worker,
        child: &Node,
        window: Window,
        depth: i32,
        tried: usize,
        line: &mut Variation,
    ) -> Result<Score, Stopped> {
        if let Some(outcome) = child.position.outcome() {
            line.clear();
            return Ok(Score::of(Value::of_outcome(outcome, child.position.turn()).one_ply_earlier()));
        }
        if tried > 0 {
            let score = -worker.search::<false>(child, window.scout(), depth, line)?;
            if score <= window.alpha {
                return Ok(score);
            }
        }
        Ok(-worker.search::<true>(child, window.for_opponent(), depth, line)?)
    }

    pub(super) fn report(&self, worker: &mut Worker) -> Report {
        let mut lines: Vec<_> = self.moves[..self.lines].iter().map(|root| self.line(worker.shared, root)).collect();
        // An interrupted iteration may have shown that the first move loses, but not yet that all other moves lose too.
        // So a loss is reported as proven only if the last finished iteration found it.
        let is_loss = |score: Score| score.is_proven() && score < Score::DRAW;
        if is_loss(self.moves[0].score) {
            let proven = if is_loss(self.finished_score) { self.finished_score } else { -Score::BEST_ESTIMATE };
            lines[0].assessment = proven.assessment();
        }
        Report {
            depth: self.finished_depth.into(),
            seldepth: worker.seldepth,
            nodes: worker.count_nodes(),
            hash_permille: worker.shared.hash.permille_full(),
            table_hits: 0,
            lines,
        }
    }

    /// Returns the principal variation of `root`, and appends moves that the search did not play. These are the last
    /// two plies of a win or a loss, and the opponent's expected reply if the variation has only one move.
    fn line(&self, shared: &Shared, root: &RootMove) -> Line {
        let mut moves = vec![root.mv];
        moves.extend(&root.continuation);
        let mut position = moves.iter().fold(self.node.position, |position, &mv| position.play_unchecked(mv));
        while !shared.would_draw(position) && (root.score.is_proven() && !has_safe_choice(position) || moves.len() < 2)
        {
            let Some(mv) = Self::obvious_move(shared, position) else { break };
            moves.push(mv);
            position = position.play_unchecked(mv);
        }
        Line { assessment: root.score.assessment(), moves }
    }

    fn obvious_move(shared: &Shared, position: Position) -> Option<Move> {
        let legal = position.legal_moves();
        let remembered = || shared.hash.get(position).and_then(|entry| entry.best);
        let safe = || legal.iter().copied().find(|&mv| !position.play_unchecked(mv).in_check(position.turn()));
        position.winning_move().or_else(remembered).or_else(safe).or(legal.first().copied())
    }
}

/// Returns true if all of these hold: the game is not over, the side to move cannot win in one ply, and it has a move
/// that keeps its lion safe.
fn has_safe_choice(position: Position) -> bool {
    let mut any = false;
    if !position.is_decided() && !position.can_win_at_once() {
        position.for_each_safe_move(Bitboard::FULL, |_| any = true);
    }
    any
}
