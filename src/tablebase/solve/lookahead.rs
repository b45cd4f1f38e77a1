//! Which part of the images each of a sweep's tasks fetches, for a later one to read.

use std::ops::Range;

use crate::pages::CACHE_LINE;
use crate::tablebase::index::StateSet;

/// How many lines a task fetches: a *piece*, which is a third of the largest block.
pub(super) const LINES_PER_PIECE: usize = 15;
const PIECE: usize = LINES_PER_PIECE * CACHE_LINE / size_of::<StateSet>();

/// For tasks that make these `reads` of a plane of `len` sets: where the piece starts that each should fetch.
pub(super) fn pieces(reads: impl ExactSizeIterator<Item = Range<u32>>, len: usize) -> Vec<u32> {
    /// A block stays in the second-level cache for about so many tasks.
    const CACHED_FOR: u32 = 1000;
    /// A piece is asked for at least so many tasks before it is read.
    const LEAD: usize = 8;
    let (mut pieces, mut cached_until, mut wanted) = (vec![0; reads.len()], vec![0; len / PIECE], Vec::new());
    for (task, read) in (0..).zip(reads).filter(|(_, read)| !read.is_empty()) {
        if std::mem::replace(&mut cached_until[read.start as usize / PIECE], task + CACHED_FOR) <= task {
            wanted.extend(read.step_by(PIECE).map(|piece| (task as usize, piece)));
        }
    }
    // Each piece goes to the latest task that is early enough and has none.
    let mut taken_from = pieces.len();
    for &(reader, piece) in wanted.iter().rev() {
        let Some(task) = taken_from.min(reader.saturating_sub(LEAD)).checked_sub(1) else { break };
        (pieces[task], taken_from) = (piece, task);
    }
    pieces
}
