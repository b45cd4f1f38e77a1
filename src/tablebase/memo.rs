//! The answers to recent probes. A review asks the same ones again and again, within a game and across openings.

use std::sync::atomic::{AtomicU64, Ordering};

use super::index::{Index, Placement, STATES, State};
use super::symbol::Symbol;

/// A slot holds a position's number and its symbol in one word, so threads share it without a lock.
pub(super) struct Memo {
    index: &'static Index,
    slots: Box<[AtomicU64]>,
}

impl Memo {
    /// About 9 MB for the full set, and less for the others in proportion. `None` if the system refuses that.
    #[cfg(feature = "cli")]
    pub(super) fn new(index: &'static Index) -> Option<Self> {
        let (count, mut slots) = (super::index::SOLVED_PAIRS * index.placements(), Vec::new());
        slots.try_reserve_exact(count).ok()?;
        slots.resize_with(count, AtomicU64::default);
        Some(Self { index, slots: slots.into() })
    }

    pub(super) fn get_or(&self, placement: Placement, state: State, decode: impl FnOnce() -> Symbol) -> Symbol {
        const SCATTER: u64 = 0x9e37_79b9_7f4a_7c15;
        // From 1, so that an empty slot holds no position.
        let number = (self.index.serial(placement) * STATES + state.index() + 1) as u64;
        let slot = &self.slots
            [(((number.wrapping_mul(SCATTER) >> u32::BITS) * self.slots.len() as u64) >> u32::BITS) as usize];
        let known = slot.load(Ordering::Relaxed);
        if known >> u8::BITS == number {
            return Symbol(known as u8);
        }
        let symbol = decode();
        slot.store(number << u8::BITS | u64::from(symbol.0), Ordering::Relaxed);
        symbol
    }
}
