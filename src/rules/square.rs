//! The twelve squares.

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

    /// The square at `column` and `row`, if that is on the board.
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

    /// Every square, row by row.
    pub fn all() -> impl Iterator<Item = Self> + Clone {
        (0..Self::COUNT).map(Self::from_index)
    }

    /// The square's place in [`Square::all`].
    #[inline]
    pub const fn index(self) -> usize {
        self.0 as usize
    }

    /// 0 on the first player's left, 2 on the right.
    #[inline]
    pub const fn column(self) -> usize {
        self.index() % Self::COLUMNS
    }

    /// 0 on the second player's home rank, 3 on the first player's.
    #[inline]
    pub const fn row(self) -> usize {
        self.index() / Self::COLUMNS
    }

    /// Left and right exchanged.
    #[inline]
    pub(crate) const fn mirrored(self) -> Self {
        Self::from_index(self.row() * Self::COLUMNS + Self::COLUMNS - 1 - self.column())
    }

    /// The same square, seen from the other side of the table.
    #[inline]
    pub(crate) const fn rotated(self) -> Self {
        Self::from_index(Self::COUNT - 1 - self.index())
    }
}
