//! Where the lions stand, and how the placements of each such pair are numbered.

use std::sync::LazyLock;

use super::{ENEMY, MOVER, Man, Order, Placement};
use crate::rules::{Animal, Bitboard, Piece, Square};

/// The lion pairs that are solved and stored; mirroring brings every other one to these.
pub(crate) const SOLVED_PAIRS: usize = 21;
/// The solved pairs, then the mirror images that a lion's step leads to.
pub(crate) const PAIRS: usize = 24;
/// The placements of one lion pair.
pub(crate) const PLACEMENTS: usize = 56_236;

const CENTRE: usize = 1;

/// Two lions that are not adjacent and not on their far ranks, with the enemy's not on the right.
///
/// The placements that occupy the same squares lie together, as a *block*. A move maps a block onto a block.
pub(crate) struct LionPair {
    number: usize,
    pub(crate) mover: Square,
    pub(crate) enemy: Square,
    /// The occupied squares of each block. Taking a square away always leads to an earlier block.
    blocks: Vec<Bitboard>,
    block_starts: [u16; Bitboard::SETS],
}

struct Pairs {
    all: Vec<LionPair>,
    numbers: [[Option<u8>; Square::COUNT]; Square::COUNT],
    /// Each placement's block and order, which are the same in every pair.
    addresses: Vec<(u16, u8)>,
}

static LION_PAIRS: LazyLock<Pairs> = LazyLock::new(|| {
    let mut lions = Vec::new();
    for enemy in (!Bitboard::far_rank(ENEMY)).filter(|enemy| enemy.column() <= CENTRE) {
        let out_of_bounds = Bitboard::far_rank(MOVER) | Piece::new(ENEMY, Animal::Lion).steps(enemy).with(enemy);
        lions.extend((!out_of_bounds).map(|mover| (mover, enemy)));
    }
    lions.sort_by_key(|(mover, enemy)| enemy.column() == CENTRE && mover.column() > CENTRE);

    let all: Vec<_> =
        lions.into_iter().enumerate().map(|(number, (mover, enemy))| LionPair::new(number, mover, enemy)).collect();
    let mut numbers = [[None; Square::COUNT]; Square::COUNT];
    for pair in &all {
        numbers[pair.mover.index()][pair.enemy.index()] = Some(pair.number as u8);
    }
    let mut addresses = Vec::with_capacity(PLACEMENTS);
    for (block, squares) in (0..).zip(&all[0].blocks) {
        addresses.extend(Order::all(squares.size()).iter().map(|order| (block, order.number())));
    }
    assert_eq!((all.len(), addresses.len()), (PAIRS, PLACEMENTS));
    Pairs { all, numbers, addresses }
});

impl LionPair {
    fn new(number: usize, mover: Square, enemy: Square) -> Self {
        let mut pair = Self { number, mover, enemy, blocks: Vec::new(), block_starts: [0; Bitboard::SETS] };
        let mut start = 0;
        for squares in (0..Bitboard::SETS as u64).map(Bitboard::from_bits) {
            if !(squares & !pair.free()).any() && squares.size() <= Man::COUNT {
                pair.blocks.push(squares);
                pair.block_starts[squares.bits()] = start;
                start += Order::all(squares.size()).len() as u16;
            }
        }
        pair
    }

    pub(crate) fn solved() -> &'static [Self] {
        &LION_PAIRS.all[..SOLVED_PAIRS]
    }

    #[inline]
    pub(crate) fn of(mover: Square, enemy: Square) -> Option<&'static Self> {
        LION_PAIRS.numbers[mover.index()][enemy.index()].map(|number| &LION_PAIRS.all[usize::from(number)])
    }

    #[inline]
    pub(crate) fn number(&self) -> usize {
        self.number
    }

    /// The squares that the lions leave to the men.
    #[inline]
    pub(crate) fn free(&self) -> Bitboard {
        Bitboard::FULL.without(self.mover).without(self.enemy)
    }

    /// The squares that the mover's lion can step to without leaving the index, each with its pair.
    pub(crate) fn lion_steps(&self) -> impl Iterator<Item = (Square, &'static Self)> {
        Piece::new(MOVER, Animal::Lion).steps(self.mover).filter_map(|to| Some((to, Self::of(to, self.enemy)?)))
    }

    #[inline]
    pub(crate) fn blocks(&self) -> &[Bitboard] {
        &self.blocks
    }

    /// The number of the first placement that occupies `squares`.
    #[inline]
    pub(crate) fn block_start(&self, squares: Bitboard) -> usize {
        self.block_starts[squares.bits()].into()
    }

    /// Whether the block is solved here. With both lions central, half are left to their mirror images.
    #[inline]
    pub(crate) fn covers(&self, squares: Bitboard) -> bool {
        let symmetric = self.mover.column() == CENTRE && self.enemy.column() == CENTRE;
        self.number < SOLVED_PAIRS && (!symmetric || squares <= squares.mirrored())
    }

    /// The placement with this `number`.
    #[inline(always)]
    pub(crate) fn placement(&'static self, number: usize) -> Placement {
        let (block, order) = LION_PAIRS.addresses[number];
        let squares = self.blocks[usize::from(block)];
        Placement { pair: self, squares, order: &Order::all(squares.size())[usize::from(order)] }
    }
}
