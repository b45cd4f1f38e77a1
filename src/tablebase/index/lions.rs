//! Where the lions stand, and how the placements of each such pair are numbered.

use super::order::Orders;
use super::{ENEMY, MOVER, Man};
use crate::rules::{Animal, Bitboard, Piece, Square};

/// The lion pairs that are solved and stored; mirroring brings every other one to these.
pub(crate) const SOLVED_PAIRS: usize = 21;
/// The solved pairs, then the mirror images that a lion's step leads to.
pub(crate) const PAIRS: usize = 24;

const CENTRE: usize = 1;

/// Two lions that are not adjacent and not on their far ranks, with the enemy's not on the right.
///
/// The placements that occupy the same squares lie together, as a *block*. A move maps a block onto a block.
pub(crate) struct LionPair {
    number: usize,
    pub(crate) mover: Square,
    pub(crate) enemy: Square,
    /// The occupied squares of each block.
    blocks: Vec<Bitboard>,
    block_starts: [u16; Bitboard::SETS],
}

impl LionPair {
    /// Every pair, by number, with a block for each set of squares that `orders` can fill.
    pub(super) fn all(orders: &Orders) -> Vec<Self> {
        let mut lions = Vec::new();
        for enemy in (!Bitboard::far_rank(ENEMY)).filter(|enemy| enemy.column() <= CENTRE) {
            let out_of_bounds = Bitboard::far_rank(MOVER) | Piece::new(ENEMY, Animal::Lion).steps(enemy).with(enemy);
            lions.extend((!out_of_bounds).map(|mover| (mover, enemy)));
        }
        lions.sort_by_key(|(mover, enemy)| enemy.column() == CENTRE && mover.column() > CENTRE);
        assert_eq!(lions.len(), PAIRS);
        lions.into_iter().enumerate().map(|(number, (mover, enemy))| Self::new(orders, number, mover, enemy)).collect()
    }

    fn new(orders: &Orders, number: usize, mover: Square, enemy: Square) -> Self {
        let mut pair = Self { number, mover, enemy, blocks: Vec::new(), block_starts: [0; Bitboard::SETS] };
        let mut start = 0;
        for squares in (0..Bitboard::SETS as u64).map(Bitboard::from_bits) {
            let size = squares.size();
            if !(squares & !pair.free()).any() && size <= Man::COUNT && !orders.of_size(size).is_empty() {
                pair.blocks.push(squares);
                pair.block_starts[squares.bits()] = start;
                start += orders.of_size(size).len() as u16;
            }
        }
        pair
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

    #[inline]
    pub(crate) fn blocks(&self) -> &[Bitboard] {
        &self.blocks
    }

    /// The number of the first placement that occupies `squares`.
    #[inline]
    pub(crate) fn block_start(&self, squares: Bitboard) -> usize {
        self.block_starts[squares.bits()].into()
    }

    #[inline]
    pub(crate) fn is_solved(&self) -> bool {
        self.number < SOLVED_PAIRS
    }

    /// Whether the block is solved here. With both lions central, half are left to their mirror images.
    #[inline]
    pub(crate) fn covers(&self, squares: Bitboard) -> bool {
        let symmetric = self.mover.column() == CENTRE && self.enemy.column() == CENTRE;
        self.is_solved() && (!symmetric || squares <= squares.mirrored())
    }
}
