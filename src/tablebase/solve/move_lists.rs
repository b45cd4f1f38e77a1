//! The moves between blocks, listed once so that no ply has to generate them.

use std::ops::Range;

use super::block_moves::{BlockMove, BlockMoveId, BlockMoves, KINDS};
use super::layout::{Block, FlippedBlock, Layout};
use crate::platform::memory::prefetch;
use crate::rules::{Animal, Bitboard, Piece, Square};
use crate::tablebase::index::MOVER;

/// A move out of a block. A capture is a take, which empties a square, and then a step onto it.
#[derive(Clone, Copy)]
pub(super) struct OutgoingMove {
    /// What takes a man on `to`: in this block, or if that is empty, in the block that has one more man there.
    pub(super) removal: BlockMoveId,
    /// A step or a drop.
    pub(super) step_or_drop: BlockMoveId,
    /// Where the block that it leads to starts in an image plane, and its length.
    pub(super) flipped_start: u32,
    pub(super) orders: u8,
    pub(super) kind: MoveKind,
    pub(super) to: Square,
}

/// What makes a move.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum MoveKind {
    /// Its step leaves every order and state as it is.
    LionStep,
    ManStep,
    Drop,
}

/// A move into an image, seen backwards.
#[derive(Clone, Copy)]
pub(super) struct IncomingMove {
    pub(super) block_move: BlockMoveId,
    /// Where the block that it comes from starts in the plane of the undecided.
    pub(super) address: u32,
    /// The take that may have come before this step, and the address of the block in which that began.
    pub(super) removal: BlockMoveId,
    pub(super) removal_address: u32,
}

/// The moves out of one block.
pub(super) struct OutgoingMoves<'a> {
    /// Those onto one square lie together, the drops last.
    pub(super) all: &'a [OutgoingMove],
    /// How many of them capture nothing. The captures come last.
    pub(super) quiet: usize,
}

/// The moves into one image.
pub(super) struct IncomingMoves<'a> {
    pub(super) all: &'a [IncomingMove],
    /// How many of them are steps. The drops come last.
    pub(super) steps: usize,
    /// The most kinds that are held in the image, and so can have been captured.
    pub(super) held_kinds: usize,
}

/// Two lists that lie one after the other.
#[derive(Clone, Default)]
struct TwoLists {
    both: Range<u32>,
    first_len: u32,
}

impl TwoLists {
    fn push<T>(all: &mut Vec<T>, first: impl FnOnce(&mut Vec<T>), second: impl FnOnce(&mut Vec<T>)) -> Self {
        let start = all.len() as u32;
        first(all);
        let first_len = all.len() as u32 - start;
        second(all);
        Self { both: start..all.len() as u32, first_len }
    }

    #[inline(always)]
    fn of<'a, T>(&self, all: &'a [T]) -> (&'a [T], usize) {
        (&all[self.both.start as usize..self.both.end as usize], self.first_len as usize)
    }
}

/// The moves out of the blocks of one section, and into their images. Each kind is listed when it is first needed.
#[derive(Default)]
pub(super) struct MoveLists {
    outgoing: Vec<OutgoingMove>,
    incoming: Vec<IncomingMove>,
    by_block: Vec<BlockLists>,
}

#[derive(Default)]
struct BlockLists {
    outgoing: TwoLists,
    /// By image.
    incoming: [TwoLists; 2],
    held_kinds: u8,
}

impl MoveLists {
    /// Lists the exits, unless that is done.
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

    /// Lists the entrances, unless that is done.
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

    /// Hints that the lists of `block` will be looked up.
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
