//! The readers, tried without a table.

mod any_bytes;
mod doubts;
mod faults;
mod forms;
mod round_trips;
mod samples;
mod trees;

use std::io;
use std::ops::ControlFlow;

use super::{Defaults, Entry, Skipped, read_records};
use crate::notation::Notation;
use crate::record::Record;
use crate::rules::RuleSet;

const DOBUTSU: Defaults = Defaults { rules: Some(RuleSet::Dobutsu), start: None, rows: None, encoding: None };
const NO_DEFAULTS: Defaults = Defaults { rules: None, ..DOBUTSU };

fn try_read(mut bytes: &[u8], defaults: Defaults) -> io::Result<(Vec<Entry>, Skipped)> {
    let mut entries = Vec::new();
    let skipped = read_records(&mut bytes, defaults, &mut |entry| {
        entries.push(entry);
        ControlFlow::Continue(())
    })?;
    Ok((entries, skipped))
}

/// The entries of a file, and the notes on what a judge of its games would skip.
fn read(bytes: impl AsRef<[u8]>, defaults: Defaults) -> (Vec<Entry>, Vec<String>) {
    let (entries, skipped) = try_read(bytes.as_ref(), defaults).unwrap();
    (entries, skipped.notes(None).collect())
}

/// The warnings and the faults of `entries`.
fn complaints(entries: &[Entry]) -> Vec<String> {
    entries.iter().flat_map(|entry| entry.warnings.iter().chain(&entry.fault)).map(ToString::to_string).collect()
}

/// The records of a file that has no fault and no warning.
#[track_caller]
fn records(bytes: impl AsRef<[u8]>, defaults: Defaults) -> Vec<Record> {
    let (entries, _) = read(&bytes, defaults);
    assert_eq!(complaints(&entries), [""; 0], "{}", String::from_utf8_lossy(bytes.as_ref()));
    entries.into_iter().map(|entry| entry.record.unwrap()).collect()
}

fn moves(record: &Record) -> String {
    Notation::Usi.line_text(record.game().moves())
}

/// The rule set, the start and the moves, as the samples' `.expected` files have them.
fn described(record: &Record) -> String {
    let start = record.game().start();
    format!("{}\t{start}\t{}", start.rules(), moves(record))
}
