//! Writing our own record: USI's `position` command, with comments for the rest.

use crate::notation::Notation;
use crate::record::Record;
use crate::rules::{Color, RuleSet};

/// The version of this record, and of the JSON that `match` writes.
pub(crate) const FORMAT_VERSION: u32 = 1;

pub(super) fn lines(record: &Record) -> Vec<String> {
    let comments = [
        record.player(Color::First).map(|name| format!("# First: {name}")),
        record.player(Color::Second).map(|name| format!("# Second: {name}")),
        record.result().map(|result| format!("# Result: {}", result.score())),
        record.headers.remark.as_ref().map(|remark| format!("# Remark: {remark}")),
    ];
    let mut lines = vec![header(record.game.start().rules())];
    lines.extend(comments.into_iter().flatten());
    lines.push(Notation::Usi.position_command(&record.game, record.ply_number(0)));
    lines
}

/// The first lines of a record.
pub(crate) fn header(rules: RuleSet) -> String {
    format!("# {} record, format {FORMAT_VERSION}\nVariant: {rules}", env!("CARGO_PKG_NAME"))
}
