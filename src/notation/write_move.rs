//! Moves as records spell them, which takes the position.

use super::{Notation, animal_letter};
use crate::rules::{Animal, Move, Position, Square};

/// One to four, which also label the ranks from the top.
pub(crate) const KANJI_NUMBERS: [char; Square::ROWS] = ['一', '二', '三', '四'];

/// The Japanese name of `animal`. A diagram has its first character.
pub(crate) const fn animal_kana(animal: Animal) -> &'static str {
    match animal {
        Animal::Giraffe => "きりん",
        Animal::Elephant => "ぞう",
        Animal::Chick => "ひよこ",
        Animal::Hen => "にわとり",
        Animal::Lion => "ライオン",
    }
}

/// The animal that the legal move `mv` moves.
fn mover(position: Position, mv: Move) -> Animal {
    match mv {
        Move::Step { from, .. } => position.piece_at(from).expect("a legal step has a piece").animal,
        Move::Drop { piece, .. } => piece.animal(),
    }
}

/// The legal move `mv` in Fairy-Stockfish's SAN: `Gc2`, `Eaxb3`, `Cb4=H`, `Hxc4`, `C@a4`.
pub(crate) fn san_text(position: Position, mv: Move) -> String {
    let Move::Step { from, to, promotes } = mv else { return Notation::Uci.move_text(mv) };
    let animal = mover(position, mv);
    let (columns, rows) = Notation::Uci.labels();
    // A side has at most two of a kind.
    let rival = position.legal_moves().into_iter().find_map(|other| match other {
        Move::Step { from: rival, .. } if rival != from && other.to() == to => {
            (mover(position, other) == animal).then_some(rival)
        }
        _ => None,
    });
    let mut text = if animal == Animal::Hen { "H" } else { animal_letter(animal) }.to_owned();
    text.extend(
        rival.map(|rival| if rival.column() == from.column() { rows[from.row()] } else { columns[from.column()] }),
    );
    text.extend(position.piece_at(to).map(|_| 'x'));
    text + &Notation::Uci.square_text(to) + if promotes { "=H" } else { "" }
}

/// The legal move `mv` in KIF: `２二ひよこ(23)`, `同　ぞう(11)`, `１一ひよこ成(12)`, `１二ひよこ打`.
pub(crate) fn kif_move_text(position: Position, mv: Move, previous: Option<Move>) -> String {
    const FILES: [char; Square::COLUMNS] = ['３', '２', '１'];
    let to = mv.to();
    let animal = animal_kana(mover(position, mv));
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
