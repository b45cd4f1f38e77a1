//! Assigns each block of placements its index in the solver's two large arrays. Both arrays hold a
//! [`StateSet`](crate::tablebase::index::StateSet) for each placement.
//!
//! - The *undecided* array holds the positions whose values are not known yet.
//! - The *successor* array is where the results of moves are looked up. It normally holds the positions that are not
//!   known to be won.
//!
//! After a move it is the other player's turn, so the resulting position is numbered with the board rotated and the
//! owners exchanged. Converting the position after every move would be slow. So the successor array holds each block
//! already converted, as a [`FlippedBlock`].
//!
//! Both arrays list the blocks in the same sequence. A *section*, which is a group of consecutive blocks, therefore
//! owns one range of each array, and threads that work on different sections need no locks.

use std::collections::HashMap;
use std::ops::Range;

use arrayvec::ArrayVec;

use super::kernel::{BlockWindow, Swaps};
use crate::rules::{Bitboard, Square};
use crate::tablebase::index::{Index, LionPair, MAX_ORDERS, Man, Order, Orders, PAIRS};

/// The maximum number of placements in a section, which is one thread's job. At this size, the job's working set of one
/// `StateSet` for each placement fits in the L2 cache.
pub(super) const SECTION_LEN: usize = 8192;

/// All placements that have the same lion squares and the same occupied squares. They differ only in which kind of
/// piece stands on which square.
pub(super) struct Block {
    pub(super) pair: &'static LionPair,
    pub(super) squares: Bitboard,
    /// The number of placements in the block: one for each way to arrange the kinds of piece on its squares.
    pub(super) orders: u8,
    /// The index of the block's first placement within its `Section`, the group of blocks that one thread handles.
    pub(super) offset: u16,
    /// The [`Index::serial`] of the block's first placement.
    pub(super) serial: u32,
    /// The same positions as the other player sees them, with the board rotated. If there are two entries, the second
    /// is the mirror image of the first.
    pub(super) flipped: ArrayVec<FlippedBlock, 2>,
}

/// A [`Block`] as the player who has just moved sees it: with the board rotated and the owners exchanged.
#[derive(Clone, Copy)]
pub(super) struct FlippedBlock {
    pub(super) pair: &'static LionPair,
    pub(super) squares: Bitboard,
    /// The index of this block's first placement in the successor array, where the solver looks up the results of
    /// moves.
    pub(super) start: u32,
    /// How rotating the board changes the sequence of the pieces when they are listed by square, as an index into
    /// [`Layout::reorderings`].
    reordering: u16,
}

/// The result of [`Layout::reorder`] for each placement of a block.
type Reordering = [(u8, Swaps); MAX_ORDERS.next_power_of_two()];

/// Where each block (the placements that occupy the same squares) is in the solver's arrays, and how the blocks are
/// grouped into sections, which are the threads' jobs.
pub(super) struct Layout {
    pub(super) index: &'static Index,
    blocks: Vec<Block>,
    sections: Vec<Range<usize>>,
    reorderings: Vec<Reordering>,
    /// The index at which each block starts in the array of undecided positions, or `None` if the block's mirror image
    /// is solved instead. Indexed by lion pair and occupied squares.
    addresses: Vec<[Option<u32>; Bitboard::SETS]>,
    /// The index at which each [`FlippedBlock`] starts in the successor array. Indexed by lion pair and occupied
    /// squares.
    flipped_starts: Vec<[u32; Bitboard::SETS]>,
    successors_len: usize,
}

impl Layout {
    pub(super) fn new(index: &'static Index) -> Self {
        let mut layout = Self {
            index,
            blocks: Vec::new(),
            sections: Vec::new(),
            reorderings: Vec::new(),
            addresses: vec![[None; _]; PAIRS],
            flipped_starts: vec![[0; _]; PAIRS],
            successors_len: 0,
        };
        let mut known = HashMap::new();
        let mut offset = SECTION_LEN;
        for pair in index.solved_pairs() {
            for &squares in pair.blocks().iter().filter(|&&squares| pair.covers(squares)) {
                let orders = index.orders.of_size(squares.size()).len();
                if offset + orders > SECTION_LEN {
                    layout.sections.push(layout.blocks.len()..layout.blocks.len());
                    offset = 0;
                }
                let section = layout.sections.len() - 1;
                layout.sections[section].end += 1;
                layout.addresses[pair.number()][squares.bits()] = Some((section * SECTION_LEN + offset) as u32);
                let serial = (pair.number() * index.placements() + pair.block_start(squares)) as u32;
                let flipped = layout.place_flipped(pair, squares, &mut known);
                layout.blocks.push(Block {
                    pair,
                    squares,
                    orders: orders as u8,
                    offset: offset as u16,
                    serial,
                    flipped,
                });
                offset += orders;
            }
        }
        layout
    }

