//! Where each block lies in the solver's planes, which hold a [`StateSet`](crate::tablebase::index::StateSet) for
//! each placement.
//!
//! A move hands the turn over, so a successor is stored turned round, with its owners changed. Flipping each
//! result once, into an *image*, spares every move from doing so. Images lie in the order of the blocks that they
//! come from, so a run of blocks, a *section*, owns one range of every plane, and threads need no locks.

use std::collections::HashMap;
use std::ops::Range;

use arrayvec::ArrayVec;

use super::kernel::{BlockWindow, Swaps};
use crate::rules::{Bitboard, Square};
use crate::tablebase::index::{Index, LionPair, MAX_ORDERS, Man, Order, Orders, PAIRS};

/// The placements that a section has room for. They are one job, and their marks fit the second-level cache.
pub(super) const SECTION_LEN: usize = 8192;

/// The placements of one lion pair that occupy the same squares.
pub(super) struct Block {
    pub(super) pair: &'static LionPair,
    pub(super) squares: Bitboard,
    pub(super) orders: u8,
    /// Where it starts in its section.
    pub(super) offset: u16,
    /// The [`Index::serial`] of its first placement.
    pub(super) serial: u32,
    /// A second is the mirror image of the first.
    pub(super) flipped: ArrayVec<FlippedBlock, 2>,
}

/// A block as the other player sees it.
#[derive(Clone, Copy)]
pub(super) struct FlippedBlock {
    pub(super) pair: &'static LionPair,
    pub(super) squares: Bitboard,
    /// Where it starts in an image plane.
    pub(super) start: u32,
    reordering: u16,
}

/// What [`Layout::reorder`] gives for each order of a block.
type Reordering = [(u8, Swaps); MAX_ORDERS.next_power_of_two()];

/// The blocks that are solved, in sections, and their images.
pub(super) struct Layout {
    pub(super) index: &'static Index,
    blocks: Vec<Block>,
    sections: Vec<Range<usize>>,
    reorderings: Vec<Reordering>,
    /// By lion pair and squares: where a block starts in the plane of the undecided, if it is solved.
    addresses: Vec<[Option<u32>; Bitboard::SETS]>,
    /// By lion pair and squares.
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

    /// Finds room for the images of a block. `known` numbers the reorderings by where each slot goes.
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

    /// The blocks of each section.
    pub(super) fn sections(&self) -> impl ExactSizeIterator<Item = &[Block]> + Clone {
        self.sections.iter().map(|blocks| &self.blocks[blocks.clone()])
    }

    /// How many placements are solved, roughly.
    pub(super) fn placements(&self) -> usize {
        self.sections.len() * SECTION_LEN
    }

    /// The length of the plane of the undecided: the sections, and then a block in which nothing is.
    pub(super) fn undecided_len(&self) -> usize {
        self.placements() + MAX_ORDERS
    }

    /// Where a block starts in the plane of the undecided. One that is not solved is the empty one at the end.
    pub(super) fn address(&self, pair: &LionPair, squares: Bitboard) -> u32 {
        self.addresses[pair.number()][squares.bits()].unwrap_or(self.placements() as u32)
    }

    /// The length of an image plane, with its padding.
    pub(super) fn successors_len(&self) -> usize {
        self.successors_len + BlockWindow::LEN
    }

    /// Where the image that has these lions and squares starts.
    pub(super) fn flipped_start(&self, pair: &LionPair, squares: Bitboard) -> u32 {
        self.flipped_starts[pair.number()][squares.bits()]
    }

    /// The order in `image` of its block's `order`, and which twins change places on the way.
    #[inline(always)]
    pub(super) fn reorder(&self, flipped_block: &FlippedBlock, order: u8) -> (u8, Swaps) {
        let reordering = &self.reorderings[usize::from(flipped_block.reordering)];
        reordering[usize::from(order) % reordering.len()]
    }
}

/// The slot that the man in each slot goes to.
type Slots = ArrayVec<u8, { Man::COUNT }>;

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
