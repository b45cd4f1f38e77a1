//! Formats positions as SFEN (used by USI) and FEN (used by UCI and XBoard).

use std::fmt::{self, Debug, Display};

use super::{Notation, piece_text};
use crate::rules::{Color, Game, HandPiece, Piece, Position, Square};

impl Notation {
    /// Formats `game` as a `position` command, such as `position startpos moves 2c2b`. `first_ply` is the number of the
    /// game's first ply.
    pub(crate) fn position_command(self, game: &Game, first_ply: u64) -> String {
        let start = match (game.start(), self) {
            (start, _) if start == Position::start(start.rules()) && first_ply == 1 => "startpos".to_owned(),
            (start, Self::Usi) => format!("sfen {}", self.numbered_position_text(start, first_ply)),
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
        let board = board_text(|square| position.piece_at(square).map(piece_text));
        let first_to_move = position.turn() == Color::First;
        match self {
            Self::Usi => {
                let hands = counted_hands(position);
                let hands = if hands.is_empty() { "-" } else { &hands };
                format!("{board} {} {hands} {ply}", if first_to_move { 'b' } else { 'w' })
            }
            Self::Uci => {
                let hands = listed_hands(position);
                format!("{board}[{hands}] {} - - 0 {}", if first_to_move { 'w' } else { 'b' }, ply.div_ceil(2))
            }
        }
    }
}

/// Formats the board field of an SFEN or a FEN, such as `gle/1c1/1C1/ELG`. `content` returns the text of a square, or
/// `None` for an empty square.
pub(crate) fn board_text(content: impl Fn(Square) -> Option<String>) -> String {
    let mut text = String::new();
    for square in Square::all() {
        if square.column() == 0 && square.row() > 0 {
            text.push('/');
        }
        text += &content(square).unwrap_or_else(|| "1".to_owned());
    }
    text.replace("111", "3").replace("11", "2")
}

/// Formats both hands for an SFEN, with counts: `2GEc`.
fn counted_hands(position: Position) -> String {
    let mut text = String::new();
    for color in Color::ALL {
        for piece in HandPiece::ALL {
            let letter = piece_text(Piece::new(color, piece.animal()));
            match position.hand(color).count(piece) {
                0 => {}
                1 => text += &letter,
                count => text += &format!("{count}{letter}"),
            }
        }
    }
    text
}

/// Formats both hands for a FEN, with one letter for each piece: `GGEc`.
fn listed_hands(position: Position) -> String {
    let letters = |color| position.hand(color).pieces().map(move |piece| piece_text(Piece::new(color, piece.animal())));
    Color::ALL.into_iter().flat_map(letters).collect()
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
