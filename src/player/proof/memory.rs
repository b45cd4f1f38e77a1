//! The cache of proofs in one game, and the rules for which proofs stay valid when the game's history changes.
//!
//! Adding drawing positions keeps the lower bounds on a win's length valid, and removing some keeps the upper bounds
//! valid. An upper bound depends only on positions with smaller upper bounds, so it also survives a new drawing
//! position whose own bound is no smaller. That is why a proven win stays proven while it is played out.

use std::collections::BTreeMap;

use crate::platform;
use crate::rules::{Color, Position, Value};

/// The number of plies to the end of the game.
pub(super) type Plies = u16;
/// The distance of a win that a repetition prevents.
pub(super) const NEVER: Plies = Plies::MAX;
/// A win in one ply cannot be delayed, because it passes through no position that could be a repetition.
const IMMEDIATE: Plies = 1;

/// A lower and an upper bound on the plies that the winner needs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Distance {
    pub(super) lower: Plies,
    pub(super) upper: Plies,
}

impl Distance {
    pub(super) const NEVER: Self = Self { lower: NEVER, upper: NEVER };

    /// Returns these bounds made exact, if the lower bound is at most `settled`, the distance up to which lower bounds
    /// are known to be exact.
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
    /// The distance up to which the lower bounds were exact before the change.
    settled: Plies,
    /// The distance up to which the upper bounds stay valid after the change.
    unaffected: Plies,
    /// Whether the change removes a drawing position, as an undo does. That invalidates the lower bounds.
    shrinks: bool,
}

/// The backward search's queue for the wins of one side.
#[derive(Debug, Default)]
pub(super) struct Queue {
    /// The positions to check, ordered by the lower bound on their distance, and then by their key.
    pub(super) due: BTreeMap<(Plies, u64), Position>,
}

impl Queue {
    /// Returns the distance up to which every delayed position has been found.
    fn settled(&self) -> Plies {
        self.due.first_key_value().map_or(NEVER, |(&(plies, _), _)| plies).saturating_sub(1)
    }

    pub(super) fn check_at(&mut self, plies: Plies, position: Position) {
        if plies != NEVER {
            self.due.insert((plies, position.key()), position);
        }
    }
}

/// Everything that has been proven in one game. It is kept from one move to the next.
#[derive(Debug, Default)]
pub(crate) struct ProofMemory {
    /// The positions that have occurred twice in the game, so that reaching one again is a draw.
    pub(super) drawing: Vec<Position>,
    /// How many of the drawing positions have been put into the backward search's queues.
    pub(super) placed: usize,
    /// The backward search's queue for each winner, indexed by [`Color::index`].
    pub(super) queues: [Queue; 2],
    /// The probed positions by their keys. A B-tree is used because a hash map would pause to rehash as it grows.
    nodes: BTreeMap<u64, Node>,
    /// Each change of the history, for each winner. Changes are applied to a node lazily, when the node is next read.
    changes: Vec<[Change; 2]>,
    /// For each winner, the distance up to which a position that was never probed is known not to be delayed.
    inherited: [Plies; 2],
}

impl ProofMemory {
    /// This many drawing positions may be probed without checking the clock.
    pub(super) const UNTIMED_PROBES: usize = 16;
    /// The maximum number of nodes, which take about 40 MB.
    const CAPACITY: usize = 1_000_000;

    pub(super) fn is_full(&self) -> bool {
        self.nodes.len() >= Self::CAPACITY
    }

    pub(super) fn has_probed(&self, position: Position) -> bool {
        self.nodes.contains_key(&position.key())
    }

    /// Returns the distance up to which the lower bounds on the wins of `winner` are exact.
    pub(super) fn settled(&self, winner: Color) -> Plies {
        if self.placed < self.drawing.len() { IMMEDIATE } else { self.queues[winner.index()].settled().max(IMMEDIATE) }
    }

    /// Returns the node of `position`, brought up to date. On the first call for a position, `probe` supplies the
    /// table's value.
    pub(super) fn node(&mut self, position: Position, probe: impl FnOnce(Position) -> Value) -> &mut Node {
        let changes = self.changes.len() as u32;
        let node = self.nodes.entry(position.key()).or_insert_with(|| {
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

    /// Updates the memory for a game that has these `drawing` positions, keeping the proofs that still hold.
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
    /// Frees a large memory on another thread, because freeing takes milliseconds that a move may not have.
    fn drop(&mut self) {
        if self.nodes.len() > Self::CAPACITY / 20 {
            let nodes = std::mem::take(&mut self.nodes);
            drop(platform::in_background("free proofs", move || drop(nodes)));
        }
    }
}
