//! Caches the proven bounds on the length of each win in one game, and decides which bounds stay valid when the game's
//! history changes.
//!
//! A *drawing position* is one whose next occurrence draws the game. A new drawing position can only make wins longer,
//! so the lower bounds stay valid. Removing one can only make wins shorter, so the upper bounds stay valid.
//!
//! Some upper bounds also survive a new drawing position. A proven win in N plies passes only through positions that
//! are won in fewer plies. So the proof still holds if the new drawing position has an upper bound of N or more. That
//! is why a proven win does not have to be proven again while it is being played.

use std::collections::BTreeMap;

use crate::platform;
use crate::player::sharded_map::ShardedMap;
use crate::rules::{Color, Position, Value};

/// The number of plies to the end of the game.
pub(super) type Plies = u16;
/// The value that stands for an infinite number of plies: the win is impossible, because of a draw by repetition.
pub(super) const NEVER: Plies = Plies::MAX;
/// The length of a win in one ply. Such a win ends the game before any position can repeat, so it is always exact.
const IMMEDIATE: Plies = 1;

/// A lower and an upper bound on the plies that the winner needs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Distance {
    pub(super) lower: Plies,
    pub(super) upper: Plies,
}

impl Distance {
    pub(super) const NEVER: Self = Self { lower: NEVER, upper: NEVER };

    /// Returns these bounds, tightened if possible. The caller knows that every lower bound of at most `settled` plies
    /// is exact, so for such a lower bound the upper bound is set equal to it.
    pub(super) fn given(self, settled: Plies) -> Self {
        if self.lower <= settled { Self { upper: self.lower, ..self } } else { self }
    }
}

/// What is known about a position that has been probed.
#[derive(Clone, Copy, Debug)]
pub(super) struct Node {
    /// The winner according to the table, or `None` in a draw.
    pub(super) winner: Option<Color>,
    /// The plies to the end according to the table, which ignores repetition.
    pub(super) by_table: Plies,
    pub(super) distance: Distance,
    /// How many entries of [`ProofMemory::changes`] have been applied to this node.
    changes: u32,
}

/// How one change of the game's history affects the bounds on one side's wins.
#[derive(Clone, Copy, Debug)]
struct Change {
    /// Before the change, every lower bound of at most this many plies was known to be exact.
    settled: Plies,
    /// After the change, every upper bound of at most this many plies is still valid.
    unaffected: Plies,
    /// Whether a position that would have drawn by repetition no longer does, as after an undo. Wins may then be
    /// shorter, so the lower bounds become invalid.
    shrinks: bool,
}

/// The backward search's queue for the wins of one side.
#[derive(Debug, Default)]
pub(super) struct Queue {
    /// The positions to check. They are ordered by the lower bound on the length of their win, and then by their key.
    pub(super) due: BTreeMap<(Plies, u64), Position>,
}

impl Queue {
    /// Returns the number of plies up to which the backward search is complete: all wins of at most that length have
    /// been checked for delays by repetition.
    fn settled(&self) -> Plies {
        self.due.first_key_value().map_or(NEVER, |(&(plies, _), _)| plies).saturating_sub(1)
    }

    pub(super) fn check_at(&mut self, plies: Plies, position: Position) {
        if plies != NEVER {
            self.due.insert((plies, position.key()), position);
        }
    }
}

/// The cache of what has been proven about the effect of repetitions in one game. It is kept from one move to the next.
#[derive(Debug, Default)]
pub(crate) struct ProofMemory {
    /// The positions that have occurred twice in the game, so that reaching one again is a draw.
    pub(super) drawing: Vec<Position>,
    /// How many positions of `drawing` have been put into the backward search's queues.
    pub(super) placed: usize,
    /// The backward search's queue for each winner, indexed by [`Color::index`].
    pub(super) queues: [Queue; 2],
    /// The probed positions, by their keys.
    nodes: ShardedMap<Node>,
    /// A log of the changes to the game's history. Each entry holds the effect on the first player's wins and on the
    /// second player's. A node is updated from the log only when the node is next read.
    changes: Vec<[Change; 2]>,
    /// For each player, a number of plies that is carried over from earlier proofs. If a position that was never probed
    /// is won within that many plies according to the table, then the table's value is exact.
    inherited: [Plies; 2],
}

