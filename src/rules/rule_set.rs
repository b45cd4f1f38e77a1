//! The two rule sets, and the two points on which they differ.

use super::{Bitboard, Color, HandPiece};

/// Which edition of the game is played.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, strum::Display)]
#[strum(serialize_all = "lowercase")]
#[non_exhaustive]
pub enum RuleSet {
    /// The Polish rules. A chick may not be dropped on the far rank, and a lion may not step onto an attacked square.
    #[default]
    ZlapmyLwa,
    /// The Japanese original, in which a chick may be dropped on the far rank and a lion may step onto an attacked
    /// square.
    Dobutsu,
}

impl RuleSet {
    /// Every rule set, the default first.
    pub const ALL: &'static [Self] = &[Self::ZlapmyLwa, Self::Dobutsu];

    /// Returns the squares on which `color` may drop `piece`, provided that they are empty.
    #[inline]
    pub(crate) fn drop_zone(self, color: Color, piece: HandPiece) -> Bitboard {
        match (self, piece) {
            (Self::ZlapmyLwa, HandPiece::Chick) => !Bitboard::far_rank(color),
            _ => Bitboard::FULL,
        }
    }

    /// Returns whether a lion may step onto an attacked square. Capturing the enemy lion is allowed in either case.
    #[inline]
    pub(crate) fn lets_lion_into_attack(self) -> bool {
        self == Self::Dobutsu
    }
}
