//! A section: a group of consecutive blocks that one thread handles as one job, and the operations on its ranges of the
//! solver's arrays.

use std::ops::Range;

use bytemuck::cast;
use fearless_simd::prelude::*;
use fearless_simd_macros::simd;

use super::block_moves::BlockMoves;
use super::kernel::{self, Vector, load, to_set};
use super::layout::{Block, FlippedBlock, Layout};
use super::move_lists::MoveLists;
use super::plan::Plan;
use super::ply::Ply;
use crate::platform::memory::{prefetch, touch};
use crate::rules::RuleSet;
use crate::tablebase::distances::DistanceWriter;
use crate::tablebase::index::{Placement, State, StateSet, Tactics};
use crate::tablebase::symbol::Symbol;

/// A set of positions that have the same placement of the pieces, and differ only in owners and promotions. The solver
/// uses it to list the positions that a ply has just decided, for example.
#[derive(Clone, Copy)]
pub(super) struct PlacementStates {
    /// The bits of a [`StateSet`]. A real `StateSet` is aligned to 32 bytes, and the padding would make this struct
    /// more than 50% larger.
    words: [u32; 8],
    /// The index of the placement's block within its section.
    pub(super) block: u16,
    /// The index of the placement within its block.
    pub(super) order: u8,
}

impl PlacementStates {
    #[inline(always)]
    pub(super) fn new<S: Simd>(block: usize, order: u8, states: Vector<S>) -> Self {
        Self { words: cast(to_set(states)), block: block as u16, order }
    }

    #[inline(always)]
    pub(super) fn states<S: Simd>(&self, simd: S) -> Vector<S> {
        load(simd, &cast(self.words))
    }

    #[inline(always)]
    pub(super) fn set_states<S: Simd>(&mut self, states: Vector<S>) {
        self.words = cast(to_set(states));
    }
}

/// One position of a section, packed into three bytes for the lists in [`Section::late`].
#[derive(Clone, Copy)]
#[repr(C, packed)]
struct LateState {
    /// The `Index::serial` number of the position's placement, counted from the section's first placement.
    serial: u16,
    state: State,
}

/// A group of consecutive blocks that one thread handles as one job, with the moves and the lists that belong to them.
pub(super) struct Section<'a> {
    pub(super) layout: &'a Layout,
    pub(super) blocks: &'a [Block],
    pub(super) move_lists: MoveLists,
    pub(super) plan: Plan,
    pub(super) block_moves: &'a BlockMoves,
    /// The positions of this section that the previous ply decided, sorted by block. Empty if the next ply sweeps all
    /// positions and so does not need them.
    pub(super) frontier: Vec<PlacementStates>,
    /// The positions that each *late* ply decided. The first late ply is the first ply after ply 1 that does not sweep
    /// all positions, and every ply after it is late too. The distances of these positions are all written at the end
    /// of the solve, which causes fewer cache misses than writing them after each ply.
    late: Vec<(Ply, Box<[LateState]>)>,
}

impl<'a> Section<'a> {
    pub(super) fn new(layout: &'a Layout, block_moves: &'a BlockMoves, blocks: &'a [Block]) -> Self {
        // The move lists are needed here only to build `plan`. The early plies use only the plan, and memory use peaks
        // while they run. So the lists are dropped, and computed again when a later ply needs them.
        let mut move_lists = MoveLists::default();
        move_lists.list_outgoing(layout, block_moves, blocks);
        let plan = Plan::new(layout, blocks, &move_lists);
        Self {
            layout,
            blocks,
            move_lists: MoveLists::default(),
            plan,
            block_moves,
            frontier: Vec::new(),
            late: Vec::new(),
        }
    }

    /// Returns the range of `Index::serial` numbers from the section's first placement to its last. The range may
    /// include placements whose mirror images are solved instead, and which store no values.
    pub(super) fn serials(&self) -> Range<usize> {
        let last = &self.blocks[self.blocks.len() - 1];
        self.blocks[0].serial as usize..last.serial as usize + usize::from(last.orders)
    }

