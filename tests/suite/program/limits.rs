//! Tests of the limits that `protocol.md` states: input up to a limit is accepted, and input past it is refused with an
//! error.

use crate::support::engine::Engine;
use crate::support::program::{pipe, run};

/// Four plies that lead from the start position back to the start position.
const CYCLE: &str = "1d1c 3a3b 1c1d 3b3a ";

#[test]
fn a_game_may_have_half_a_million_plies() {
    let moves = CYCLE.repeat(125_000);
    let run = pipe(&format!(
        "position startpos moves {moves} ; go depth 2 searchmoves 2c2b ; position startpos moves {moves} 2c2b ; go"
    ));
    assert_eq!(run.best_moves(), ["2c2b", "resign"]);
    assert!(run.out.contains("error: a game may have at most 500000 plies"));
}

#[test]
fn a_line_past_the_limit_is_refused_before_it_ends() {
    let mut engine = Engine::new();
    engine.send(&format!("position startpos{}moves 2c2b", " ".repeat(4 << 20)));
    assert_eq!(engine.line().unwrap(), "info string error: the line is longer than the limit of 4194304 bytes");
    assert_eq!(engine.ask("go depth 1").best, "resign");

    let run = run(&["analyze"], "x".repeat(5 << 20));
    assert!(run.status == Some(1) && run.err.contains("line 1: the line is longer than the limit"), "{run:?}");
}

#[test]
fn numbers_past_their_limits_are_refused() {
    for script in [
        "setoption name USI_Hash value 65537",
        "setoption name Threads value 257",
        "setoption name MultiPV value 99999999999999999999999",
        "go depth 251",
        "go perft 31",
        "go btime 1000000000001",
        "go movetime 99999999999999999999999",
    ] {
        assert_eq!(pipe(script).after("info string error: bad value").len(), 1, "{script}");
    }
    let largest =
        "btime 1000000000000 binc 1000000000000 byoyomi 1000000000000 movestogo 4294967295 nodes 18446744073709551615";
    assert!(pipe(&format!("go {largest}")).after("info string").is_empty());
}

#[test]
fn a_script_longer_than_the_queue_loses_nothing() {
    let run =
        pipe(&format!("setoption name Tablebase value false ; {}", "position startpos ; go perft 0 ; ".repeat(60_000)));
    assert_eq!((run.after("Nodes searched: 1").len(), run.after("info string").len()), (60_000, 0));
}

#[test]
fn queue_overflow_during_an_endless_search_is_reported_and_stop_still_works() {
    let flood = "usinewgame ; ".repeat(102_000);
    let run = pipe(&format!(
        "setoption name Tablebase value false ; go depth 250 ; {flood}position startpos moves 2c2b ; go ; stop"
    ));
    assert_eq!(run.after("info string error: over 100000 commands").len(), 1);
    assert!(matches!(run.best_moves()[..], [first, "resign"] if first != "resign"), "{:?}", run.best_moves());
}

#[test]
fn a_perft_dropped_by_queue_overflow_still_prints_its_total_line() {
    let flood = "usinewgame ; ".repeat(102_000);
    let run = pipe(&format!("setoption name Tablebase value false ; go depth 250 ; {flood}go perft 1 ; stop"));
    assert_eq!(run.best_moves().len(), 1, "{run:?}");
    assert_eq!(run.out.lines().last(), Some("Nodes searched: 0"));
}
