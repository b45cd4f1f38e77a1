//! [`ValueCache`]: the values that probes have decoded or computed, kept so that the next probe only reads a byte.
//!
//! ```text
//! a slot for every four placements     the arena, with a record for each placement that probes have come near
//! ┌───────────────────────────┐        ┌────────────────────────────────────────────────────────────────────┐
//! │ where their records start │ ─────▶ │ … │ packing id │ values from the file │ values from the moves │ … │
//! └───────────────────────────┘        └────────────────────────────────────────────────────────────────────┘
//! ```
//!
//! A *placement* is an arrangement of the pieces, and its [`Packing`] says which byte of its record belongs to which
//! position. A byte of zero means that the value is not known yet. Threads need no lock, because a byte changes only
//! from zero to its one correct value.
//!
//! Four placements share a slot so that all the slots, 2.4 MB, fit into the processor's cache. A probe then waits for
//! main memory only once.

use std::io;
use std::sync::atomic::{AtomicU8, AtomicU64, Ordering};

use arrayvec::ArrayVec;

use super::arena::Arena;
use super::file::{Packing, Packings};
use super::index::{Address, Index};
use super::symbol::Symbol;
use crate::platform::memory::{CACHE_LINE, Pages, prefetch};

/// How many consecutive placements share a [`Slot`].
const GROUP_LEN: usize = 4;
/// The size of the packing id with which each record begins.
const ID_LEN: usize = size_of::<u16>();

/// A cache of a table's values, with one byte for each position. It grows as probes reach new placements. If it cannot
/// get memory, it stores nothing more, and probes are only slower.
pub(super) struct ValueCache {
    index: &'static Index,
    packings: &'static Packings,
    /// The bits of each [`Slot`], or 0 if its placements have no records yet. `None` if the memory for the slots was
    /// refused.
    slots: Option<Pages<AtomicU64>>,
    arena: Arena,
}

/// Where the records of four consecutive placements are, packed into one word.
///
/// From the lowest bit, there are three fields with the distances from the first record to the second, the third and
/// the fourth. The first record's offset in the arena follows them.
#[derive(Clone, Copy)]
struct Slot(u64);

impl Slot {
    /// The size of a field with a distance. Three records take fewer than 1,024 bytes.
    const DISTANCE_BITS: usize = 10;
    const START_SHIFT: usize = (GROUP_LEN - 1) * Self::DISTANCE_BITS;

    /// Creates the slot for records of these `lengths`, which follow each other from the offset `start`. The result is
    /// never 0, because a record is never empty.
    fn new(start: usize, lengths: impl Iterator<Item = usize>) -> Self {
        let mut distance = 0;
        let fields = lengths.take(GROUP_LEN - 1).enumerate().map(|(member, len)| {
            distance += len as u64;
            distance << (member * Self::DISTANCE_BITS)
        });
        Self(fields.sum::<u64>() | (start as u64) << Self::START_SHIFT)
    }

    /// Returns the offset in the arena of the record of the placement `serial`.
    #[inline(always)]
    fn record_start(self, serial: usize) -> usize {
        // Shifting to the left first gives the first placement a field of its own, which is always 0.
        let distance = self.0 << Self::DISTANCE_BITS >> (serial % GROUP_LEN * Self::DISTANCE_BITS);
        (self.0 >> Self::START_SHIFT) as usize + distance as usize % (1 << Self::DISTANCE_BITS)
    }
}

/// The bytes of the arena from the start of one placement's record on.
#[derive(Clone, Copy)]
pub(super) struct Record<'a>(&'a [AtomicU8]);

impl ValueCache {
    /// Returns an empty cache for the table with this `index`. Its pages use no memory until they are written.
    pub(super) fn new(index: &'static Index) -> Self {
        let slots = Pages::zeroed_on_small_pages(index.serials().div_ceil(GROUP_LEN)).ok();
        Self::with(index, slots, Arena::new(index.serials() * (ID_LEN + index.max_states())))
    }

    /// Returns an empty cache that has already taken the memory for all the values of the table with this `index`.
    pub(super) fn reserved(index: &'static Index) -> io::Result<Self> {
        /// Extra room for the bytes that stay unused, such as those at the end of each segment of the arena.
        const SLACK: usize = 1 << 16;
        let record_len = |serial| ID_LEN + index.solved_states(index.placement_at(serial)).len();
        let arena = Arena::reserved((0..index.serials()).map(record_len).sum::<usize>() + SLACK)?;
        Ok(Self::with(index, Some(Pages::zeroed(index.serials().div_ceil(GROUP_LEN))?), arena))
    }