    /// Saves the positions that `ply` has `decided`, and clears that list. If `is_late` is true, they are saved for
    /// [`record_late`]. If `keeps_frontier` is true, they are saved as the frontier for the next ply.
    pub(super) fn store_decided(
        &mut self,
        ply: Ply,
        decided: &mut Vec<PlacementStates>,
        is_late: bool,
        keeps_frontier: bool,
    ) {
        if is_late {
            self.list_late(ply, decided);
        }
        if keeps_frontier {
            self.frontier = decided.clone();
        }
        decided.clear();
    }

    fn list_late(&mut self, ply: Ply, decided: &[PlacementStates]) {
        let mut states = Vec::with_capacity(2 * decided.len());
        for item in decided {
            let serial = self.blocks[usize::from(item.block)].serial - self.blocks[0].serial + u32::from(item.order);
            let serial = u16::try_from(serial).expect("a section skips at most half of two lion pairs");
            cast::<_, StateSet>(item.words).for_each(|state| states.push(LateState { serial, state }));
        }
        if !states.is_empty() {
            self.late.push((ply, states[..].into()));
        }
    }

    /// Returns the index of `flipped_block` within this section's range of the successor array.
    #[inline(always)]
    pub(super) fn offset_of_flipped(&self, flipped_block: &FlippedBlock) -> usize {
        (flipped_block.start - self.blocks[0].flipped[0].start) as usize
    }

    /// Returns the length of this section's range of the successor array.
    pub(super) fn successors_len(&self) -> usize {
        let last = &self.blocks[self.blocks.len() - 1];
        self.offset_of_flipped(&last.flipped[0]) + usize::from(last.orders) * last.flipped.len()
    }

    /// Toggles the positions of `decided` in `successors`, which is this section's range of the successor array: absent
    /// positions are added, and present positions are removed. Each position is first converted to the other player's
    /// view, because the array stores positions in that form.
    #[inline(always)]
    fn xor_into_successors<S: Simd>(&self, simd: S, decided: &[PlacementStates], successors: &mut [StateSet]) {
        const BATCH: usize = 32;
        let layout = self.layout;
        let blocks = self.blocks;
        let first = self.blocks[0].flipped[0].start;
        let mut flipped = [(0, StateSet::EMPTY); 2 * BATCH];
        for batch in decided.chunks(BATCH) {
            let mut len = 0;
            for item in batch {
                for flipped_block in &blocks[usize::from(item.block)].flipped {
                    let (order, swaps) = layout.reorder(flipped_block, item.order);
                    let place = (flipped_block.start - first) as usize + usize::from(order);
                    prefetch(successors.as_ptr().wrapping_add(place));
                    flipped[len % (2 * BATCH)] = (place, to_set(kernel::flip(simd, item.states(simd), swaps)));
                    len += 1;
                }
            }
            touch(flipped[..len].iter().filter_map(|(place, _)| successors.get(*place)));
            for (place, states) in &flipped[..len] {
                successors[*place] = to_set(load(simd, &successors[*place]) ^ load(simd, states));
            }
        }
    }
}

/// Runs ply 0 on a section, and returns the positions without a legal move, which are lost at once.
///
/// Every position that needs solving is added to `not_won`, and also to `undecided` if it has a legal move.
#[simd]
pub(super) fn initialise<S: Simd>(
    simd: S,
    rules: RuleSet,
    section: &Section,
    undecided: &mut [StateSet],
    not_won: &mut [StateSet],
) -> Vec<PlacementStates> {
    let tactics = Tactics::get();
    let mut nontrivial_here = Vec::new();
    let mut stuck_anywhere = Vec::new();
    for (number, &Block { pair, squares, offset, .. }) in section.blocks.iter().enumerate() {
        nontrivial_here.clear();
        for (order, undecided) in
            section.layout.index.orders.of_size(squares.size()).iter().zip(&mut undecided[offset.into()..])
        {
            let placement = Placement { pair, squares, order };
            let nontrivial = tactics.nontrivial(placement);
            let stuck = nontrivial & !tactics.has_move(placement, rules);
            *undecided = nontrivial & !stuck;
            nontrivial_here.push(PlacementStates::new(number, order.number(), load(simd, &nontrivial)));
            if stuck.any() {
                stuck_anywhere.push(PlacementStates::new(number, order.number(), load(simd, &stuck)));
            }
        }
        section.xor_into_successors(simd, &nontrivial_here, not_won);
    }
    stuck_anywhere
}

