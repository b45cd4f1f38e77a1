//! Tests of a match that receives a signal, or whose stdout is closed.

use std::fs;
use std::process::{Child, Command, Stdio};
use std::time::Duration;

use serde_json::{Value, json};

use super::mock::{Mock, STALL, signal};
use super::referee;
use crate::support::program::{PROGRAM, tables};

/// Shell code that creates the file `thinking`, and resigns as soon as the file `enough` exists.
const THINK: &str = "touch thinking; until [ -e enough ]; do sleep 0.01; done; echo bestmove resign";

fn start(referee: &mut Command) -> Child {
    referee.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap()
}

/// Waits for the match. Returns its exit status, the first game's `reason`, and the summary's `games` and
/// `interrupted`.
fn outcome(referee: Child) -> Value {
    let output = referee.wait_with_output().unwrap();
    let lines = serde_json::Deserializer::from_slice(&output.stdout).into_iter().map(Result::unwrap);
    let lines: Vec<Value> = lines.collect();
    let summary = &lines.last().unwrap()["summary"];
    json!([output.status.code(), lines[0]["reason"], summary["games"], summary["interrupted"]])
}

#[test]
fn an_interrupt_keeps_the_finished_games_and_leaves_no_process() {
    let on_go = format!("if [ -z $once ]; then once=1; echo bestmove resign; else touch thinking; {STALL}; fi");
    for name in ["INT", "TERM", "QUIT"] {
        let mock = Mock::new(&[("go", &on_go)]);
        let referee = start(&mut referee([PROGRAM, &mock.command], "--byoyomi 600000 --json"));
        mock.await_file("thinking");
        assert!(signal(name, referee.id()));
        assert_eq!(outcome(referee), json!([1, "resignation", 1, true]));
        mock.assert_all_gone();
    }
}

#[test]
fn a_hang_up_that_is_ignored_stays_ignored() {
    let mock = Mock::new(&[("go", THINK)]);
    let mut nohup = Command::new("sh");
    nohup.args(["-c", "trap '' HUP; exec \"$@\"", "sh", PROGRAM, "match", PROGRAM, &mock.command]);
    let referee = start(nohup.args(["--games=4", "--byoyomi=600000", "--json"]).env("ZLAPMY_LWA_CACHE", tables()));
    mock.await_file("thinking");
    assert!(signal("HUP", referee.id()));
    fs::write(mock.path("enough"), "").unwrap();
    assert_eq!(outcome(referee), json!([0, "resignation", 4, false]));
}

#[test]
fn a_pause_longer_than_the_clock_costs_no_game() {
    // The engine suspends the referee. If the test did that, a delay in the test could use up the engine's time.
    let mock = Mock::new(&[("go", "kill -STOP $PPID; touch thinking; echo bestmove resign")]);
    let referee = start(&mut referee([&mock.command, PROGRAM], "--games 1 --byoyomi 2000 --margin 0 --json"));
    mock.await_file("thinking");
    std::thread::sleep(Duration::from_millis(2200));
    assert!(signal("CONT", referee.id()));
    assert_eq!(outcome(referee), json!([0, "resignation", 1, false]));
}

#[test]
fn a_closed_stdout_ends_the_match_and_its_processes() {
    let mock = Mock::new(&[("usi", "sleep 600 & echo $! >> ids; echo usiok"), ("go", THINK)]);
    let mut referee = start(&mut referee([&mock.command; 2], "--concurrency 2 --byoyomi 600000"));
    mock.await_file("thinking");
    drop(referee.stdout.take());
    fs::write(mock.path("enough"), "").unwrap();
    assert!(referee.wait().unwrap().success());
    mock.assert_all_gone();
}

#[test]
#[cfg(target_os = "linux")]
fn the_engines_do_not_outlive_a_referee_that_is_killed() {
    let mock = Mock::new(&[("go", "touch thinking; exec sleep 600")]);
    let mut referee = start(&mut referee([&mock.command; 2], "--byoyomi 600000"));
    mock.await_file("thinking");
    referee.kill().unwrap();
    referee.wait().unwrap();
    mock.assert_all_gone();
}
