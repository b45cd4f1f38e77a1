//! From a set of states to a byte for each state that a placement stores.

use fearless_simd::prelude::*;
use fearless_simd::{mask8x32, u8x32};

use super::index::{STATES, StateSet};

/// How many stored states are handled at once: a *row*.
pub(super) const ROW_LEN: usize = 32;

/// The states that a placement stores. The full set's million placements have under 3,000 patterns.
pub(super) struct Pattern {
    pub(super) states: StateSet,
    /// Those past the last state are empty.
    pub(super) rows: [Row; STATES / ROW_LEN],
}

/// Where each state of a row lies in a [`StateSet`]. Past the pattern's last state, `bits` are zero.
#[derive(Clone, Copy, Default)]
#[repr(align(64))]
pub(super) struct Row {
    bytes: [u8; ROW_LEN],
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
    /// A bit for each place in the row whose state is among `states`.
    #[inline(always)]
    pub(super) fn inside<S: Simd>(&self, simd: S, states: u8x32<S>) -> u32 {
        !self.outside(simd, states).to_bitmask() as u32
    }

    /// The places in the row whose state is not among `states`, the bytes of a [`StateSet`].
    #[inline(always)]
    pub(super) fn outside<S: Simd>(&self, simd: S, states: u8x32<S>) -> mask8x32<S> {
        (states.swizzle_dyn(u8x32::load_array_ref(simd, &self.bytes)) & u8x32::load_array_ref(simd, &self.bits))
            .simd_eq(0)
    }
}
