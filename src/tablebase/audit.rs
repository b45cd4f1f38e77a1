//! Checks the stored values against the plain rules core, which shares no move logic with the solver.

use rayon::prelude::*;

use super::Tablebase;
use super::file::stored_states;
use super::index::{LionPair, PLACEMENTS};
use crate::rules::{Position, Value};

/// What a check of the stored values found.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Audit {
    pub(crate) wins: u64,
    pub(crate) draws: u64,
    pub(crate) losses: u64,
    pub(crate) longest_win: u16,
    /// A position whose stored value does not follow from its successors.
    pub(crate) wrong: Option<Position>,
}

impl Audit {
    fn plus(self, other: Self) -> Self {
        Self {
            wins: self.wins + other.wins,
            draws: self.draws + other.draws,
            losses: self.losses + other.losses,
            longest_win: self.longest_win.max(other.longest_win),
            wrong: self.wrong.or(other.wrong),
        }
    }
}

impl Tablebase {
    /// Checks that each stored value of every `stride`th placement follows from its successors.
    ///
    /// With a stride of 1 that proves the table, by induction on the distance.
    pub(crate) fn audit(&self, stride: usize) -> Audit {
        let audit_pair = |pair: &'static LionPair| {
            let mut audit = Audit::default();
            for placement in (0..PLACEMENTS).step_by(stride).map(|number| pair.placement(number)) {
                stored_states(placement).for_each(|state| {
                    let (position, stored) =
                        (placement.position(state, self.rules()), self.symbol(placement, state).value());
                    match stored {
                        Value::Win(plies) => {
                            (audit.wins, audit.longest_win) = (audit.wins + 1, audit.longest_win.max(plies))
                        }
                        Value::Draw => audit.draws += 1,
                        Value::Loss(_) => audit.losses += 1,
                    }
                    if stored != self.value_by_successors(position) {
                        audit.wrong = Some(position);
                    }
                });
            }
            audit
        };
        LionPair::solved().par_iter().with_max_len(1).map(audit_pair).reduce(Audit::default, Audit::plus)
    }
}
