//! Runs one iteration (ply) of the solver by looking only at the predecessors of the *frontier*: the positions that the
//! previous ply decided.
//!
//! The positions are divided into *sections*, each of which is one thread's job. First, every section finds the
//! undecided predecessors of its part of the frontier, and sends them to the sections that own them. Then every section
//! collects the predecessors that it received. A predecessor of a new loss is a win. A predecessor of a new win is only
//! a candidate for a loss, which the module `escapes` checks.

use std::hint::select_unpredictable;

use fearless_simd::Simd;
use fearless_simd_macros::simd;

use super::block_moves::{BlockMoves, KINDS, Pullbacks, Transition};
use super::kernel::{self, Vector, any, load, merge, to_set};
use super::layout::SECTION_LEN;
use super::move_lists::{IncomingMove, IncomingMoves};
use super::section::{PlacementStates, Section};
use crate::platform::memory::{Prefetcher, prefetch, touch};
use crate::tablebase::bits::Bits;
use crate::tablebase::index::StateSet;

/// Undecided positions that have a move to a newly decided position. They all have the same placement of the pieces,
/// and `offset` is the index of that placement within its `Section`.
#[derive(Clone, Copy)]
pub(super) struct Predecessors {
    /// The bits of a [`StateSet`], without its 32-byte alignment, to keep the lists small.
    words: [u16; 16],
    offset: u16,
}

/// The predecessors that one thread has found, with a separate list for each `Section` (range of positions) that they
/// belong to.
pub(super) type Outbox = Vec<Vec<Predecessors>>;

/// A move that is queued to be played backwards, starting from positions whose values the solver has just found.
#[derive(Clone, Copy, Default)]
struct Unmove {
    /// The index of the placement before the move, in the array of undecided positions.
    address: u32,
    transition: Transition,
    /// The states after the move, as an index into [`Queue::states`].
    states: u8,
}

/// Moves that are waiting to be played backwards. Handling them in batches lets the cache misses in the array of
/// undecided positions overlap.
pub(super) struct Queue {
    unmoves: [Unmove; 512],
    states: [StateSet; 256],
}

impl Default for Queue {
    fn default() -> Self {
        Self { unmoves: [Unmove::default(); _], states: [StateSet::EMPTY; _] }
    }
}

/// Finds predecessors by adding moves to a [`Queue`] and playing them backwards in batches.
struct PredecessorFinder<'a, S> {
    simd: S,
    pullbacks: Pullbacks,
    block_moves: &'a BlockMoves,
    undecided: &'a [StateSet],
    queue: &'a mut Queue,
    unmoves: usize,
    states: u8,
}

impl<S: Simd> PredecessorFinder<'_, S> {
    /// Returns whether the queue must be emptied now. It must if one more call of `add` might overflow it.
    #[inline(always)]
    fn is_full(&self) -> bool {
        self.unmoves + Bits::CAPACITY * (1 + KINDS) > self.queue.unmoves.len()
            || usize::from(self.states) + Bits::CAPACITY + 1 >= self.queue.states.len()
    }

    /// Appends `states` to [`Queue::states`], and returns its index there.
    #[inline(always)]
    fn push_states(&mut self, states: Vector<S>) -> u8 {
        self.queue.states[usize::from(self.states)] = to_set(states);
        self.states += 1;
        self.states - 1
    }

    #[inline(always)]
    fn push(&mut self, address: u32, transition: Transition, states: u8) {
        self.queue.unmoves[self.unmoves % self.queue.unmoves.len()] = Unmove { address, transition, states };
        prefetch(self.undecided.as_ptr().wrapping_add(address as usize));
        self.unmoves += 1;
    }

    /// Queues the moves that can lead to the positions `states`, which share one placement of the pieces. `incoming`
    /// lists the moves into that placement's `FlippedBlock`, and `order` is the placement's index in the block.
    #[inline(always)]
    fn add(&mut self, incoming: &IncomingMoves, order: u8, states: Vector<S>) {
        let simd = self.simd;
        let pullbacks = self.pullbacks;
        let block_moves = self.block_moves;
        let slot = self.push_states(states);
        let way_back = |mv: &IncomingMove| block_moves.get(mv.block_move).backward[0].of(order);
        let used = Bits::matching(
            incoming.all,
            #[inline(always)]
            |mv| any(states & pullbacks.range(simd, way_back(mv))),
        );
        for mv in used.map(|place| &incoming.all[place]) {
            self.push(mv.address + u32::from(way_back(mv).order), way_back(mv), slot);
        }
        if incoming.held_kinds > 0 {
            for step in Bits(used.0 & ((1 << incoming.steps) - 1)).map(|place| &incoming.all[place]) {
                let transition = way_back(step);
                let before_step = pullbacks.pull(simd, way_back(step), states);
                let slot = self.push_states(before_step);
                for row in &block_moves.get(step.removal).backward[..incoming.held_kinds] {
                    let removal = row.of(transition.order);
                    // To avoid a branch, an impossible capture is queued too. It gets address 0, which stays in the CPU
                    // cache and so is cheap to read.
                    let is_used = any(before_step & pullbacks.range(simd, removal));
                    self.push(
                        select_unpredictable(is_used, step.removal_address + u32::from(removal.order), 0),
                        removal,
                        slot,
                    );
                }
            }
        }
    }

    /// Plays the queued moves backwards, adds the predecessors that are still undecided to `outbox`, and empties the
    /// queue.
    #[inline(always)]
    fn drain(&mut self, outbox: &mut Outbox) {
        let Queue { unmoves, states } = &*self.queue;
        let simd = self.simd;
        let mut found = [StateSet::EMPTY; Bits::CAPACITY];
        touch(unmoves[..self.unmoves].iter().filter_map(|unmove| self.undecided.get(unmove.address as usize)));
        for unmoves in unmoves[..self.unmoves].chunks(Bits::CAPACITY) {
            let kept = Bits::matching(
                unmoves.iter().zip(&mut found),
                #[inline(always)]
                |(unmove, found)| {
                    let before =
                        self.pullbacks.pull(simd, unmove.transition, load(simd, &states[usize::from(unmove.states)]));
                    let undecided = before & load(simd, &self.undecided[unmove.address as usize]);
                    *found = to_set(undecided);
                    any(undecided)
                },
            );
            for place in kept {
                let address = unmoves[place].address as usize;
                outbox[address / SECTION_LEN]
                    .push(Predecessors { words: bytemuck::cast(found[place]), offset: (address % SECTION_LEN) as u16 });
            }
        }
        self.unmoves = 0;
        self.states = 0;
    }
}

