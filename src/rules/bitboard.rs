//! Sets of squares.

use std::ops::{BitAnd, BitOr, Not};

use super::{Color, Square};

/// A set of squares, one bit each.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Bitboard(u16);

/// A look-up table for the number of squares in a bitboard. It is used because not every x86-64 processor has the
/// `popcnt` instruction, and a table for twelve bits is small.
static SIZES: [u8; Bitboard::SETS] = {
    let mut sizes = [0; Bitboard::SETS];
    let mut bits = 0;
    while bits < Bitboard::SETS {
        sizes[bits] = bits.count_ones() as u8;
        bits += 1;
    }
    sizes
};

impl Bitboard {
    /// The number of different sets of squares.
    pub(crate) const SETS: usize = 1 << Square::COUNT;
    pub(crate) const EMPTY: Self = Self(0);
    pub(crate) const FULL: Self = Self(Self::SETS as u16 - 1);

    /// Reads a set from the low twelve bits of `bits`.
    #[inline]
    pub(crate) const fn from_bits(bits: u64) -> Self {
        Self(bits as u16 & Self::FULL.0)
    }

    #[inline]
    pub(crate) const fn bits(self) -> usize {
        (self.0 & Self::FULL.0) as usize
    }

    #[inline]
    pub(crate) const fn of(square: Square) -> Self {
        Self(1 << square.index())
    }

    /// Returns the rank furthest from `color`. That player's chicks promote there, and that player's lion wins by
    /// standing there unattacked.
    #[inline]
    pub(crate) const fn far_rank(color: Color) -> Self {
        match color {
            Color::First => Self(0b111),
            Color::Second => Self(0b111 << (Square::COUNT - Square::COLUMNS)),
        }
    }

    #[inline]
    pub(crate) const fn contains(self, square: Square) -> bool {
        self.0 >> square.index() & 1 != 0
    }

    #[inline]
    pub(crate) const fn any(self) -> bool {
        self.0 != 0
    }

    #[inline]
    pub(crate) const fn more_than_one(self) -> bool {
        self.0 & self.0.wrapping_sub(1) != 0
    }

    #[inline]
    pub(crate) fn size(self) -> usize {
        SIZES[self.bits()].into()
    }

    #[inline]
    pub(crate) const fn with(self, square: Square) -> Self {
        Self(self.0 | Self::of(square).0)
    }

    #[inline]
    pub(crate) const fn without(self, square: Square) -> Self {
        Self(self.0 & !Self::of(square).0)
    }

    /// Counts the squares in the set whose index is lower than that of `square`.
    #[inline]
    pub(crate) fn rank_of(self, square: Square) -> usize {
        Self(self.0 & (Self::of(square).0 - 1)).size()
    }

    #[inline]
    pub(crate) const fn first(self) -> Option<Square> {
        if self.any() { Some(Square::from_index(self.0.trailing_zeros() as usize)) } else { None }
    }

    #[inline]
    pub(crate) const fn mirrored(self) -> Self {
        Self(self.0 & 0o2222 | (self.0 & 0o1111) << 2 | (self.0 & 0o4444) >> 2)
    }
}

impl BitAnd for Bitboard {
    type Output = Self;

    #[inline]
    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

impl BitOr for Bitboard {
    type Output = Self;

    #[inline]
    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl Not for Bitboard {
    type Output = Self;

    #[inline]
    fn not(self) -> Self {
        Self(self.0 ^ Self::FULL.0)
    }
}

impl Iterator for Bitboard {
    type Item = Square;

    #[inline]
    fn next(&mut self) -> Option<Square> {
        let square = self.first()?;
        self.0 &= self.0 - 1;
        Some(square)
    }
}

impl FromIterator<Square> for Bitboard {
    fn from_iter<I: IntoIterator<Item = Square>>(squares: I) -> Self {
        squares.into_iter().fold(Self::EMPTY, Self::with)
    }
}
