//! The set of pieces that a game is played with.

use std::fmt;

use super::{HandPiece, Position};

/// How many giraffes, elephants and chicks a game has: 0 to 2 of each, whoever owns them.
///
/// Captured pieces stay in the game, so no move changes the material. `Display` writes each kind's letter and count.
///
/// ```
/// use zlapmy_lwa::{HandPiece, Material, Position, RuleSet};
///
/// assert_eq!(Position::start(RuleSet::Dobutsu).material(), Material::FULL);
/// assert_eq!(Material::FULL.without(HandPiece::Chick).unwrap().to_string(), "g2e2c1");
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Material([u8; HandPiece::ALL.len()]);

impl Material {
    /// The full set: two of each kind.
    pub const FULL: Self = Self([HandPiece::PER_KIND; _]);

    /// The number of different piece sets.
    pub(crate) const COUNT: usize = Self::FULL.index() + 1;

    const BASE: u8 = HandPiece::PER_KIND + 1;

    /// Returns all 27 piece sets. The first is the full set, and the last has only the two lions.
    pub fn all() -> impl Iterator<Item = Self> + Clone {
        Self::by_index().rev()
    }

    /// Returns every piece set, in the order of [`Material::index`].
    pub(crate) fn by_index() -> impl DoubleEndedIterator<Item = Self> + Clone {
        (0..Self::COUNT as u8).map(|index| Self([2, 1, 0].map(|place| index / Self::BASE.pow(place) % Self::BASE)))
    }

    /// Returns how many pieces of the kind `piece` the set has. A hen counts as a chick.
    #[inline]
    pub const fn count(self, piece: HandPiece) -> u8 {
        self.0[piece.index()]
    }

    /// Returns the set with one `piece` removed, or `None` if the set has no such piece.
    #[must_use]
    pub fn without(mut self, piece: HandPiece) -> Option<Self> {
        self.0[piece.index()] = self.count(piece).checked_sub(1)?;
        Some(self)
    }

    /// Returns the number of pieces, not counting the lions.
    #[inline]
    pub(crate) fn size(self) -> usize {
        self.0.into_iter().map(usize::from).sum()
    }

    /// Returns a unique index for this piece set, below [`Material::COUNT`].
    #[inline]
    pub(crate) const fn index(self) -> usize {
        let [giraffes, elephants, chicks] = self.0;
        ((giraffes * Self::BASE + elephants) * Self::BASE + chicks) as usize
    }
}

impl fmt::Display for Material {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [giraffes, elephants, chicks] = self.0;
        write!(f, "g{giraffes}e{elephants}c{chicks}")
    }
}

impl Position {
    /// Returns the set of pieces in this game, on the board and in both hands.
    #[inline]
    pub fn material(self) -> Material {
        let all = self.all_in_one_hand();
        Material(HandPiece::ALL.map(|kind| all.count(kind)))
    }

    /// Whether the game is played with fewer pieces than the full set.
    pub fn is_handicap(self) -> bool {
        self.material() != Material::FULL
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::RuleSet;

    #[test]
    fn every_set_has_its_own_index() {
        assert!(Material::all().map(Material::index).eq((0..27).rev()));
    }

    #[test]
    fn hens_and_both_hands_count() {
        let position = Position::from_sfen("l2/2+C/3/EL1 b Ec 1", RuleSet::Dobutsu).unwrap();
        assert_eq!(position.material().to_string(), "g0e2c2");
        assert_eq!(position.material().without(HandPiece::Giraffe), None);
    }
}
