//! Formats positions as SFEN (used by USI) and FEN (used by UCI and XBoard).

use std::fmt::{self, Debug, Display, Write};

use super::Notation;
use crate::rules::{Color, Game, HandPiece, Piece, Position, Square};

impl Notation {
    /// Formats `game` as a `position` command, such as `position startpos moves 2c2b`. `first_ply` is the number of the
    /// game's first ply.
    pub(crate) fn position_command(self, game: &Game, first_ply: u64) -> String {
        let start = match (game.start(), self) {
            (start, _) if start == Position::start(start.rules()) && first_ply == 1 => "startpos".to_owned(),
            (start, Self::Usi | Self::Lishogi) => format!("sfen {}", self.numbered_position_text(start, first_ply)),
            (start, Self::Uci) => format!("fen {}", self.numbered_position_text(start, first_ply)),
        };
        match game.moves() {
            [] => format!("position {start}"),
            moves => format!("position {start} moves {}", self.line_text(moves)),
        }
    }

    /// Formats `position` as an SFEN or a FEN, with the move number 1.
    pub fn position_text(self, position: Position) -> String {
        self.numbered_position_text(position, 1)
    }

    /// Formats `position` as an SFEN or a FEN with a move number. `ply` is the number of the next ply, counted from 1.
    pub(crate) fn numbered_position_text(self, position: Position, ply: u64) -> String {
        let mut text = board_text(|square| position.piece_at(square).map(|piece| self.piece_text(piece)));
        let first_to_move = position.turn() == Color::First;
        let number = match self {
            Self::Usi | Self::Lishogi => {
                text += if first_to_move { " b " } else { " w " };
                push_counted_hands(&mut text, position, self);
                ply
            }
            Self::Uci => {
                text.push('[');
                push_listed_hands(&mut text, position);
                text += if first_to_move { "] w - - 0" } else { "] b - - 0" };
                ply.div_ceil(2)
            }
        };
        write!(text, " {number}").expect("writing to a string cannot fail");
        text
    }
}

/// Formats the board field of an SFEN or a FEN, such as `gle/1c1/1C1/ELG`. `content` returns the text of a square, or
/// `None` for an empty square.
pub(crate) fn board_text<T: AsRef<str>>(content: impl Fn(Square) -> Option<T>) -> String {
    /// Enough room for the other fields too, so that a whole SFEN or FEN takes one allocation.
    const CAPACITY: usize = 48;
    let mut text = String::with_capacity(CAPACITY);
    let mut empty_squares = 0;
    for square in Square::all() {
        if square.column() == 0 && square.row() > 0 {
            text.push('/');
            empty_squares = 0;
        }
        if let Some(content) = content(square) {
            text += content.as_ref();
            empty_squares = 0;
        } else {
            // Neighbouring empty squares share one digit, so this square's digit replaces the previous one.
            if empty_squares > 0 {
                text.pop();
            }
            empty_squares += 1;
            text.push(char::from(b'0' + empty_squares));
        }
    }
    text
}

/// Appends both hands as an SFEN has them, with counts: `2GEc`, or `-` if both are empty.
fn push_counted_hands(text: &mut String, position: Position, notation: Notation) {
    for color in Color::ALL {
        for piece in HandPiece::ALL {
            let count = position.hand(color).count(piece);
            if count > 1 {
                text.push(char::from(b'0' + count));
            }
            if count > 0 {
                *text += &notation.piece_text(Piece::new(color, piece.animal()));
            }
        }
    }
    if Color::ALL.iter().all(|&color| position.hand(color).is_empty()) {
        text.push('-');
    }
}

/// Appends both hands as a FEN has them, with one letter for each piece: `GGEc`.
fn push_listed_hands(text: &mut String, position: Position) {
    for color in Color::ALL {
        position
            .hand(color)
            .pieces()
            .for_each(|piece| *text += &Notation::Uci.piece_text(Piece::new(color, piece.animal())));
    }
}

/// Writes the position's SFEN, with the move number 1.
impl Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&Notation::Usi.position_text(*self))
    }
}

impl Debug for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Position({self}, {})", self.rules())
    }
}
