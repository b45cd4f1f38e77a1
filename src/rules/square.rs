//! The twelve squares of the board.

/// A square of the board.
///
/// Columns and rows count from the top left as the first player sees the board, so column 0, row 0
/// is `3a` in USI and `a4` in UCI.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Square(u8);

impl Square {
    /// The width of the board.
    pub const COLUMNS: usize = 3;
    /// The height of the board.
    pub const ROWS: usize = 4;
    /// The number of squares.
    pub const COUNT: usize = Self::COLUMNS * Self::ROWS;

    /// Returns the square at `column` and `row`, or `None` if that is outside the board.
    pub const fn new(column: usize, row: usize) -> Option<Self> {
        if column < Self::COLUMNS && row < Self::ROWS {
            Some(Self::from_index(row * Self::COLUMNS + column))
        } else {
            None
        }
    }

    #[inline]
    pub(crate) const fn from_index(index: usize) -> Self {
        debug_assert!(index < Self::COUNT);
        Self(index as u8)
    }

    /// Returns every square, row by row from the top left.
    pub fn all() -> impl Iterator<Item = Self> + Clone {
        (0..Self::COUNT).map(Self::from_index)
    }

    /// Returns the square's index in [`Square::all`], from 0 to 11.
    #[inline]
    pub const fn index(self) -> usize {
        self.0 as usize
    }

    /// Returns the column: 0 is on the first player's left, and 2 on the right.
    #[inline]
    pub const fn column(self) -> usize {
        self.index() % Self::COLUMNS
    }

    /// Returns the row: 0 is the second player's home rank, and 3 is the first player's.
    #[inline]
    pub const fn row(self) -> usize {
        self.index() / Self::COLUMNS
    }

    /// Returns the square's mirror image, with left and right exchanged.
    #[inline]
    pub(crate) const fn mirrored(self) -> Self {
        Self::from_index(self.row() * Self::COLUMNS + Self::COLUMNS - 1 - self.column())
    }

    /// Returns the square that this one becomes when the board is rotated by 180 degrees.
    #[inline]
    pub(crate) const fn rotated(self) -> Self {
        Self::from_index(Self::COUNT - 1 - self.index())
    }
}
