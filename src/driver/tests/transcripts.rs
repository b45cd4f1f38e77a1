//! Replays the conversations in `tests/transcripts` and in `protocol.md`, with the table and without it.
//!
//! `>` sends a line, or several in one write if ` ; ` joins them. `<` expects the next line, in which `[..]`
//! stands for any text. `< ...` passes over lines of thinking. At its end the engine must have nothing more to say.

use super::{Host, WITH_AND_WITHOUT_TABLE};
use crate::system::SystemClock;

fn fits(pattern: &str, line: &str) -> bool {
    match pattern.split_once("[..]") {
        None => pattern == line,
        Some((head, rest)) => line
            .strip_prefix(head)
            .is_some_and(|line| (0..=line.len()).filter_map(|skip| line.get(skip..)).any(|tail| fits(rest, tail))),
    }
}

fn is_thinking(line: &str) -> bool {
    line.starts_with("info depth") || line.starts_with(|c: char| c.is_ascii_digit()) && line.contains('\t')
}

fn replay(transcript: &str) {
    for preamble in WITH_AND_WITHOUT_TABLE {
        let (mut host, mut skips) = (Host::new(&SystemClock), false);
        host.send(preamble);
        for step in transcript.lines().filter(|step| !step.is_empty() && !step.starts_with('#')) {
            match (
                step.strip_prefix("> "),
                step.strip_prefix('<').map(|pattern| pattern.strip_prefix(' ').unwrap_or(pattern)),
            ) {
                (Some(script), _) => host.send(script),
                (_, Some("...")) => skips = true,
                (_, Some(pattern)) => {
                    let line = host.until(|line| fits(pattern, line) || !(skips && is_thinking(line))).pop().unwrap();
                    assert!(
                        fits(pattern, &line),
                        "after '{preamble}'\nexpected: {pattern}\n     got: {line}\nin:\n{transcript}"
                    );
                    skips &= is_thinking(&line);
                }
                _ => panic!("bad step: {step}"),
            }
        }
        let rest = host.finish();
        assert!(
            rest.iter().all(|line| skips && is_thinking(line)),
            "after '{preamble}', more came: {rest:?}\nin:\n{transcript}"
        );
    }
}

/// Replays each conversation of a file; `---` stands between them.
fn replay_all(file: &str) {
    file.replace('\r', "").split("\n---\n").for_each(replay);
}

#[test]
fn usi() {
    replay_all(include_str!("../../../tests/transcripts/usi.txt"));
}

#[test]
fn uci() {
    replay_all(include_str!("../../../tests/transcripts/uci.txt"));
}

#[test]
fn xboard() {
    replay_all(include_str!("../../../tests/transcripts/xboard.txt"));
}

#[test]
fn the_manual() {
    let blocks: Vec<_> = include_str!("../../../protocol.md").split("```transcript").skip(1).collect();
    assert_eq!(blocks.len(), 4, "one for each dialect, and one for a GUI");
    blocks.into_iter().for_each(|block| replay_all(block.split("```").next().unwrap()));
}
