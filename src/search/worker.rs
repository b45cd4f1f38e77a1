//! One thread's alpha-beta search below the root.
//!
//! Only moves that keep the lion safe are searched, since any other loses in two plies. There is no null
//! move, because zugzwang is common. A proven score is always a proof: a skipped move counts as an estimate.

use std::sync::atomic::Ordering::Relaxed;

use arrayvec::ArrayVec;

use super::eval::Evaluator;
use super::hash::{Bound, HashEntry};
use super::history::{History, MoveKey};
use super::node::{MovePicker, Node, Variation, Window, join};
use super::{MAX_PLY, Score, Shared, selectivity};
use crate::rules::{Bitboard, Move, MoveList};

/// The search was told to stop, so no score on the way up means anything.
pub(super) struct Stopped;

/// How many nodes pass between looks at the clock: some twenty microseconds.
const POLL_INTERVAL: u64 = 256;
/// Below this depth a search is quicker than a cache miss in the hash table.
const SHALLOWEST_HASHED: i32 = 2;
/// From this depth on, a node that the hash table knows no move for is taken to be unimportant.
const SHALLOWEST_DOUBTED: i32 = 4;
/// The evaluation sees exchanges itself, so quiescence follows captures only this far.
const CAPTURE_PLIES: i32 = 2;

pub(super) struct Worker<'a> {
    shared: &'a Shared<'a>,
    evaluator: Evaluator,
    history: History,
    /// The keys of the positions from the root to the current node.
    path: [u64; MAX_PLY + 1],
    /// Moves made that are not yet in the shared count.
    uncounted: u64,
    pub(super) deepest: usize,
    /// False during the first iteration, which always finishes so that there is a move.
    pub(super) may_stop: bool,
}

impl<'a> Worker<'a> {
    pub(super) fn new(shared: &'a Shared<'a>) -> Self {
        let path = [shared.request.game.position().key(); _];
        Self {
            shared,
            evaluator: Evaluator::new(),
            history: History::new(),
            path,
            uncounted: 0,
            deepest: 0,
            may_stop: false,
        }
    }

    /// Adds this thread's nodes to the shared count, and returns that.
    pub(super) fn count_nodes(&mut self) -> u64 {
        let fresh = std::mem::take(&mut self.uncounted);
        self.shared.nodes.0.fetch_add(fresh, Relaxed) + fresh
    }

    /// Makes a move and evaluates where it leads.
    #[inline(always)]
    pub(super) fn descend(&mut self, node: &Node, mv: Move) -> Node {
        self.uncounted += 1;
        let position = node.position.play_unchecked(mv);
        let is_threatened = position.in_check(position.turn()) | position.threatens_try(!position.turn());
        let (key, estimate) = (MoveKey::of(node.position, mv), self.evaluator.score(position));
        Node { position, ply: node.ply + 1, last: mv, key, estimate, is_threatened }
    }

    /// Makes each safe move onto `onto` but `except`. Done in a row, the evaluations overlap in the processor.
    #[inline(always)]
    fn expand(&mut self, node: &Node, onto: Bitboard, except: Option<Move>, children: &mut MovePicker) {
        let mut moves = ArrayVec::<Move, { MoveList::CAPACITY }>::new();
        node.position.for_each_safe_move(onto, |mv| {
            if Some(mv) != except {
                moves.push(mv);
            }
        });
        for &mv in &moves {
            let child = self.descend(node, mv);
            children.push(child, selectivity::move_score(&child, self.history.score(node.key, child.key)));
        }
    }

    #[cold]
    fn poll(&mut self) -> Result<(), Stopped> {
        let nodes = self.count_nodes();
        if self.may_stop && self.shared.must_stop(nodes) { Err(Stopped) } else { Ok(()) }
    }

    /// The score of a node that needs no search: a repetition, a win in one, or the end of the stack.
    #[inline(always)]
    fn enter(
        &mut self,
        &Node { position, ply, estimate, .. }: &Node,
        is_thorough: bool,
    ) -> Result<Option<Score>, Stopped> {
        if self.uncounted >= POLL_INTERVAL {
            self.poll()?;
        }
        self.path[ply] = position.key();
        self.deepest = self.deepest.max(ply);
        // One repetition within the tree is enough, since whoever allowed it can be made to repeat again.
        // The shortest proof repeats nothing, and a draw that depends on the path would hide it from other paths.
        let repeats = self.path[..ply.saturating_sub(3)].iter().rev().step_by(2).any(|&key| key == position.key());
        Ok(if repeats && !is_thorough || self.shared.would_draw(position) {
            Some(Score::DRAW)
        } else if position.can_win_at_once() {
            Some(Score::win_in(ply + 1))
        } else {
            (ply == MAX_PLY).then_some(estimate)
        })
    }

