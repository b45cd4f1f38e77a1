//! Parses and formats the types of the module `rules`: positions (as SFEN or FEN), moves, squares and names.
//!
//! The parsers accept several spellings, and the formatters write one canonical spelling. Protocol commands and record
//! files are parsed in other modules.

mod error;
mod escaped;
mod japanese;
mod labels;
mod letters;
mod moves;
mod names;
mod read_position;
mod san;
mod tanaka;
#[cfg(feature = "engine")]
pub(crate) mod text;
mod typed;
mod write_move;
mod write_position;
mod written;

pub use error::ParseError;
pub(crate) use escaped::Escaped;
pub(crate) use japanese::{JapaneseMove, japanese_animal};
pub(crate) use labels::BOOK_LABELS;
pub(crate) use letters::{Letters, hand_piece};
pub(crate) use moves::{MoveText, MoveToken};
pub(crate) use names::score_text;
pub(crate) use read_position::PositionText;
pub(crate) use san::{MoveError, San};
pub(crate) use tanaka::TanakaMove;
pub(crate) use typed::{GameText, IllegalInGame, plain_option_name};
pub(crate) use write_move::{KANJI_NUMBERS, animal_kana, kif_move_text, moving_animal, san_text, twin_mark};
pub(crate) use write_position::board_text;
pub(crate) use written::{Rows, WrittenMove};

/// A way to write positions, squares and moves.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Notation {
    /// The notation of USI, the shogi protocol: `gle/1c1/1C1/ELG b - 1`, `2c2b`, `2b2a+`, `C*2b`. The `Display`
    /// implementations of positions and moves use this notation.
    #[default]
    Usi,
    /// The notation of UCI and XBoard, the chess protocols: `gle/1c1/1C1/ELG[] w - - 0 1`, `b2b3`, `b3b4+`, `C@b3`.
    Uci,
    /// USI with the shogi letters `K R B P` that the site lishogi uses: `rkb/1p1/1P1/BKR b - 1`, `2c2b`, `P*2b`.
    Lishogi,
}
