//! States, which say who owns each of the six non-lion pieces and which chicks are hens, and sets of states.

use std::ops::{BitAnd, BitOr, Not};

use bytemuck::{Pod, Zeroable};

use crate::rules::{Animal, Color, HandPiece, Material, Piece};

/// One of the six pieces that are not lions.
///
/// The two pieces of a kind are called *twins*. The first twin is the piece on the lower-numbered square, and a piece
/// in hand comes after a piece on the board.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Man(u8);

impl Man {
    pub(crate) const COUNT: usize = 6;
    /// In a [`State`], a chick's hen bit is this many bits above its owner bit.
    pub(crate) const HEN_SHIFT: u8 = 2;

    pub(crate) fn all() -> impl Iterator<Item = Self> + Clone {
        (0..Self::COUNT as u8).map(Self)
    }

    #[inline]
    pub(crate) const fn twins(kind: HandPiece) -> [Self; 2] {
        [Self(2 * kind as u8), Self(2 * kind as u8 + 1)]
    }

    #[inline]
    pub(crate) const fn index(self) -> usize {
        self.0 as usize
    }

    #[inline]
    pub(crate) const fn kind(self) -> HandPiece {
        HandPiece::ALL[self.index() / 2]
    }

    /// Returns 0 for the first piece of its kind, and 1 for the second.
    #[inline]
    pub(crate) const fn twin(self) -> usize {
        self.index() % 2
    }

    /// Returns whether `material` includes this piece. The two pieces of a kind are numbered first and second. If
    /// `material` has only one piece of a kind, it includes the first and not the second.
    pub(crate) const fn is_in(self, material: Material) -> bool {
        self.twin() < material.count(self.kind()) as usize
    }

    /// Returns the bit of a [`State`] that is set when the enemy owns this piece.
    #[inline]
    pub(crate) const fn owner_bit(self) -> u8 {
        1 << self.0
    }

    /// Returns the bit of a [`State`] that is set when this piece is a hen, or 0 if the piece is not a chick.
    #[inline]
    pub(crate) const fn hen_bit(self) -> u8 {
        if matches!(self.kind(), HandPiece::Chick) { self.owner_bit() << Self::HEN_SHIFT } else { 0 }
    }
}

/// The owner of one non-lion piece, and whether the piece is promoted to a hen.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Role {
    pub(crate) owner: Color,
    pub(crate) hen: bool,
}

impl Role {
    pub(crate) const fn piece(self, kind: HandPiece) -> Piece {
        Piece::new(self.owner, if self.hen { Animal::Hen } else { kind.animal() })
    }
}

/// How many values a [`State`] can have: six owner bits and two hen bits.
pub(crate) const STATES: usize = 256;

/// Who owns each non-lion piece, and which chicks are promoted to hens.
///
/// Bits 0 and 1 give the owners of the two giraffes, bits 2 and 3 of the elephants, and bits 4 and 5 of the chicks. A
/// bit is set if the side that is not to move owns the piece. Bit 6 is set if the first chick is a hen, and bit 7 if
/// the second is.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct State(pub(crate) u8);

impl State {
    pub(crate) fn all() -> impl Iterator<Item = Self> + Clone {
        (0..=u8::MAX).map(Self)
    }

    #[inline]
    pub(crate) const fn index(self) -> usize {
        self.0 as usize
    }

    #[inline]
    pub(crate) const fn role(self, man: Man) -> Role {
        Role { owner: Color::ALL[(self.0 & man.owner_bit() != 0) as usize], hen: self.0 & man.hen_bit() != 0 }
    }

    #[inline]
    pub(crate) const fn with_role(self, man: Man, role: Role) -> Self {
        let others = self.0 & !(man.owner_bit() | man.hen_bit());
        Self(others | (role.owner as u8 * man.owner_bit()) | (role.hen as u8 * man.hen_bit()))
    }

    /// Returns how many non-lion pieces the enemy owns.
    #[inline]
    pub(crate) const fn enemy_men(self) -> usize {
        (self.0 % (1 << Man::COUNT)).count_ones() as usize
    }
}

/// A set of [`State`]s, with one bit for each of the 256. The solver loads a whole set as one SIMD vector.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Pod, Zeroable)]
#[repr(C, align(32))]
pub(crate) struct StateSet(pub(crate) [u64; 4]);

// The solver's SIMD code and the file's encoder reinterpret the words of a `StateSet` as bytes and as 16-bit lanes.
const _: () = assert!(cfg!(target_endian = "little"), "the tablebase needs a little-endian processor");

impl StateSet {
    pub(crate) const EMPTY: Self = Self([0; 4]);
    pub(crate) const FULL: Self = Self([u64::MAX; 4]);

    pub(crate) fn matching(test: impl Fn(State) -> bool) -> Self {
        State::all().filter(|&state| test(state)).fold(Self::EMPTY, Self::with)
    }

    pub(crate) fn with(mut self, state: State) -> Self {
        self.0[state.index() / 64] |= 1 << (state.0 % 64);
        self
    }

    /// Returns the set of all states up to and including `last`.
    #[inline]
    pub(crate) fn through(last: State) -> Self {
        let word = |place: usize| (last.index() + 1).saturating_sub(64 * place).min(64) as u32;
        Self([0, 1, 2, 3].map(|place| u64::MAX.unbounded_shr(64 - word(place))))
    }

    #[inline]
    pub(crate) fn contains(self, state: State) -> bool {
        self.0[state.index() / 64] >> (state.0 % 64) & 1 != 0
    }

    #[inline]
    pub(crate) fn any(self) -> bool {
        self != Self::EMPTY
    }

    #[inline(always)]
    pub(crate) fn len(self) -> usize {
        self.0.iter().map(|word| word.count_ones() as usize).sum()
    }

    /// Calls `visit` with each state of the set, in ascending order.
    #[inline(always)]
    pub(crate) fn for_each(self, mut visit: impl FnMut(State)) {
        for (base, mut word) in [0, 64, 128, 192].into_iter().zip(self.0) {
            while word != 0 {
                visit(State(base + word.trailing_zeros() as u8));
                word &= word - 1;
            }
        }
    }
}

impl BitAnd for StateSet {
    type Output = Self;

    #[inline(always)]
    fn bitand(self, other: Self) -> Self {
        Self(std::array::from_fn(|word| self.0[word] & other.0[word]))
    }
}

impl BitOr for StateSet {
    type Output = Self;

    #[inline(always)]
    fn bitor(self, other: Self) -> Self {
        Self(std::array::from_fn(|word| self.0[word] | other.0[word]))
    }
}

impl Not for StateSet {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        Self(std::array::from_fn(|word| !self.0[word]))
    }
}