    /// Searches an undecided position. A `PV` node wants an exact score, and writes its line to `line`.
    pub(super) fn search<const PV: bool>(
        &mut self,
        node: &Node,
        window: Window,
        depth: i32,
        line: &mut Variation,
    ) -> Result<Score, Stopped> {
        if depth <= 0 {
            return self.quiesce::<PV>(node, window, 0, line);
        }
        if PV {
            line.clear();
        }
        let hash = (PV || depth >= SHALLOWEST_HASHED).then_some(self.shared.hash);
        let is_thorough = window.measures_near_result() && self.shared.drawing_keys.is_empty();
        hash.inspect(|hash| hash.prefetch(node.position));
        if let Some(score) = self.enter(node, is_thorough)? {
            return Ok(score);
        }
        // No result from here can be nearer than one that is already known.
        if Score::win_in(node.ply + 1) <= window.alpha {
            return Ok(window.alpha);
        } else if Score::loss_in(node.ply) >= window.beta {
            return Ok(window.beta);
        }

        let entry = hash.and_then(|hash| hash.get(node.position));
        let entry = entry.map(|entry| HashEntry { score: entry.score.counted_from(node.ply as i32), ..entry });
        if !PV && let Some(score) = entry.and_then(|entry| cutoff(entry, window, depth, is_thorough)) {
            return Ok(score);
        }
        let hash_move = entry.and_then(|entry| entry.best);
        let depth = depth - i32::from(hash_move.is_none() && depth >= SHALLOWEST_DOUBTED && window.allows_reductions());

        let (score, best) = self.search_moves::<PV>(node, window, depth, hash_move, line)?;
        if let Some(hash) = hash {
            let bound = match best {
                None => Bound::Upper,
                Some(_) if score >= window.beta => Bound::Lower,
                Some(_) => Bound::Exact,
            };
            let score = score.counted_from(-(node.ply as i32));
            hash.put(
                node.position,
                HashEntry { best: best.or(hash_move), score, bound, depth: depth as u8, is_thorough },
            );
        }
        Ok(score)
    }

    /// The best score of the moves, with its move if it exceeds alpha. The others are made only if `first` fails.
    #[inline(always)]
    fn search_moves<const PV: bool>(
        &mut self,
        node: &Node,
        mut window: Window,
        depth: i32,
        first: Option<Move>,
        line: &mut Variation,
    ) -> Result<(Score, Option<Move>), Stopped> {
        let (mut best, mut best_move) = (-Score::INFINITE, None);
        let mut failed = ArrayVec::<MoveKey, { MoveList::CAPACITY }>::new();
        let (mut children, mut continuation) = (MovePicker::default(), Variation::new());
        let first_child = first.map(|mv| self.descend(node, mv));
        for turn in usize::from(first.is_none()).. {
            if turn == 1 {
                self.expand(node, Bitboard::FULL, first, &mut children);
            }
            let Some(child) = (if turn == 0 { first_child.as_ref() } else { children.pop_best() }) else { break };
            let leads = PV && failed.is_empty();
            if window.allows_pruning()
                && !leads
                && let Some(assumed) = selectivity::futile(child, window.alpha, depth)
            {
                best = best.max(assumed);
                continue;
            }

            // Each search is made only if the cheaper one before it has not shown the move to be too weak.
            let mut score = Score::INFINITE;
            if window.allows_reductions() && !failed.is_empty() && depth > 1 {
                let history = self.history.score(node.key, child.key);
                let reduction = selectivity::reduction(node, child, window.alpha, depth, failed.len(), history);
                if reduction > 0 {
                    score = -self.search::<false>(child, window.scout(), depth - 1 - reduction, &mut continuation)?;
                }
            }
            if score > window.alpha && !leads {
                score = -self.search::<false>(child, window.scout(), depth - 1, &mut continuation)?;
            }
            if score > window.alpha && PV {
                score = -self.search::<true>(child, window.for_opponent(), depth - 1, &mut continuation)?;
            }

            best = best.max(score);
            if score > window.alpha {
                (window.alpha, best_move) = (score, Some(child.last));
                if PV {
                    join(line, child.last, &continuation);
                }
                if score >= window.beta {
                    self.history.learn(node.key, child.key, &failed, depth);
                    break;
                }
            }
            failed.push(child.key);
        }
        Ok((if best == -Score::INFINITE { node.score_without_safe_move() } else { best }, best_move))
    }

    /// Follows captures, and escapes of an attacked lion, `plies` past the horizon.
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
        let (position, turn) = (node.position, node.position.turn());
        let (mut best, onto) = match position.in_check(turn) {
            true => (-Score::INFINITE, Bitboard::FULL),
            false if plies < CAPTURE_PLIES => (node.estimate, position.occupied(!turn) & position.attacks(turn)),
            false => (node.estimate, Bitboard::EMPTY),
        };
        if best >= window.beta || !onto.any() {
            return Ok(best);
        }

        let (mut children, mut continuation) = (MovePicker::default(), Variation::new());
        self.expand(node, onto, None, &mut children);
        while best < window.beta
            && let Some(child) = children.pop_best()
        {
            window.alpha = window.alpha.max(best);
            let score = -self.quiesce::<PV>(child, window.for_opponent(), plies + 1, &mut continuation)?;
            best = best.max(score);
            if PV && score > window.alpha {
                join(line, child.last, &continuation);
            }
        }
        Ok(if best == -Score::INFINITE { node.score_without_safe_move() } else { best })
    }
}

/// The stored score, if it settles a search of this `window` and `depth`. A proof holds at any depth.
#[inline(always)]
fn cutoff(entry: HashEntry, window: Window, depth: i32, is_thorough: bool) -> Option<Score> {
    let is_deep = i32::from(entry.depth) >= depth && entry.is_thorough >= is_thorough;
    let fails_high = entry.bound != Bound::Upper && entry.score >= window.beta;
    let fails_low = entry.bound != Bound::Lower && entry.score <= window.alpha;
    let is_proof = entry.score.is_proven() && fails_high == (entry.score > Score::DRAW);
    ((fails_high || fails_low) && (is_deep || is_proof)).then_some(entry.score)
}