/// Removes the positions in `decided` from the section's `undecided` positions.
#[simd]
pub(super) fn remove_decided<S: Simd>(
    simd: S,
    section: &Section,
    decided: &[PlacementStates],
    undecided: &mut [StateSet],
) {
    for item in decided {
        let known =
            &mut undecided[usize::from(section.blocks[usize::from(item.block)].offset) + usize::from(item.order)];
        *known = to_set(load(simd, known) & !item.states(simd));
    }
}

/// Removes the newly `decided` wins from `not_won`, the section's range of the successor array.
#[simd]
#[inline(never)]
pub(super) fn xor_into_successors<S: Simd>(
    simd: S,
    section: &Section,
    decided: &[PlacementStates],
    not_won: &mut [StateSet],
) {
    section.xor_into_successors(simd, decided, not_won);
}

/// Switches the section's range of the successor array from holding the positions that are not won to holding the
/// positions that are lost, or back. The two sets differ by exactly the undecided positions, so one XOR does it.
#[simd]
#[inline(never)]
pub(super) fn switch_successors<S: Simd>(
    simd: S,
    section: &Section,
    undecided: &[StateSet],
    successors: &mut [StateSet],
) {
    for block in section.blocks {
        let undecided = &undecided[block.offset.into()..][..block.orders.into()];
        for flipped_block in &block.flipped {
            let successors = &mut successors[section.offset_of_flipped(flipped_block)..][..undecided.len()];
            let later = [successors.as_ptr_range().end, undecided.as_ptr_range().end];
            touch(successors.as_chunks::<2>().0);
            for (order, undecided) in (0..).zip(undecided) {
                // Prefetch the next block of both arrays. A cache line holds two sets, so the loop alternates between
                // the arrays.
                prefetch(later[usize::from(order % 2)].wrapping_add(order.into()));
                let (place, swaps) = section.layout.reorder(flipped_block, order);
                let known = &mut successors[usize::from(place)];
                *known = to_set(load(simd, known) ^ kernel::flip(simd, load(simd, undecided), swaps));
            }
        }
    }
}

/// Writes the distances of the positions that are listed in [`Section::late`]. Before the call, each of those positions
/// has the placeholder value `undecided_symbol`.
#[simd]
#[inline(never)]
pub(super) fn record_late<S: Simd>(_: S, section: &Section, undecided_symbol: Symbol, writer: &mut DistanceWriter) {
    let first = section.serials().start;
    for (ply, states) in &section.late {
        writer.xor_states(
            ply.symbol() ^ undecided_symbol,
            states.iter().map(|late| (first + usize::from(late.serial), late.state)),
        );
    }
}

/// After the last ply, overwrites `undecided` with the lost positions: the positions that are neither won nor
/// undecided.
#[simd]
pub(super) fn keep_lost<S: Simd>(simd: S, section: &Section, undecided: &mut [StateSet], not_won: &[StateSet]) {
    for block in section.blocks {
        let flipped_block = &block.flipped[0];
        for (order, undecided) in (0..block.orders).zip(&mut undecided[block.offset.into()..]) {
            // `not_won` holds each position as the other player sees it. Flipping the position again restores the view
            // of the side to move.
            let (place, swaps) = section.layout.reorder(flipped_block, order);
            let not_won = kernel::flip(
                simd,
                load(simd, &not_won[section.offset_of_flipped(flipped_block) + usize::from(place)]),
                swaps,
            );
            *undecided = to_set(not_won & !load(simd, undecided));
        }
    }
}

/// XORs the bits that `writer` was created for into the one-byte value of every position in `array`. `array` is a set
/// of this section's positions, with a `StateSet` for each placement.
#[simd]
#[inline(never)]
pub(super) fn record_all<S: Simd>(
    simd: S,
    section: &Section,
    array: &[StateSet],
    writer: &mut DistanceWriter,
    buffer: &mut Vec<u8>,
) {
    let states_of = |block: &Block| (block.serial as usize, &array[block.offset.into()..][..block.orders.into()]);
    writer.xor_sets(simd, section.blocks.iter().map(states_of), buffer);
}
