//! Values in a game: what is left of the table's values when positions that have occurred twice are draws.
//!
//! Such *drawing positions* can delay a win or stop it, but they never change the winner or a draw. So each won
//! position has one number to find, the plies that its winner needs, and the table gives a lower bound on it. A
//! position that needs more than the table says is *late*.
//!
//! Two searches share the work evenly, and what each finds shortens the other. [`forward`] follows the win from the
//! position in question. [`backward`] finds every late position, outwards from the drawing ones and in order of
//! distance. Either alone can take millions of probes where the other takes a dozen.

mod backward;
mod forward;
#[cfg(test)]
mod tests;

use std::collections::BTreeMap;

use self::backward::Front;
use crate::rules::{Color, Game, Position, Value};

/// A distance to the end of the game.
type Plies = u16;
/// The distance of a win that does not come.
const NEVER: Plies = Plies::MAX;

/// What is known about a value in a game, for the side to move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Worth {
    /// What that side is sure to get.
    pub(super) worst: Value,
    /// What it may hope for.
    pub(super) best: Value,
}

impl Worth {
    pub(super) const fn exactly(value: Value) -> Self {
        Self { worst: value, best: value }
    }

    pub(super) fn is_exact(self) -> bool {
        self.worst == self.best
    }

    /// The value if no more repetitions are in the way than have been found.
    pub(super) fn expected(self) -> Value {
        if self.worst < Value::Draw { self.worst } else { self.best }
    }

    /// The worth of the move that led here.
    pub(super) fn one_ply_earlier(self) -> Self {
        Self { worst: self.best.one_ply_earlier(), best: self.worst.one_ply_earlier() }
    }
}

/// Bounds on the plies that a winner needs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Distance {
    least: Plies,
    most: Plies,
}

impl Distance {
    const NEVER: Self = Self { least: NEVER, most: NEVER };
}

/// A position that has been probed.
#[derive(Clone, Copy, Debug)]
struct Node {
    /// According to the table; `None` in a draw.
    winner: Option<Color>,
    by_table: Plies,
    distance: Distance,
}

/// What has been proven about one history. Most of it still holds after the next move.
#[derive(Debug, Default)]
pub(super) struct ProofMemory {
    /// The drawing positions of that history.
    drawing: Vec<Position>,
    /// How many of those the backward search has been given.
    placed: usize,
    /// By key. Unlike a hash map, it never stalls to grow.
    nodes: BTreeMap<u64, Node>,
    /// By winner.
    fronts: [Front; 2],
}

impl ProofMemory {
    /// About 30 MB.
    const CAPACITY: usize = 1_000_000;

    /// Up to this distance the lower bounds on `winner`'s wins are exact.
    fn settled(&self, winner: Color) -> Plies {
        // Nothing stands between a win in one and the end.
        if self.placed < self.drawing.len() { 1 } else { self.fronts[winner.index()].settled().max(1) }
    }
}

/// The work was not finished, but what it found is kept.
#[derive(Debug)]
pub(super) struct GaveUp;

/// Whether to give up, given the [work](Prover::work) so far.
pub(super) type GiveUp<'a> = &'a dyn Fn(u64) -> bool;

/// Proves values in one game.
pub(super) struct Prover<'a> {
    memory: &'a mut ProofMemory,
    game: &'a Game,
    table: &'a dyn Fn(Position) -> Value,
    work: u64,
    /// The part of it that the backward search has done.
    backward_work: u64,
}

impl<'a> Prover<'a> {
    /// So many drawing positions are probed without a look at the clock.
    const FEW: usize = 16;

    /// A prover for `game`, which keeps whatever in `memory` holds for that too.
    pub(super) fn new(memory: &'a mut ProofMemory, game: &'a Game, table: &'a dyn Fn(Position) -> Value) -> Self {
        let mut prover = Self { memory, game, table, work: 0, backward_work: 0 };
        if prover.has_history() {
            prover.follow_history();
            while prover.memory.placed < Self::FEW && prover.place_drawing_position() {}
        }
        prover
    }

    /// Probes and positions expanded so far. Unlike time, it is the same on every machine.
    pub(super) fn work(&self) -> u64 {
        self.work
    }

    /// The value of `position` without the history. With one, the probe is remembered.
    pub(super) fn table_value(&mut self, position: Position) -> Value {
        if !self.has_history() {
            return (self.table)(position);
        }
        let Node { winner, by_table: table, .. } = *self.node(position);
        winner.map_or(
            Value::Draw,
            |winner| if winner == position.turn() { Value::Win(table) } else { Value::Loss(table) },
        )
    }

