//! One thread's share of a ply: a run of blocks, and its range of every plane.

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

/// States of one placement of a section, such as those that a ply has decided.
#[derive(Clone, Copy)]
pub(super) struct PlacementStates {
    /// Unaligned, since padding would make the list half as long again.
    words: [u32; 8],
    pub(super) block: u16,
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

/// One state of a section, in three bytes.
#[derive(Clone, Copy)]
#[repr(C, packed)]
struct LateState {
    /// Its placement's, counted from the section's first.
    serial: u16,
    state: State,
}

pub(super) struct Section<'a> {
    pub(super) layout: &'a Layout,
    pub(super) blocks: &'a [Block],
    pub(super) move_lists: MoveLists,
    pub(super) plan: Plan,
    pub(super) block_moves: &'a BlockMoves,
    /// What the last ply decided, block by block, if the next one follows it.
    pub(super) frontier: Vec<PlacementStates>,
    /// What the late plies decided. Recording that once, at the end, finds the distances in the cache.
    late: Vec<(Ply, Box<[LateState]>)>,
}

impl<'a> Section<'a> {
    pub(super) fn new(layout: &'a Layout, block_moves: &'a BlockMoves, blocks: &'a [Block]) -> Self {
        // The sweeps need only the plan, and memory is short until they end. So its routes are found again later.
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

    /// The serials from its first placement to its last. Those in between that are not solved store nothing.
    pub(super) fn serials(&self) -> Range<usize> {
        let last = &self.blocks[self.blocks.len() - 1];
        self.blocks[0].serial as usize..last.serial as usize + usize::from(last.orders)
    }

    /// Takes what `ply` has `decided`: for [`record_late`] if it `is_late`, and for the next ply if it `keeps_news`.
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

    /// Where `image` begins among this section's images.
    #[inline(always)]
    pub(super) fn offset_of_flipped(&self, flipped_block: &FlippedBlock) -> usize {
        (flipped_block.start - self.blocks[0].flipped[0].start) as usize
    }

    /// How many placements its images have.
    pub(super) fn successors_len(&self) -> usize {
        let last = &self.blocks[self.blocks.len() - 1];
        self.offset_of_flipped(&last.flipped[0]) + usize::from(last.orders) * last.flipped.len()
    }

    /// Adds the states in `decided` to this section's `images`, or takes them out if they are there.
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

/// Ply 0: opens the positions that need solving, and returns those without a legal move.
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

/// Takes what was `decided` out of the section's `undecided`.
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

/// Takes the wins that were `decided` out of the section's images of the not-won.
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

/// Turns the section's images of the not-won into those of the lost, or back. The two differ by the undecided.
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
                // The next block of each plane is fetched meanwhile. A line holds two sets, so they take turns.
                prefetch(later[usize::from(order % 2)].wrapping_add(order.into()));
                let (place, swaps) = section.layout.reorder(flipped_block, order);
                let known = &mut successors[usize::from(place)];
                *known = to_set(load(simd, known) ^ kernel::flip(simd, load(simd, undecided), swaps));
            }
        }
    }
}

/// Gives the states of the late plies their own symbols, in place of the one that was `presumed`.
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

/// After the last ply, puts the lost states in place of the `undecided`. They are those that are not won either.
#[simd]
pub(super) fn keep_lost<S: Simd>(simd: S, section: &Section, undecided: &mut [StateSet], not_won: &[StateSet]) {
    for block in section.blocks {
        let flipped_block = &block.flipped[0];
        for (order, undecided) in (0..block.orders).zip(&mut undecided[block.offset.into()..]) {
            // A second flip undoes the first.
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

/// Has `writer` flip its bits for all states in the section's range of a `plane`.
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
