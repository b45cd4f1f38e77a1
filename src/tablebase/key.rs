//! `TableKey`, which identifies the table that holds a position's value.

use std::fmt;

use crate::rules::{Material, Position, RuleSet};

/// Identifies a table by its rule set and its set of pieces. No move changes either, so one table serves a whole game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct TableKey {
    pub(crate) rules: RuleSet,
    pub(crate) material: Material,
}

impl TableKey {
    pub(crate) fn of(position: Position) -> Self {
        Self { rules: position.rules(), material: position.material() }
    }

    /// Returns the key of every table, in the order of [`TableKey::index`].
    pub(crate) fn all() -> impl Iterator<Item = Self> {
        RuleSet::ALL.iter().flat_map(|&rules| Material::by_index().map(move |material| Self { rules, material }))
    }

    /// Returns the table's number. The numbers start at 0 and have no gaps.
    pub(crate) fn index(self) -> usize {
        self.rules as usize * Material::COUNT + self.material.index()
    }
}

/// Writes the rule set, followed by the set of pieces unless that is the full set: `dobutsu`, `dobutsu-g2e2c1`.
impl fmt::Display for TableKey {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.material {
            Material::FULL => write!(f, "{}", self.rules),
            material => write!(f, "{}-{material}", self.rules),
        }
    }
}
