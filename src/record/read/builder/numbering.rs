//! Checks a record's move numbers. They may count plies or turns, and may start at 1 or at the move number in the SFEN.

use crate::record::read::diagnostic::{Diagnostic, DiagnosticKind};
use crate::rules::Color;

/// One way to number the moves. After `played` plies, the next move has the number `first + (played + lead) / plies`.
#[derive(Clone, Copy)]
struct Scheme {
    first: u64,
    /// How many plies share a number: 1 if plies are counted, 2 if turns are.
    plies: u64,
    /// 1 if the game's first ply counts as the second half of a turn, as in `1... Exb3`. Otherwise 0.
    lead: u64,
}

impl Scheme {
    fn steps(self, played: u64) -> u64 {
        (played + self.lead) / self.plies
    }
}

pub(crate) struct Numbering {
    /// The ways of numbering moves that agree with all the move numbers read so far.
    schemes: Vec<Scheme>,
    lead: u64,
    /// How many move numbers have been read.
    pub(crate) count: u64,
    /// The number of the game's first ply, worked out from the first move number that was read.
    pub(super) first: Option<u64>,
    last: Option<u64>,
    /// A warning that is held back, for example when line `3.` directly follows line `1.`. Those numbers are correct if
    /// the record counts plies, but more likely it counts turns and has lost a line. The warning is dropped if the next
    /// move number confirms that the record counts plies.
    pub(super) pending_warning: Option<Diagnostic>,
}

impl Numbering {
    /// `turn` is the player who moves first, and `first_ply` is the ply number that the starting position states.
    pub(crate) fn new(turn: Color, first_ply: u32) -> Self {
        let lead = turn.index() as u64;
        let own_first = |plies| u64::from(first_ply).div_ceil(plies);
        let both = |scheme: Scheme| [scheme, Scheme { first: own_first(scheme.plies), ..scheme }];
        let schemes = Self::from_one(lead).into_iter().flat_map(both).collect();
        Self { schemes, lead, count: 0, first: None, last: None, pending_warning: None }
    }

    /// Returns the three ways to number moves from 1. The first gives each ply a number. The second starts a new number
    /// at each move of the first player. The third starts a new number every two plies, whichever player moves first,
    /// as pychess does.
    fn from_one(lead: u64) -> [Scheme; 3] {
        [(1, 0), (2, lead), (2, 0)].map(|(plies, lead)| Scheme { first: 1, plies, lead })
    }

    /// Returns whether `number` is correct for the move that follows `played` plies.
    pub(crate) fn fits(&self, played: u64, number: u64) -> bool {
        self.schemes.iter().any(|scheme| scheme.first.wrapping_add(scheme.steps(played)) == number)
    }

    /// Checks that `number` is the correct move number after `played` plies. After a wrong number, counting continues
    /// from that number, so that the later numbers are not all reported too.
    pub(crate) fn check(&mut self, played: u64, number: u64, line: usize) -> Result<(), Diagnostic> {
        let previous = self.last.replace(number);
        let error = || {
            let cause = match previous {
                Some(previous) => format!(
                    "move number {number} follows number {previous}: a line is missing, repeated or out of place"
                ),
                None => format!("the first move number is {number}: moves or the start may be missing"),
            };
            Diagnostic::new(DiagnosticKind::Numbering, line, cause)
        };
        let pending = self.pending_warning.take();
        self.first.get_or_insert(number.wrapping_sub(played));
        self.count += 1;
        self.schemes.retain(|scheme| scheme.first.wrapping_add(scheme.steps(played)) == number);
        if self.schemes.is_empty() {
            let anchored = |scheme: Scheme| Scheme { first: number.wrapping_sub(scheme.steps(played)), ..scheme };
            self.schemes = Self::from_one(self.lead).map(anchored).to_vec();
            return Err(pending.unwrap_or_else(error));
        }
        let counts_plies = self.schemes.iter().all(|scheme| scheme.plies == 1);
        self.pending_warning = (counts_plies && self.count <= 2 && played >= self.count).then(error);
        Ok(())
    }
}