/// Finds the undecided predecessors of the positions that the previous ply decided in `section`, and adds them to
/// `outbox`.
#[simd]
#[inline(never)]
pub(super) fn send_predecessors<S: Simd>(
    simd: S,
    pullbacks: Pullbacks,
    section: &Section,
    undecided: &[StateSet],
    queue: &mut Queue,
    outbox: &mut Outbox,
) {
    let mut finder = PredecessorFinder {
        simd,
        pullbacks,
        block_moves: section.block_moves,
        undecided,
        queue,
        unmoves: 0,
        states: 0,
    };
    let ahead = |place: usize| section.frontier[place.min(section.frontier.len() - 1)];
    for (place, item) in section.frontier.iter().enumerate() {
        // Late in the solve, almost none of this data is in the CPU cache, so it is prefetched in two stages. For the
        // item five places ahead, prefetch the record that says where its moves are. For the item two places ahead,
        // prefetch the moves themselves.
        let near = usize::from(ahead(place + 2).block);
        let far = usize::from(ahead(place + 5).block);
        prefetch(&section.blocks[far]);
        section.move_lists.prefetch_block(far);
        Prefetcher::at(section.move_lists.incoming(near, 0).all.as_ptr()).fetch(8);
        for (number, flipped_block) in section.blocks[usize::from(item.block)].flipped.iter().enumerate() {
            let (order, swaps) = section.layout.reorder(flipped_block, item.order);
            let incoming = section.move_lists.incoming(item.block.into(), number);
            finder.add(&incoming, order, kernel::flip(simd, item.states(simd), swaps));
            if finder.is_full() {
                finder.drain(outbox);
            }
        }
    }
    finder.drain(outbox);
}

/// Merges the `predecessors` that have the same placement of the pieces. Appends one entry for each placement to
/// `found`, in ascending order.
///
/// `marks` is scratch space, which is all zero before and after the call.
#[simd]
#[inline(never)]
pub(super) fn collect<'a, S: Simd>(
    simd: S,
    section: &Section,
    predecessors: impl Iterator<Item = &'a Predecessors>,
    marks: &mut [StateSet],
    found: &mut Vec<PlacementStates>,
) {
    let mut marked = [0u64; SECTION_LEN / Bits::CAPACITY];
    for sent in predecessors {
        let offset = usize::from(sent.offset) % SECTION_LEN;
        merge(simd, &mut marks[offset], load(simd, &bytemuck::cast(sent.words)));
        marked[offset / Bits::CAPACITY] |= 1 << (offset % Bits::CAPACITY);
    }
    let mut block = 0;
    for (place, word) in marked.into_iter().enumerate() {
        for offset in Bits(word).map(|bit| Bits::CAPACITY * place + bit) {
            while section.blocks.get(block + 1).is_some_and(|next| usize::from(next.offset) <= offset) {
                block += 1;
            }
            let order = (offset - usize::from(section.blocks[block].offset)) as u8;
            found.push(PlacementStates::new(block, order, load(simd, &std::mem::take(&mut marks[offset]))));
        }
    }
}
