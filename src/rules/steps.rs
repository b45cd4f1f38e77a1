//! How each animal moves, as tables made at compile time.

use super::piece::Cell;
use super::{Animal, Bitboard, Color, Piece, Square};

/// Returns whether `animal` may step `forward` rows and `sideways` columns. Both arguments are -1, 0 or 1.
const fn may_step(animal: Animal, forward: isize, sideways: isize) -> bool {
    let diagonal = forward != 0 && sideways != 0;
    match animal {
        Animal::Giraffe => !diagonal,
        Animal::Elephant => diagonal,
        Animal::Chick => forward == 1 && !diagonal,
        Animal::Hen => forward != -1 || !diagonal,
        Animal::Lion => true,
    }
}

/// Computes the squares to which `piece` can step from `from`. It is used at compile time, to fill the look-up tables.
pub(super) const fn derive_steps(piece: Piece, from: Square) -> Bitboard {
    let mut reached = Bitboard::EMPTY;
    let mut index = 0;
    while index < Square::COUNT {
        let to = Square::from_index(index);
        let up = from.row() as isize - to.row() as isize;
        let forward = if matches!(piece.color, Color::First) { up } else { -up };
        let sideways = from.column() as isize - to.column() as isize;
        let adjacent = index != from.index() && forward.abs() <= 1 && sideways.abs() <= 1;
        if adjacent && may_step(piece.animal, forward, sideways) {
            reached = reached.with(to);
        }
        index += 1;
    }
    reached
}

/// The number of squares, rounded up to a power of two so that a masked index needs no bounds check.
const SQUARE_SLOTS: usize = Square::COUNT.next_power_of_two();

/// The squares to which a piece can step. The first index is the piece's four-bit code (its `Cell`), and the second is
/// the square that it stands on.
static STEPS: [[Bitboard; SQUARE_SLOTS]; Cell::COUNT] = {
    let mut steps = [[Bitboard::EMPTY; SQUARE_SLOTS]; Cell::COUNT];
    let mut entry = 0;
    while entry < Cell::COUNT * Square::COUNT {
        let cell = entry / Square::COUNT;
        let from = entry % Square::COUNT;
        if let Some(piece) = Cell::from_bits(cell as u64).piece() {
            steps[cell][from] = derive_steps(piece, Square::from_index(from));
        }
        entry += 1;
    }
    steps
};

/// Returns the squares next to a lion. `lion` holds the lion's square, or is empty if the lion has been captured. In
/// that case the result is empty too.
#[inline]
pub(super) fn lion_steps(lion: Bitboard) -> Bitboard {
    // An empty `lion` gives index 12, which is one of the empty padding entries of `STEPS`.
    let slot = (lion.bits() | 1 << Square::COUNT).trailing_zeros() as usize;
    STEPS[Piece::new(Color::First, Animal::Lion).cell().index()][slot % SQUARE_SLOTS]
}

impl Cell {
    #[inline]
    pub(super) fn steps(self, from: Square) -> Bitboard {
        STEPS[self.index()][from.index() % SQUARE_SLOTS]
    }
}

impl Piece {
    /// Returns the squares that this piece attacks when it stands on `from`.
    #[inline]
    pub(crate) fn steps(self, from: Square) -> Bitboard {
        self.cell().steps(from)
    }

    /// Whether a step onto `to` turns this piece into a hen.
    #[inline]
    pub(crate) fn promotes_on(self, to: Square) -> bool {
        self.animal == Animal::Chick && Bitboard::far_rank(self.color).contains(to)
    }
}
