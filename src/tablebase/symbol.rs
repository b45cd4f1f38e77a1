//! A value in one byte, as the solver hands it to the file.

use bytemuck::{Pod, Zeroable};

use super::index::STATES;
use crate::rules::Value;

/// The plies to the end of the game plus one. Their parity tells a win from a loss.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Pod, Zeroable)]
#[repr(transparent)]
pub(super) struct Symbol(pub(super) u8);

impl Symbol {
    /// Enough for the longest win, of 173 plies.
    pub(super) const COUNT: usize = 176;
    /// Stands for a state that has no stored value.
    pub(super) const ABSENT: Self = Self(0);
    pub(super) const DRAW: Self = Self(Self::COUNT as u8 - 1);

    pub(super) const fn of_plies(plies: u8) -> Self {
        assert!(plies + 1 < Self::DRAW.0);
        Self(plies + 1)
    }

    #[inline]
    pub(super) const fn index(self) -> usize {
        self.0 as usize
    }

    #[inline]
    pub(super) fn value(self) -> Value {
        let plies = u16::from(self.0.saturating_sub(1));
        match self {
            Self::DRAW => Value::Draw,
            _ if plies % 2 == 1 => Value::Win(plies),
            _ => Value::Loss(plies),
        }
    }
}

/// The symbols of one placement, by state.
pub(super) type Symbols = [Symbol; STATES];
