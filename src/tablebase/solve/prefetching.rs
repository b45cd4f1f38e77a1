//! Prefetching for a sweep, which tries every move of every position in a long list of small operations (*passes*).
//! Each pass prefetches a little of the data that later passes will read, so the prefetches are spread evenly.

use std::ops::Range;

use crate::platform::memory::{CACHE_LINE, Prefetcher, touch};
use crate::tablebase::index::StateSet;

/// The number of cache lines in a *segment*, the amount of memory that one operation (pass) of a sweep prefetches. A
/// segment holds a third of the state sets of the largest block of placements.
const LINES_PER_SEGMENT: usize = 15;
/// The number of [`StateSet`]s that one pass of a sweep prefetches.
const SEGMENT_LEN: usize = LINES_PER_SEGMENT * CACHE_LINE / size_of::<StateSet>();

/// Schedules the prefetches for a list of operations (passes). `reads` gives the range that each pass reads from an
/// array of `len` state sets.
///
/// Each pass prefetches at most one fixed-size segment of the array, for a later pass. Returns the start of that
/// segment for each pass, or 0 for none.
pub(super) fn segments(reads: impl ExactSizeIterator<Item = Range<u32>>, len: usize) -> Vec<u32> {
    /// Roughly for how many passes data stays in the L2 cache after it has been read.
    const CACHED_FOR: u32 = 1000;
    /// The minimum number of passes between prefetching a segment and reading it.
    const LEAD: usize = 8;
    let mut segments = vec![0; reads.len()];
    let mut cached_until = vec![0; len / SEGMENT_LEN];
    let mut wanted = Vec::new();
    for (pass, read) in (0..).zip(reads).filter(|(_, read)| !read.is_empty()) {
        if std::mem::replace(&mut cached_until[read.start as usize / SEGMENT_LEN], pass + CACHED_FOR) <= pass {
            wanted.extend(read.step_by(SEGMENT_LEN).map(|segment| (pass as usize, segment)));
        }
    }
    // Choose the pass that prefetches each segment: the latest free pass that is more than `LEAD` passes before the
    // segment is read.
    let mut taken_from = segments.len();
    for &(reader, segment) in wanted.iter().rev() {
        let Some(pass) = taken_from.min(reader.saturating_sub(LEAD)).checked_sub(1) else { break };
        segments[pass] = segment;
        taken_from = pass;
    }
    segments
}

/// In WebAssembly, which has no prefetch instruction, loads the segment of `array` at `start` into the CPU cache with
/// [`touch`]. Does nothing on other targets, or if `start` is 0, which means that there is no segment.
#[inline(always)]
pub(super) fn touch_segment(array: &[StateSet], start: u32) {
    if let Some(segment) = array.get(start as usize..).and_then(<[_]>::first_chunk::<SEGMENT_LEN>)
        && start != 0
    {
        touch(segment.as_chunks::<{ SEGMENT_LEN / LINES_PER_SEGMENT }>().0);
    }
}

/// Issues the prefetches of one operation (pass) of a sweep. It prefetches two things: data in main memory that a much
/// later pass will read, and data in an outer cache level that the next pass will read.
pub(super) struct PassPrefetcher {
    segment: Prefetcher,
    next_block: Prefetcher,
}

impl PassPrefetcher {
    /// Roughly how many times [`PassPrefetcher::step`] is called in one pass, which is once for each `Batch` of vector
    /// operations.
    const STEPS: usize = 6;

    #[inline(always)]
    pub(super) fn begin(mut segment: Prefetcher, next_block: Prefetcher) -> Self {
        segment.fetch(LINES_PER_SEGMENT - Self::STEPS);
        Self { segment, next_block }
    }

    /// Issues the next few prefetches. The solver calls this once for each `Batch` of vector operations.
    #[inline(always)]
    pub(super) fn step(&mut self) {
        self.segment.fetch(1);
        self.next_block.fetch(3);
    }

    /// Issues all the remaining prefetches at once. This is for a pass that never calls `step`.
    #[inline(always)]
    pub(super) fn finish(mut self) {
        (0..Self::STEPS).for_each(|_| self.step());
    }
}
