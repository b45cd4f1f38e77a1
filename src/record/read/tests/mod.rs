//! Tests of reading and writing game records. None of them needs the tablebase.

mod any_bytes;
mod encodings;
mod errors;
mod forms;
mod round_trips;
mod samples;
mod spreadsheets;
mod streaming;
mod trees;
mod warnings;

use std::io;

use super::{Defaults, Entry, Games, Usage};
use crate::notation::Notation;
use crate::record::Record;
use crate::rules::{Color, RuleSet};

fn no_defaults() -> Defaults {
    Defaults::default()
}

fn dobutsu() -> Defaults {
    Defaults { rules: Some(RuleSet::Dobutsu), ..Defaults::default() }
}

/// Reads the file in `bytes`. Returns its games, and the notes that the user would see for this `usage`.
fn try_read(bytes: &[u8], defaults: Defaults, usage: Usage) -> io::Result<(Vec<Entry>, Vec<String>)> {
    let mut games = Games::new(bytes, defaults)?;
    let entries = games.by_ref().collect::<io::Result<_>>()?;
    Ok((entries, games.notes(usage).iter().map(ToString::to_string).collect()))
}

/// Reads the file in `bytes`. Returns its games, and the notes that the user would see when only analysing their main
/// lines.
fn read(bytes: impl AsRef<[u8]>, defaults: Defaults) -> (Vec<Entry>, Vec<String>) {
    try_read(bytes.as_ref(), defaults, Usage::MainLines).unwrap()
}

/// Summarises each game of `text` as `FIRST-SECOND: MOVES`, or as `error on line N` if it has an error.
fn summaries(text: impl AsRef<[u8]>) -> Vec<String> {
    let summary = |entry: &Entry| match (&entry.error, &entry.record) {
        (Some(error), _) => format!("error on line {}", error.line),
        (_, record) => {
            let record = record.as_ref().unwrap();
            let [first, second] = Color::ALL.map(|color| record.player(color).unwrap_or_default());
            format!("{first}-{second}: {}", moves(record))
        }
    };
    read(text, no_defaults()).0.iter().map(summary).collect()
}

/// Returns the messages of all the warnings and errors in `entries`.
fn diagnostics(entries: &[Entry]) -> Vec<String> {
    entries.iter().flat_map(|entry| entry.warnings.iter().chain(&entry.error)).map(ToString::to_string).collect()
}

/// Returns the records of a file, and asserts that there is no error and no warning.
#[track_caller]
fn records(bytes: impl AsRef<[u8]>, defaults: Defaults) -> Vec<Record> {
    let (entries, _) = read(&bytes, defaults);
    assert_eq!(diagnostics(&entries), [""; 0], "{}", String::from_utf8_lossy(bytes.as_ref()));
    entries.into_iter().map(|entry| entry.record.unwrap()).collect()
}

fn moves(record: &Record) -> String {
    Notation::Usi.line_text(record.game().moves())
}

/// Formats the rule set, the starting position and the moves of `record`, in the format of the `.expected` files in
/// `tests/data/records`.
fn described(record: &Record) -> String {
    let start = record.game().start();
    format!("{}\t{start}\t{}", start.rules(), moves(record))
}
