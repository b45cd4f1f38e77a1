//! The moves between blocks, listed once so that no ply has to generate them.

use std::ops::Range;

use super::layout::{Block, Image, Layout};
use super::links::{KINDS, Links, Relation, RelationId};
use crate::platform::memory::prefetch;
use crate::rules::{Animal, Bitboard, Piece, Square};
use crate::tablebase::index::MOVER;

/// A move out of a block. A capture is a take, which empties a square, and then a step onto it.
#[derive(Clone, Copy)]
pub(super) struct Exit {
    /// What takes a man on `to`: in this block, or if that is empty, in the block that has one more man there.
    pub(super) take: RelationId,
    /// A step or a drop.
    pub(super) then: RelationId,
    /// Where the block that it leads to starts in an image plane, and its length.
    pub(super) image: u32,
    pub(super) orders: u8,
    pub(super) mover: Mover,
    pub(super) to: Square,
}

/// What makes a move.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Mover {
    /// Its step leaves every order and state as it is.
    Lion,
    Man,
    Hand,
}

/// A move into an image, seen backwards.
#[derive(Clone, Copy)]
pub(super) struct Entrance {
    pub(super) relation: RelationId,
    /// Where the block that it comes from starts in the plane of the undecided.
    pub(super) address: u32,
    /// The take that may have come before this step, and the address of the block in which that began.
    pub(super) take: RelationId,
    pub(super) take_address: u32,
}

/// The moves out of one block.
pub(super) struct Exits<'a> {
    /// Those onto one square lie together, the drops last.
    pub(super) all: &'a [Exit],
    /// How many of them capture nothing. The captures come last.
    pub(super) quiet: usize,
}

/// The moves into one image.
pub(super) struct Entrances<'a> {
    pub(super) all: &'a [Entrance],
    /// How many of them are steps. The drops come last.
    pub(super) steps: usize,
    /// The most kinds that are held in the image, and so can have been captured.
    pub(super) held_kinds: usize,
}

/// Two lists that lie one after the other.
#[derive(Clone, Default)]
struct Lists {
    both: Range<u32>,
    first_len: u32,
}

impl Lists {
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
pub(super) struct Routes {
    exits: Vec<Exit>,
    entrances: Vec<Entrance>,
    by_block: Vec<BlockRoutes>,
}

#[derive(Default)]
struct BlockRoutes {
    exits: Lists,
    /// By image.
    entrances: [Lists; 2],
    held_kinds: u8,
}

impl Routes {
    /// Lists the exits, unless that is done.
    pub(super) fn find_exits(&mut self, layout: &Layout, links: &Links, blocks: &[Block]) {
        if !self.exits.is_empty() {
            return;
        }
        self.by_block.resize_with(blocks.len(), BlockRoutes::default);
        let finder = Finder { layout, links };
        for (block, routes) in blocks.iter().zip(&mut self.by_block) {
            let empty = block.pair.free() & !block.squares;
            routes.exits = Lists::push(
                &mut self.exits,
                |exits| empty.for_each(|to| finder.exits_onto(block, to, exits)),
                |exits| block.squares.for_each(|to| finder.exits_onto(block, to, exits)),
            );
        }
        self.exits.shrink_to_fit();
    }

    /// Lists the entrances, unless that is done.
    pub(super) fn find_entrances(&mut self, layout: &Layout, links: &Links, blocks: &[Block]) {
        if !self.entrances.is_empty() {
            return;
        }
        self.by_block.resize_with(blocks.len(), BlockRoutes::default);
        let finder = Finder { layout, links };
        for (block, routes) in blocks.iter().zip(&mut self.by_block) {
            routes.held_kinds = (layout.index.material.size() - block.squares.size()).min(KINDS) as u8;
            for (lists, image) in routes.entrances.iter_mut().zip(&block.images) {
                let steps = |all: &mut _| finder.steps_into(image, all);
                let drops = |all: &mut _| finder.drops_into(image, all);
                *lists = Lists::push(&mut self.entrances, steps, drops);
            }
        }
        self.entrances.shrink_to_fit();
    }

    #[inline(always)]
    pub(super) fn exits(&self, block: usize) -> Exits<'_> {
        let (all, quiet) = self.by_block[block].exits.of(&self.exits);
        Exits { all, quiet }
    }

    /// Hints that the lists of `block` will be looked up.
    #[inline(always)]
    pub(super) fn prefetch_block(&self, block: usize) {
        prefetch(self.by_block.as_ptr().wrapping_add(block));
    }

    #[inline(always)]
    pub(super) fn entrances(&self, block: usize, image: usize) -> Entrances<'_> {
        let block = &self.by_block[block];
        let (all, steps) = block.entrances[image].of(&self.entrances);
        Entrances { all, steps, held_kinds: block.held_kinds.into() }
    }
}

fn neighbours(square: Square) -> Bitboard {
    Piece::new(MOVER, Animal::Lion).steps(square)
}

#[derive(Clone, Copy)]
struct Finder<'a> {
    layout: &'a Layout,
    links: &'a Links,
}

impl Finder<'_> {
    fn exits_onto(&self, block: &Block, to: Square, exits: &mut Vec<Exit>) {
        let Self { layout, links } = *self;
        let pair = block.pair;
        let others = block.squares.without(to);
        let take = links.take(block.squares.with(to), to);
        let mut add = |mover, then: &Relation, pair, squares: Bitboard| {
            let orders = layout.index.orders.of_size(squares.size()).len() as u8;
            exits.push(Exit {
                take: take.unwrap_or(links.stay()).id,
                then: then.id,
                orders,
                mover,
                to,
                image: layout.image_start(pair, squares),
            });
        };
        if let Some(reached) = layout.index.pair(to, pair.enemy).filter(|_| neighbours(to).contains(pair.mover)) {
            add(Mover::Lion, links.stay(), reached, others);
        }
        for from in neighbours(to) & others {
            if let Some(step) = links.step(others, from, to) {
                add(Mover::Man, step, pair, others.without(from).with(to));
            }
        }
        if !block.squares.contains(to) {
            links.drops(others.with(to), to).for_each(|drop| add(Mover::Hand, drop, pair, others.with(to)));
        }
    }

    fn steps_into(&self, image: &Image, entrances: &mut Vec<Entrance>) {
        let Self { layout, links } = *self;
        let Image { pair, squares, .. } = *image;
        let mut add = |relation: &Relation, pair, before: Bitboard, to| {
            let take = links.take(before.with(to), to).unwrap_or(links.stay()).id;
            let take_address = layout.address(pair, before.with(to));
            entrances.push(Entrance {
                relation: relation.id,
                address: layout.address(pair, before),
                take,
                take_address,
            });
        };
        for from in neighbours(pair.mover) & !squares {
            if let Some(before) = layout.index.pair(from, pair.enemy).filter(|before| before.is_solved()) {
                add(links.stay(), before, squares, pair.mover);
            }
        }
        for to in squares.filter(|_| pair.is_solved()) {
            for from in neighbours(to) & pair.free() & !squares {
                let before = squares.without(to).with(from);
                if let Some(step) = links.step(before, from, to) {
                    add(step, pair, before, to);
                }
            }
        }
    }

    fn drops_into(&self, image: &Image, entrances: &mut Vec<Entrance>) {
        for to in image.squares.filter(|&to| image.pair.covers(image.squares.without(to))) {
            let address = self.layout.address(image.pair, image.squares.without(to));
            let entrance = |relation: &Relation| Entrance {
                relation: relation.id,
                address,
                take: self.links.stay().id,
                take_address: address,
            };
            entrances.extend(self.links.drops(image.squares, to).map(entrance));
        }
    }
}
