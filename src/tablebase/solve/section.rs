//! One thread's share of a ply: a run of blocks, and its range of every plane.

use std::ops::Range;

use bytemuck::cast;
use fearless_simd::prelude::*;
use fearless_simd_macros::simd;

use super::kernel::{self, Vector, load, unload};
use super::layout::{Block, Image, Layout};
use super::links::Links;
use super::plan::Plan;
use super::ply::Ply;
use super::routes::Routes;
use crate::platform::memory::{prefetch, touch};
use crate::rules::RuleSet;
use crate::tablebase::distances::DistanceWriter;
use crate::tablebase::index::{Placement, State, StateSet, Tactics};
use crate::tablebase::symbol::Symbol;

/// States of one placement of a section, such as those that a ply has decided.
#[derive(Clone, Copy)]
pub(super) struct News {
    /// Unaligned, since padding would make the list half as long again.
    words: [u32; 8],
    pub(super) block: u16,
    pub(super) order: u8,
}

impl News {
    #[inline(always)]
    pub(super) fn new<S: Simd>(block: usize, order: u8, states: Vector<S>) -> Self {
        Self { words: cast(unload(states)), block: block as u16, order }
    }

    #[inline(always)]
    pub(super) fn states<S: Simd>(&self, simd: S) -> Vector<S> {
        load(simd, &cast(self.words))
    }

    #[inline(always)]
    pub(super) fn set_states<S: Simd>(&mut self, states: Vector<S>) {
        self.words = cast(unload(states));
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
    pub(super) routes: Routes,
    pub(super) plan: Plan,
    pub(super) links: &'a Links,
    /// What the last ply decided, block by block, if the next one follows it.
    pub(super) news: Vec<News>,
    /// What the late plies decided. Recording that once, at the end, finds the distances in the cache.
    late: Vec<(Ply, Box<[LateState]>)>,
}

impl<'a> Section<'a> {
    pub(super) fn new(layout: &'a Layout, links: &'a Links, blocks: &'a [Block]) -> Self {
        // The sweeps need only the plan, and memory is short until they end. So its routes are found again later.
        let mut routes = Routes::default();
        routes.find_exits(layout, links, blocks);
        let plan = Plan::new(layout, blocks, &routes);
        Self { layout, blocks, routes: Routes::default(), plan, links, news: Vec::new(), late: Vec::new() }
    }

    /// The serials from its first placement to its last. Those in between that are not solved store nothing.
    pub(super) fn serials(&self) -> Range<usize> {
        let last = &self.blocks[self.blocks.len() - 1];
        self.blocks[0].serial as usize..last.serial as usize + usize::from(last.orders)
    }

    /// Takes what `ply` has `decided`: for [`record_late`] if it `is_late`, and for the next ply if it `keeps_news`.
    pub(super) fn keep(&mut self, ply: Ply, decided: &mut Vec<News>, is_late: bool, keeps_news: bool) {
        if is_late {
            self.list_late(ply, decided);
        }
        if keeps_news {
            self.news = decided.clone();
        }
        decided.clear();
    }

    fn list_late(&mut self, ply: Ply, decided: &[News]) {
        let mut states = Vec::with_capacity(2 * decided.len());
        for news in decided {
            let serial = self.blocks[usize::from(news.block)].serial - self.blocks[0].serial + u32::from(news.order);
            let serial = u16::try_from(serial).expect("a section skips at most half of two lion pairs");
            cast::<_, StateSet>(news.words).for_each(|state| states.push(LateState { serial, state }));
        }
        if !states.is_empty() {
            self.late.push((ply, states[..].into()));
        }
    }

    /// Where `image` begins among this section's images.
    #[inline(always)]
    pub(super) fn place_of(&self, image: &Image) -> usize {
        (image.start - self.blocks[0].images[0].start) as usize
    }

    /// How many placements its images have.
    pub(super) fn image_len(&self) -> usize {
        let last = &self.blocks[self.blocks.len() - 1];
        self.place_of(&last.images[0]) + usize::from(last.orders) * last.images.len()
    }

