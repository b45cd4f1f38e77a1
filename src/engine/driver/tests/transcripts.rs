//! Replays the transcripts in `tests/transcripts`, `protocol.md` and `docs/gui-commands.md` on the threaded and the
//! embedded driver. The transcripts in `docs/gui-commands.md` run only with the tablebase. All the others run both with
//! and without it.
//!
//! In a transcript, `> TEXT` sends a line. Several commands joined by ` ; ` are sent in one write. `< TEXT` expects the
//! engine's next line, and `[..]` in it matches any text. `< ...` skips lines of search progress, such as `info depth 3
//! …`. After the last step the engine must print nothing more.

use super::{BOTH_DRIVERS, Driver, Host, WITH_AND_WITHOUT_TABLE};
use crate::platform::SystemClock;

fn matches_pattern(pattern: &str, line: &str) -> bool {
    match pattern.split_once("[..]") {
        None => pattern == line,
        Some((head, rest)) => line.strip_prefix(head).is_some_and(|line| {
            (0..=line.len()).filter_map(|skip| line.get(skip..)).any(|tail| matches_pattern(rest, tail))
        }),
    }
}

fn is_thinking(line: &str) -> bool {
    line.starts_with("info depth") || line.starts_with(|c: char| c.is_ascii_digit()) && line.contains('\t')
}

fn replay(transcript: &str, driver: Driver, preamble: &str) {
    let context = format!("on the {driver:?} driver after '{preamble}', in:\n{transcript}");
    let mut host = Host::new(driver, &SystemClock);
    let mut skips = false;
    host.send(preamble);
    for step in transcript.lines().filter(|step| !step.is_empty() && !step.starts_with('#')) {
        if let Some(script) = step.strip_prefix("> ") {
            host.send(script);
            continue;
        }
        let pattern = step.strip_prefix('<').unwrap_or_else(|| panic!("bad step: {step}"));
        match pattern.strip_prefix(' ').unwrap_or(pattern) {
            "..." => skips = true,
            pattern => {
                let line =
                    host.until(|line| matches_pattern(pattern, line) || !(skips && is_thinking(line))).pop().unwrap();
                assert!(matches_pattern(pattern, &line), "expected: {pattern}\n     got: {line}\n{context}");
                skips &= is_thinking(&line);
            }
        }
    }
    let rest = host.finish();
    assert!(rest.iter().all(|line| skips && is_thinking(line)), "more came: {rest:?}\n{context}");
}

/// Replays each transcript in `file`. A line with `---` separates two transcripts.
fn replay_all(file: &str) {
    for transcript in file.replace('\r', "").split("\n---\n") {
        for driver in BOTH_DRIVERS {
            WITH_AND_WITHOUT_TABLE.into_iter().for_each(|preamble| replay(transcript, driver, preamble));
        }
    }
}

#[test]
fn usi() {
    replay_all(include_str!("../../../../tests/transcripts/usi.txt"));
}

#[test]
fn uci() {
    replay_all(include_str!("../../../../tests/transcripts/uci.txt"));
}

#[test]
fn xboard() {
    replay_all(include_str!("../../../../tests/transcripts/xboard.txt"));
}

/// Returns the text of each code block in `page`, a Markdown text, that has the language tag `transcript`.
fn transcripts_in(page: &str) -> Vec<&str> {
    page.split("```transcript").skip(1).map(|block| block.split("```").next().unwrap()).collect()
}

#[test]
fn the_examples_in_the_protocol_reference() {
    let transcripts = transcripts_in(include_str!("../../../../protocol.md"));
    assert!(transcripts.len() >= 3, "USI, UCI and XBoard each have an example");
    transcripts.into_iter().for_each(replay_all);
}

/// These examples show exact values and puzzles, so they run only with the table.
#[test]
fn the_examples_of_the_gui_commands() {
    let transcripts = transcripts_in(include_str!("../../../../docs/gui-commands.md"));
    assert!(transcripts.len() >= 18, "each of the 18 commands has an example");
    for transcript in transcripts {
        BOTH_DRIVERS.into_iter().for_each(|driver| replay(transcript, driver, ""));
    }
}
