//! Patterns. A placement (an arrangement of the pieces) has 256 states (choices of owners and promotions), and its
//! *pattern* is the set of states that have a value in the table.
//!
//! The stored values are packed without gaps. A pattern maps each packed value back to its state, so that one vector
//! shuffle can test whether each of 32 stored states is in a [`StateSet`].

use fearless_simd::prelude::*;
use fearless_simd::{mask8x32, u8x32};

use super::index::{STATES, StateSet};

/// The length of a [`Row`]: how many stored states one vector instruction handles.
pub(super) const ROW_LEN: usize = 32;

/// Which of the 256 states (choices of owners and promotions) of one placement of the pieces have a value in the table.
/// Placements share patterns: the full game has a million placements, but fewer than 3,000 different patterns.
pub(super) struct Pattern {
    pub(super) states: StateSet,
    /// The same states in ascending order, 32 to a row. The rows after the last state are empty.
    pub(super) rows: [Row; STATES / ROW_LEN],
}

/// Up to 32 states of a [`Pattern`]. For each state, the row holds the byte index and the bit mask that locate the
/// state in a [`StateSet`].
#[derive(Clone, Copy, Default)]
#[repr(align(64))]
pub(super) struct Row {
    /// For each state, the index of its byte in a [`StateSet`].
    bytes: [u8; ROW_LEN],
    /// For each state, the mask of its bit within its byte of a `StateSet`. Unused entries at the end are zero.
    bits: [u8; ROW_LEN],
}

impl Pattern {
    pub(super) fn new(states: StateSet) -> Self {
        let mut rows = [Row::default(); _];
        let mut place = 0;
        states.for_each(|state| {
            let Row { bytes, bits } = &mut rows[place / ROW_LEN];
            bytes[place % ROW_LEN] = state.0 / 8;
            bits[place % ROW_LEN] = 1 << (state.0 % 8);
            place += 1;
        });
        Self { states, rows }
    }
}

impl Row {
    /// Returns a bit mask in which bit `n` is set if the row's `n`th state is in the set `states`.
    #[inline(always)]
    pub(super) fn inside<S: Simd>(&self, simd: S, states: u8x32<S>) -> u32 {
        !self.outside(simd, states).to_bitmask() as u32
    }

    /// Returns a vector mask in which lane `n` is set if the row's `n`th state is not in `states`, which holds the
    /// bytes of a [`StateSet`].
    #[inline(always)]
    pub(super) fn outside<S: Simd>(&self, simd: S, states: u8x32<S>) -> mask8x32<S> {
        (states.swizzle_dyn(u8x32::load_array_ref(simd, &self.bytes)) & u8x32::load_array_ref(simd, &self.bits))
            .simd_eq(0)
    }
}
