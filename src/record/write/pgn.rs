//! Writing PGN.

use crate::notation::{Notation, san_text, score_text};
use crate::record::Record;
use crate::record::game_record::Forfeit;
use crate::rules::Color;

/// The standard's longest line of moves.
const LINE_WIDTH: usize = 79;

pub(super) fn lines(record: &Record) -> Vec<String> {
    let result = record.result().map_or("*", |result| score_text(result.winner()));
    let mut lines = tags(record, result);
    lines.push(String::new());
    lines.extend(wrapped(movetext(record).chain([result.to_owned()])));
    lines
}

fn tags(record: &Record, result: &str) -> Vec<String> {
    let particulars = &record.particulars;
    let start = record.game.start();
    let variant = start.rules().to_string();
    let fen = Notation::Uci.numbered_position_text(start, record.ply_number(0));
    let roster = |name, unknown| (name, particulars.tag(name).unwrap_or(unknown));
    let mut tags = vec![
        roster("Event", "?"),
        roster("Site", "?"),
        roster("Date", "????.??.??"),
        roster("Round", "?"),
        ("White", record.player(Color::First).unwrap_or("?")),
        ("Black", record.player(Color::Second).unwrap_or("?")),
        ("Result", result),
        ("Variant", &variant),
        ("FEN", &fen),
        ("SetUp", "1"),
    ];
    let others = particulars.tags.iter().map(|(name, value)| (name.as_str(), value.as_str()));
    let timeout = (particulars.forfeit == Some(Forfeit::Timeout)).then_some(("Termination", "time forfeit"));
    for (name, value) in others.chain(timeout) {
        // Readers take these three for the start and the players too.
        let mut taken = tags.iter().map(|&(known, _)| known).chain(["SFEN", "Sente", "Gote"]);
        if !taken.any(|known| known.eq_ignore_ascii_case(name)) {
            tags.push((name, value));
        }
    }
    let quoted = |value: &str| value.replace('\\', r"\\").replace('"', "\\\"");
    tags.into_iter().map(|(name, value)| format!("[{name} \"{}\"]", quoted(value))).collect()
}

/// Each move with its number, and the remark.
fn movetext(record: &Record) -> impl Iterator<Item = String> {
    let game = &record.game;
    let first_turn = record.ply_number(0).div_ceil(2);
    let plies = game.positions().iter().zip(game.moves()).zip(game.start().turn().index() as u64..);
    let moves = plies.enumerate().map(move |(played, ((&position, &mv), ply))| {
        let san = san_text(position, mv);
        let turn = first_turn + ply / 2;
        match position.turn() {
            Color::First => format!("{turn}. {san}"),
            Color::Second if played == 0 => format!("{turn}... {san}"),
            Color::Second => san,
        }
    });
    // A comment has no way to quote a brace.
    let comment = |remark: &String| format!("{{{}}}", remark.replace('{', "(").replace('}', ")"));
    moves.chain(record.particulars.remark.as_ref().map(comment))
}

fn wrapped(words: impl Iterator<Item = String>) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for word in words {
        match lines.last_mut() {
            Some(line) if line.len() + 1 + word.len() <= LINE_WIDTH => line.extend([" ", &word]),
            _ => lines.push(word),
        }
    }
    lines
}
