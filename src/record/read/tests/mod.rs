//! The readers, tried without a table.

mod any_bytes;
mod faults;
mod forms;
mod round_trips;
mod samples;

use super::{Defaults, Entry, Records};
use crate::notation::Notation;
use crate::record::Record;
use crate::rules::RuleSet;

const DOBUTSU: Defaults = Defaults { rules: Some(RuleSet::Dobutsu), start: None, rows: None, encoding: None };
const NO_DEFAULTS: Defaults = Defaults { rules: None, ..DOBUTSU };

/// The entries of a file, and the notes on what was skipped.
fn read(bytes: impl AsRef<[u8]>, defaults: Defaults) -> (Vec<Entry>, Vec<String>) {
    let mut records = Records::new(bytes.as_ref(), defaults).unwrap();
    (records.by_ref().map(Result::unwrap).collect(), records.notes(false).collect())
}

/// The records of a file that has no fault and no doubt.
#[track_caller]
fn records(bytes: impl AsRef<[u8]>, defaults: Defaults) -> Vec<Record> {
    let (entries, _) = read(&bytes, defaults);
    let complaints = entries.iter().flat_map(|entry| {
        [entry.fault.as_ref().map(ToString::to_string), entry.doubt.as_ref().map(ToString::to_string)]
    });
    assert_eq!(complaints.flatten().next(), None, "{}", String::from_utf8_lossy(bytes.as_ref()));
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
