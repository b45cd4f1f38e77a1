//! Fetches what a sweep will soon read, while it works on what it has.

use super::plan::Plan;
use super::routes::{Exit, Routes};
use crate::pages::{CACHE_LINE, prefetch};
use crate::tablebase::index::StateSet;

/// How many sets of an image plane are listed as one *piece*.
pub(super) const PIECE: usize = 16;
const LINES_PER_PIECE: usize = PIECE * size_of::<StateSet>() / CACHE_LINE;

/// The pieces of an image plane that a section's exits lead into, in the order in which they are first needed.
pub(super) struct ReadingList {
    pieces: Vec<u32>,
    /// How many pieces each block and the earlier ones need.
    needed: Vec<u16>,
}

impl ReadingList {
    pub(super) fn new(routes: &Routes, plan: &Plan, blocks: usize, image_len: usize) -> Self {
        let (mut pieces, mut is_listed) = (Vec::new(), vec![false; image_len / PIECE]);
        let list = |block| {
            let exits = plan.of(block).iter().flat_map(|gathering| gathering.exits(routes.exits(block).all));
            for &Exit { image, orders, .. } in exits {
                let read = image as usize / PIECE..(image as usize + usize::from(orders)).div_ceil(PIECE);
                let new = read.filter(|&piece| !std::mem::replace(&mut is_listed[piece], true));
                pieces.extend(new.map(|piece| (piece * PIECE) as u32));
            }
            pieces.len() as u16
        };
        let needed = (0..blocks).map(list).collect();
        // The lookahead may rest one past the end.
        pieces.push(0);
        Self { pieces, needed }
    }
}

/// A place in a [`ReadingList`]. It moves a line at a time, since a processor drops hints that come in bursts.
pub(super) struct Lookahead<'a> {
    list: &'a ReadingList,
    plane: &'a [StateSet],
    line: usize,
    limit: usize,
}

impl<'a> Lookahead<'a> {
    pub(super) fn new(list: &'a ReadingList, plane: &'a [StateSet]) -> Self {
        Self { list, plane, line: 0, limit: 0 }
    }

    /// Keeps it between `block`, for which it is too late, and a few blocks further on.
    #[inline(always)]
    pub(super) fn begin(&mut self, block: usize) {
        const BLOCKS_AHEAD: usize = 6;
        let needed = &self.list.needed;
        let lines_through = |block: usize| usize::from(needed[block.min(needed.len() - 1)]) * LINES_PER_PIECE;
        (self.line, self.limit) = (self.line.max(lines_through(block)), lines_through(block + BLOCKS_AHEAD));
    }

    #[inline(always)]
    pub(super) fn step(&mut self) {
        self.line = self.line.min(self.limit);
        let piece = self.plane.as_ptr().wrapping_add(self.list.pieces[self.line / LINES_PER_PIECE] as usize);
        prefetch(piece.wrapping_byte_add(self.line % LINES_PER_PIECE * CACHE_LINE));
        self.line += 1;
    }
}