    /// Returns a cache whose memory runs out after `bytes` bytes of records.
    #[cfg(test)]
    pub(super) fn limited(index: &'static Index, bytes: usize) -> Self {
        Self { arena: Arena::new(bytes), ..Self::new(index) }
    }

    fn with(index: &'static Index, slots: Option<Pages<AtomicU64>>, arena: Arena) -> Self {
        Self { index, packings: Packings::of(index), slots, arena }
    }

    /// Returns whether the cache can still grow, and is already as large as after about a hundred thousand probes.
    pub(super) fn is_large(&self) -> bool {
        self.arena.has_room() && self.arena.used() > 24 << 20
    }

    /// Starts loading the memory that [`ValueCache::record`] will read for the placement `serial`.
    #[inline(always)]
    pub(super) fn prefetch_slot(&self, serial: usize) {
        if let Some(slots) = &self.slots {
            prefetch(slots.as_ptr().wrapping_add(serial / GROUP_LEN));
        }
    }

    /// Returns the record of the placement `serial`, and starts loading it. Returns `None` if it has no record yet.
    #[inline(always)]
    pub(super) fn record(&self, serial: usize) -> Option<Record<'_>> {
        let bits = self.slots.as_ref()?.get(serial / GROUP_LEN)?.load(Ordering::Acquire);
        let bytes = self.arena.bytes_from((bits != 0).then_some(Slot(bits))?.record_start(serial))?;
        // Which byte is needed depends on the packing id, so the cache lines that most records take are all requested.
        (0..3).for_each(|line| prefetch(bytes.as_ptr().wrapping_add(line * CACHE_LINE)));
        Some(Record(bytes))
    }

    /// Returns the value at `address`, whose placement has this `record`, or `None` if the value is not known yet.
    #[inline(always)]
    pub(super) fn value(&self, record: Record, address: Address) -> Option<Symbol> {
        let symbol = Symbol(self.byte(record, address)?.load(Ordering::Relaxed));
        (symbol != Symbol::ABSENT).then_some(symbol)
    }

    /// Stores the value at `address`. Does nothing if there is no memory for it.
    pub(super) fn store(&self, address: Address, symbol: Symbol) {
        if let Some(byte) = self.record_or_new(address.serial).and_then(|record| self.byte(record, address)) {
            byte.store(symbol.0, Ordering::Relaxed);
        }
    }

    /// Stores `symbols`, which are the values that the file has for the placement `serial`. Does nothing if there is no
    /// memory for them.
    pub(super) fn store_decoded(&self, serial: usize, symbols: &[Symbol]) {
        if let Some(Record(bytes)) = self.record_or_new(serial) {
            write(&bytes[ID_LEN..], bytemuck::cast_slice(symbols));
        }
    }

    #[inline(always)]
    fn byte<'a>(&self, Record(bytes): Record<'a>, address: Address) -> Option<&'a AtomicU8> {
        let id = bytes.first_chunk::<ID_LEN>()?.each_ref().map(|byte| byte.load(Ordering::Relaxed));
        bytes.get(ID_LEN + self.packings.get(u16::from_le_bytes(id))?.offset(address.state))
    }

    /// Returns the record of the placement `serial`. If it has none, this first allocates the records of its slot.
    fn record_or_new(&self, serial: usize) -> Option<Record<'_>> {
        self.record(serial).or_else(|| {
            let slot_bits = self.slots.as_ref()?.get(serial / GROUP_LEN).filter(|_| self.arena.has_room())?;
            let first = serial / GROUP_LEN * GROUP_LEN;
            let serials = first..self.index.serials().min(first + GROUP_LEN);
            let packings: ArrayVec<&Packing, GROUP_LEN> =
                serials.clone().map(|serial| self.packings.find(self.index.placement_at(serial))).collect();
            let lengths = packings.iter().map(|packing| ID_LEN + packing.len());
            let slot = Slot::new(self.arena.allocate(lengths.clone().sum())?, lengths);
            for (serial, packing) in serials.zip(&packings) {
                write(self.arena.bytes_from(slot.record_start(serial))?, &packing.id.to_le_bytes());
            }
            // If another thread has just filled the same slot, its records are used, and ours stay unused.
            let _ = slot_bits.compare_exchange(0, slot.0, Ordering::Release, Ordering::Relaxed);
            self.record(serial)
        })
    }
}

/// Copies `source` to the start of `target`.
fn write(target: &[AtomicU8], source: &[u8]) {
    target.iter().zip(source).for_each(|(target, &byte)| target.store(byte, Ordering::Relaxed));
}
