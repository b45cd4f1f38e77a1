//! Checks the stored values against the ordinary move generator in `rules`. The check is independent of the solver. The
//! only thing that both use is the lookup table of the squares that each piece can step to.

use rayon::prelude::*;

use super::Tablebase;
use super::index::{ENEMY, LionPair, MOVER, Man, Placement, State};
use crate::rules::{Animal, Piece, Position, RuleSet, Setup, Value};

/// The numbers of stored wins, draws and losses that a check has confirmed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Audit {
    pub(crate) wins: u64,
    pub(crate) draws: u64,
    pub(crate) losses: u64,
}

/// A position whose stored value disagrees with the values of its moves, so at least one of those values is wrong.
#[derive(Debug, thiserror::Error)]
#[error("the value of {0} does not follow from its successors")]
pub(crate) struct WrongValue(Position);

impl Audit {
    fn plus(self, other: Self) -> Self {
        Self { wins: self.wins + other.wins, draws: self.draws + other.draws, losses: self.losses + other.losses }
    }
}

impl Placement {
    /// Returns the position that has this placement, with the owners and promotions that `state` gives.
    fn position(self, state: State, rules: RuleSet) -> Position {
        let mut setup = Setup::new(rules);
        setup
            .put(self.pair.mover, Piece::new(MOVER, Animal::Lion))
            .put(self.pair.enemy, Piece::new(ENEMY, Animal::Lion));
        for (square, man) in self.men() {
            setup.put(square, state.role(man).piece(man.kind()));
        }
        for man in Man::all().filter(|&man| self.order.is_held(man)) {
            setup.give(state.role(man).owner, man.kind());
        }
        Position::assemble(&setup)
    }
}

impl Tablebase {
    /// Checks that each stored value equals the value of the position's best move. Only every `stride`th placement
    /// (arrangement of the pieces on the board) is checked.
    ///
    /// With a stride of 1 this proves the whole table correct, by induction on the distance to the end of the game.
    pub(crate) fn audit(&self, stride: usize) -> Result<Audit, WrongValue> {
        let index = self.index;
        let audit_pair = |pair: &'static LionPair| {
            let mut audit = Audit::default();
            let mut wrong = None;
            for placement in (0..index.placements()).step_by(stride).map(|number| index.placement(pair, number)) {
                index.stored_states(placement).for_each(|state| {
                    let position = placement.position(state, self.rules());
                    let stored = self.value(position);
                    match stored {
                        Value::Win(_) => audit.wins += 1,
                        Value::Draw => audit.draws += 1,
                        Value::Loss(_) => audit.losses += 1,
                    }
                    if stored != self.value_by_successors(position) {
                        wrong = Some(position);
                    }
                });
                if let Some(position) = wrong {
                    return Err(WrongValue(position));
                }
            }
            Ok(audit)
        };
        index.solved_pairs().par_iter().with_max_len(1).map(audit_pair).try_reduce(Audit::default, |a, b| Ok(a.plus(b)))
    }
}

#[cfg(test)]
mod tests {
    use crate::tablebase::symbol::Symbol;
    use crate::{Material, RuleSet, Solver, testing};

    #[test]
    fn a_sample_passes_until_values_are_changed() {
        let table = testing::table(RuleSet::Dobutsu);
        let audit = table.audit(499).unwrap();
        assert!(audit.wins.min(audit.draws).min(audit.losses) > 1000, "{audit:?}");

        for serial in 0..5000 {
            let stored = table.index.stored_states(table.index.placement_at(serial));
            table.cache.store_decoded(serial, &vec![Symbol::of_plies(99); stored.len()]);
        }
        assert!(table.audit(499).is_err());
    }

    #[test]
    fn every_table_of_up_to_three_men_passes_a_full_audit() {
        for &rules in RuleSet::ALL {
            for material in Material::all().filter(|material| material.size() <= 3) {
                Solver::new(rules).material(material).solve(drop).unwrap().audit(1).unwrap();
            }
        }
    }
}
