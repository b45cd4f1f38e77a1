//! The answers to recent probes. A review asks the same ones again and again, within a game and across openings.

use std::sync::atomic::{AtomicU64, Ordering};

use crate::rules::{Position, Value};

/// A slot holds a position and its value in one word, so threads share it without a lock.
///
/// A key is scrambled without loss. Its high bits choose the slot, and the slot keeps the others, so a hit is exact.
pub(super) struct ProbeCache(Box<[AtomicU64]>);

impl ProbeCache {
    /// For 8 MiB.
    const SLOT_BITS: u32 = 20;
    /// Added to the signed plies, so that an empty slot holds no value.
    const BIAS: i32 = 1 << (Self::SLOT_BITS - 1);

    /// `None` if the system refuses the memory.
    pub(super) fn new() -> Option<Self> {
        bytemuck::try_zeroed_slice_box(1 << Self::SLOT_BITS).ok().map(Self)
    }

    /// The value of `position`, in which the game goes on.
    pub(super) fn get(&self, position: Position) -> Option<Value> {
        let (slot, tag) = self.slot_and_tag(position);
        let code = slot.load(Ordering::Relaxed) ^ tag;
        (1..1 << Self::SLOT_BITS).contains(&code).then(|| match code as i32 - Self::BIAS {
            0 => Value::Draw,
            plies @ 1.. => Value::Win(plies as u16),
            plies => Value::Loss(-plies as u16),
        })
    }

    pub(super) fn set(&self, position: Position, value: Value) {
        let (slot, tag) = self.slot_and_tag(position);
        slot.store(tag | (value.signed_plies() + Self::BIAS) as u64, Ordering::Relaxed);
    }

    fn slot_and_tag(&self, position: Position) -> (&AtomicU64, u64) {
        const ODD: u64 = 0x9e37_79b9_7f4a_7c15;
        let scrambled = position.canonical_key().wrapping_mul(ODD);
        (&self.0[(scrambled >> (u64::BITS - Self::SLOT_BITS)) as usize], scrambled << Self::SLOT_BITS)
    }
}