    /// Reserves space in the successor array for a block as the other player sees it, and for the mirror image of that
    /// view if it is needed. Returns the resulting `FlippedBlock`s.
    ///
    /// `known` maps each permutation of the pieces that is already in `reorderings` to its index there, so that blocks
    /// can share it.
    fn place_flipped(
        &mut self,
        pair: &LionPair,
        squares: Bitboard,
        known: &mut HashMap<Slots, u16>,
    ) -> ArrayVec<FlippedBlock, 2> {
        let mut flipped = ArrayVec::<FlippedBlock, 2>::new();
        let orders = &self.index.orders;
        for turn in [Square::rotated, |square: Square| square.rotated().mirrored()] {
            let Some(pair) = self.index.pair(turn(pair.enemy), turn(pair.mover)) else { continue };
            let turned: Bitboard = squares.map(turn).collect();
            if flipped
                .iter()
                .any(|flipped_block| flipped_block.pair.number() == pair.number() && flipped_block.squares == turned)
            {
                continue;
            }
            let slots = squares.map(|square| turned.rank_of(turn(square)) as u8).collect();
            let reordering = *known.entry(slots).or_insert_with_key(|slots| {
                let reordered = |number| Some(reorder(orders, orders.of_size(slots.len()).get(number)?, slots));
                self.reorderings.push(std::array::from_fn(|number| reordered(number).unwrap_or_default()));
                self.reorderings.len() as u16 - 1
            });
            flipped.push(FlippedBlock { pair, squares: turned, start: self.successors_len as u32, reordering });
            self.flipped_starts[pair.number()][turned.bits()] = self.successors_len as u32;
            self.successors_len += orders.of_size(squares.size()).len();
        }
        flipped
    }

    /// Returns the blocks of each section.
    pub(super) fn sections(&self) -> impl ExactSizeIterator<Item = &[Block]> + Clone {
        self.sections.iter().map(|blocks| &self.blocks[blocks.clone()])
    }

    /// Returns how many placements all the sections have room for. This is slightly more than the number of placements
    /// that are solved.
    pub(super) fn placements(&self) -> usize {
        self.sections.len() * SECTION_LEN
    }

    /// Returns the length of the array of undecided positions: all the sections, and then one dummy block that is
    /// always empty.
    pub(super) fn undecided_len(&self) -> usize {
        self.placements() + MAX_ORDERS
    }

    /// Returns the index at which a block starts in the array of undecided positions. A block that is not solved gets
    /// the index of the empty dummy block at the end.
    pub(super) fn address(&self, pair: &LionPair, squares: Bitboard) -> u32 {
        self.addresses[pair.number()][squares.bits()].unwrap_or(self.placements() as u32)
    }

    /// Returns the length of the successor array, including the padding that [`BlockWindow`] needs.
    pub(super) fn successors_len(&self) -> usize {
        self.successors_len + BlockWindow::LEN
    }

    /// Returns the index in the successor array of the [`FlippedBlock`] with these lions and occupied squares.
    pub(super) fn flipped_start(&self, pair: &LionPair, squares: Bitboard) -> u32 {
        self.flipped_starts[pair.number()][squares.bits()]
    }

    /// Finds where a placement goes when the board is rotated. `order` is the placement's index in its own block, and
    /// the result is its index in `flipped_block`. Also returns the kinds of piece for which the rotation reverses the
    /// order of the two pieces' squares.
    #[inline(always)]
    pub(super) fn reorder(&self, flipped_block: &FlippedBlock, order: u8) -> (u8, Swaps) {
        let reordering = &self.reorderings[usize::from(flipped_block.reordering)];
        reordering[usize::from(order) % reordering.len()]
    }
}

/// A permutation of the pieces on the board: for each index in an [`Order`], the index to which that piece goes.
type Slots = ArrayVec<u8, { Man::COUNT }>;

/// Rearranges the sequence of pieces `order` by the permutation `slots`. Returns the number of the resulting sequence,
/// and the kinds whose second piece now comes before the first.
fn reorder(orders: &Orders, order: &Order, slots: &Slots) -> (u8, Swaps) {
    let mut kinds = order.kinds().collect::<ArrayVec<_, { Man::COUNT }>>();
    let mut slot_of = [u8::MAX; Man::COUNT];
    for (&slot, man) in slots.iter().zip(order.men()) {
        kinds[usize::from(slot)] = man.kind();
        slot_of[man.index()] = slot;
    }
    let second_comes_first = |kind| {
        let [first, second] = Man::twins(kind).map(|man| slot_of[man.index()]);
        second < first
    };
    (orders.with_kinds(&kinds).number(), Swaps::of(second_comes_first))
}