impl ProofMemory {
    /// After the game's history changes, this many of the positions that would draw by repetition are probed at once,
    /// without checking the clock.
    pub(super) const UNTIMED_PROBES: usize = 16;
    /// The maximum number of nodes. This many nodes take about 50 MB.
    const CAPACITY: usize = 1_000_000;

    pub(super) fn is_full(&self) -> bool {
        self.nodes.len() >= Self::CAPACITY
    }

    pub(super) fn has_probed(&self, position: Position) -> bool {
        self.nodes.contains(position.key())
    }

    /// Returns a number of plies N for the wins of `winner`: any lower bound of at most N plies is the exact length of
    /// the win.
    pub(super) fn settled(&self, winner: Color) -> Plies {
        if self.placed < self.drawing.len() { IMMEDIATE } else { self.queues[winner.index()].settled().max(IMMEDIATE) }
    }

    /// Returns the node of `position`, updated for any changes to the game's history. If the position has no node yet,
    /// `probe` is called to get its value from the table.
    pub(super) fn node(&mut self, position: Position, probe: impl FnOnce(Position) -> Value) -> &mut Node {
        let changes = self.changes.len() as u32;
        let node = self.nodes.get_or_insert_with(position.key(), || {
            let (winner, by_table) = match probe(position) {
                Value::Win(plies) => (Some(position.turn()), plies),
                Value::Loss(plies) => (Some(!position.turn()), plies),
                Value::Draw => (None, NEVER),
            };
            let inherited = winner.map_or(0, |winner| self.inherited[winner.index()]);
            Node { winner, by_table, distance: Distance { lower: by_table, upper: NEVER }.given(inherited), changes }
        });
        if let Some(winner) = node.winner {
            for change in self.changes[node.changes as usize..].iter().map(|change| change[winner.index()]) {
                let Distance { lower, upper } = node.distance.given(change.settled);
                node.distance.lower = if change.shrinks { node.by_table } else { lower };
                node.distance.upper = if upper <= change.unaffected { upper } else { NEVER };
            }
        }
        node.changes = changes;
        node
    }

    /// Updates the cache to the game's current history, and keeps the proofs that still hold. `drawing` lists the
    /// positions whose next occurrence would draw the game.
    pub(super) fn follow(&mut self, drawing: &[Position], table: &dyn Fn(Position) -> Value) {
        if self.is_full() || self.drawing.first().is_some_and(|first| Some(first) != drawing.first()) {
            *self = Self::default();
        }
        let shared = self.drawing.iter().zip(drawing).take_while(|(old, new)| old == new).count();
        let shrinks = shared < self.drawing.len();
        let added = &drawing[shared..];
        if !shrinks && added.is_empty() {
            return;
        }

        let unaffected = if added.len() > Self::UNTIMED_PROBES { IMMEDIATE } else { NEVER };
        let mut change = Color::ALL.map(|winner| Change { settled: self.settled(winner), unaffected, shrinks });
        for &position in added.iter().take(Self::UNTIMED_PROBES) {
            if let Node { winner: Some(winner), distance, .. } = *self.node(position, table) {
                let Change { settled, unaffected, .. } = &mut change[winner.index()];
                *unaffected = distance.given(*settled).upper.min(*unaffected);
            }
        }
        for (inherited, change) in self.inherited.iter_mut().zip(change) {
            *inherited = change.settled.max(*inherited).min(change.unaffected);
        }
        self.changes.push(change);
        self.drawing = drawing.to_vec();
        self.placed = 0;
        self.queues = Default::default();
    }
}

impl Drop for ProofMemory {
    /// Frees a large cache on another thread. Freeing it takes milliseconds, which could make the engine miss a move's
    /// deadline.
    fn drop(&mut self) {
        if self.nodes.len() > Self::CAPACITY / 20 {
            let nodes = std::mem::take(&mut self.nodes);
            drop(platform::in_background("free proofs", move || drop(nodes)));
        }
    }
}
