//! The precomputed list of operations with which a sweep tries every move of one section (one thread's share of the
//! positions).
//!
//! A capture is computed as two moves: removing the victim, then stepping onto the empty square. Take two blocks of
//! placements, A and B, whose occupied squares are the same except that B has one more. The steps onto that square in A
//! are also the second half of the captures on that square in B. If a section contains both blocks, the plan computes
//! these steps only once. It does so while it handles A, which comes first.

use std::ops::Range;

use super::block_moves::BlockMoveId;
use super::layout::{Block, Layout, SECTION_LEN};
use super::move_lists::{MoveKind, MoveLists, OutgoingMove};
use super::prefetching;
use crate::rules::Bitboard;

/// One operation of a sweep (an iteration of the solver that tries every move), applied to one block of placements. A
/// full solve has about half a million passes, so the struct is kept small.
#[derive(Clone, Copy)]
pub(super) struct Pass {
    pub(super) action: Action,
    /// The index in the successor array at which this pass starts prefetching data for a later pass, or 0 for no
    /// prefetch.
    pub(super) prefetch_start: u32,
}

/// What a [`Pass`] does. Each action *marks* positions: it records that they have a move to a position in the successor
/// array. That array holds the positions that are lost, or not known to be won, for the opponent.
#[derive(Clone, Copy)]
pub(super) enum Action {
    /// Marks the positions in which a drop, or the step of a non-lion piece, leads to a position in the successor
    /// array. The move's destination block starts at index `flipped_start` of that array.
    Pull { block_move: BlockMoveId, flipped_start: u32, target: Target },
    /// Marks the positions in which a step of the lion leads to a position in the successor array. The step changes no
    /// other piece, so the action simply ORs state sets from that array into the marks. It reads `orders` sets,
    /// starting at index `flipped_start`.
    Merge { flipped_start: u32, orders: u8, target: Target },
    /// Marks the positions in which a capture on one square leads to a position in the successor array. These positions
    /// are in the block at offset `captor` of the section. A capture is the removal of the victim (`block_move`),
    /// followed by one of the steps that earlier passes have collected in [`Target::Arrivals`].
    ///
    /// If `captor` is not the current block, the square is empty in the current block. The collected steps are then
    /// legal there as ordinary moves, and are marked there too. Finally, the collected steps are cleared.
    Removal { block_move: BlockMoveId, captor: u16, orders: u8 },
}

/// Where a pass records its result: the positions in which its move leads to a position in the successor array.
#[derive(Clone, Copy)]
pub(super) enum Target {
    /// Directly into the results for the block of placements that is being processed.
    Own,
    /// Into a temporary buffer that collects the steps onto one square, for a following [`Action::Removal`] to turn
    /// into captures.
    Arrivals,
}

/// The operations (passes) that try every move of every position in one section, in the sequence in which they run.
#[derive(Default)]
pub(super) struct Plan {
    passes: Vec<Pass>,
    /// For each block, the index of its first pass in `passes`. One extra entry marks the end of the last block's
    /// passes.
    starts: Vec<u32>,
}

impl Plan {
    pub(super) fn new(layout: &Layout, blocks: &[Block], move_lists: &MoveLists) -> Self {
        // Each action, with the range of the successor array that it reads.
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

    /// Returns the passes for the section's block with this index.
    #[inline(always)]
    pub(super) fn of(&self, block: usize) -> &[Pass] {
        &self.passes[self.starts[block] as usize..self.starts[block + 1] as usize]
    }
}
