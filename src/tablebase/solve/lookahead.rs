//! Fetches what a sweep will soon read, while it works on what it has.

use std::ops::Range;

use crate::platform::memory::{CACHE_LINE, Prefetcher, touch};
use crate::tablebase::index::StateSet;

/// How many lines a pass fetches: a *piece*, which is a third of the largest block.
const LINES_PER_PIECE: usize = 15;
const PIECE: usize = LINES_PER_PIECE * CACHE_LINE / size_of::<StateSet>();

/// For passes that make these `reads` of a plane of `len` sets: where the piece starts that each should fetch.
pub(super) fn pieces(reads: impl ExactSizeIterator<Item = Range<u32>>, len: usize) -> Vec<u32> {
    /// A block stays in the second-level cache for about so many passes.
    const CACHED_FOR: u32 = 1000;
    /// A piece is asked for at least so many passes before it is read.
    const LEAD: usize = 8;
    let mut pieces = vec![0; reads.len()];
    let mut cached_until = vec![0; len / PIECE];
    let mut wanted = Vec::new();
    for (pass, read) in (0..).zip(reads).filter(|(_, read)| !read.is_empty()) {
        if std::mem::replace(&mut cached_until[read.start as usize / PIECE], pass + CACHED_FOR) <= pass {
            wanted.extend(read.step_by(PIECE).map(|piece| (pass as usize, piece)));
        }
    }
    // Each piece goes to the latest pass that is early enough and has none.
    let mut taken_from = pieces.len();
    for &(reader, piece) in wanted.iter().rev() {
        let Some(pass) = taken_from.min(reader.saturating_sub(LEAD)).checked_sub(1) else { break };
        pieces[pass] = piece;
        taken_from = pass;
    }
    pieces
}

/// Where there is no prefetching, [touches](touch) the piece of `plane` that begins at `start`. A pass with none has 0.
#[inline(always)]
pub(super) fn touch_piece(plane: &[StateSet], start: u32) {
    if let Some(piece) = plane.get(start as usize..).and_then(<[_]>::first_chunk::<PIECE>)
        && start != 0
    {
        touch(piece.as_chunks::<{ PIECE / LINES_PER_PIECE }>().0);
    }
}

/// What one pass fetches: its piece from memory, and the next pass's block from a further cache.
pub(super) struct Hints {
    piece: Prefetcher,
    next_block: Prefetcher,
}

impl Hints {
    /// How many batches a pass has, roughly.
    const STEPS: usize = 6;

    #[inline(always)]
    pub(super) fn begin(mut piece: Prefetcher, next_block: Prefetcher) -> Self {
        piece.fetch(LINES_PER_PIECE - Self::STEPS);
        Self { piece, next_block }
    }

    /// To be called with each batch.
    #[inline(always)]
    pub(super) fn step(&mut self) {
        self.piece.fetch(1);
        self.next_block.fetch(3);
    }

    /// For a pass that has no batches.
    #[inline(always)]
    pub(super) fn finish(mut self) {
        (0..Self::STEPS).for_each(|_| self.step());
    }
}
