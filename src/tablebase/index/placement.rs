//! Where the pieces stand.

use super::{LionPair, Man, Order};
use crate::rules::{Bitboard, Square};

/// Where every piece stands, whoever owns it.
#[derive(Clone, Copy)]
pub(crate) struct Placement {
    pub(crate) pair: &'static LionPair,
    pub(crate) squares: Bitboard,
    pub(crate) order: &'static Order,
}

impl Placement {
    /// Its number within the lion pair.
    #[inline]
    pub(crate) fn number(self) -> usize {
        self.pair.block_start(self.squares) + usize::from(self.order.number())
    }

    /// The men on the board, with their squares.
    #[inline]
    pub(crate) fn men(self) -> impl Iterator<Item = (Square, Man)> + Clone {
        self.squares.zip(self.order.men().iter().copied())
    }

    #[inline]
    pub(crate) fn man_at(self, square: Square) -> Option<Man> {
        self.squares.contains(square).then(|| self.order.men()[self.squares.rank_of(square)])
    }
}
