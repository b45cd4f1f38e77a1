//! The backward search: a retrograde analysis that finds the *delayed* positions. A position is delayed if its winner
//! needs more plies than the table says, in order to avoid a draw by repetition.
//!
//! A position can be delayed only if reaching it draws the game, or if one of its moves leads to a delayed position. So
//! it is enough to check the predecessors of delayed positions, those nearest to the end of the game first. Most delays
//! spread back only a few plies, because the winner has another equally fast way to win.

use super::{Distance, GaveUp, GiveUp, Plies, Prover};
use crate::rules::Color;

impl Prover<'_> {
    /// Runs the backward search until it has done as much work as the forward search. It stops earlier once the exact
    /// length is known of every win for `winner` that takes at most `goal` plies.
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

    /// Takes the next position that would draw by repetition, and adds it to the backward search's queue. Returns false
    /// if all such positions have been added.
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

    /// Takes the queued position with the shortest supposed win, and checks whether it is really won in that many
    /// plies. The lengths of all shorter wins are already exact, so the check can rely on them.
    fn check_nearest(&mut self, winner: Color) {
        let Some((&(plies, key), &position)) = self.memory.queues[winner.index()].due.first_key_value() else { return };
        let lower = match self.distance(position, winner).lower {
            lower if lower > plies => lower,
            _ => self.back_up(position, winner, &self.children(position)).lower,
        };
        self.memory.queues[winner.index()].due.remove(&(plies, key));
        if lower == plies {
            return;
        }
        self.memory.queues[winner.index()].check_at(lower, position);
        if self.node(position).by_table < plies {
            // An earlier check already found that this win takes longer than the table says, and queued the position's
            // predecessors.
            return;
        }
        let parents = position.predecessors();
        (self.prefetch)(&parents);
        for parent in parents {
            // Queue the parent if its win may now take longer too. With the loser to move, that is always possible.
            // With the winner to move, it is possible only if the move to `position` was one of the fastest wins.
            let node = *self.node(parent);
            if node.winner == Some(winner) && (parent.turn() != winner || node.by_table == plies + 1) {
                self.memory.queues[winner.index()].check_at(node.by_table, parent);
            }
        }
    }
}
