//! The players, their animals, and the hands that hold those that were captured.

use std::ops::Not;

/// One of the two players.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Color {
    /// Starts at the bottom and moves first: upper case, `b` in SFEN, White in UCI and XBoard.
    First,
    /// Starts at the top: lower case, `w` in SFEN, Black in UCI and XBoard.
    Second,
}

impl Color {
    /// Both players, in the order of play.
    pub const ALL: [Self; 2] = [Self::First, Self::Second];

    #[inline]
    pub(crate) const fn index(self) -> usize {
        self as usize
    }
}

impl Not for Color {
    type Output = Self;

    #[inline]
    fn not(self) -> Self {
        match self {
            Self::First => Self::Second,
            Self::Second => Self::First,
        }
    }
}

/// A kind of piece on the board. Each moves one square.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Animal {
    /// Steps along a file or a rank.
    Giraffe,
    /// Steps diagonally.
    Elephant,
    /// Steps forward, and becomes a hen by stepping onto the far rank.
    Chick,
    /// Steps in any direction but the two backward diagonals.
    Hen,
    /// Steps in any direction.
    Lion,
}

impl Animal {
    /// Every animal.
    pub const ALL: [Self; 5] = [Self::Giraffe, Self::Elephant, Self::Chick, Self::Hen, Self::Lion];

    /// What a captor puts in hand. A captured lion ends the game instead.
    #[inline]
    pub const fn in_hand(self) -> Option<HandPiece> {
        match self {
            Self::Giraffe => Some(HandPiece::Giraffe),
            Self::Elephant => Some(HandPiece::Elephant),
            Self::Chick | Self::Hen => Some(HandPiece::Chick),
            Self::Lion => None,
        }
    }
}

/// A kind of piece that can be held and dropped.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum HandPiece {
    /// A giraffe.
    Giraffe,
    /// An elephant.
    Elephant,
    /// A chick, or a hen that was captured.
    Chick,
}

impl HandPiece {
    /// Every kind, in the order in which a hand is written.
    pub const ALL: [Self; 3] = [Self::Giraffe, Self::Elephant, Self::Chick];

    /// How many pieces of each kind the full set has.
    pub(crate) const PER_KIND: u8 = 2;

    /// The animal that a drop puts on the board.
    #[inline]
    pub const fn animal(self) -> Animal {
        match self {
            Self::Giraffe => Animal::Giraffe,
            Self::Elephant => Animal::Elephant,
            Self::Chick => Animal::Chick,
        }
    }

    #[inline]
    pub(crate) const fn index(self) -> usize {
        self as usize
    }
}

/// An animal and its owner.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Piece {
    /// The owner.
    pub color: Color,
    /// The kind.
    pub animal: Animal,
}

impl Piece {
    /// `color`'s `animal`.
    #[inline]
    pub const fn new(color: Color, animal: Animal) -> Self {
        Self { color, animal }
    }

    #[inline]
    pub(crate) const fn cell(self) -> Cell {
        Cell((self.color as u8) << 3 | (self.animal as u8 + 1))
    }
}

/// What stands on a square, in four bits: the owner, then 0 for nothing or the animal plus one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Cell(u8);

impl Cell {
    pub(crate) const BITS: usize = 4;
    pub(crate) const COUNT: usize = 1 << Self::BITS;

    /// The cell in the low four bits of `bits`.
    #[inline]
    pub(crate) const fn from_bits(bits: u64) -> Self {
        Self(bits as u8 % Self::COUNT as u8)
    }

    #[inline]
    pub(crate) const fn index(self) -> usize {
        self.0 as usize % Self::COUNT
    }

    #[inline]
    pub(crate) const fn piece(self) -> Option<Piece> {
        match (self.0 & 7) as usize {
            animal @ 1..=5 => Some(Piece::new(Color::ALL[self.index() >> 3], Animal::ALL[animal - 1])),
            _ => None,
        }
    }
}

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
