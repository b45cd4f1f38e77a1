//! The squares of the two lions, and the numbering of the placements of the other pieces around them.

use super::order::Orders;
use super::{ENEMY, MOVER, Man};
use crate::rules::{Animal, Bitboard, Piece, Square};

/// How many pairs of lion squares are solved and stored. Every other pair that needs solving is a mirror image of a
/// solved pair.
pub(crate) const SOLVED_PAIRS: usize = 21;
/// How many pairs of lion squares have a number: the 21 solved pairs, followed by three mirror images that a lion's
/// step can lead to.
pub(crate) const PAIRS: usize = 24;

const CENTRE: usize = 1;

/// The squares of the two lions. The lions are not adjacent, neither is on its far rank, and the enemy's lion is on the
/// left or the centre file.
///
/// The pair also numbers the placements of the other pieces. Placements that occupy the same squares get consecutive
/// numbers, and form a *block*. A move between two given squares leads from all placements of a block into one other
/// block.
pub(crate) struct LionPair {
    number: usize,
    pub(crate) mover: Square,
    pub(crate) enemy: Square,
    /// The occupied squares of each block.
    blocks: Vec<Bitboard>,
    /// The number of each block's first placement, indexed by the bits of the block's occupied squares.
    block_starts: [u16; Bitboard::SETS],
}

impl LionPair {
    /// Returns every pair in the order of their numbers. Each has a block for every set of squares that the pieces in
    /// `orders` can fill.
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

    /// Returns the ten squares that the lions do not occupy.
    #[inline]
    pub(crate) fn free(&self) -> Bitboard {
        Bitboard::FULL.without(self.mover).without(self.enemy)
    }

    #[inline]
    pub(crate) fn blocks(&self) -> &[Bitboard] {
        &self.blocks
    }

    /// Returns the number of the first placement whose non-lion pieces occupy exactly `squares`.
    #[inline]
    pub(crate) fn block_start(&self, squares: Bitboard) -> usize {
        self.block_starts[squares.bits()].into()
    }

    #[inline]
    pub(crate) fn is_solved(&self) -> bool {
        self.number < SOLVED_PAIRS
    }

    /// Returns whether the positions with these lions and with the other pieces on `squares` are solved, and not left
    /// to their mirror images. With both lions on the centre file, only the smaller of two mirrored sets of squares is
    /// solved.
    #[inline]
    pub(crate) fn covers(&self, squares: Bitboard) -> bool {
        let symmetric = self.mover.column() == CENTRE && self.enemy.column() == CENTRE;
        self.is_solved() && (!symmetric || squares <= squares.mirrored())
    }
}
