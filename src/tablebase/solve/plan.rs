//! The order of a sweep's work on one section.
//!
//! The steps onto an empty square of a block are also the second half of the captures of the block that has one more
//! man there. Where a section has both, the steps are gathered once, in the smaller block's turn, which comes first.

use std::ops::Range;

use super::block_moves::BlockMoveId;
use super::layout::{Block, Layout, SECTION_LEN};
use super::move_lists::{MoveKind, MoveLists, OutgoingMove};
use super::prefetching;
use crate::rules::Bitboard;

/// One pass over a block. A million placements have half as many, so it is kept small.
#[derive(Clone, Copy)]
pub(super) struct Pass {
    pub(super) action: Action,
    /// Where the piece of the images starts that is fetched meanwhile.
    pub(super) prefetch_start: u32,
}

#[derive(Clone, Copy)]
pub(super) enum Action {
    /// Marks a man's step or drop into the block that starts at `image`.
    Pull { block_move: BlockMoveId, flipped_start: u32, target: Target },
    /// Marks the lion's step, which leaves every order and state as it is.
    Merge { flipped_start: u32, orders: u8, target: Target },
    /// Marks the captures that are this take and then one of the arrivals, for the block at the offset `captor`. If
    /// that is a later block, the arrivals are also this one's own steps. They are then cleared.
    Removal { block_move: BlockMoveId, captor: u16, orders: u8 },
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
    pub(super) fn new(layout: &Layout, blocks: &[Block], move_lists: &MoveLists) -> Self {
        // Each action with what it reads of the images.
        let mut actions = Vec::<(Action, Range<u32>)>::new();
        let mut starts = vec![0];
        for (number, block) in blocks.iter().enumerate() {
            let section = layout.address(block.pair, block.squares) as usize / SECTION_LEN;
            let offset_of = |squares: Bitboard| {
                let address = layout.address(block.pair, squares) as usize;
                (address / SECTION_LEN == section).then_some((address % SECTION_LEN) as u16)
            };
            let all = move_lists.outgoing(number).all;
            for outgoing in
                all.chunk_by(|a, b| a.to == b.to && (a.kind == MoveKind::Drop) == (b.kind == MoveKind::Drop))
            {
                let OutgoingMove { to, kind, removal, orders, .. } = outgoing[0];
                let captor = match block.squares.contains(to) {
                    true if offset_of(block.squares.without(to)).is_some() => continue,
                    true => Some(block.offset),
                    false if kind == MoveKind::Drop => None,
                    false => offset_of(block.squares.with(to)),
                };
                let target = if captor.is_some() { Target::Arrivals } else { Target::Own };
                for &OutgoingMove { kind, step_or_drop, flipped_start, orders, .. } in outgoing {
                    let action = match kind {
                        MoveKind::LionStep => Action::Merge { flipped_start, orders, target },
                        MoveKind::ManStep | MoveKind::Drop => {
                            Action::Pull { block_move: step_or_drop, flipped_start, target }
                        }
                    };
                    actions.push((action, flipped_start..flipped_start + u32::from(orders)));
                }
                actions.extend(captor.map(|captor| (Action::Removal { block_move: removal, captor, orders }, 0..0)));
            }
            starts.push(actions.len() as u32);
        }
        let segments = prefetching::segments(actions.iter().map(|(_, read)| read.clone()), layout.successors_len());
        let passes = actions
            .iter()
            .zip(segments)
            .map(|(&(action, _), prefetch_start)| Pass { action, prefetch_start })
            .collect();
        Self { passes, starts }
    }

    #[inline(always)]
    pub(super) fn of(&self, block: usize) -> &[Pass] {
        &self.passes[self.starts[block] as usize..self.starts[block + 1] as usize]
    }
}
