//! The order of a sweep's work on one section.
//!
//! The steps onto an empty square of a block are also the second half of the captures of the block that has one more
//! man there. Where a section has both, the steps are gathered once, in the smaller block's turn, which comes first.

use std::ops::Range;

use super::layout::{Block, Layout, SECTION};
use super::links::RelationId;
use super::lookahead;
use super::routes::{Exit, Mover, Routes};
use crate::rules::Bitboard;

/// One pass over a block. A million placements have half as many, so it is kept small.
#[derive(Clone, Copy)]
pub(super) struct Pass {
    pub(super) action: Action,
    /// Where the piece of the images starts that is fetched meanwhile.
    pub(super) ahead: u32,
}

#[derive(Clone, Copy)]
pub(super) enum Action {
    /// Marks a man's step or drop into the block that starts at `image`.
    Pull { relation: RelationId, image: u32, target: Target },
    /// Marks the lion's step, which leaves every order and state as it is.
    Merge { image: u32, orders: u8, target: Target },
    /// Marks the captures that are this take and then one of the arrivals, for the block at the offset `captor`. If
    /// that is a later block, the arrivals are also this one's own steps. They are then cleared.
    Take { relation: RelationId, captor: u16, orders: u8 },
}

/// Where marks go.
#[derive(Clone, Copy)]
pub(super) enum Target {
    Own,
    /// The steps onto one square, which are gathered for a take.
    Arrivals,
}

#[derive(Default)]
pub(super) struct Plan {
    passes: Vec<Pass>,
    /// Where each block's begin, and the last one's end.
    starts: Vec<u32>,
}

impl Plan {
    pub(super) fn new(layout: &Layout, blocks: &[Block], routes: &Routes) -> Self {
        // Each action with what it reads of the images.
        let mut actions = Vec::<(Action, Range<u32>)>::new();
        let mut starts = vec![0];
        for (number, block) in blocks.iter().enumerate() {
            let section = layout.address(block.pair, block.squares) as usize / SECTION;
            let offset_of = |squares: Bitboard| {
                let address = layout.address(block.pair, squares) as usize;
                (address / SECTION == section).then_some((address % SECTION) as u16)
            };
            let all = routes.exits(number).all;
            for exits in all.chunk_by(|a, b| a.to == b.to && (a.mover == Mover::Hand) == (b.mover == Mover::Hand)) {
                let Exit { to, mover, take, orders, .. } = exits[0];
                let captor = match block.squares.contains(to) {
                    true if offset_of(block.squares.without(to)).is_some() => continue,
                    true => Some(block.offset),
                    false if mover == Mover::Hand => None,
                    false => offset_of(block.squares.with(to)),
                };
                let target = if captor.is_some() { Target::Arrivals } else { Target::Own };
                for &Exit { mover, then, image, orders, .. } in exits {
                    let action = match mover {
                        Mover::Lion => Action::Merge { image, orders, target },
                        Mover::Man | Mover::Hand => Action::Pull { relation: then, image, target },
                    };
                    actions.push((action, image..image + u32::from(orders)));
                }
                actions.extend(captor.map(|captor| (Action::Take { relation: take, captor, orders }, 0..0)));
            }
            starts.push(actions.len() as u32);
        }
        let pieces = lookahead::pieces(actions.iter().map(|(_, read)| read.clone()), layout.image_len());
        let passes = actions.iter().zip(pieces).map(|(&(action, _), ahead)| Pass { action, ahead }).collect();
        Self { passes, starts }
    }

    #[inline(always)]
    pub(super) fn of(&self, block: usize) -> &[Pass] {
        &self.passes[self.starts[block] as usize..self.starts[block + 1] as usize]
    }
}
