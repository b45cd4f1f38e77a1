//! Writing our own record: USI's `position` command, with comments for the rest.

use crate::notation::{Notation, score_text};
use crate::record::Record;
use crate::rules::{Color, Game, Position, RuleSet};

/// The version of this record, and of the JSON that `match` writes.
pub(crate) const FORMAT_VERSION: u32 = 1;

pub(super) fn lines(record: &Record) -> Vec<String> {
    let comments = [
        record.player(Color::First).map(|name| format!("# First: {name}")),
        record.player(Color::Second).map(|name| format!("# Second: {name}")),
        record.result().map(|result| format!("# Result: {}", score_text(result.winner()))),
        record.particulars.remark.as_ref().map(|remark| format!("# Remark: {remark}")),
    ];
    let mut lines = vec![header(record.game.start().rules())];
    lines.extend(comments.into_iter().flatten());
    lines.push(numbered_position_command(&record.game, record.ply_number(0)));
    lines
}

/// The first lines of a record.
pub(crate) fn header(rules: RuleSet) -> String {
    format!("# {} record, format {FORMAT_VERSION}\nVariant: {rules}", env!("CARGO_PKG_NAME"))
}

/// `game` as USI's `position` command.
#[cfg(feature = "cli")]
pub(crate) fn position_command(game: &Game) -> String {
    numbered_position_command(game, 1)
}

fn numbered_position_command(game: &Game, first_ply: u64) -> String {
    let start = match game.start() {
        start if start == Position::start(start.rules()) && first_ply == 1 => "startpos".to_owned(),
        start => format!("sfen {}", Notation::Usi.numbered_position_text(start, first_ply)),
    };
    match game.moves() {
        [] => format!("position {start}"),
        moves => format!("position {start} moves {}", Notation::Usi.line_text(moves)),
    }
}