    /// What is known about `position`, when it is reached. It takes one probe at most.
    pub(super) fn worth(&mut self, position: Position) -> Worth {
        if self.game.would_draw(position) {
            return Worth::exactly(Value::Draw);
        } else if !self.has_history() {
            return Worth::exactly((self.table)(position));
        }
        let Some(winner) = self.node(position).winner else { return Worth::exactly(Value::Draw) };
        let Distance { least, most } = self.distance(position, winner);
        let value = |result: fn(Plies) -> Value, plies| if plies == NEVER { Value::Draw } else { result(plies) };
        match winner == position.turn() {
            true => Worth { worst: value(Value::Win, most), best: value(Value::Win, least) },
            false => Worth { worst: value(Value::Loss, least), best: value(Value::Loss, most) },
        }
    }

    /// Proves the expected value of `position`, or else that the end is further off than that.
    pub(super) fn refine(&mut self, position: Position, give_up: GiveUp) -> Result<(), GaveUp> {
        match self.node(position).winner {
            Some(winner) => self.refine_win(position, winner, give_up),
            None => Ok(()),
        }
    }

    /// Whether no more can be proven in this position of the game.
    pub(super) fn is_full(&self) -> bool {
        self.memory.nodes.len() >= ProofMemory::CAPACITY
    }

    /// Whether any position has occurred twice. If not, the table is exact.
    pub(super) fn has_history(&self) -> bool {
        !self.game.drawing_positions().is_empty()
    }

    fn node(&mut self, position: Position) -> &mut Node {
        let ProofMemory { nodes, fronts, .. } = &mut *self.memory;
        nodes.entry(position.key()).or_insert_with(|| {
            self.work += 1;
            let (winner, table) = match (self.table)(position) {
                Value::Win(plies) => (Some(position.turn()), plies),
                Value::Loss(plies) => (Some(!position.turn()), plies),
                Value::Draw => (None, NEVER),
            };
            let is_exact = winner.is_some_and(|winner| table <= fronts[winner.index()].inherited);
            Node {
                winner,
                by_table: table,
                distance: Distance { least: table, most: if is_exact { table } else { NEVER } },
            }
        })
    }

    /// How soon `winner` wins from `position`, when it is reached.
    fn distance(&mut self, position: Position, winner: Color) -> Distance {
        if self.game.would_draw(position) {
            return Distance::NEVER;
        }
        let settled = self.memory.settled(winner);
        match *self.node(position) {
            node if node.winner != Some(winner) => Distance::NEVER,
            Node { distance: Distance { least, .. }, .. } if least <= settled => Distance { least, most: least },
            node => node.distance,
        }
    }

    /// Narrows the bounds of `position` to what follows from those of its `children`, and returns them.
    fn back_up(&mut self, position: Position, winner: Color, children: &[Position]) -> Distance {
        let pick = if position.turn() == winner { Plies::min } else { Plies::max };
        let picked = (children.iter().map(|&child| self.distance(child, winner)))
            .reduce(|a, b| Distance { least: pick(a.least, b.least), most: pick(a.most, b.most) });
        let distance = &mut self.node(position).distance;
        if let Some(Distance { least, most }) = picked {
            distance.least = distance.least.max(least.saturating_add(1));
            distance.most = distance.most.min(most.saturating_add(1));
        }
        *distance
    }

    /// Makes the memory one of this game's history.
    ///
    /// More drawing positions leave the lower bounds true, and fewer the upper ones. An upper bound also survives
    /// a new drawing position that is no nearer the end, since a win passes only through nearer ones. So a win
    /// that is proven stays proven while it is being played out.
    fn follow_history(&mut self) {
        let (old, new) = (&self.memory.drawing, self.game.drawing_positions());
        let shared = old.iter().zip(new).take_while(|(old, new)| old == new).count();
        let (has_shrunk, added) = (shared < old.len(), &new[shared..]);
        if self.is_full() || has_shrunk && shared == 0 {
            *self.memory = ProofMemory::default();
            return self.follow_history();
        } else if !has_shrunk && added.is_empty() {
            return;
        }

        let mut unaffected = [if added.len() > Self::FEW { 1 } else { NEVER - 1 }; 2];
        for &position in added.iter().take(Self::FEW) {
            if let Node { winner: Some(winner), distance, .. } = *self.node(position) {
                unaffected[winner.index()] = unaffected[winner.index()].min(distance.least);
            }
        }
        let settled = Color::ALL.map(|winner| self.memory.settled(winner));
        for Node { winner, by_table: table, distance } in self.memory.nodes.values_mut() {
            let Some(side) = winner.map(Color::index) else { continue };
            let most = if distance.least <= settled[side] { distance.least } else { distance.most };
            distance.most = if most <= unaffected[side] { most } else { NEVER };
            distance.least = if has_shrunk { *table } else { distance.least };
        }
        for (side, front) in self.memory.fronts.iter_mut().enumerate() {
            *front = Front::inheriting(front.inherited.max(settled[side]).min(unaffected[side]));
        }
        (self.memory.drawing, self.memory.placed) = (new.to_vec(), 0);
    }
}

fn children(position: Position) -> Vec<Position> {
    position.legal_moves().into_iter().map(|mv| position.play_unchecked(mv)).collect()
}
