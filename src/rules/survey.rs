//! The bitboards of a position, derived from its board in six look-ups and no branch.

use super::piece::Cell;
use super::steps::derive_steps;
use super::{Animal, Bitboard, Color, Square};

/// Five bitboards in one word: each side's pieces, each side's attacks, and the lions.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Survey(u64);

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

static BY_BYTE: [[u64; 256]; BOARD_BYTES] = {
    let mut table = [[0; 256]; BOARD_BYTES];
    let mut entry = 0;
    while entry < BOARD_BYTES * 256 {
        let (place, byte) = (entry / 256, entry % 256);
        let low = contribution(Cell::from_bits(byte as u64), Square::from_index(2 * place));
        let high = contribution(Cell::from_bits(byte as u64 >> Cell::BITS), Square::from_index(2 * place + 1));
        table[place][byte] = low | high;
        entry += 1;
    }
    table
};

impl Survey {
    /// Surveys the twelve cells in the low 48 bits of `board`.
    #[inline]
    pub(super) fn of(board: u64) -> Self {
        let parts = BY_BYTE.iter().zip(board.to_le_bytes());
        Self(parts.fold(0, |all, (table, byte)| all | table[usize::from(byte)]))
    }

    #[inline]
    pub(super) fn occupied(self, color: Color) -> Bitboard {
        Bitboard::from_bits(self.0 >> (OCCUPIED + color.index() * Square::COUNT))
    }

    #[inline]
    pub(super) fn attacked(self, by: Color) -> Bitboard {
        Bitboard::from_bits(self.0 >> (ATTACKED + by.index() * Square::COUNT))
    }

    #[inline]
    pub(super) fn lions(self) -> Bitboard {
        Bitboard::from_bits(self.0 >> LIONS)
    }
}
