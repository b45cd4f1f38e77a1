//! Where the pieces stand.

use super::{LionPair, Man, Order};
use crate::rules::{Bitboard, Square};

/// Where every piece stands and what kind it is, ignoring who owns the non-lion pieces and which chicks are promoted.
#[derive(Clone, Copy)]
pub(crate) struct Placement {
    pub(crate) pair: &'static LionPair,
    /// The squares of the non-lion pieces.
    pub(crate) squares: Bitboard,
    /// Which piece stands on each of those squares.
    pub(crate) order: &'static Order,
}

impl Placement {
    /// Returns the number of this placement among the placements with the same lion squares.
    #[inline]
    pub(crate) fn number(self) -> usize {
        self.pair.block_start(self.squares) + usize::from(self.order.number())
    }

    /// Returns the non-lion pieces on the board, with their squares.
    #[inline]
    pub(crate) fn men(self) -> impl Iterator<Item = (Square, Man)> + Clone {
        self.squares.zip(self.order.men().iter().copied())
    }

    #[inline]
    pub(crate) fn man_at(self, square: Square) -> Option<Man> {
        self.squares.contains(square).then(|| self.order.men()[self.squares.rank_of(square)])
    }
}
