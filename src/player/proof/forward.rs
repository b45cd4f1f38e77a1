//! The forward search: one move of the winner's against every move of the loser's, with the table as a guide.
//!
//! It ends wherever the distance is one that the backward search has settled.

use std::cmp::Reverse;
use std::collections::HashSet;

use super::{Distance, GaveUp, GiveUp, NEVER, Plies, Prover, children};
use crate::rules::{Color, Position};

/// What one search is after.
#[derive(Clone, Copy)]
struct Attempt<'a> {
    winner: Color,
    /// The plies in which the first position is to be won.
    goal: Plies,
    give_up: GiveUp<'a>,
}

impl Prover<'_> {
    /// Proves the lower bound on `winner`'s win from `position`, or raises it.
    pub(super) fn refine_win(&mut self, position: Position, winner: Color, give_up: GiveUp) -> Result<(), GaveUp> {
        let goal = self.distance(position, winner).least;
        if goal != NEVER && !self.wins_within(position, goal, Attempt { winner, goal, give_up })? {
            // Where the winner can only go round in circles, the bound would rise for ever.
            for position in self.endless_circuit(position, winner, give_up)? {
                self.node(position).distance = Distance::NEVER;
            }
        }
        Ok(())
    }

    /// Whether the winner needs at most `plies` from `position`. Its bounds then say so too.
    fn wins_within(&mut self, position: Position, plies: Plies, attempt: Attempt) -> Result<bool, GaveUp> {
        let Attempt { winner, goal, give_up } = attempt;
        let known = self.distance(position, winner);
        if known.most <= plies || known.least > plies {
            return Ok(known.most <= plies);
        }
        self.work += 1;
        self.catch_up(winner, goal, give_up)?;

        let mut children = children(position);
        if position.turn() == winner {
            // The first move that is as fast as any nearly always does, and then the others need no probe.
            children.sort_by_cached_key(|child| !self.memory.has_probed(*child));
            for &child in &children {
                if self.distance(child, winner).least < known.least && self.wins_within(child, plies - 1, attempt)? {
                    self.node(position).distance.most = self.distance(child, winner).most + 1;
                    return Ok(true);
                }
            }
            children.sort_by_cached_key(|&child| self.distance(child, winner).least);
        } else if children.iter().any(|&child| self.game.would_draw(child)) {
            self.node(position).distance = Distance::NEVER;
            return Ok(false);
        } else {
            children.sort_by_cached_key(|&child| Reverse(self.distance(child, winner).least));
        }
        // The winner looks for one move that wins in time, and the loser for one that does not.
        for &child in &children {
            if self.wins_within(child, plies - 1, attempt)? == (position.turn() == winner) {
                break;
            }
        }
        Ok(self.back_up(position, winner, &children).most <= plies)
    }

    /// Late positions, `start` among them, that the loser can keep the game in for ever. Empty if none are known.
    fn endless_circuit(
        &mut self,
        start: Position,
        winner: Color,
        give_up: GiveUp,
    ) -> Result<HashSet<Position>, GaveUp> {
        let mut circuit = HashSet::new();
        let mut open = vec![start];
        while let Some(position) = open.pop() {
            let Distance { least, most } = self.distance(position, winner);
            if least == NEVER || !circuit.insert(position) {
                continue;
            } else if most != NEVER || least == self.node(position).by_table {
                return Ok(HashSet::new());
            } else if give_up(self.work) {
                return Err(GaveUp);
            }
            self.work += 1;
            if position.turn() == winner {
                open.extend(children(position));
            } else {
                open.extend(children(position).into_iter().max_by_key(|&child| self.distance(child, winner).least));
            }
        }
        Ok(circuit)
    }
}
