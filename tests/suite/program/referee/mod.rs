//! Tests of `match` and `rate`, with the real engine and with engines that are shell scripts.

mod forfeits;
mod mock;
mod other_rules;
mod rating;
mod results;
mod resume;
mod signals;
mod startup;

use std::process::Command;

use crate::support::program::{Run, command, run, tables};

const OPENINGS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/data/dobutsu-drawn.tsv");

/// Returns the command for a match between `engines`. `flags` is split at white space.
fn referee(engines: [&str; 2], flags: &str) -> Command {
    let mut referee = command(tables());
    referee.arg("match").args(engines).args(flags.split_whitespace());
    referee
}

/// Returns the line of `analyze --summary --json` about `player`.
fn analyze_summary(games: &str, player: &str) -> serde_json::Value {
    let lines = run(&["analyze", "--summary", "--json"], games).json();
    lines.into_iter().find(|line| line["player"] == player).unwrap_or_else(|| panic!("no {player} in {games}"))
}

/// Asserts that no game was played, and that the error contains each of `parts`.
fn assert_refused(run: &Run, parts: &[&str]) {
    assert!(run.status == Some(1) && run.out.is_empty(), "{run:?}");
    assert!(parts.iter().all(|part| run.err.contains(part)), "{parts:?}: {run:?}");
}

fn play(engines: [&str; 2], flags: &str) -> Run {
    Run::of(&mut referee(engines, flags), "")
}

/// Returns the summary of a match that was run with `--json`.
fn summary(run: &Run) -> serde_json::Value {
    run.json().pop().unwrap()["summary"].take()
}
