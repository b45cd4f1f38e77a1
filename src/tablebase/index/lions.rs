//! The squares of the two lions, and the numbering of the placements of the other pieces around them.

use super::order::Orders;
use super::{ENEMY, MOVER, Man};
use crate::rules::{Animal, Bitboard, Piece, Square};

/// How many arrangements of the two lions are solved and stored. Every other arrangement that needs solving is a mirror
/// image of one of these.
pub(crate) const SOLVED_PAIRS: usize = 21;
/// How many arrangements of the two lions have a number. The 21 that are solved come first. The other three are mirror
/// images of solved arrangements, and need a number because a lion's step can lead to them.
pub(crate) const PAIRS: usize = 24;

const CENTRE: usize = 1;

/// The squares of the two lions. The lions are not adjacent, neither is on its far rank, and the lion of the side that
/// is not to move is on the left or the centre file.
///
/// The struct also numbers the *placements*: the ways to arrange the other pieces around these lions. Placements that
/// occupy the same squares get consecutive numbers, and form a *block*. A move between two given squares takes all
/// placements of a block into the same destination block.
pub(crate) struct LionPair {
    number: usize,
    pub(crate) mover: Square,
    pub(crate) enemy: Square,
    /// Whether both lions are on the centre file.
    is_symmetric: bool,
    /// Every set of squares that the non-lion pieces can occupy. The placements on one such set form a *block*.
    blocks: Vec<Bitboard>,
    /// For each set of occupied squares, the number of the first placement on those squares. Indexed by the set's bit
    /// mask.
    block_starts: [u16; Bitboard::SETS],
}

impl LionPair {
    /// Returns all the lion pairs, sorted by number. Each pair lists every set of squares that the non-lion pieces in
    /// `orders` can occupy.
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
        let is_symmetric = mover.column() == CENTRE && enemy.column() == CENTRE;
        let mut pair =
            Self { number, mover, enemy, is_symmetric, blocks: Vec::new(), block_starts: [0; Bitboard::SETS] };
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

    /// Returns whether the solver handles the positions that have these lions and have the other pieces on `squares`.
    /// If not, it handles their mirror images instead.
    #[inline]
    pub(crate) fn covers(&self, squares: Bitboard) -> bool {
        self.is_solved() && !self.prefers_mirror_image(squares)
    }

    /// Returns whether both lions are on the centre file, and the mirror image of `squares` is solved in place of
    /// `squares`. Of the two sets, the one with the smaller bit mask is solved.
    #[inline]
    pub(super) fn prefers_mirror_image(&self, squares: Bitboard) -> bool {
        self.is_symmetric & (squares.mirrored() < squares)
    }
}
