//! What follows from a board, derived in six look-ups and no branch.

use super::piece::Cell;
use super::steps::derive_steps;
use super::{Animal, Bitboard, Color, Square};

/// Five bitboards in one word: each side's pieces, each side's attacks, and the lions.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Bitboards(u64);

const OCCUPIED: usize = 0;
const ATTACKED: usize = 2 * Square::COUNT;
const LIONS: usize = 4 * Square::COUNT;

/// One byte of the packed board holds two squares.
const BOARD_BYTES: usize = Square::COUNT / 2;

const fn contribution(cell: Cell, square: Square) -> u64 {
    let Some(piece) = cell.piece() else { return 0 };
    let side = piece.color.index() * Square::COUNT;
    let here = Bitboard::of(square).bits() as u64;
    let attacks = derive_steps(piece, square).bits() as u64;
    let lion = if matches!(piece.animal, Animal::Lion) { here } else { 0 };
    here << (OCCUPIED + side) | attacks << (ATTACKED + side) | lion << LIONS
}

/// A four-bit counter for each square: 1 where `color`'s piece steps unless it is the lion, and the top
/// bit where it stands. At most six pieces step onto a square, so counters can be added.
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

type ByByte = [[u64; 256]; BOARD_BYTES];

/// Tabulates a function of a cell and its square for both cells of each byte of the board.
macro_rules! by_byte {
    ($function:ident $(($more:expr))?, $operator:tt) => {{
        let mut table = [[0; 256]; BOARD_BYTES];
        let mut entry = 0;
        while entry < BOARD_BYTES * 256 {
            let place = entry / 256;
            let byte = entry as u64 % 256;
            let low = $function(Cell::from_bits(byte), Square::from_index(2 * place) $(, $more)?);
            let high = $function(Cell::from_bits(byte >> Cell::BITS), Square::from_index(2 * place + 1) $(, $more)?);
            table[place][byte as usize] = low $operator high;
            entry += 1;
        }
        table
    }};
}

static BITBOARDS: ByByte = by_byte!(contribution, |);
static FIRST_STEP_COUNTERS: ByByte = by_byte!(step_counters(Color::First), +);
static SECOND_STEP_COUNTERS: ByByte = by_byte!(step_counters(Color::Second), +);

#[inline(always)]
fn look_up(tables: &ByByte, board: u64) -> impl Iterator<Item = u64> {
    (0..BOARD_BYTES).map(move |place| tables[place][usize::from((board >> (8 * place)) as u8)])
}

/// How many steps `color`'s pieces other than the lion have on `board`.
#[inline(always)]
pub(super) fn count_steps(board: u64, color: Color) -> usize {
    const ONES: u64 = 0x1111_1111_1111;
    const LOW_HALVES: u64 = 0x0f0f_0f0f_0f0f;
    let counters: u64 = look_up([&FIRST_STEP_COUNTERS, &SECOND_STEP_COUNTERS][color.index()], board).sum();
    let unblocked = counters & ((!counters >> 3 & ONES) * 7);
    let by_byte = (unblocked + (unblocked >> 4)) & LOW_HALVES;
    // The multiplication sums all bytes into the top one.
    (by_byte.wrapping_mul(0x0101_0101_0101_0101) >> 56) as usize
}

impl Bitboards {
    /// The bitboards of the twelve cells in the low 48 bits of `board`.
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
