//! Computes a position's bitboards, and counts the moves that its pieces can make on the board. Each computation is
//! branch-free, and takes one table look-up for each of the six bytes of the packed board.

use super::piece::Cell;
use super::steps::derive_steps;
use super::{Animal, Bitboard, Color, Square};

/// Five 12-bit sets of squares, packed into one `u64`. Two hold each side's pieces, two hold the squares that each side
/// attacks, and one holds both lions.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Bitboards(u64);

/// The bit offset in [`Bitboards`] of the two sets that hold each side's pieces. `ATTACKED` and `LIONS` are the offsets
/// of the other sets.
const OCCUPIED: usize = 0;
const ATTACKED: usize = 2 * Square::COUNT;
const LIONS: usize = 4 * Square::COUNT;

/// The size of the packed board in bytes. Each byte holds two squares.
const BOARD_BYTES: usize = Square::COUNT / 2;

/// Returns the bits that the piece `cell` sets in [`Bitboards`] when it stands on `square`.
const fn contribution(cell: Cell, square: Square) -> u64 {
    let Some(piece) = cell.piece() else { return 0 };
    let side = piece.color.index() * Square::COUNT;
    let here = Bitboard::of(square).bits() as u64;
    let attacks = derive_steps(piece, square).bits() as u64;
    let lion = if matches!(piece.animal, Animal::Lion) { here } else { 0 };
    here << (OCCUPIED + side) | attacks << (ATTACKED + side) | lion << LIONS
}

/// Returns one piece's contribution to the count of `color`'s moves. The result is twelve four-bit counters, one for
/// each square, and the caller adds up the results for all pieces. `cell` is the piece, and `square` is where it
/// stands.
///
/// The piece sets the top bit of its own square's counter, to mark that square as blocked. Unless it is the lion, it
/// also adds 1 to the counter of each square that it can step to. At most six pieces can step to one square, so the sum
/// never carries into the top bit.
const fn step_counters(cell: Cell, square: Square, color: Color) -> u64 {
    let Some(piece) = cell.piece() else { return 0 };
    if piece.color as u8 != color as u8 {
        return 0;
    }
    let mut counters = 8 << (4 * square.index());
    let mut to = 0;
    while to < Square::COUNT && !matches!(piece.animal, Animal::Lion) {
        counters += (derive_steps(piece, square).contains(Square::from_index(to)) as u64) << (4 * to);
        to += 1;
    }
    counters
}

/// A look-up table for the packed board. `table[i][value]` is the entry for byte number `i` of the board having that
/// `value`.
type ByteTable = [[u64; 256]; BOARD_BYTES];

/// Builds a [`ByteTable`] at compile time. A byte of the packed board describes two squares. To compute an entry, the
/// macro calls `$function(cell, square)` for both squares, and combines the two results with `$operator`.
macro_rules! byte_table {
    ($function:ident $(($more:expr))?, $operator:tt) => {{
        let mut table = [[0; 256]; BOARD_BYTES];
        let mut entry = 0;
        while entry < BOARD_BYTES * 256 {
            let offset = entry / 256;
            let byte = entry as u64 % 256;
            let low = $function(Cell::from_bits(byte), Square::from_index(2 * offset) $(, $more)?);
            let high = $function(Cell::from_bits(byte >> Cell::BITS), Square::from_index(2 * offset + 1) $(, $more)?);
            table[offset][byte as usize] = low $operator high;
            entry += 1;
        }
        table
    }};
}

static BITBOARDS: ByteTable = byte_table!(contribution, |);
static FIRST_STEP_COUNTERS: ByteTable = byte_table!(step_counters(Color::First), +);
static SECOND_STEP_COUNTERS: ByteTable = byte_table!(step_counters(Color::Second), +);

#[inline(always)]
fn look_up(tables: &ByteTable, board: u64) -> impl Iterator<Item = u64> {
    (0..BOARD_BYTES).map(move |offset| tables[offset][usize::from((board >> (8 * offset)) as u8)])
}

/// Counts the moves that `color` can make on the packed `board`, not including drops and moves of the lion.
#[inline(always)]
pub(super) fn count_steps(board: u64, color: Color) -> usize {
    const ONES: u64 = 0x1111_1111_1111;
    const LOW_HALVES: u64 = 0x0f0f_0f0f_0f0f;
    let counters: u64 = look_up([&FIRST_STEP_COUNTERS, &SECOND_STEP_COUNTERS][color.index()], board).sum();
    let unblocked = counters & ((!counters >> 3 & ONES) * 7);
    let by_byte = (unblocked + (unblocked >> 4)) & LOW_HALVES;
    // After the multiplication, the top byte holds the sum of all the bytes.
    (by_byte.wrapping_mul(0x0101_0101_0101_0101) >> 56) as usize
}

impl Bitboards {
    /// Computes the bitboards of the packed board: the twelve four-bit cells in the low 48 bits of `board`.
    #[inline(always)]
    pub(super) fn of(board: u64) -> Self {
        Self(look_up(&BITBOARDS, board).fold(0, |all, part| all | part))
    }

    #[inline(always)]
    pub(super) fn occupied(self, color: Color) -> Bitboard {
        Bitboard::from_bits(self.0 >> (OCCUPIED + color.index() * Square::COUNT))
    }

    #[inline(always)]
    pub(super) fn attacked(self, by: Color) -> Bitboard {
        Bitboard::from_bits(self.0 >> (ATTACKED + by.index() * Square::COUNT))
    }

    #[inline(always)]
    pub(super) fn lions(self) -> Bitboard {
        Bitboard::from_bits(self.0 >> LIONS)
    }
}
