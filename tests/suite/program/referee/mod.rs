//! `match` and `rate`, with the real engine and with scripted ones.

mod forfeits;
mod mock;
mod other_rules;
mod rating;
mod results;
mod seating;
mod signals;

use std::process::Command;

use crate::support::program::{Run, command, tables};

const OPENINGS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/data/dobutsu-drawn.tsv");

/// A match between `engines`, with the words of `flags`.
fn referee(engines: [&str; 2], flags: &str) -> Command {
    let mut referee = command(tables());
    referee.arg("match").args(engines).args(flags.split_whitespace());
    referee
}

fn play(engines: [&str; 2], flags: &str) -> Run {
    Run::of(&mut referee(engines, flags), "")
}

fn summary(run: &Run) -> serde_json::Value {
    run.json().pop().unwrap()["summary"].take()
}
