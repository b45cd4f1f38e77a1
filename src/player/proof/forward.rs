//! The forward search: looks for one winning move against every move of the loser, guided by the table's distances.
//!
//! It stops at any position whose distance the backward search has already made exact.

use std::cmp::Reverse;
use std::collections::HashSet;

use super::{Distance, GaveUp, GiveUp, NEVER, Plies, Prover, children};
use crate::rules::{Color, Position};

/// The parameters of one forward search.
#[derive(Clone, Copy)]
struct Attempt<'a> {
    winner: Color,
    /// The number of plies within which the search tries to prove a win from its first position.
    goal: Plies,
    give_up: GiveUp<'a>,
}

impl Prover<'_> {
    /// Either proves that `winner` wins from `position` in as few plies as its lower bound says, or raises that bound.
    pub(super) fn refine_win(&mut self, position: Position, winner: Color, give_up: GiveUp) -> Result<(), GaveUp> {
        let goal = self.distance(position, winner).lower;
        if goal != NEVER && !self.wins_within(position, goal, Attempt { winner, goal, give_up })? {
            // If the loser can force the game to cycle, the bound would rise for ever, so such positions are marked as
            // draws.
            for position in self.forced_cycle(position, winner, give_up)? {
                self.node(position).distance = Distance::NEVER;
            }
        }
        Ok(())
    }

    /// Returns whether the winner needs at most `plies` from `position`, and records the result in the position's
    /// bounds.
    fn wins_within(&mut self, position: Position, plies: Plies, attempt: Attempt) -> Result<bool, GaveUp> {
        let Attempt { winner, goal, give_up } = attempt;
        let known = self.distance(position, winner);
        if known.upper <= plies || known.lower > plies {
            return Ok(known.upper <= plies);
        }
        self.work += 1;
        self.catch_up(winner, goal, give_up)?;

        let mut children = children(position);
        if position.turn() == winner {
            // The first of the fastest moves nearly always still wins, and then the other moves need no probe.
            children.sort_by_cached_key(|child| !self.memory.has_probed(*child));
            for &child in &children {
                if self.distance(child, winner).lower < known.lower && self.wins_within(child, plies - 1, attempt)? {
                    self.node(position).distance.upper = self.distance(child, winner).upper + 1;
                    return Ok(true);
                }
            }
            children.sort_by_cached_key(|&child| self.distance(child, winner).lower);
        } else if children.iter().any(|&child| self.game.would_draw(child)) {
            self.node(position).distance = Distance::NEVER;
            return Ok(false);
        } else {
            children.sort_by_cached_key(|&child| Reverse(self.distance(child, winner).lower));
        }
        // The winner needs one move that wins within the remaining plies, and the loser needs one move that lasts
        // longer.
        for &child in &children {
            if self.wins_within(child, plies - 1, attempt)? == (position.turn() == winner) {
                break;
            }
        }
        Ok(self.back_up(position, winner, &children).upper <= plies)
    }

    /// Returns a set of delayed positions, including `start`, that the loser can keep the game in for ever. The set is
    /// empty if none is found.
    fn forced_cycle(&mut self, start: Position, winner: Color, give_up: GiveUp) -> Result<HashSet<Position>, GaveUp> {
        let mut cycle = HashSet::new();
        let mut open = vec![start];
        while let Some(position) = open.pop() {
            let Distance { lower, upper } = self.distance(position, winner);
            if lower == NEVER || !cycle.insert(position) {
                continue;
            } else if upper != NEVER || lower == self.node(position).by_table {
                return Ok(HashSet::new());
            } else if give_up(self.work) {
                return Err(GaveUp);
            }
            self.work += 1;
            if position.turn() == winner {
                open.extend(children(position));
            } else {
                open.extend(children(position).into_iter().max_by_key(|&child| self.distance(child, winner).lower));
            }
        }
        Ok(cycle)
    }
}
