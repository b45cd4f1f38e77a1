//! Proves values in a game: the table's values, corrected for repetition.
//!
//! The table ignores a game's history. But a position that has occurred twice is a *drawing position*: reaching it
//! again draws the game. Drawing positions can delay a win or turn it into a draw, but they never change who wins, and
//! never change a draw. So only one number must be found for each won position: the plies that its winner needs. The
//! table gives a lower bound on that number. A position that needs more plies than the table says is *delayed*.
//!
//! Two searches share the work evenly, and each uses what the other has found. [`forward`] follows the win from the
//! current position. [`backward`] starts at the drawing positions, and finds all delayed positions in order of their
//! distance to the end. Either search alone can take millions of probes where the other takes a dozen.

mod backward;
mod forward;
mod memory;
#[cfg(test)]
mod tests;

use arrayvec::ArrayVec;

pub(super) use self::memory::ProofMemory;
use self::memory::{Distance, NEVER, Node, Plies};
use crate::rules::{Color, Game, Move, MoveList, Position, Value};

/// The bounds that are known on a position's value in a game, for the side to move.
///
/// Bounds are ordered by `worst` first, so the greatest bounds belong to the safest move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Bounds {
    /// The worst value that the position might have. The side to move is guaranteed at least this.
    pub(crate) worst: Value,
    /// The best value that the side to move might still get.
    pub(crate) best: Value,
}

impl Bounds {
    pub(crate) const fn exactly(value: Value) -> Self {
        Self { worst: value, best: value }
    }

    pub(crate) fn is_exact(self) -> bool {
        self.worst == self.best
    }

    /// Returns the most likely value within the bounds: the one with the quickest win for the winner. That value is
    /// right unless a repetition turns out to delay the win further.
    pub(super) fn expected(self) -> Value {
        if self.worst < Value::Draw { self.worst } else { self.best }
    }

    /// Converts the bounds of a position to the bounds of the move that led to it.
    pub(super) fn one_ply_earlier(self) -> Self {
        Self { worst: self.best.one_ply_earlier(), best: self.worst.one_ply_earlier() }
    }
}

/// The error that is returned when a proof is interrupted. The bounds that it has found so far are kept.
#[derive(Debug)]
pub(super) struct GaveUp;

/// A callback that is given the [work](Prover::work) done so far, and returns true if the proof should give up.
pub(super) type GiveUp<'a> = &'a dyn Fn(u64) -> bool;

/// The positions after the moves of one position.
pub(super) type Children = ArrayVec<Position, { MoveList::CAPACITY }>;

/// Proves the values of positions in one game, with that game's repetitions counted.
pub(super) struct Prover<'a> {
    memory: &'a mut ProofMemory,
    game: &'a Game,
    table: &'a dyn Fn(Position) -> Value,
    /// Tells the table which positions are about to be probed, so that it can load their values together.
    prefetch: &'a dyn Fn(&[Position]),
    work: u64,
    /// The part of `work` that the backward search has done.
    backward_work: u64,
}

impl<'a> Prover<'a> {
    /// Creates a prover for `game`. The proofs in `memory` are kept as far as they still hold in this game.
    pub(super) fn new(memory: &'a mut ProofMemory, game: &'a Game, table: &'a dyn Fn(Position) -> Value) -> Self {
        let mut prover = Self { memory, game, table, prefetch: &|_| {}, work: 0, backward_work: 0 };
        if prover.has_history() {
            prover.memory.follow(game.drawing_positions(), table);
            while prover.memory.placed < ProofMemory::UNTIMED_PROBES && prover.place_drawing_position() {}
        }
        prover
    }

    /// Sets a function that is told which positions are about to be probed.
    pub(super) fn prefetching(self, prefetch: &'a dyn Fn(&[Position])) -> Self {
        Self { prefetch, ..self }
    }

    /// Returns the position after each of `moves`, which are legal in `position`, and starts loading their values.
    pub(super) fn positions_after(&self, position: Position, moves: &[Move]) -> Children {
        let children: Children = moves.iter().map(|&mv| position.play_unchecked(mv)).collect();
        (self.prefetch)(&children);
        children
    }

    fn children(&self, position: Position) -> Children {
        self.positions_after(position, &position.legal_moves())
    }

    /// Returns the work done so far: the number of table probes, plus the number of positions whose moves were
    /// generated. Unlike time, this count is the same on every machine.
    pub(super) fn work(&self) -> u64 {
        self.work
    }

    /// Returns the table's value of `position`, which ignores repetition. If any position has occurred twice in the
    /// game, the value is cached for use in proofs.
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

    /// Returns the known bounds on the value of `position`, assuming that the game reaches it next. This takes at most
    /// one table probe.
    pub(super) fn bounds(&mut self, position: Position) -> Bounds {
        if self.game.would_draw(position) {
            return Bounds::exactly(Value::Draw);
        } else if !self.has_history() {
            return Bounds::exactly((self.table)(position));
        }
        let Some(winner) = self.node(position).winner else { return Bounds::exactly(Value::Draw) };
        let Distance { lower, upper } = self.distance(position, winner);
        let value = |result: fn(Plies) -> Value, plies| if plies == NEVER { Value::Draw } else { result(plies) };
        match winner == position.turn() {
            true => Bounds { worst: value(Value::Win, upper), best: value(Value::Win, lower) },
            false => Bounds { worst: value(Value::Loss, lower), best: value(Value::Loss, upper) },
        }
    }

    /// Narrows the bounds on the value of `position`. It proves either that the win takes as few plies as the bounds
    /// allow, or that it takes more.
    pub(super) fn refine(&mut self, position: Position, give_up: GiveUp) -> Result<(), GaveUp> {
        match self.node(position).winner {
            Some(winner) => self.refine_win(position, winner, give_up),
            None => Ok(()),
        }
    }

    /// Returns whether the cache of proofs is full. If it is, nothing more can be proven until the next request empties
    /// it.
    pub(super) fn is_full(&self) -> bool {
        self.memory.is_full()
    }

    /// Returns whether any position of the game has occurred twice. If none has, the table's values are exact.
    pub(super) fn has_history(&self) -> bool {
        !self.game.drawing_positions().is_empty()
    }

    fn node(&mut self, position: Position) -> &mut Node {
        self.memory.node(position, |position| {
            self.work += 1;
            (self.table)(position)
        })
    }

    /// Returns the bounds on the plies that `winner` needs to win, if the game reaches `position` next.
    fn distance(&mut self, position: Position, winner: Color) -> Distance {
        if self.game.would_draw(position) {
            return Distance::NEVER;
        }
        let settled = self.memory.settled(winner);
        let node = self.node(position);
        if node.winner == Some(winner) { node.distance.given(settled) } else { Distance::NEVER }
    }

    /// Narrows the bounds of `position` by minimax over the bounds of its `children`, and returns the new bounds.
    fn back_up(&mut self, position: Position, winner: Color, children: &[Position]) -> Distance {
        let pick = if position.turn() == winner { Plies::min } else { Plies::max };
        let picked = (children.iter().map(|&child| self.distance(child, winner)))
            .reduce(|a, b| Distance { lower: pick(a.lower, b.lower), upper: pick(a.upper, b.upper) });
        let distance = &mut self.node(position).distance;
        if let Some(Distance { lower, upper }) = picked {
            distance.lower = distance.lower.max(lower.saturating_add(1));
            distance.upper = distance.upper.min(upper.saturating_add(1));
        }
        *distance
    }
}
