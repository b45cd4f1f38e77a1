//! A cache of recently probed values. Reviewing games probes the same positions many times, both within one game and in
//! games with the same opening.

use std::sync::atomic::{AtomicU64, Ordering};

use crate::rules::{Position, Value};

/// A hash table from positions to values. Each slot holds a position and its value in one atomic word, so threads need
/// no lock.
///
/// The position's key is hashed by a reversible multiplication. The high bits of the hash choose the slot, and the slot
/// stores all the other bits, so two positions are never confused.
pub(super) struct ProbeCache(Box<[AtomicU64]>);

impl ProbeCache {
    /// The cache has 2^20 slots, which take 8 MiB.
    const SLOT_BITS: u32 = 20;
    /// An offset that makes every stored value positive, so that a slot of zero means "empty".
    const BIAS: i32 = 1 << (Self::SLOT_BITS - 1);

    /// Returns an empty cache, or `None` if its memory cannot be allocated.
    pub(super) fn new() -> Option<Self> {
        bytemuck::try_zeroed_slice_box(1 << Self::SLOT_BITS).ok().map(Self)
    }

    /// Returns the cached value of `position`, or `None` if it is not in the cache. The game must not be over in
    /// `position`.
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

    /// Returns the slot for `position`, and the tag that identifies the position there. The tag's low bits are zero, to
    /// leave space for the value.
    fn slot_and_tag(&self, position: Position) -> (&AtomicU64, u64) {
        const ODD: u64 = 0x9e37_79b9_7f4a_7c15;
        let scrambled = position.canonical_key().wrapping_mul(ODD);
        (&self.0[(scrambled >> (u64::BITS - Self::SLOT_BITS)) as usize], scrambled << Self::SLOT_BITS)
    }
}
