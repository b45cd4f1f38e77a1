//! One thread's share of a ply: a run of blocks, and its range of every plane.

use fearless_simd::prelude::*;
use fearless_simd_macros::simd;

use super::kernel::{self, Vector, load, unload};
use super::layout::{Block, Image, Layout};
use super::links::{Links, Wholes};
use super::plan::Plan;
use super::ply::Ply;
use super::routes::Routes;
use crate::memory::prefetch;
use crate::rules::RuleSet;
use crate::tablebase::distances::DistanceWriter;
use crate::tablebase::index::{Placement, StateSet, Tactics};
use crate::tablebase::symbol::Symbol;

/// States of one placement of a section, such as those that a ply has decided.
#[derive(Clone, Copy)]
pub(super) struct News {
    /// Unaligned, since padding would make the list half as long again.
    words: [u64; 4],
    pub(super) block: u16,
    pub(super) order: u8,
}

impl News {
    #[inline(always)]
    pub(super) fn new<S: Simd>(block: usize, order: u8, states: Vector<S>) -> Self {
        Self { words: unload(states).0, block: block as u16, order }
    }

    #[inline(always)]
    pub(super) fn states<S: Simd>(&self, simd: S) -> Vector<S> {
        load(simd, &StateSet(self.words))
    }

    #[inline(always)]
    pub(super) fn set_states<S: Simd>(&mut self, states: Vector<S>) {
        self.words = unload(states).0;
    }
}

pub(super) struct Section<'a> {
    pub(super) layout: &'a Layout,
    pub(super) blocks: &'a [Block],
    pub(super) routes: Routes<'a>,
    pub(super) plan: Plan,
    pub(super) wholes: Wholes<'a>,
    writer: DistanceWriter<'a>,
    /// What the last ply decided, block by block, if the next one follows it.
    pub(super) news: Vec<News>,
}

impl<'a> Section<'a> {
    pub(super) fn new(layout: &'a Layout, links: &'a Links, blocks: &'a [Block], writer: DistanceWriter<'a>) -> Self {
        let routes = Routes::new(layout, links, blocks);
        let plan = Plan::new(layout, blocks, &routes);
        Self { layout, blocks, routes, plan, wholes: links.wholes(), writer, news: Vec::new() }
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

    /// Writes the distance of what `ply` has `decided`.
    #[inline(always)]
    fn record<S: Simd>(&mut self, simd: S, ply: Ply, decided: &[News]) {
        let serial = |news: &News| self.blocks[usize::from(news.block)].serial as usize + usize::from(news.order);
        let decided = decided.iter().map(
            #[inline(always)]
            |news| (serial(news), news.states(simd).bitcast()),
        );
        self.writer.record(simd, Symbol::of_plies(ply.0), decided);
    }

    /// Enters what was `decided` in this section's `images`: wins leave the not-won, and losses join the lost.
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

/// Writes down what `ply` has `decided`: its distance, and its `images` unless those are empty.
#[simd]
pub(super) fn settle<S: Simd>(simd: S, ply: Ply, section: &mut Section, decided: &[News], images: &mut [StateSet]) {
    if decided.is_empty() {
        return;
    }
    if !images.is_empty() {
        section.publish(simd, decided, images);
    }
    section.record(simd, ply, decided);
}
