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
mod memory;
#[cfg(test)]
mod tests;

pub(super) use self::memory::ProofMemory;
use self::memory::{Distance, NEVER, Node, Plies};
use crate::rules::{Color, Game, Position, Value};

/// What is known about a value in a game, for the side to move.
///
/// The order is by `worst` first, which makes the greatest the safest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Bounds {
    /// What that side is sure to get.
    pub(crate) worst: Value,
    /// What it may hope for.
    pub(crate) best: Value,
}

impl Bounds {
    pub(crate) const fn exactly(value: Value) -> Self {
        Self { worst: value, best: value }
    }

    pub(crate) fn is_exact(self) -> bool {
        self.worst == self.best
    }

    /// The value if no more repetitions are in the way than have been found.
    pub(super) fn expected(self) -> Value {
        if self.worst < Value::Draw { self.worst } else { self.best }
    }

    /// The bounds of the move that led here.
    pub(super) fn one_ply_earlier(self) -> Self {
        Self { worst: self.best.one_ply_earlier(), best: self.worst.one_ply_earlier() }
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
    /// A prover for `game`, which keeps whatever in `memory` holds for that too.
    pub(super) fn new(memory: &'a mut ProofMemory, game: &'a Game, table: &'a dyn Fn(Position) -> Value) -> Self {
        let mut prover = Self { memory, game, table, work: 0, backward_work: 0 };
        if prover.has_history() {
            prover.memory.follow(game.drawing_positions(), table);
            while prover.memory.placed < ProofMemory::FEW && prover.place_drawing_position() {}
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
    pub(super) fn bounds(&mut self, position: Position) -> Bounds {
        if self.game.would_draw(position) {
            return Bounds::exactly(Value::Draw);
        } else if !self.has_history() {
            return Bounds::exactly((self.table)(position));
        }
        let Some(winner) = self.node(position).winner else { return Bounds::exactly(Value::Draw) };
        let Distance { least, most } = self.distance(position, winner);
        let value = |result: fn(Plies) -> Value, plies| if plies == NEVER { Value::Draw } else { result(plies) };
        match winner == position.turn() {
            true => Bounds { worst: value(Value::Win, most), best: value(Value::Win, least) },
            false => Bounds { worst: value(Value::Loss, least), best: value(Value::Loss, most) },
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
        self.memory.is_full()
    }

    /// Whether any position has occurred twice. If not, the table is exact.
    pub(super) fn has_history(&self) -> bool {
        !self.game.drawing_positions().is_empty()
    }

    fn node(&mut self, position: Position) -> &mut Node {
        self.memory.node(position, |position| {
            self.work += 1;
            (self.table)(position)
        })
    }

    /// How soon `winner` wins from `position`, when it is reached.
    fn distance(&mut self, position: Position, winner: Color) -> Distance {
        if self.game.would_draw(position) {
            return Distance::NEVER;
        }
        let settled = self.memory.settled(winner);
        let node = self.node(position);
        if node.winner == Some(winner) { node.distance.given(settled) } else { Distance::NEVER }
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
}

fn children(position: Position) -> Vec<Position> {
    position.legal_moves().into_iter().map(|mv| position.play_unchecked(mv)).collect()
}
