//! Prefetches the parts of the successor array that a sweep will read soon, spread evenly over the sweep's passes.

use std::ops::Range;

use crate::platform::memory::{CACHE_LINE, Prefetcher, touch};
use crate::tablebase::index::StateSet;

/// The number of cache lines in a *segment*, the amount that one pass of a sweep prefetches. It is a third of the
/// largest block.
const LINES_PER_SEGMENT: usize = 15;
/// The number of [`StateSet`]s that one pass of a sweep prefetches.
const SEGMENT_LEN: usize = LINES_PER_SEGMENT * CACHE_LINE / size_of::<StateSet>();

/// Schedules the prefetches of a sweep. `reads` gives the range that each pass reads from an array of `len` sets.
/// Returns, for each pass, the start of the segment that it should prefetch for a later pass, or 0 for none.
pub(super) fn segments(reads: impl ExactSizeIterator<Item = Range<u32>>, len: usize) -> Vec<u32> {
    /// Roughly how many passes a block stays in the L2 cache after it is read.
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
    // Assign each segment to the latest pass that is early enough and does not prefetch another segment.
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

/// The prefetches that one pass of a sweep issues: a segment from main memory for a later pass, and the next pass's
/// block from an outer cache level.
pub(super) struct PassPrefetcher {
    segment: Prefetcher,
    next_block: Prefetcher,
}

impl PassPrefetcher {
    /// Roughly how many batches of pullbacks a pass has, and so how often [`PassPrefetcher::step`] is called.
    const STEPS: usize = 6;

    #[inline(always)]
    pub(super) fn begin(mut segment: Prefetcher, next_block: Prefetcher) -> Self {
        segment.fetch(LINES_PER_SEGMENT - Self::STEPS);
        Self { segment, next_block }
    }

    /// Issues the next few prefetches. The sweep calls this once for each batch of pullbacks.
    #[inline(always)]
    pub(super) fn step(&mut self) {
        self.segment.fetch(1);
        self.next_block.fetch(3);
    }

    /// Issues all the remaining prefetches at once, for a pass that has no batches to spread them over.
    #[inline(always)]
    pub(super) fn finish(mut self) {
        (0..Self::STEPS).for_each(|_| self.step());
    }
}
