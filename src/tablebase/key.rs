//! Which table a position needs.

use std::fmt;

use crate::rules::{Material, Position, RuleSet};

/// Names a table. No move changes it, so one table serves a whole game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct TableKey {
    pub(crate) rules: RuleSet,
    pub(crate) material: Material,
}

impl TableKey {
    pub(crate) fn of(position: Position) -> Self {
        Self { rules: position.rules(), material: position.material() }
    }

    /// Every table, in the order of [`TableKey::index`].
    pub(crate) fn all() -> impl Iterator<Item = Self> {
        RuleSet::ALL.iter().flat_map(|&rules| Material::by_index().map(move |material| Self { rules, material }))
    }

    /// Numbers the tables from 0, without a gap.
    pub(crate) fn index(self) -> usize {
        self.rules as usize * Material::COUNT + self.material.index()
    }
}

/// The rule set, and the pieces unless they are the full set: `dobutsu`, `dobutsu-g2e2c1`.
impl fmt::Display for TableKey {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.material {
            Material::FULL => write!(f, "{}", self.rules),
            material => write!(f, "{}-{material}", self.rules),
        }
    }
}
