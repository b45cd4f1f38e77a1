//! The board as `d` shows it.

use crate::notation::{Notation, piece_text};
use crate::rules::{Color, Outcome, Piece, Position, Square};

/// The board, the hands, the state of the game and the position's text. `ply` is the number of the next ply.
pub(super) fn diagram(notation: Notation, position: Position, ply: u64, outcome: Option<Outcome>) -> Vec<String> {
    let (columns, rows) = notation.labels();
    let mut lines = vec![columns.map(|label| format!("   {label}")).concat()];
    let squares: Vec<_> = Square::all().collect();
    for (row, label) in squares.chunks(Square::COLUMNS).zip(rows) {
        let cell =
            |&square: &Square| format!("|{:>2} ", position.piece_at(square).map_or_else(|| ".".to_owned(), piece_text));
        lines.push(format!(" {}|  {label}", row.iter().map(cell).collect::<String>()));
    }
    for color in Color::ALL {
        let held: Vec<_> =
            position.hand(color).pieces().map(|piece| piece_text(Piece::new(color, piece.animal()))).collect();
        lines.push(format!("Hand of the {color}: {}", if held.is_empty() { "-".to_owned() } else { held.join(" ") }));
    }
    lines.push(format!("Variant: {}", position.rules()));
    lines.push(match outcome {
        Some(outcome) => format!("State: {outcome}"),
        None => format!("State: the {} is to move", position.turn()),
    });
    if notation == Notation::Uci {
        lines.push(format!("Fen: {}", notation.numbered_position_text(position, ply)));
    }
    lines.push(format!("Sfen: {}", Notation::Usi.numbered_position_text(position, ply)));
    lines
}
