//! One thread's share of a ply: a run of blocks, and its range of every plane.

use bytemuck::cast;
use fearless_simd::prelude::*;
use fearless_simd_macros::simd;

use super::kernel::{self, Vector, load, unload};
use super::layout::{Block, Image, Layout};
use super::links::Links;
use super::plan::Plan;
use super::ply::Ply;
use super::routes::Routes;
use crate::memory::{prefetch, touch};
use crate::rules::RuleSet;
use crate::tablebase::distances::{DistanceWriter, Flips};
use crate::tablebase::index::{Placement, StateSet, Tactics};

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

pub(super) struct Section<'a> {
    pub(super) layout: &'a Layout,
    pub(super) blocks: &'a [Block],
    pub(super) routes: Routes,
    pub(super) plan: Plan,
    pub(super) links: &'a Links,
    /// What the last ply decided, block by block, if the next one follows it.
    pub(super) news: Vec<News>,
    /// What the latest plies decided, whose distances are recorded only at the end.
    pub(super) unrecorded: Vec<(Ply, Vec<News>)>,
}

impl<'a> Section<'a> {
    pub(super) fn new(layout: &'a Layout, links: &'a Links, blocks: &'a [Block]) -> Self {
        // The sweeps need only the plan, and memory is short until they end. So its routes are found again later.
        let mut routes = Routes::default();
        routes.find_exits(layout, links, blocks);
        let plan = Plan::new(layout, blocks, &routes);
        Self { layout, blocks, routes: Routes::default(), plan, links, news: Vec::new(), unrecorded: Vec::new() }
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

/// Has `writer` flip its bits for what was `decided`.
#[simd]
#[inline(never)]
pub(super) fn record<S: Simd>(
    simd: S,
    section: &Section,
    decided: &[News],
    writer: &mut DistanceWriter,
    flips: &mut Flips,
) {
    let serial = |news: &News| section.blocks[usize::from(news.block)].serial as usize + usize::from(news.order);
    let states = decided.iter().map(
        #[inline(always)]
        |news| (serial(news), news.states(simd).bitcast()),
    );
    if !decided.is_empty() {
        writer.flip_some(simd, states, flips);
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
    flips: &mut Flips,
) {
    let states_of = |block: &Block| (block.serial as usize, &plane[block.offset.into()..][..block.orders.into()]);
    writer.flip_in_all(simd, section.blocks.iter().map(states_of), flips);
}
