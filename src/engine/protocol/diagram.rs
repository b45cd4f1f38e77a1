//! The text diagram of a position, which the command `d` prints.

use std::fmt::{self, Display};

use crate::notation::Notation;
use crate::rules::{Color, Game, Piece, Square};

/// Displays a game's current position as text. It shows the board, the pieces in hand, the variant and the SFEN. It
/// also shows the result if the game is over, and the side to move otherwise.
pub(crate) struct Diagram<'a> {
    pub(crate) notation: Notation,
    pub(crate) game: &'a Game,
    /// The number of the next ply.
    pub(crate) ply: u64,
}

impl Display for Diagram<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let position = self.game.position();
        let piece_text = |piece| self.notation.piece_text(piece);
        let (columns, rows) = self.notation.labels();
        writeln!(f, "{}", columns.map(|label| format!("   {label}")).concat())?;
        for (row, label) in Square::all().collect::<Vec<_>>().chunks(Square::COLUMNS).zip(rows) {
            for &square in row {
                write!(f, " |{:>2}", position.piece_at(square).map(piece_text).as_deref().unwrap_or("."))?;
            }
            writeln!(f, " |  {label}")?;
        }
        for color in Color::ALL {
            let held: Vec<_> =
                position.hand(color).pieces().map(|piece| piece_text(Piece::new(color, piece.animal()))).collect();
            writeln!(f, "Hand of the {color}: {}", if held.is_empty() { "-".to_owned() } else { held.join(" ") })?;
        }
        writeln!(f, "Variant: {}", position.rules())?;
        match self.game.outcome() {
            Some(outcome) => writeln!(f, "State: {outcome}")?,
            None => writeln!(f, "State: the {} is to move", position.turn())?,
        }
        if self.notation == Notation::Uci {
            writeln!(f, "Fen: {}", Notation::Uci.numbered_position_text(position, self.ply))?;
        }
        write!(f, "Sfen: {}", self.notation.for_sfen().numbered_position_text(position, self.ply))
    }
}
