//! The backward search: retrograde analysis of only the positions that the history makes late.
//!
//! A position can be late only if it is a drawing one or has a late child. So it is enough to check the
//! predecessors of late positions, each at its distance. Most delays die out within a few plies, since the winner
//! has another way.

use super::{Distance, GaveUp, GiveUp, Plies, Prover, children};
use crate::rules::Color;

impl Prover<'_> {
    /// Searches backward until that has had half of the work, or has settled `winner`'s wins up to `goal`.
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

    /// Hands the next drawing position to its winner's front, and returns whether there was one.
    pub(super) fn place_drawing_position(&mut self) -> bool {
        let Some(&position) = self.memory.drawing.get(self.memory.placed) else { return false };
        self.memory.placed += 1;
        let node = self.node(position);
        node.distance = Distance::NEVER;
        if let (Some(winner), table) = (node.winner, node.by_table) {
            self.memory.fronts[winner.index()].check_at(table, position);
        }
        true
    }

    /// Checks whether the nearest due position has the distance that it is due at. Nearer ones are exact by now.
    fn check_nearest(&mut self, winner: Color) {
        let Some((&(plies, key), &position)) = self.memory.fronts[winner.index()].due.first_key_value() else { return };
        let least = match self.distance(position, winner).least {
            least if least > plies => least,
            _ => self.back_up(position, winner, &children(position)).least,
        };
        self.memory.fronts[winner.index()].due.remove(&(plies, key));
        if least == plies {
            return;
        }
        self.memory.fronts[winner.index()].check_at(least, position);
        if self.node(position).by_table < plies {
            // It was found late before, and its predecessors are due already.
            return;
        }
        for parent in position.predecessors() {
            // The loser takes any delay, but the winner minds one only on a shortest way.
            let node = *self.node(parent);
            if node.winner == Some(winner) && (parent.turn() != winner || node.by_table == plies + 1) {
                self.memory.fronts[winner.index()].check_at(node.by_table, parent);
            }
        }
    }
}
