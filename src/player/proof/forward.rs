//! The forward search, which proves a win by finding a winning reply to every move of the loser. The table's distances
//! (plies to the end of the game) decide which moves it tries first.
//!
//! The search does not continue below a position whose exact distance the backward search has already found.

use std::cmp::Reverse;
use std::collections::HashSet;

use super::{Distance, GaveUp, GiveUp, NEVER, Plies, Prover};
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
    /// Tries to prove that `winner` wins from `position` in N plies, where N is the current lower bound on the win's
    /// length. If the win takes longer, the lower bound is raised instead.
    pub(super) fn refine_win(&mut self, position: Position, winner: Color, give_up: GiveUp) -> Result<(), GaveUp> {
        let goal = self.distance(position, winner).lower;
        if goal != NEVER && !self.wins_within(position, goal, Attempt { winner, goal, give_up })? {
            // If the loser can force an endless cycle of positions, each attempt would only raise the lower bound
            // again. So the positions of such a cycle are marked as draws.
            for position in self.forced_cycle(position, winner, give_up)? {
                self.node(position).distance = Distance::NEVER;
            }
        }
        Ok(())
    }

    /// Returns whether the winner can win from `position` within `plies`. The answer is also stored, as a bound on the
    /// length of the win.
    fn wins_within(&mut self, position: Position, plies: Plies, attempt: Attempt) -> Result<bool, GaveUp> {
        let Attempt { winner, goal, give_up } = attempt;
        let known = self.distance(position, winner);
        if known.upper <= plies || known.lower > plies {
            return Ok(known.upper <= plies);
        }
        self.work += 1;
        self.catch_up(winner, goal, give_up)?;

        let mut children = self.children(position);
        if position.turn() == winner {
            // Usually the first move that is fastest according to the table still wins despite the repetitions. Trying
            // it at once saves probing the other moves.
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
        // Stop at the first move that decides the question: for the winner, a move that wins within the remaining
        // plies; for the loser, a move that survives longer than that.
        for &child in &children {
            if self.wins_within(child, plies - 1, attempt)? == (position.turn() == winner) {
                break;
            }
        }
        Ok(self.back_up(position, winner, &children).upper <= plies)
    }

    /// Looks for a set of positions, including `start`, within which the loser can keep the game for ever. Only
    /// positions whose win is known to take longer than the table says are considered. Returns the empty set if there
    /// is no such set.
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
                open.extend(self.children(position));
            } else {
                open.extend(
                    self.children(position).into_iter().max_by_key(|&child| self.distance(child, winner).lower),
                );
            }
        }
        Ok(cycle)
    }
}
