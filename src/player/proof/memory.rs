//! What has been proven about one history, and how much of it holds for the next.
//!
//! More drawing positions leave the lower bounds true, and fewer the upper ones. An upper bound rests only on
//! positions with smaller ones, so it also survives a new drawing position whose own bound is no smaller. That is why
//! a win that is proven stays proven while it is being played out.

use std::collections::BTreeMap;
use std::thread;

use crate::rules::{Color, Position, Value};

/// A distance to the end of the game.
pub(super) type Plies = u16;
/// The distance of a win that does not come.
pub(super) const NEVER: Plies = Plies::MAX;
/// No history delays a win this near, since no position lies on its way.
const IMMEDIATE: Plies = 1;

/// Bounds on the plies that a winner needs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Distance {
    pub(super) least: Plies,
    pub(super) most: Plies,
}

impl Distance {
    pub(super) const NEVER: Self = Self { least: NEVER, most: NEVER };

    /// These bounds, given that lower ones are exact up to `settled`.
    pub(super) fn given(self, settled: Plies) -> Self {
        if self.least <= settled { Self { most: self.least, ..self } } else { self }
    }
}

/// A position that has been probed.
#[derive(Clone, Copy, Debug)]
pub(super) struct Node {
    /// According to the table; `None` in a draw.
    pub(super) winner: Option<Color>,
    /// The distance without any history.
    pub(super) by_table: Plies,
    pub(super) distance: Distance,
    /// How many of the memory's changes it has been through.
    changes: u32,
}

/// What a change of history does to the bounds on one winner's wins.
#[derive(Clone, Copy, Debug)]
struct Change {
    /// Up to here the lower bounds were exact before it.
    settled: Plies,
    /// Up to here the upper bounds survive it.
    unaffected: Plies,
    /// Whether it takes a drawing position away, which voids the lower bounds.
    shrinks: bool,
}

/// How far the backward search has come for one winner.
#[derive(Debug, Default)]
pub(super) struct Front {
    /// The positions to check, by the distance that they may still have, and by key.
    pub(super) due: BTreeMap<(Plies, u64), Position>,
}

impl Front {
    /// Up to this distance every late position has been found.
    fn settled(&self) -> Plies {
        self.due.first_key_value().map_or(NEVER, |(&(plies, _), _)| plies).saturating_sub(1)
    }

    pub(super) fn check_at(&mut self, plies: Plies, position: Position) {
        if plies != NEVER {
            self.due.insert((plies, position.key()), position);
        }
    }
}

/// All that the proofs of one game have found.
#[derive(Debug, Default)]
pub(crate) struct ProofMemory {
    /// The drawing positions of the history.
    pub(super) drawing: Vec<Position>,
    /// How many of those the backward search has been given.
    pub(super) placed: usize,
    /// By winner.
    pub(super) fronts: [Front; 2],
    /// By key. Unlike a hash map, it never stalls to grow.
    nodes: BTreeMap<u64, Node>,
    /// By winner. A node goes through them when it is next looked at, so a change of history takes no time.
    changes: Vec<[Change; 2]>,
    /// By winner: up to this distance, a position that was never probed is known not to be late.
    inherited: [Plies; 2],
}

impl ProofMemory {
    /// So many drawing positions are probed without a look at the clock.
    pub(super) const FEW: usize = 16;
    /// About 40 MB.
    const CAPACITY: usize = 1_000_000;

    pub(super) fn is_full(&self) -> bool {
        self.nodes.len() >= Self::CAPACITY
    }

    pub(super) fn has_probed(&self, position: Position) -> bool {
        self.nodes.contains_key(&position.key())
    }

    /// Up to this distance the lower bounds on `winner`'s wins are exact.
    pub(super) fn settled(&self, winner: Color) -> Plies {
        if self.placed < self.drawing.len() { IMMEDIATE } else { self.fronts[winner.index()].settled().max(IMMEDIATE) }
    }

    /// The node of `position`, for which the table is asked by `probe` the first time.
    pub(super) fn node(&mut self, position: Position, probe: impl FnOnce(Position) -> Value) -> &mut Node {
        let changes = self.changes.len() as u32;
        let node = self.nodes.entry(position.key()).or_insert_with(|| {
            let (winner, by_table) = match probe(position) {
                Value::Win(plies) => (Some(position.turn()), plies),
                Value::Loss(plies) => (Some(!position.turn()), plies),
                Value::Draw => (None, NEVER),
            };
            let inherited = winner.map_or(0, |winner| self.inherited[winner.index()]);
            Node { winner, by_table, distance: Distance { least: by_table, most: NEVER }.given(inherited), changes }
        });
        if let Some(winner) = node.winner {
            for change in self.changes[node.changes as usize..].iter().map(|change| change[winner.index()]) {
                let Distance { least, most } = node.distance.given(change.settled);
                node.distance.least = if change.shrinks { node.by_table } else { least };
                node.distance.most = if most <= change.unaffected { most } else { NEVER };
            }
        }
        node.changes = changes;
        node
    }

    /// Makes this the memory of a history with these `drawing` positions.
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

        let unaffected = if added.len() > Self::FEW { IMMEDIATE } else { NEVER };
        let mut change = Color::ALL.map(|winner| Change { settled: self.settled(winner), unaffected, shrinks });
        for &position in added.iter().take(Self::FEW) {
            if let Node { winner: Some(winner), distance, .. } = *self.node(position, table) {
                let Change { settled, unaffected, .. } = &mut change[winner.index()];
                *unaffected = distance.given(*settled).most.min(*unaffected);
            }
        }
        for (inherited, change) in self.inherited.iter_mut().zip(change) {
            *inherited = change.settled.max(*inherited).min(change.unaffected);
        }
        self.changes.push(change);
        self.drawing = drawing.to_vec();
        self.placed = 0;
        self.fronts = Default::default();
    }
}

impl Drop for ProofMemory {
    /// Freeing a large memory takes milliseconds, which a move may not have.
    fn drop(&mut self) {
        if self.nodes.len() > Self::CAPACITY / 20 {
            let nodes = std::mem::take(&mut self.nodes);
            drop(thread::Builder::new().spawn(move || drop(nodes)));
        }
    }
}
