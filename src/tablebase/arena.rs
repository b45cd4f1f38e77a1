//! [`Arena`]: the memory that holds a table's decoded values.

use std::io;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, AtomicU8, AtomicUsize, Ordering};

use super::budget::CacheShare;
use crate::platform::memory::Pages;

/// An array of zeroed bytes, from which any thread can allocate short ranges. A range is never freed.
///
/// The array takes its memory from the system in segments, as the ranges are allocated. If a segment is refused,
/// allocation fails, and the earlier ranges stay valid.
pub(super) struct Arena {
    /// A segment is unset until it is needed, and holds `None` if its memory was refused.
    segments: Box<[OnceLock<Option<Segment>>]>,
    /// The size of a segment in bytes. It is [`MAX_SEGMENT_LEN`], unless the whole arena is smaller than that.
    segment_len: usize,
    /// The offset of the first byte that has not been allocated.
    end: AtomicUsize,
    /// Whether an allocation has failed.
    is_full: AtomicBool,
}

struct Segment {
    bytes: Pages<AtomicU8>,
    /// The segment's share of the process's memory budget for caches, or `None` if the segment is not counted there.
    _share: Option<CacheShare>,
}

const MAX_SEGMENT_LEN: usize = 4 << 20;

impl Segment {
    /// Allocates segment number `number` with `len` bytes, if the memory budget allows that.
    fn within_budget(number: usize, len: usize) -> Option<Self> {
        // Every table gets its first segment, whatever other tables have taken. That segment has small pages, so that a
        // process that makes only a few probes touches only a few kilobytes of it.
        if number == 0 {
            return Some(Self { bytes: Pages::zeroed_on_small_pages(len).ok()?, _share: None });
        }
        let share = CacheShare::take(len)?;
        Some(Self { bytes: Pages::zeroed(len).ok()?, _share: Some(share) })
    }
}

impl Arena {
    /// Returns an empty arena that can grow to at least `capacity` bytes.
    pub(super) fn new(capacity: usize) -> Self {
        let segments = (0..capacity.div_ceil(MAX_SEGMENT_LEN)).map(|_| OnceLock::new()).collect();
        Self { segments, segment_len: capacity.min(MAX_SEGMENT_LEN), end: 0.into(), is_full: false.into() }
    }

    /// Returns an empty arena that has already taken the memory for `capacity` bytes, without regard to the memory
    /// budget.
    pub(super) fn reserved(capacity: usize) -> io::Result<Self> {
        let mut arena = Self::new(capacity);
        for segment in &mut arena.segments {
            *segment = Some(Segment { bytes: Pages::zeroed(arena.segment_len)?, _share: None }).into();
        }
        Ok(arena)
    }

    /// Allocates `len` bytes. Returns their offset, or `None` if there is no memory for them.
    pub(super) fn allocate(&self, len: usize) -> Option<usize> {
        while self.has_room() {
            let start = self.end.fetch_add(len, Ordering::Relaxed);
            let (number, end) = (start / MAX_SEGMENT_LEN, start % MAX_SEGMENT_LEN + len);
            let new_segment = || Segment::within_budget(number, self.segment_len);
            match self.segments.get(number).and_then(|segment| segment.get_or_init(new_segment).as_ref()) {
                Some(_) if end <= self.segment_len => return Some(start),
                // A range that would cross into the next segment is left unused.
                Some(_) if number + 1 < self.segments.len() => {}
                _ => self.is_full.store(true, Ordering::Relaxed),
            }
        }
        None
    }

    /// Returns how many bytes have been allocated.
    pub(super) fn used(&self) -> usize {
        self.end.load(Ordering::Relaxed)
    }

    /// Returns false once an allocation has failed. No later allocation is attempted.
    pub(super) fn has_room(&self) -> bool {
        !self.is_full.load(Ordering::Relaxed)
    }

    /// Returns the bytes from `offset` to the end of its segment, or `None` if that segment has no memory.
    #[inline(always)]
    pub(super) fn bytes_from(&self, offset: usize) -> Option<&[AtomicU8]> {
        self.segments.get(offset / MAX_SEGMENT_LEN)?.get()?.as_ref()?.bytes.get(offset % MAX_SEGMENT_LEN..)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ranges_never_overlap_or_cross_a_segment_and_allocation_ends_at_the_capacity() {
        const LEN: usize = 250;
        let arena = Arena::new(2 * MAX_SEGMENT_LEN);
        let starts = Vec::from_iter(std::iter::from_fn(|| arena.allocate(LEN)));
        assert_eq!(starts.len(), 2 * MAX_SEGMENT_LEN / LEN - 1);
        assert!(starts.windows(2).all(|pair| pair[0] + LEN <= pair[1]));
        assert!(starts.iter().all(|&start| arena.bytes_from(start).unwrap().len() >= LEN));
        assert_eq!(arena.allocate(1), None);
    }
}
