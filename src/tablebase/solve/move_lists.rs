//! Precomputed lists of the moves out of and into each block (the placements that occupy the same squares), so that the
//! solver need not generate moves in every iteration.

use std::ops::Range;

use super::block_moves::{BlockMove, BlockMoveId, BlockMoves, KINDS};
use super::layout::{Block, FlippedBlock, Layout};
use crate::platform::memory::prefetch;
use crate::rules::{Animal, Bitboard, Piece, Square};
use crate::tablebase::index::MOVER;

/// A move from the positions of one block (the placements that occupy the same squares). A capture is treated as two
/// moves: the removal of the victim, then a step onto the empty square.
#[derive(Clone, Copy)]
pub(super) struct OutgoingMove {
    /// The move that removes a captured piece from the square `to`. If `to` is empty in this block, this is the removal
    /// for a different block: the one that has the same occupied squares plus `to`.
    pub(super) removal: BlockMoveId,
    /// The step or the drop onto the square `to`, once that square is empty.
    pub(super) step_or_drop: BlockMoveId,
    /// The index at which the destination block starts in the successor array, where the solver looks up the results of
    /// moves.
    pub(super) flipped_start: u32,
    /// The number of placements in the destination block.
    pub(super) orders: u8,
    pub(super) kind: MoveKind,
    pub(super) to: Square,
}

/// Whether a move is a step of the lion, a step of another piece, or a drop.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum MoveKind {
    /// A step of the lion, which changes nothing about the other pieces.
    LionStep,
    ManStep,
    Drop,
}

/// A move that leads into a block, in the form needed to find a position's predecessors.
#[derive(Clone, Copy)]
pub(super) struct IncomingMove {
    pub(super) block_move: BlockMoveId,
    /// The index at which the move's source block starts in the array of undecided positions.
    pub(super) address: u32,
    /// If the move is a step, the removal of a piece from its destination square, which turns the step into a capture.
    pub(super) removal: BlockMoveId,
    /// The index at which the positions before the capture (see `removal`) start in the array of undecided positions.
    pub(super) removal_address: u32,
}

/// The moves out of one block.
pub(super) struct OutgoingMoves<'a> {
    /// All the moves. Moves to the same square are adjacent, with the drops last.
    pub(super) all: &'a [OutgoingMove],
    /// The number of moves that capture nothing. They come before the captures in `all`.
    pub(super) quiet: usize,
}

/// The moves that lead into one [`FlippedBlock`].
pub(super) struct IncomingMoves<'a> {
    pub(super) all: &'a [IncomingMove],
    /// The number of steps. They come before the drops in `all`.
    pub(super) steps: usize,
    /// The maximum number of different kinds of piece in hand in this block's positions. The previous move could have
    /// captured a piece of any of those kinds.
    pub(super) held_kinds: usize,
}

/// Two consecutive lists within one vector: their combined range, and the length of the first.
#[derive(Clone, Default)]
struct TwoLists {
    both: Range<u32>,
    first_len: u32,
}

impl TwoLists {
    /// Calls `first` and then `second` to append their items to `all`, and returns where the two lists are.
    fn push<T>(all: &mut Vec<T>, first: impl FnOnce(&mut Vec<T>), second: impl FnOnce(&mut Vec<T>)) -> Self {
        let start = all.len() as u32;
        first(all);
        let first_len = all.len() as u32 - start;
        second(all);
        Self { both: start..all.len() as u32, first_len }
    }

    /// Returns both lists as one slice of `all`, and the length of the first list.
    #[inline(always)]
    fn of<'a, T>(&self, all: &'a [T]) -> (&'a [T], usize) {
        (&all[self.both.start as usize..self.both.end as usize], self.first_len as usize)
    }
}

/// The moves out of and into the positions of one `Section` (one thread's job). The outgoing list and the incoming list
/// are each computed when first needed.
#[derive(Default)]
pub(super) struct MoveLists {
    outgoing: Vec<OutgoingMove>,
    incoming: Vec<IncomingMove>,
    by_block: Vec<BlockLists>,
}

#[derive(Default)]
struct BlockLists {
    outgoing: TwoLists,
    /// The incoming moves for each entry of [`Block::flipped`].
    incoming: [TwoLists; 2],
    held_kinds: u8,
}

impl MoveLists {
    /// Computes the moves out of `blocks`, unless they are already computed.
    pub(super) fn list_outgoing(&mut self, layout: &Layout, block_moves: &BlockMoves, blocks: &[Block]) {
        if !self.outgoing.is_empty() {
            return;
        }
        self.by_block.resize_with(blocks.len(), BlockLists::default);
        let generator = MoveGenerator { layout, block_moves };
        for (block, move_lists) in blocks.iter().zip(&mut self.by_block) {
            let empty = block.pair.free() & !block.squares;
            move_lists.outgoing = TwoLists::push(
                &mut self.outgoing,
                |outgoing| empty.for_each(|to| generator.moves_onto(block, to, outgoing)),
                |outgoing| block.squares.for_each(|to| generator.moves_onto(block, to, outgoing)),
            );
        }
        self.outgoing.shrink_to_fit();
    }

