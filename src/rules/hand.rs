//! The pieces that a player holds.

use super::HandPiece;

/// A player's captured pieces.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Hand(u8);

impl Hand {
    /// Two bits for the count of each kind.
    pub(crate) const BITS: usize = 2 * HandPiece::ALL.len();

    /// The hand in the low six bits of `bits`.
    #[inline]
    pub(crate) const fn from_bits(bits: u64) -> Self {
        Self(bits as u8 % (1 << Self::BITS))
    }

    /// What one more `piece` adds to the bits of a hand.
    #[inline]
    pub(super) const fn unit(piece: HandPiece) -> u64 {
        1 << (2 * piece.index())
    }

    /// How many of `piece` are held: 0, 1 or 2.
    #[inline]
    pub const fn count(self, piece: HandPiece) -> u8 {
        self.0 >> (2 * piece.index()) & 3
    }

    /// Whether nothing is held.
    #[inline]
    pub const fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// Each held piece, twins twice.
    pub fn pieces(self) -> impl Iterator<Item = HandPiece> {
        HandPiece::ALL.into_iter().flat_map(move |piece| std::iter::repeat_n(piece, self.count(piece).into()))
    }
}
