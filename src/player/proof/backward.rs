//! The backward search: a retrograde analysis of only those positions whose win a repetition delays.
//!
//! A position can be delayed only if it is a drawing position or has a delayed child. So it is enough to check the
//! predecessors of delayed positions, in order of their distance to the end. Most delays die out within a few plies,
//! because the winner has another route.

use super::{Distance, GaveUp, GiveUp, Plies, Prover, children};
use crate::rules::Color;

impl Prover<'_> {
    /// Runs the backward search until it has done half of all work, or until all wins of `winner` within `goal` plies
    /// are exact.
    pub(super) fn catch_up(&mut self, winner: Color, goal: Plies, give_up: GiveUp) -> Result<(), GaveUp> {
        loop {
            if give_up(self.work) || self.is_full() {
                return Err(GaveUp);
            } else if 2 * self.backward_work > self.work || self.memory.settled(winner) >= goal {
                return Ok(());
            }
            let before = self.work;
            self.work += 1;
            if !self.place_drawing_position() {
                self.check_nearest(winner);
            }
            self.backward_work += self.work - before;
        }
    }

    /// Puts the next drawing position into the backward search's queue. Returns false if all are queued already.
    pub(super) fn place_drawing_position(&mut self) -> bool {
        let Some(&position) = self.memory.drawing.get(self.memory.placed) else { return false };
        self.memory.placed += 1;
        let node = self.node(position);
        node.distance = Distance::NEVER;
        if let (Some(winner), table) = (node.winner, node.by_table) {
            self.memory.queues[winner.index()].check_at(table, position);
        }
        true
    }

    /// Takes the queued position with the shortest distance, and checks whether it is really won in that many plies.
    /// All shorter distances are exact by now.
    fn check_nearest(&mut self, winner: Color) {
        let Some((&(plies, key), &position)) = self.memory.queues[winner.index()].due.first_key_value() else { return };
        let lower = match self.distance(position, winner).lower {
            lower if lower > plies => lower,
            _ => self.back_up(position, winner, &children(position)).lower,
        };
        self.memory.queues[winner.index()].due.remove(&(plies, key));
        if lower == plies {
            return;
        }
        self.memory.queues[winner.index()].check_at(lower, position);
        if self.node(position).by_table < plies {
            // This position was already known to be delayed, so its predecessors have been queued.
            return;
        }
        for parent in position.predecessors() {
            // The loser uses any move that delays the end. The winner is affected only if this was one of the fastest
            // moves.
            let node = *self.node(parent);
            if node.winner == Some(winner) && (parent.turn() != winner || node.by_table == plies + 1) {
                self.memory.queues[winner.index()].check_at(node.by_table, parent);
            }
        }
    }
}
