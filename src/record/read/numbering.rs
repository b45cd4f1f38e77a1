//! Checks a record's move numbers, which may count plies or turns, from 1 or from the start's own number.

use super::fault::{Cause, Fault};
use crate::rules::Color;

/// One way to number the moves: the ply after `played` others gets `first + (played + lead) / plies`.
#[derive(Clone, Copy)]
struct Scheme {
    first: u64,
    /// How many plies share a number.
    plies: u64,
    /// 1 if the game begins in the middle of a turn.
    lead: u64,
}

impl Scheme {
    fn steps(self, played: u64) -> u64 {
        (played + self.lead) / self.plies
    }
}

pub(super) struct Numbering {
    /// Those that all the numbers so far fit.
    schemes: Vec<Scheme>,
    lead: u64,
    /// How many numbers there have been.
    pub(super) count: u64,
    pub(super) first: Option<u64>,
    pub(super) last: Option<u64>,
    /// A turn 3 after turn 1 fits a count of plies, but a lost line is likelier until another number fits that too.
    pub(super) doubt: Option<Fault>,
}

impl Numbering {
    /// For a game that `turn` begins, at the ply that its start numbers `first_ply`.
    pub(super) fn new(turn: Color, first_ply: u32) -> Self {
        let lead = turn.index() as u64;
        let own_first = |plies| u64::from(first_ply).div_ceil(plies);
        let both = |scheme: Scheme| [scheme, Scheme { first: own_first(scheme.plies), ..scheme }];
        let schemes = Self::from_one(lead).into_iter().flat_map(both).collect();
        Self { schemes, lead, count: 0, first: None, last: None, doubt: None }
    }

    /// By plies, by turns that the first player begins, and by pairs of plies, as pychess counts.
    fn from_one(lead: u64) -> [Scheme; 3] {
        [(1, 0), (2, lead), (2, 0)].map(|(plies, lead)| Scheme { first: 1, plies, lead })
    }

    /// Whether `number` is right for the ply after `played` others.
    pub(super) fn fits(&self, played: u64, number: u64) -> bool {
        self.schemes.iter().any(|scheme| scheme.first.wrapping_add(scheme.steps(played)) == number)
    }

    /// Takes `number` for the ply after `played` others. After one that is wrong, the count goes on from that.
    pub(super) fn check(&mut self, played: u64, number: u64, line: usize) -> Result<(), Fault> {
        let previous = self.last.replace(number);
        let fault =
            || previous.map_or(Cause::FirstNumber(number), |previous| Cause::Numbering { previous, found: number });
        let doubt = self.doubt.take();
        self.first.get_or_insert(number.wrapping_sub(played));
        self.count += 1;
        self.schemes.retain(|scheme| scheme.first.wrapping_add(scheme.steps(played)) == number);
        if self.schemes.is_empty() {
            let anchored = |scheme: Scheme| Scheme { first: number.wrapping_sub(scheme.steps(played)), ..scheme };
            self.schemes = Self::from_one(self.lead).map(anchored).to_vec();
            return Err(doubt.unwrap_or_else(|| fault().at(line)));
        }
        let counts_plies = self.schemes.iter().all(|scheme| scheme.plies == 1);
        self.doubt = (counts_plies && self.count <= 2 && played >= self.count).then(|| fault().at(line));
        Ok(())
    }
}
