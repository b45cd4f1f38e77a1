//! The players, the pieces, and the hands in which players keep captured pieces.

use std::ops::Not;

/// One of the two players.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Color {
    /// The player who starts at the bottom and moves first. In SFEN this player is `b`, and has the pieces in upper
    /// case. UCI and XBoard call this player White.
    First,
    /// The player who starts at the top. In SFEN this player is `w`, and has the pieces in lower case. UCI and XBoard
    /// call this player Black.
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
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, strum::Display)]
#[strum(serialize_all = "lowercase")]
pub enum Animal {
    /// Steps forward, back or sideways.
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

    /// Returns the piece that a player gets in hand for capturing this animal. Returns `None` for the lion, whose
    /// capture ends the game.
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
    /// Every kind of piece that can be held, in the order in which they are listed when a hand is written as text.
    pub const ALL: [Self; 3] = [Self::Giraffe, Self::Elephant, Self::Chick];

    /// How many pieces of each kind the full set has.
    pub(crate) const PER_KIND: u8 = 2;

    /// Returns the animal that dropping this piece puts on the board.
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
    /// The player who owns the piece.
    pub color: Color,
    /// The kind of piece.
    pub animal: Animal,
}

impl Piece {
    /// Creates an `animal` that belongs to `color`.
    #[inline]
    pub const fn new(color: Color, animal: Animal) -> Self {
        Self { color, animal }
    }

    #[inline]
    pub(crate) const fn cell(self) -> Cell {
        Cell((self.color as u8) << 3 | (self.animal as u8 + 1))
    }
}

/// The contents of one square, packed into four bits. The top bit is the owner. The low three bits are 0 for an empty
/// square, and otherwise the animal's index plus one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Cell(u8);

impl Cell {
    pub(crate) const BITS: usize = 4;
    pub(crate) const COUNT: usize = 1 << Self::BITS;

    /// Reads a cell from the low four bits of `bits`.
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
    /// The size of a packed hand: a two-bit count for each kind of piece.
    pub(crate) const BITS: usize = 2 * HandPiece::ALL.len();

    /// The number of values that [`Hand::index`] can have.
    pub(crate) const COUNT: usize = 1 << Self::BITS;

    /// Reads a hand from the low six bits of `bits`.
    #[inline]
    pub(crate) const fn from_bits(bits: u64) -> Self {
        Self(bits as u8 % (1 << Self::BITS))
    }

    /// Returns the packed hand, for use as an index into a look-up table.
    #[inline]
    pub(crate) const fn index(self) -> usize {
        self.0 as usize % Self::COUNT
    }

    /// Returns the number to add to a packed hand to put one more `piece` into it.
    #[inline]
    pub(super) const fn unit(piece: HandPiece) -> u64 {
        1 << (2 * piece.index())
    }

    /// Returns how many pieces of the kind `piece` the hand holds: 0, 1 or 2.
    #[inline]
    pub const fn count(self, piece: HandPiece) -> u8 {
        self.0 >> (2 * piece.index()) & 3
    }

    /// Returns whether the hand holds no piece.
    #[inline]
    pub const fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// Returns every piece in the hand. A kind that is held twice is returned twice.
    pub fn pieces(self) -> impl Iterator<Item = HandPiece> {
        HandPiece::ALL.into_iter().flat_map(move |piece| std::iter::repeat_n(piece, self.count(piece).into()))
    }
}
