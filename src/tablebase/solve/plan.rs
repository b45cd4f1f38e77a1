//! The order of a sweep's work on one section.
//!
//! The steps onto an empty square of a block are also the second half of the captures of the block that has one more
//! man there. Where a section has both, the steps are gathered once, in the smaller block's turn, which comes first.

use std::ops::Range;

use super::layout::{Block, Layout, SECTION};
use super::links::{Links, Relation};
use super::routes::{Exit, Exits, Mover, Routes};
use crate::rules::Bitboard;

/// Some exits of a block, and whose marks they go to.
pub(super) struct Gathering<'a> {
    /// Their places among the block's.
    exits: Range<u8>,
    pub(super) target: Target<'a>,
}

impl Gathering<'_> {
    #[inline(always)]
    pub(super) fn exits<'a>(&self, all: &'a [Exit<'a>]) -> &'a [Exit<'a>] {
        &all[self.exits.start.into()..self.exits.end.into()]
    }
}

pub(super) enum Target<'a> {
    Own,
    /// They are the block's captures on one square, which begin with this take.
    OwnCaptures(&'a Relation),
    /// They are the block's own, and after this take also captures of the block at this offset.
    Shared(&'a Relation, u16),
}

pub(super) struct Plan<'a> {
    gatherings: Vec<Gathering<'a>>,
    /// Where each block's begin, and the last one's end.
    starts: Vec<u16>,
}

impl<'a> Plan<'a> {
    pub(super) fn new(layout: &Layout, links: &'a Links, blocks: &[Block], routes: &Routes) -> Self {
        let (mut gatherings, mut starts) = (Vec::new(), vec![0]);
        for (number, block) in blocks.iter().enumerate() {
            let section = layout.address(block.pair, block.squares) as usize / SECTION;
            let offset_of = |squares: Bitboard| {
                let address = layout.address(block.pair, squares) as usize;
                (address / SECTION == section).then_some((address % SECTION) as u16)
            };
            let (Exits { all, .. }, mut start) = (routes.exits(number), 0);
            for exits in all.chunk_by(|a, b| a.to == b.to && (a.mover == Mover::Hand) == (b.mover == Mover::Hand)) {
                let (Exit { to, mover, .. }, places) = (exits[0], start..start + exits.len() as u8);
                start = places.end;
                let take = links.take(block.squares.with(to), to).filter(|_| mover != Mover::Hand);
                let target = match take {
                    Some(_) if block.squares.contains(to) && offset_of(block.squares.without(to)).is_some() => continue,
                    Some(take) if block.squares.contains(to) => Target::OwnCaptures(take),
                    Some(take) => offset_of(block.squares.with(to)).map_or(Target::Own, |at| Target::Shared(take, at)),
                    None => Target::Own,
                };
                match (&mut gatherings[starts[number].into()..], target) {
                    ([.., Gathering { exits, target: Target::Own }], Target::Own) => exits.end = places.end,
                    (_, target) => gatherings.push(Gathering { exits: places, target }),
                }
            }
            starts.push(gatherings.len() as u16);
        }
        Self { gatherings, starts }
    }

    #[inline(always)]
    pub(super) fn of(&self, block: usize) -> &[Gathering<'a>] {
        &self.gatherings[self.starts[block].into()..self.starts[block + 1].into()]
    }
}
