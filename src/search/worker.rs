//! One thread's principal variation search, for all nodes below the root.
//!
//! Only moves that keep the lion safe are searched, since any other move loses in two plies. There is no null-move
//! pruning, because zugzwang is common. A score that says win or loss is always proven. Pruning cannot cause a false
//! one, because a pruned move is given an estimated score and is never counted as lost.

use std::sync::atomic::Ordering::Relaxed;

use arrayvec::ArrayVec;

use super::hash::{Bound, HashEntry};
use super::history::{History, MoveKey};
use super::node::{MoveMaker, Node, Variation, Window, join};
use super::params::{HASH_MIN_DEPTH, IIR_MIN_DEPTH, MAX_PLY, QUIESCENCE_CAPTURE_PLIES};
use super::picker::MovePicker;
use super::score::Score;
use super::selectivity::{futility_score, late_move_reduction};
use super::shared::Shared;
use crate::rules::{Bitboard, Move, MoveList};

/// The error that aborts the recursion when a search must stop or pause. The scores of the unfinished nodes are
/// discarded.
pub(super) struct Stopped;

/// The number of nodes between two checks of the clock. This many nodes take about twenty microseconds.
const NODES_PER_CHECK: u64 = 256;

pub(super) struct Worker<'a> {
    pub(super) shared: &'a Shared<'a>,
    pub(super) maker: MoveMaker,
    pub(super) history: History,
    /// The keys of the positions from the root to the current node.
    path: [u64; MAX_PLY + 1],
    pub(super) seldepth: usize,
    /// Whether the search may be stopped. It is false during the first iteration, so that there is always a move to
    /// play.
    pub(super) may_stop: bool,
}

impl<'a> Worker<'a> {
    pub(super) fn new(shared: &'a Shared<'a>, history: History) -> Self {
        let path = [shared.position.key(); _];
        Self { shared, maker: MoveMaker::new(), history, path, seldepth: 0, may_stop: false }
    }

    /// Adds this thread's new nodes to the count of all threads, and returns the total.
    pub(super) fn count_nodes(&mut self) -> u64 {
        let fresh = std::mem::take(&mut self.maker.nodes);
        self.shared.nodes.0.fetch_add(fresh, Relaxed) + fresh
    }

    /// Searches a position in which the game is not over. If `PV` is true, the node needs an exact score, and its
    /// principal variation is written to `line`.
    pub(super) fn search<const PV: bool>(
        &mut self,
        node: &Node,
        window: Window,
        mut depth: i32,
        line: &mut Variation,
    ) -> Result<Score, Stopped> {
        // Step 1. When no depth is left, go on with the quiescence search.
        if depth <= 0 {
            return self.quiesce::<PV>(node, window, 0, line);
        }
        if PV {
            line.clear();
        }
        let hash = self.shared.hash;
        let uses_hash = PV || depth >= HASH_MIN_DEPTH;
        if uses_hash {
            hash.prefetch(node.position);
        }

        // Step 2. Check the limits, and return early for a repetition or a win in one.
        let is_thorough = window.measures_near_result() && self.shared.drawing_keys.is_empty();
        if let Some(score) = self.enter(node, is_thorough)? {
            return Ok(score);
        }

        // Step 3. Mate distance pruning.
        if Score::win_in(node.ply + 1) <= window.alpha {
            return Ok(window.alpha);
        } else if Score::loss_in(node.ply) >= window.beta {
            return Ok(window.beta);
        }

        // Step 4. Probe the hash table for a cutoff, or for a move to try first.
        let entry = if uses_hash { hash.get(node.position) } else { None };
        let entry = entry.map(|entry| HashEntry { score: entry.score.counted_from(node.ply as i32), ..entry });
        if !PV && let Some(score) = entry.and_then(|entry| cutoff(entry, window, depth, is_thorough)) {
            return Ok(score);
        }
        let hash_move = entry.and_then(|entry| entry.best);

        // Step 5. Internal iterative reduction: if the hash table has no move for this node, the node is probably
        // unimportant, so it is searched one ply less deep.
        if hash_move.is_none() && depth >= IIR_MIN_DEPTH && window.allows_reductions() {
            depth -= 1;
        }

        // Steps 6 to 10. Search the moves.
        let (score, best) = self.search_moves::<PV>(node, window, depth, hash_move, line)?;

        // Step 11. Store the result.
        if uses_hash {
            let bound = match best {
                None => Bound::Upper,
                Some(_) if score >= window.beta => Bound::Lower,
                Some(_) => Bound::Exact,
            };
            let best = best.or(hash_move);
            let score = score.counted_from(-(node.ply as i32));
            hash.put(node.position, HashEntry { best, score, bound, depth: depth as u8, is_thorough });
        }
        Ok(score)
    }

