//! Text for the types of `rules`: SFEN, FEN, moves and names, in and out.
//!
//! It reads leniently and writes one canonical form. Commands and files are left to their own modules.

mod echo;
mod error;
mod japanese;
mod labels;
mod letters;
mod moves;
mod names;
mod read_position;
mod san;
#[cfg(feature = "engine")]
pub(crate) mod text;
mod typed;
mod write_move;
mod write_position;
mod written;

pub(crate) use echo::Echo;
pub use error::ParseError;
pub(crate) use japanese::{JapaneseMove, japanese_animal};
pub(crate) use letters::{animal_letter, hand_piece, piece_text};
pub(crate) use moves::MoveText;
pub(crate) use names::score_text;
pub(crate) use read_position::PositionText;
pub(crate) use san::{MoveError, San};
pub(crate) use typed::{GameText, IllegalInGame, plain_option_name};
pub(crate) use write_move::{KANJI_NUMBERS, animal_kana, kif_move_text, san_text};
pub(crate) use write_position::board_text;
pub(crate) use written::{Rows, WrittenMove};

/// A family of spellings.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Notation {
    /// USI's: `gle/1c1/1C1/ELG b - 1`, `2c2b`, `2b2a+`, `C*2b`. `Display` writes this.
    #[default]
    Usi,
    /// UCI's and XBoard's: `gle/1c1/1C1/ELG[] w - - 0 1`, `b2b3`, `b3b4+`, `C@b3`.
    Uci,
}
