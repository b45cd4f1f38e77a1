//! Solved positions as their predecessors' mover sees them.
//!
//! A move hands the turn over, so a successor is stored turned round, with its owners changed. Flipping
//! each result once, into an *image*, spares every move from doing so.

use std::collections::HashMap;

use arrayvec::ArrayVec;
use fearless_simd::Simd;

use super::kernel::{self, Swaps, Vector};
use super::plane::Plane;
use crate::rules::{Bitboard, Square};
use crate::tablebase::index::{LionPair, Man, Order, PAIRS, StateSet};

/// Where each order of a block goes, and which twins change places on the way.
type Reordering = Vec<(u8, Swaps)>;

/// One way to turn a solved pair round: by rotation, or by rotation and mirroring.
struct Turn {
    /// The place of the plane that it leads to, among the pair's own.
    plane: usize,
    /// By the bits of a block's squares: where its image starts, and its place in `reorderings`.
    blocks: Vec<(u16, u16)>,
    reorderings: Vec<Reordering>,
}

impl Turn {
    fn new(pair: &LionPair, target: &LionPair, plane: usize, map: fn(Square) -> Square) -> Self {
        let mut turn = Self { plane, blocks: vec![(0, 0); Bitboard::SETS], reorderings: Vec::new() };
        let mut known = HashMap::new();
        for &squares in pair.blocks() {
            let image: Bitboard = squares.map(map).collect();
            let slots: ArrayVec<usize, { Man::COUNT }> = squares.map(|square| image.rank_of(map(square))).collect();
            let reordering = *known.entry(slots).or_insert_with_key(|slots| {
                turn.reorderings.push(Order::all(slots.len()).iter().map(|order| reorder(order, slots)).collect());
                turn.reorderings.len() as u16 - 1
            });
            turn.blocks[squares.bits()] = (target.block_start(image) as u16, reordering);
        }
        turn
    }

    #[inline(always)]
    fn block(&self, squares: Bitboard) -> ImageBlock<'_> {
        let (start, reordering) = self.blocks[squares.bits()];
        ImageBlock { plane: self.plane, start: start.into(), reordering: &self.reorderings[usize::from(reordering)] }
    }
}

/// The order that results when the man in each slot moves to `slots[slot]`.
fn reorder(order: &Order, slots: &[usize]) -> (u8, Swaps) {
    let mut moved: Vec<_> = slots.iter().zip(order.men()).collect();
    moved.sort_by_key(|(slot, _)| **slot);
    let kinds: Vec<_> = moved.iter().map(|(_, man)| man.kind()).collect();
    let second_comes_first =
        |kind| moved.iter().find(|(_, man)| man.kind() == kind).is_some_and(|(_, man)| man.twin() == 1);
    (Order::of(&kinds).number(), Swaps::of(second_comes_first))
}

/// Where one block's image lies.
#[derive(Clone, Copy)]
pub(super) struct ImageBlock<'a> {
    pub(super) plane: usize,
    pub(super) start: usize,
    reordering: &'a [(u8, Swaps)],
}

impl ImageBlock<'_> {
    /// The placement that is the image of `order`.
    #[inline(always)]
    pub(super) fn placement(self, order: u8) -> usize {
        self.start + usize::from(self.reordering[usize::from(order)].0)
    }

    /// Flips states of `order` to their image, or back.
    #[inline(always)]
    pub(super) fn flip<S: Simd>(self, simd: S, order: u8, states: Vector<S>) -> Vector<S> {
        kernel::flip(simd, states, self.reordering[usize::from(order)].1)
    }
}

/// How one solved pair flips. No two solved pairs share an image plane, so threads need no locks.
pub(super) struct Flip {
    /// The lion pair of each of its image planes.
    targets: ArrayVec<&'static LionPair, 2>,
    turns: ArrayVec<Turn, 2>,
}

impl Flip {
    pub(super) fn new(pair: &LionPair) -> Self {
        let mut flip = Self { targets: ArrayVec::new(), turns: ArrayVec::new() };
        for map in [Square::rotated, |square: Square| square.rotated().mirrored()] {
            let Some(target) = LionPair::of(map(pair.enemy), map(pair.mover)) else { continue };
            if !flip.targets.iter().any(|known| known.number() == target.number()) {
                flip.targets.push(target);
            }
            flip.turns.push(Turn::new(pair, target, flip.targets.len() - 1, map));
        }
        flip
    }

    /// How many image planes it writes.
    pub(super) fn planes(&self) -> usize {
        self.targets.len()
    }

    /// The one or two images of the block that occupies `squares`.
    #[inline(always)]
    pub(super) fn blocks(&self, squares: Bitboard) -> impl Iterator<Item = ImageBlock<'_>> {
        self.turns.iter().map(move |turn| turn.block(squares))
    }
}

/// States that were decided on one ply, at their place in an image.
#[derive(Clone, Copy)]
pub(super) struct News {
    pub(super) placement: u16,
    /// Unaligned, since padding would nearly double the list.
    words: [u64; 4],
}

impl News {
    #[inline(always)]
    pub(super) fn new(placement: usize, states: StateSet) -> Self {
        Self { placement: placement as u16, words: states.0 }
    }

    #[inline(always)]
    pub(super) fn states(self) -> StateSet {
        StateSet(self.words)
    }
}

/// The image planes that one solved pair writes, and what its last ply changed in them.
pub(super) struct Images<'a> {
    pub(super) planes: &'a mut [Plane],
    pub(super) news: [Vec<News>; 2],
}

/// The images of all solved pairs, by the lion pair that a move reaches.
pub(super) struct Successors<'a>([Option<(&'a Plane, &'a [News])>; PAIRS]);

impl<'a> Successors<'a> {
    pub(super) fn new(flips: &[Flip], images: &'a [Images<'_>]) -> Self {
        let mut by_pair = [None; PAIRS];
        for (flip, images) in flips.iter().zip(images) {
            for (plane, target) in flip.targets.iter().enumerate() {
                by_pair[target.number()] = Some((&images.planes[plane], images.news[plane].as_slice()));
            }
        }
        Self(by_pair)
    }

    /// The image plane of `pair`, and its changes on the last ply.
    pub(super) fn of(&self, pair: &LionPair) -> (&'a Plane, &'a [News]) {
        self.0[pair.number()].expect("every lion pair is the image of a solved one")
    }
}
