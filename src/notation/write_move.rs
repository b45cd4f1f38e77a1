//! Formats moves for saved games, in SAN (for PGN) and KIF. Both name the moving animal, so they need the position.

use super::Notation;
use crate::rules::{Animal, Move, Position, Square};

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
fn moving_animal(position: Position, mv: Move) -> Animal {
    match mv {
        Move::Step { from, .. } => position.piece_at(from).expect("a legal step has a piece").animal,
        Move::Drop { piece, .. } => piece.animal(),
    }
}

/// Formats the legal move `mv` in standard algebraic notation (SAN), as Fairy-Stockfish writes it: `Gc2`, `Eaxb3`,
/// `Cb4=H`, `Hxc4`, `C@a4`.
pub(crate) fn san_text(position: Position, mv: Move) -> String {
    let Move::Step { from, to, promotes } = mv else { return Notation::Uci.move_text(mv) };
    let animal = moving_animal(position, mv);
    let (columns, rows) = Notation::Uci.labels();
    // If another piece of the same kind can reach the same square, SAN adds the starting file or rank. A side has at
    // most two pieces of a kind, so there is at most one such rival.
    let rival = position.legal_moves().into_iter().find_map(|other| match other {
        Move::Step { from: rival, .. } if rival != from && other.to() == to => {
            (moving_animal(position, other) == animal).then_some(rival)
        }
        _ => None,
    });
    let mut text = if animal == Animal::Hen { "H" } else { Notation::Uci.animal_letter(animal) }.to_owned();
    text.extend(
        rival.map(|rival| if rival.column() == from.column() { rows[from.row()] } else { columns[from.column()] }),
    );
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