    /// Adds the states in `decided` to this section's `images`, or takes them out if they are there.
    #[inline(always)]
    fn publish<S: Simd>(&self, simd: S, decided: &[News], images: &mut [StateSet]) {
        const BATCH: usize = 32;
        let layout = self.layout;
        let blocks = self.blocks;
        let first = self.blocks[0].images[0].start;
        let mut flipped = [(0, StateSet::EMPTY); 2 * BATCH];
        for batch in decided.chunks(BATCH) {
            let mut len = 0;
            for news in batch {
                for image in &blocks[usize::from(news.block)].images {
                    let (order, swaps) = layout.reorder(image, news.order);
                    let place = (image.start - first) as usize + usize::from(order);
                    prefetch(images.as_ptr().wrapping_add(place));
                    flipped[len % (2 * BATCH)] = (place, unload(kernel::flip(simd, news.states(simd), swaps)));
                    len += 1;
                }
            }
            touch(flipped[..len].iter().filter_map(|(place, _)| images.get(*place)));
            for (place, states) in &flipped[..len] {
                images[*place] = unload(load(simd, &images[*place]) ^ load(simd, states));
            }
        }
    }
}

/// Ply 0: opens the positions that need solving, and returns those without a legal move.
#[simd]
pub(super) fn seed<S: Simd>(
    simd: S,
    rules: RuleSet,
    section: &Section,
    undecided: &mut [StateSet],
    not_won: &mut [StateSet],
) -> Vec<News> {
    let tactics = Tactics::get();
    let mut open_here = Vec::new();
    let mut stuck_anywhere = Vec::new();
    for (number, &Block { pair, squares, offset, .. }) in section.blocks.iter().enumerate() {
        open_here.clear();
        for (order, undecided) in
            section.layout.index.orders.of_size(squares.size()).iter().zip(&mut undecided[offset.into()..])
        {
            let placement = Placement { pair, squares, order };
            let open = tactics.open(placement);
            let stuck = open & !tactics.mobile(placement, rules);
            *undecided = open & !stuck;
            open_here.push(News::new(number, order.number(), load(simd, &open)));
            if stuck.any() {
                stuck_anywhere.push(News::new(number, order.number(), load(simd, &stuck)));
            }
        }
        section.publish(simd, &open_here, not_won);
    }
    stuck_anywhere
}

/// Takes what was `decided` out of the section's `undecided`.
#[simd]
pub(super) fn close<S: Simd>(simd: S, section: &Section, decided: &[News], undecided: &mut [StateSet]) {
    for news in decided {
        let known =
            &mut undecided[usize::from(section.blocks[usize::from(news.block)].offset) + usize::from(news.order)];
        *known = unload(load(simd, known) & !news.states(simd));
    }
}

/// Takes the wins that were `decided` out of the section's images of the not-won.
#[simd]
#[inline(never)]
pub(super) fn publish<S: Simd>(simd: S, section: &Section, decided: &[News], not_won: &mut [StateSet]) {
    section.publish(simd, decided, not_won);
}

/// Turns the section's images of the not-won into those of the lost, or back. The two differ by the undecided.
#[simd]
#[inline(never)]
pub(super) fn toggle<S: Simd>(simd: S, section: &Section, undecided: &[StateSet], images: &mut [StateSet]) {
    for block in section.blocks {
        let undecided = &undecided[block.offset.into()..][..block.orders.into()];
        for image in &block.images {
            let images = &mut images[section.place_of(image)..][..undecided.len()];
            let later = [images.as_ptr_range().end, undecided.as_ptr_range().end];
            touch(images.as_chunks::<2>().0);
            for (order, undecided) in (0..).zip(undecided) {
                // The next block of each plane is fetched meanwhile. A line holds two sets, so they take turns.
                prefetch(later[usize::from(order % 2)].wrapping_add(order.into()));
                let (place, swaps) = section.layout.reorder(image, order);
                let known = &mut images[usize::from(place)];
                *known = unload(load(simd, known) ^ kernel::flip(simd, load(simd, undecided), swaps));
            }
        }
    }
}

/// Gives the states of the late plies their own symbols, in place of the one that was `presumed`.
#[simd]
#[inline(never)]
pub(super) fn record_late<S: Simd>(_: S, section: &Section, presumed: Symbol, writer: &mut DistanceWriter) {
    let first = section.serials().start;
    for (ply, states) in &section.late {
        writer.flip_states(
            ply.symbol() ^ presumed,
            states.iter().map(|late| (first + usize::from(late.serial), late.state)),
        );
    }
}

/// After the last ply, puts the lost states in place of the `undecided`. They are those that are not won either.
#[simd]
pub(super) fn keep_lost<S: Simd>(simd: S, section: &Section, undecided: &mut [StateSet], not_won: &[StateSet]) {
    for block in section.blocks {
        let image = &block.images[0];
        for (order, undecided) in (0..block.orders).zip(&mut undecided[block.offset.into()..]) {
            // A second flip undoes the first.
            let (place, swaps) = section.layout.reorder(image, order);
            let not_won = kernel::flip(simd, load(simd, &not_won[section.place_of(image) + usize::from(place)]), swaps);
            *undecided = unload(not_won & !load(simd, undecided));
        }
    }
}

/// Has `writer` flip its bits for all states in the section's range of a `plane`.
#[simd]
#[inline(never)]
pub(super) fn record_all<S: Simd>(
    simd: S,
    section: &Section,
    plane: &[StateSet],
    writer: &mut DistanceWriter,
    room: &mut Vec<u8>,
) {
    let states_of = |block: &Block| (block.serial as usize, &plane[block.offset.into()..][..block.orders.into()]);
    writer.flip_sets(simd, section.blocks.iter().map(states_of), room);
}
