//! Tests of the diagnosis for engines that play other rules or break the protocol.

use super::mock::Mock;
use super::{referee, summary};
use crate::support::program::{PROGRAM, Run};

/// A position in which the side to move can capture the lion on 2a.
const HUNG_LION: &str = "position startpos moves 2c2b 3a3b";
/// A position without an immediate win, in which the lion's move `2d3c` would be onto an attacked square.
const QUIET: &str = "position startpos moves 2c2b 1a2b";

/// Plays a match in which a mock with these `answers` moves `times` times in `opening`. Returns `other_rules1`.
fn finding(answers: &[(&str, &str)], opening: &str, times: usize, flags: &str) -> Option<String> {
    let mock = Mock::new(&[answers, &[("uci", "echo uciok")]].concat());
    let flags = format!("--games {} --byoyomi 60000 --max-plies 1 --openings - {flags}", 2 * times - 1);
    let [text, json] =
        ["", " --json"].map(|form| Run::of(&mut referee([&mock.command, PROGRAM], &(flags.clone() + form)), opening));
    let found = summary(&json)["other_rules1"].as_str().map(str::to_owned);
    assert!(text.succeeded() && summary(&json)["other_rules2"].is_null(), "{text:?}");
    assert_eq!(text.after("# Warning: "), Vec::from_iter(&found));
    assert_eq!(text.err.matches("engine 1 plays other rules").count(), usize::from(found.is_some()), "{text:?}");
    found
}

#[test]
fn an_engine_that_finds_no_move_is_reported_at_once() {
    for (on_go, opening, flags) in [
        ("echo 'bestmove (none)'", QUIET, "--protocol1 uci"),
        ("echo bestmove 0000", QUIET, "--protocol1 uci"),
        ("echo info depth 0 score mate 0; echo bestmove resign", QUIET, ""),
        ("echo bestmove resign", HUNG_LION, ""),
    ] {
        let found = finding(&[("go", on_go)], opening, 1, flags).expect(on_go);
        assert!(
            found.contains("found no move where there are legal ones, once") && !found.contains("--variant"),
            "{found}"
        );
    }
}

#[test]
fn a_resignation_or_one_illegal_move_is_no_sign_of_other_rules() {
    assert_eq!(finding(&[], QUIET, 2, ""), None);
    assert_eq!(finding(&[("go", "echo bestmove 2d3c")], QUIET, 1, ""), None);
}

#[test]
fn a_rule_that_is_broken_again_is_named_with_advice() {
    for (mv, parts) in [
        ("2d3c", ["2 times (first: under the Polish rules a lion", "give --variant dobutsu"]),
        ("3d3c", ["2 times (first: the elephant does not move that way)", "docs/rules.md"]),
        ("None", ["no move, 2 times", "always gives a move"]),
        ("b1a2", ["no move, 2 times", "--protocol1 uci"]),
    ] {
        let found = finding(&[("go", &format!("echo bestmove {mv}"))], QUIET, 2, "").expect(mv);
        assert!(parts.iter().all(|part| found.contains(part)), "{found}");
    }
}

#[test]
fn a_polish_engine_in_a_japanese_match_gets_its_own_variant_suggested() {
    let flags = "--games 1 --byoyomi 60000 --variant dobutsu --option2 Variant=zlapmylwa --openings - --json";
    let run = Run::of(&mut referee([PROGRAM; 2], flags), format!("{QUIET} 2d3c"));
    assert!(
        summary(&run)["other_rules2"].as_str().is_some_and(|found| found.contains("--variant zlapmylwa")),
        "{run:?}"
    );
}

#[test]
fn an_old_fairy_stockfish_is_recognised_by_its_name() {
    let answers = [("usi", "echo id name Fairy-Stockfish 11.1 LB 64; echo usiok"), ("go", "echo bestmove 1d1c")];
    assert!(finding(&answers, QUIET, 1, "--name1 Other").unwrap().contains("use a newer build"));
}
