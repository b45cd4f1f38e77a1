//! Fetches what a sweep will soon read, while it works on what it has.

use std::ops::Range;

use crate::platform::memory::{CACHE_LINE, Prefetcher, touch};
use crate::tablebase::index::StateSet;

/// How many lines a pass fetches: a *piece*, which is a third of the largest block.
const LINES_PER_SEGMENT: usize = 15;
const SEGMENT_LEN: usize = LINES_PER_SEGMENT * CACHE_LINE / size_of::<StateSet>();

/// For passes that make these `reads` of a plane of `len` sets: where the piece starts that each should fetch.
pub(super) fn segments(reads: impl ExactSizeIterator<Item = Range<u32>>, len: usize) -> Vec<u32> {
    /// A block stays in the second-level cache for about so many passes.
    const CACHED_FOR: u32 = 1000;
    /// A piece is asked for at least so many passes before it is read.
    const LEAD: usize = 8;
    let mut segments = vec![0; reads.len()];
    let mut cached_until = vec![0; len / SEGMENT_LEN];
    let mut wanted = Vec::new();
    for (pass, read) in (0..).zip(reads).filter(|(_, read)| !read.is_empty()) {
        if std::mem::replace(&mut cached_until[read.start as usize / SEGMENT_LEN], pass + CACHED_FOR) <= pass {
            wanted.extend(read.step_by(SEGMENT_LEN).map(|segment| (pass as usize, segment)));
        }
    }
    // Each piece goes to the latest pass that is early enough and has none.
    let mut taken_from = segments.len();
    for &(reader, segment) in wanted.iter().rev() {
        let Some(pass) = taken_from.min(reader.saturating_sub(LEAD)).checked_sub(1) else { break };
        segments[pass] = segment;
        taken_from = pass;
    }
    segments
}

/// Where there is no prefetching, [touches](touch) the piece of `plane` that begins at `start`. A pass with none has 0.
#[inline(always)]
pub(super) fn touch_segment(array: &[StateSet], start: u32) {
    if let Some(segment) = array.get(start as usize..).and_then(<[_]>::first_chunk::<SEGMENT_LEN>)
        && start != 0
    {
        touch(segment.as_chunks::<{ SEGMENT_LEN / LINES_PER_SEGMENT }>().0);
    }
}

/// What one pass fetches: its piece from memory, and the next pass's block from a further cache.
pub(super) struct PassPrefetcher {
    segment: Prefetcher,
    next_block: Prefetcher,
}

impl PassPrefetcher {
    /// How many batches a pass has, roughly.
    const STEPS: usize = 6;

    #[inline(always)]
    pub(super) fn begin(mut segment: Prefetcher, next_block: Prefetcher) -> Self {
        segment.fetch(LINES_PER_SEGMENT - Self::STEPS);
        Self { segment, next_block }
    }

    /// To be called with each batch.
    #[inline(always)]
    pub(super) fn step(&mut self) {
        self.segment.fetch(1);
        self.next_block.fetch(3);
    }

    /// For a pass that has no batches.
    #[inline(always)]
    pub(super) fn finish(mut self) {
        (0..Self::STEPS).for_each(|_| self.step());
    }
}
