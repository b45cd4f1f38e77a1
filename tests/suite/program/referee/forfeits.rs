//! Tests with engines that fail after the match has begun.

use serde_json::json;

use super::mock::{Mock, STALL};
use super::{play, referee, summary};
use crate::support::program::{PROGRAM, Run};

#[test]
fn a_failing_engine_loses_for_its_reason_and_the_match_goes_on() {
    let greeting = r"printf '\357\273\277id name Scr\033[31mipt \377\r\nusiok\r\n'";
    for (on_go, reason, byoyomi) in [
        (STALL, "timeout", 1500),
        ("while :; do echo info string busy; done", "timeout", 1500),
        ("exit 3", "crash", 60_000),
        ("sleep 600 & echo $! >> ids; exit 3", "crash", 60_000),
        ("yes info string busy & echo $! >> ids; exit 3", "crash", 60_000),
        ("echo bestmove 1a3d", "illegal move", 60_000),
        ("echo bestmove", "illegal move", 60_000),
        ("echo bestmove resign", "resignation", 60_000),
        ("cat /dev/zero", "line too long", 60_000),
    ] {
        let mock = Mock::new(&[("usi", greeting), ("go", on_go)]);
        let run = play([PROGRAM, &mock.command], &format!("--games 2 --byoyomi {byoyomi} --json"));
        let lines = run.json();
        assert!(run.succeeded() && lines.len() == 3 && !run.out.contains('\u{1b}'), "{run:?}");
        let fields = |game: usize| json!([lines[game]["result"], lines[game]["reason"]]);
        assert_eq!([fields(0), fields(1)], [json!(["1-0", reason]), json!(["0-1", reason])]);
        assert_eq!(
            (&lines[0]["start"], &lines[0]["second"]),
            (&lines[1]["start"], &json!("Scr\\u{1b}[31mipt \u{fffd}"))
        );
        let summary = summary(&run);
        let forfeits = if reason == "resignation" { 0 } else { 2 };
        assert_eq!(json!([summary["wins"], summary["forfeits1"], summary["forfeits2"]]), json!([2, 0, forfeits]));
        assert_eq!(summary["decided_by_forfeits"], forfeits > 0);
        mock.assert_all_gone();
    }
}

#[test]
fn under_usi_a_move_may_use_its_own_increment() {
    let mock = Mock::new(&[("uci", "echo uciok"), ("go", "sleep 0.5; echo bestmove resign")]);
    for (protocol, reason) in [("usi", "resignation"), ("uci", "timeout")] {
        let flags = format!("--games 1 --time 1 --inc 60000 --margin 0 --protocol1 {protocol} --json --openings -");
        let run = Run::of(&mut referee([&mock.command, PROGRAM], &flags), "position startpos");
        assert_eq!(run.json()[0]["reason"], reason);
    }
}

#[test]
fn a_crash_is_explained_by_the_end_of_stderr() {
    // The engine writes more to stderr than a pipe can hold.
    let mock = Mock::new(&[("go", r"seq 30000 >&2; printf 'out of \033[2Jmemory' >&2; exit 3")]);
    let run = play([&mock.command, PROGRAM], "--games 1 --byoyomi 60000 --json");
    let exit_report = r"exit status: 3; its stderr ends with: 29998 | 29999 | 30000 | out of \u{1b}[2Jmemory";
    assert_eq!(run.err, format!("warning: engine 1 lost game 1 (crash): {exit_report}\n"));
    assert_eq!(run.json()[0]["detail"], exit_report);
}

#[test]
fn an_engine_that_fails_between_games_loses_none_for_it() {
    let mock = Mock::new(&[("gameover", "exit 4")]);
    let run = play([PROGRAM, &mock.command], "--games 2 --byoyomi 60000");
    assert!(run.succeeded() && run.out.matches(", resignation\n").count() == 2, "{run:?}");
    assert!(run.err.contains("engine 2 is started again") && run.err.contains("exit status: 4"), "{run:?}");
}

#[test]
fn an_engine_that_cannot_be_restarted_ends_the_match_with_the_games_so_far() {
    let mock = Mock::new(&[("usi", "[ -e crashed ] && exit 5; echo usiok"), ("go", "touch crashed; exit")]);
    let run = play([PROGRAM, &mock.command], "--byoyomi 60000 --json");
    assert!(run.status == Some(1) && run.err.contains("as engine 2: no answer to 'usi'"), "{run:?}");
    assert_eq!(json!([summary(&run)["games"], summary(&run)["interrupted"]]), json!([1, true]));
}
