//! Formats moves for saved games, in SAN (for PGN) and KIF. Both name the moving animal, so they need the position.

use std::cmp::Ordering;

use super::Notation;
use crate::rules::{Animal, Color, Move, Piece, Position, Square};

/// The kanji for 1 to 4, which KIF uses as the labels of the ranks from top to bottom.
pub(crate) const KANJI_NUMBERS: [char; Square::ROWS] = ['一', '二', '三', '四'];

/// Returns the Japanese name of `animal`. A KIF board diagram uses only the first character of the name.
pub(crate) const fn animal_kana(animal: Animal) -> &'static str {
    match animal {
        Animal::Giraffe => "きりん",
        Animal::Elephant => "ぞう",
        Animal::Chick => "ひよこ",
        Animal::Hen => "にわとり",
        Animal::Lion => "ライオン",
    }
}

/// Returns the animal that moves or is dropped in `mv`, which must be legal.
pub(crate) fn moving_animal(position: Position, mv: Move) -> Animal {
    match mv {
        Move::Step { from, .. } => position.piece_at(from).expect("a legal step has a piece").animal,
        Move::Drop { piece, .. } => piece.animal(),
    }
}

/// Returns the square of another piece of the same kind that can step to the same square as the legal step `mv`. A side
/// has at most two pieces of a kind, so there is at most one. Returns `None` for a drop.
fn twin(position: Position, mv: Move) -> Option<Square> {
    let Move::Step { from, to, .. } = mv else { return None };
    let moving = position.piece_at(from)?;
    let is_twin =
        |&(square, piece): &(Square, Piece)| square != from && piece == moving && piece.steps(square).contains(to);
    position.pieces().find(is_twin).map(|(square, _)| square)
}

/// If two pieces of the same kind can reach the target of the legal move `mv`, returns the word by which Japanese books
/// tell them apart. That is the direction of the move, `forward`, `sideways` or `back`, if it differs from the other
/// piece's. Otherwise it is `left` or `right`, for the piece that moves. Both are seen from the mover's side.
pub(crate) fn twin_mark(position: Position, mv: Move) -> Option<&'static str> {
    let (twin, Move::Step { from, to, .. }) = (twin(position, mv)?, mv) else { return None };
    let [from, to, twin] = [from, to, twin].map(|at| if position.turn() == Color::First { at } else { at.rotated() });
    Some(match to.row().cmp(&from.row()) {
        _ if twin.row() == from.row() && from.column() < twin.column() => "left",
        _ if twin.row() == from.row() => "right",
        Ordering::Less => "forward",
        Ordering::Equal => "sideways",
        Ordering::Greater => "back",
    })
}

/// Formats the legal move `mv` in standard algebraic notation (SAN), as Fairy-Stockfish writes it: `Gc2`, `Eaxb3`,
/// `Cb4=H`, `Hxc4`, `C@a4`.
pub(crate) fn san_text(position: Position, mv: Move) -> String {
    let Move::Step { from, to, promotes } = mv else { return Notation::Uci.move_text(mv) };
    let animal = moving_animal(position, mv);
    let (columns, rows) = Notation::Uci.labels();
    let mut text = if animal == Animal::Hen { "H" } else { Notation::Uci.animal_letter(animal) }.to_owned();
    // If another piece of the same kind can reach the same square, SAN adds the starting file or rank.
    let label = |twin: Square| if twin.column() == from.column() { rows[from.row()] } else { columns[from.column()] };
    text.extend(twin(position, mv).map(label));
    text.extend(position.piece_at(to).map(|_| 'x'));
    text + &Notation::Uci.square_text(to) + if promotes { "=H" } else { "" }
}

/// Formats the legal move `mv` in KIF, the Japanese record format: `２二ひよこ(23)`, `１一ひよこ成(12)`, `１二ひよこ打`. If `mv` ends on
/// the same square as the `previous` move, `同` ("same") replaces the square.
pub(crate) fn kif_move_text(position: Position, mv: Move, previous: Option<Move>) -> String {
    const FILES: [char; Square::COLUMNS] = ['３', '２', '１'];
    let to = mv.to();
    let animal = animal_kana(moving_animal(position, mv));
    let target = match previous.is_some_and(|previous| previous.to() == to) {
        true => "同\u{3000}".to_owned(),
        false => [FILES[to.column()], KANJI_NUMBERS[to.row()]].iter().collect(),
    };
    match mv {
        Move::Step { from, promotes, .. } => {
            let file = Square::COLUMNS - from.column();
            let rank = from.row() + 1;
            format!("{target}{animal}{}({file}{rank})", if promotes { "成" } else { "" })
        }
        Move::Drop { .. } => format!("{target}{animal}打"),
    }
}