    /// Computes the moves into `blocks`, unless they are already computed.
    pub(super) fn list_incoming(&mut self, layout: &Layout, block_moves: &BlockMoves, blocks: &[Block]) {
        if !self.incoming.is_empty() {
            return;
        }
        self.by_block.resize_with(blocks.len(), BlockLists::default);
        let generator = MoveGenerator { layout, block_moves };
        for (block, move_lists) in blocks.iter().zip(&mut self.by_block) {
            move_lists.held_kinds = (layout.index.material.size() - block.squares.size()).min(KINDS) as u8;
            for (lists, flipped_block) in move_lists.incoming.iter_mut().zip(&block.flipped) {
                let steps = |all: &mut _| generator.steps_into(flipped_block, all);
                let drops = |all: &mut _| generator.drops_into(flipped_block, all);
                *lists = TwoLists::push(&mut self.incoming, steps, drops);
            }
        }
        self.incoming.shrink_to_fit();
    }

    #[inline(always)]
    pub(super) fn outgoing(&self, block: usize) -> OutgoingMoves<'_> {
        let (all, quiet) = self.by_block[block].outgoing.of(&self.outgoing);
        OutgoingMoves { all, quiet }
    }

    /// Prefetches the entry that says where the move lists of `block` are.
    #[inline(always)]
    pub(super) fn prefetch_block(&self, block: usize) {
        prefetch(self.by_block.as_ptr().wrapping_add(block));
    }

    #[inline(always)]
    pub(super) fn incoming(&self, block: usize, flipped_block: usize) -> IncomingMoves<'_> {
        let block = &self.by_block[block];
        let (all, steps) = block.incoming[flipped_block].of(&self.incoming);
        IncomingMoves { all, steps, held_kinds: block.held_kinds.into() }
    }
}

fn neighbours(square: Square) -> Bitboard {
    Piece::new(MOVER, Animal::Lion).steps(square)
}

#[derive(Clone, Copy)]
struct MoveGenerator<'a> {
    layout: &'a Layout,
    block_moves: &'a BlockMoves,
}

impl MoveGenerator<'_> {
    fn moves_onto(&self, block: &Block, to: Square, outgoing: &mut Vec<OutgoingMove>) {
        let Self { layout, block_moves } = *self;
        let pair = block.pair;
        let others = block.squares.without(to);
        let removal = block_moves.removal(block.squares.with(to), to);
        let mut add = |kind, step_or_drop: &BlockMove, pair, squares: Bitboard| {
            let orders = layout.index.orders.of_size(squares.size()).len() as u8;
            outgoing.push(OutgoingMove {
                removal: removal.unwrap_or(block_moves.identity()).id,
                step_or_drop: step_or_drop.id,
                orders,
                kind,
                to,
                flipped_start: layout.flipped_start(pair, squares),
            });
        };
        if let Some(reached) = layout.index.pair(to, pair.enemy).filter(|_| neighbours(to).contains(pair.mover)) {
            add(MoveKind::LionStep, block_moves.identity(), reached, others);
        }
        for from in neighbours(to) & others {
            if let Some(step) = block_moves.step(others, from, to) {
                add(MoveKind::ManStep, step, pair, others.without(from).with(to));
            }
        }
        if !block.squares.contains(to) {
            block_moves.drops(others.with(to), to).for_each(|drop| add(MoveKind::Drop, drop, pair, others.with(to)));
        }
    }

    fn steps_into(&self, flipped_block: &FlippedBlock, incoming: &mut Vec<IncomingMove>) {
        let Self { layout, block_moves } = *self;
        let FlippedBlock { pair, squares, .. } = *flipped_block;
        let mut add = |block_move: &BlockMove, pair, before: Bitboard, to| {
            let removal = block_moves.removal(before.with(to), to).unwrap_or(block_moves.identity()).id;
            let removal_address = layout.address(pair, before.with(to));
            incoming.push(IncomingMove {
                block_move: block_move.id,
                address: layout.address(pair, before),
                removal,
                removal_address,
            });
        };
        for from in neighbours(pair.mover) & !squares {
            if let Some(before) = layout.index.pair(from, pair.enemy).filter(|before| before.is_solved()) {
                add(block_moves.identity(), before, squares, pair.mover);
            }
        }
        for to in squares.filter(|_| pair.is_solved()) {
            for from in neighbours(to) & pair.free() & !squares {
                let before = squares.without(to).with(from);
                if let Some(step) = block_moves.step(before, from, to) {
                    add(step, pair, before, to);
                }
            }
        }
    }

    fn drops_into(&self, flipped_block: &FlippedBlock, incoming: &mut Vec<IncomingMove>) {
        for to in flipped_block.squares.filter(|&to| flipped_block.pair.covers(flipped_block.squares.without(to))) {
            let address = self.layout.address(flipped_block.pair, flipped_block.squares.without(to));
            let incoming_move = |block_move: &BlockMove| IncomingMove {
                block_move: block_move.id,
                address,
                removal: self.block_moves.identity().id,
                removal_address: address,
            };
            incoming.extend(self.block_moves.drops(flipped_block.squares, to).map(incoming_move));
        }
    }
}