    /// Searches the moves of `node`. Returns the best score, together with the best move if that score exceeds alpha.
    #[inline(always)]
    fn search_moves<const PV: bool>(
        &mut self,
        node: &Node,
        mut window: Window,
        depth: i32,
        hash_move: Option<Move>,
        line: &mut Variation,
    ) -> Result<(Score, Option<Move>), Stopped> {
        let mut best = -Score::INFINITE;
        let mut best_move = None;
        let mut tried = ArrayVec::<MoveKey, { MoveList::CAPACITY }>::new();
        let mut picker = MovePicker::new(hash_move, Bitboard::FULL);
        let mut continuation = Variation::new();
        while let Some(child) = picker.next(node, &mut self.maker, &self.history) {
            let is_first_pv_move = PV && tried.is_empty();

            // Step 6. Futility pruning.
            if window.allows_pruning()
                && !is_first_pv_move
                && let Some(assumed) = futility_score(child, window.alpha, depth)
            {
                best = best.max(assumed);
                continue;
            }

            // Step 7. Late move reductions: search a late move less deeply first. Steps 8 and 9 search the move again
            // only while its score exceeds alpha.
            let mut score = Score::INFINITE;
            if window.allows_reductions() && !tried.is_empty() && depth > 1 {
                let history = self.history.score(node.key, child.key);
                let reduction = late_move_reduction(node, child, window.alpha, depth, tried.len(), history);
                if reduction > 0 {
                    score = -self.search::<false>(child, window.scout(), depth - 1 - reduction, &mut continuation)?;
                }
            }

            // Step 8. Search to the full depth with a null window.
            if score > window.alpha && !is_first_pv_move {
                score = -self.search::<false>(child, window.scout(), depth - 1, &mut continuation)?;
            }

            // Step 9. Search to the full depth with the full window.
            if score > window.alpha && PV {
                score = -self.search::<true>(child, window.for_opponent(), depth - 1, &mut continuation)?;
            }

            // Step 10. Record a new best move. On a beta cutoff, update the history.
            best = best.max(score);
            if score > window.alpha {
                window.alpha = score;
                best_move = Some(child.last);
                if PV {
                    join(line, child.last, &continuation);
                }
                if score >= window.beta {
                    self.history.update(node.key, child.key, &tried, depth);
                    break;
                }
            }
            tried.push(child.key);
        }
        Ok((self.final_score(node, best), best_move))
    }

    /// Quiescence search: searches only captures or, if the lion is attacked, the moves that save it. `plies` counts
    /// the plies since the normal search ran out of depth.
    fn quiesce<const PV: bool>(
        &mut self,
        node: &Node,
        mut window: Window,
        plies: i32,
        line: &mut Variation,
    ) -> Result<Score, Stopped> {
        if PV {
            line.clear();
        }
        if let Some(score) = self.enter(node, false)? {
            return Ok(score);
        }
        // Unless its lion is attacked, the side to move may stand pat: accept the evaluation instead of capturing.
        let position = node.position;
        let turn = node.position.turn();
        let (mut best, targets) = if position.in_check(turn) {
            (-Score::INFINITE, Bitboard::FULL)
        } else if plies < QUIESCENCE_CAPTURE_PLIES {
            (node.estimate, position.occupied(!turn) & position.attacks(turn))
        } else {
            (node.estimate, Bitboard::EMPTY)
        };
        if best >= window.beta || !targets.any() {
            return Ok(best);
        }

        let mut picker = MovePicker::new(None, targets);
        let mut continuation = Variation::new();
        while best < window.beta
            && let Some(child) = picker.next(node, &mut self.maker, &self.history)
        {
            window.alpha = window.alpha.max(best);
            let score = -self.quiesce::<PV>(child, window.for_opponent(), plies + 1, &mut continuation)?;
            best = best.max(score);
            if PV && score > window.alpha {
                join(line, child.last, &continuation);
            }
        }
        Ok(self.final_score(node, best))
    }

    /// Returns the score of `node` after its moves have been searched. `best` is the best score of those moves, or
    /// minus infinity if no move was searched.
    #[inline(always)]
    fn final_score(&self, node: &Node, best: Score) -> Score {
        let best = if best == -Score::INFINITE { node.score_without_safe_move() } else { best };
        self.shared.with_unsafe_moves(node.position, best)
    }

    /// Checks the limits and records `node` on the current path. Returns a score if the node needs no search: because
    /// it is a repetition, the side to move wins in one ply, or the path has reached its maximum length.
    #[inline(always)]
    fn enter(&mut self, node: &Node, is_thorough: bool) -> Result<Option<Score>, Stopped> {
        let &Node { position, ply, estimate, .. } = node;
        if self.maker.nodes >= NODES_PER_CHECK {
            self.check_limits()?;
        }
        self.path[ply] = position.key();
        self.seldepth = self.seldepth.max(ply);
        // A position that repeats once on the current path is scored as a draw, because the same moves could be
        // repeated again. If `is_thorough`, the search is looking for the shortest win, and does not use this shortcut.
        // The shortest win never repeats a position, and a draw that is stored in the hash table for one path would
        // hide the win when another path reaches the same position.
        let repeats = self.path[..ply.saturating_sub(3)].iter().rev().step_by(2).any(|&key| key == position.key());
        Ok(if repeats && !is_thorough || self.shared.would_draw(position) {
            Some(Score::DRAW)
        } else if position.can_win_at_once() {
            Some(Score::win_in(ply + 1))
        } else {
            (ply == MAX_PLY).then_some(estimate)
        })
    }

    #[cold]
    fn check_limits(&mut self) -> Result<(), Stopped> {
        let nodes = self.count_nodes();
        let is_over = nodes >= self.shared.end_of_slice || self.shared.must_stop(nodes);
        if self.may_stop && is_over { Err(Stopped) } else { Ok(()) }
    }
}

/// Returns the score in `entry` if that score makes it unnecessary to search with this `window` and `depth`. A proven
/// win or loss can be used even if it was stored by a shallower search.
#[inline(always)]
fn cutoff(entry: HashEntry, window: Window, depth: i32, is_thorough: bool) -> Option<Score> {
    let is_deep = i32::from(entry.depth) >= depth && entry.is_thorough >= is_thorough;
    let fails_high = entry.bound != Bound::Upper && entry.score >= window.beta;
    let fails_low = entry.bound != Bound::Lower && entry.score <= window.alpha;
    let is_proof = entry.score.is_proven() && fails_high == (entry.score > Score::DRAW);
    ((fails_high || fails_low) && (is_deep || is_proof)).then_some(entry.score)
}
