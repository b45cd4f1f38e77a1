//! Writing KIF.

use crate::notation::{KANJI_NUMBERS, animal_kana, kif_move_text};
use crate::record::Record;
use crate::record::game_record::Forfeit;
use crate::rules::{Color, Ending, HandPiece, Piece, Position, RuleSet, Square};

pub(super) fn lines(record: &Record) -> Vec<String> {
    let game = &record.game;
    let mut lines = Vec::new();
    let tag = |name| record.particulars.tag(name).filter(|value| !value.is_empty() && !value.starts_with('?'));
    lines.extend(tag("Date").map(|date| format!("開始日時：{}", date.replace('.', "/"))));
    lines.extend(tag("Event").map(|event| format!("棋戦：{event}")));
    lines.extend(tag("Site").map(|site| format!("場所：{site}")));

    let start = game.start();
    let rules = game.start().rules();
    lines.push("手合割：どうぶつしょうぎ".to_owned());
    if rules != RuleSet::Dobutsu {
        // KIF has no name for the Polish rules, and its readers pass over a header that they do not know.
        lines.push(format!("ルール：{rules}"));
    }
    if start != Position::start(rules) {
        lines.extend(diagram(start));
    }
    lines.extend(Color::ALL.map(|color| format!("{}：{}", side(color), record.player(color).unwrap_or_default())));

    lines.push("手数----指手---------消費時間--".to_owned());
    let mut previous = None;
    let moves = game.positions().iter().zip(game.moves());
    let moves = moves.map(|(&position, &mv)| kif_move_text(position, mv, previous.replace(mv)));
    let plies = moves.chain(ending(record).map(str::to_owned));
    lines.extend(plies.zip(1..).map(|(text, number)| format!("{number:>4}   {text}")));
    lines.extend(record.particulars.remark.as_ref().map(|remark| format!("* {remark}")));
    lines.extend(record.result().map(|result| {
        let result = result.winner().map_or("引き分け".to_owned(), |winner| format!("{}の勝ち", side(winner)));
        format!("まで{}手で{result}", game.moves().len())
    }));
    lines
}

const fn side(color: Color) -> &'static str {
    match color {
        Color::First => "先手",
        Color::Second => "後手",
    }
}

/// The word that stands in place of the next move, if one is known to be true.
fn ending(record: &Record) -> Option<&'static str> {
    let game = &record.game;
    let winner = record.result()?.winner();
    let mover_loses = winner == Some(!game.position().turn());
    let has_lost_by = |forfeit| mover_loses && record.particulars.forfeit == Some(forfeit);
    match game.outcome().map(|outcome| outcome.ending()) {
        Some(Ending::Repetition) if winner.is_none() => Some("千日手"),
        Some(Ending::NoLegalMove) if mover_loses => Some("詰み"),
        None if has_lost_by(Forfeit::Resignation) => Some("投了"),
        None if has_lost_by(Forfeit::Timeout) => Some("切れ負け"),
        _ => None,
    }
}

fn diagram(position: Position) -> Vec<String> {
    const FRAME: &str = "+---------+";
    let cell = |square| match position.piece_at(square) {
        Some(Piece { color, animal }) => {
            let mark = if color == Color::First { ' ' } else { 'v' };
            std::iter::once(mark).chain(animal_kana(animal).chars().take(1)).collect()
        }
        None => " ・".to_owned(),
    };
    let cells: Vec<String> = Square::all().map(cell).collect();
    let mut lines = vec![hand(position, Color::Second), "  ３ ２ １".to_owned(), FRAME.to_owned()];
    lines.extend(
        cells.chunks(Square::COLUMNS).zip(KANJI_NUMBERS).map(|(row, rank)| format!("|{}|{rank}", row.concat())),
    );
    lines.extend([FRAME.to_owned(), hand(position, Color::First)]);
    lines.extend((position.turn() == Color::Second).then(|| "後手番".to_owned()));
    lines
}

fn hand(position: Position, color: Color) -> String {
    let counted = |piece: HandPiece| match usize::from(position.hand(color).count(piece)) {
        0 => None,
        1 => Some(animal_kana(piece.animal()).to_owned()),
        count => Some(format!("{}{}", animal_kana(piece.animal()), KANJI_NUMBERS[count - 1])),
    };
    let pieces: Vec<_> = HandPiece::ALL.into_iter().filter_map(counted).collect();
    format!("{}の持駒：{}", side(color), if pieces.is_empty() { "なし".to_owned() } else { pieces.join("\u{3000}") })
}
