//! A position's value in one byte, the form in which the solver passes it to the file's encoder.

use std::ops::BitXor;

use bytemuck::{Pod, Zeroable};

use crate::rules::Value;

/// A position's value in one byte: the number of plies to the end of the game, plus one. Wins have even symbols and
/// losses odd ones: a win in 3 is 4, and a loss in 2 is 3. A draw is [`Symbol::DRAW`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Pod, Zeroable)]
#[repr(transparent)]
pub(super) struct Symbol(pub(super) u8);

impl Symbol {
    /// The number of different byte values that a symbol can have. It is enough to represent the longest win (173
    /// plies).
    pub(super) const COUNT: usize = 176;
    /// The placeholder for a position that has no stored value.
    pub(super) const ABSENT: Self = Self(0);
    pub(super) const DRAW: Self = Self(Self::COUNT as u8 - 1);

    /// The lowest bit of a symbol, which is set for a loss and clear for a win.
    pub(super) const LOSS_BIT: Self = Self(1);

    pub(super) const fn without_loss_bit(self) -> Self {
        Self(self.0 & !Self::LOSS_BIT.0)
    }

    pub(super) const fn of_plies(plies: u8) -> Self {
        assert!(plies + 1 < Self::DRAW.0);
        Self(plies + 1)
    }

    #[inline]
    pub(super) const fn index(self) -> usize {
        self.0 as usize
    }

    /// Returns the symbol for `value`, which must be a draw, a win in an odd number of plies or a loss in an even number.
    pub(super) fn of(value: Value) -> Self {
        match value {
            Value::Draw => Self::DRAW,
            Value::Win(plies) | Value::Loss(plies) => Self(plies.saturating_add(1).min(Self::DRAW.0.into()) as u8),
        }
    }

    /// Returns the value that this symbol stands for. It comes from a look-up table, because the processor could not
    /// predict a branch on the result.
    #[inline(always)]
    pub(super) fn value(self) -> Value {
        static VALUES: [Value; 256] = {
            let mut values = [Value::Draw; 256];
            let mut plies = 0;
            while plies + 1 < Symbol::DRAW.0 as u16 {
                values[plies as usize + 1] = if plies % 2 == 1 { Value::Win(plies) } else { Value::Loss(plies) };
                plies += 1;
            }
            values
        };
        VALUES[self.index()]
    }
}

impl BitXor for Symbol {
    type Output = Self;

    /// Returns the bits in which two symbols differ.
    fn bitxor(self, other: Self) -> Self {
        Self(self.0 ^ other.0)
    }
}
