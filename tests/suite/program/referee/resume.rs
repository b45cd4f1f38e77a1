//! Tests of `match --resume`.

use std::fs;
use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::{Command, Stdio};

use serde_json::{Value, json};

use super::mock::{Mock, STALL, signal, wait_until};
use super::{assert_refused, referee, summary};
use crate::support::program::{PROGRAM, Run};

/// Returns our engine with its random choices reset before each game. With a depth limit it is deterministic.
fn deterministic_engine() -> Mock {
    let reset = "[ \"$line\" = usinewgame ] && echo setoption name Seed value 1";
    Mock::with_script(&format!("while read -r line; do {reset}; echo \"$line\"; done | '{PROGRAM}'"))
}

/// Returns the command for a match with `--json` that writes its games to `pgn`.
fn with_pgn(engines: [&str; 2], flags: &str, pgn: &Path) -> Command {
    let mut referee = referee(engines, flags);
    referee.args(["--json", "--pgn"]).arg(pgn);
    referee
}

/// Runs a match to its end, and returns its summary.
fn finish(engines: [&str; 2], flags: &str, pgn: &Path) -> Value {
    let run = Run::of(&mut with_pgn(engines, flags, pgn), "");
    assert!(run.succeeded(), "{run:?}");
    summary(&run)
}

/// Returns the games of a PGN file, sorted, and without their dates.
fn sorted_games(pgn: &Path) -> Vec<String> {
    let text = fs::read_to_string(pgn).unwrap();
    let undated = |game: &str| String::from_iter(game.lines().filter(|line| !line.starts_with("[Date ")));
    let mut games = Vec::from_iter(text.split("[Event ").skip(1).map(undated));
    games.sort();
    games
}

/// Returns the value of the first tag called `name` in a PGN file.
fn first_tag(pgn: &Path, name: &str) -> String {
    let text = fs::read_to_string(pgn).unwrap();
    text.split_once(&format!("[{name} \"")).unwrap().1.split('"').next().unwrap().to_owned()
}

#[test]
fn a_match_that_is_killed_and_resumed_equals_one_run() {
    let engine = deterministic_engine();
    let engines = [engine.command.as_str(); 2];
    // Without `--seed`, the first run chooses a seed and the later runs must find it in the file.
    for length in ["--games 24", "--games 24 --concurrency 3 --seed 1", "--sprt 0,150 --concurrency 3 --seed 2"] {
        let folder = tempfile::tempdir().unwrap();
        let [resumed, whole] = ["resumed.pgn", "whole.pgn"].map(|name| folder.path().join(name));
        let flags = format!("--depth1 4 --depth2 2 --max-plies 60 {length}");
        for _ in 0..4 {
            let mut referee = with_pgn(engines, &format!("{flags} --resume"), &resumed);
            let mut referee = referee.stderr(Stdio::null()).spawn().unwrap();
            let mut lines = BufReader::new(referee.stdout.take().unwrap()).lines();
            lines.nth(1);
            referee.kill().unwrap();
            referee.wait().unwrap();
        }
        let summary = finish(engines, &format!("{flags} --resume"), &resumed);
        let seed = first_tag(&resumed, "MatchSeed");
        let flags = if flags.contains("--seed") { flags } else { format!("{flags} --seed {seed}") };
        assert_eq!(summary, finish(engines, &flags, &whole), "seed {seed}");
        assert_eq!(sorted_games(&resumed), sorted_games(&whole), "seed {seed}");
        assert_eq!(summary["games"], sorted_games(&resumed).len());
    }
}

#[test]
fn a_game_that_waits_for_an_earlier_game_is_not_played_again() {
    // While the file `slow` exists, the engine stalls in game 1. In any other game it resigns, and counts that.
    let is_first_game = "grep -q '# game 1$' $(grep -l \"as process $$\\$\" engine*.log)";
    let on_go = format!("if [ -e slow ] && {is_first_game}; then {STALL}; fi; echo >> games; echo bestmove resign");
    for deletes_pgn in [false, true] {
        let mock = Mock::new(&[("go", &on_go)]);
        let [pgn, waiting, slow] = ["games.pgn", "games.pgn.waiting", "slow"].map(|name| mock.path(name));
        let flags = "--sprt 0,5 --games 8 --concurrency 2 --byoyomi 600000 --resume";
        let engines = [mock.command.as_str(); 2];
        fs::write(&slow, "").unwrap();
        let mut running =
            with_pgn(engines, flags, &pgn).arg("--log").arg(mock.path("")).stderr(Stdio::null()).spawn().unwrap();
        let saved = |path| fs::read_to_string(path).unwrap_or_default().matches("{resignation}").count();
        wait_until("seven games", || saved(&waiting) == 7);
        assert!(signal("TERM", running.id()));
        running.wait().unwrap();

        fs::remove_file(&slow).unwrap();
        if deletes_pgn {
            fs::remove_file(&pgn).unwrap();
        }
        assert_eq!(finish(engines, flags, &pgn)["games"], 8);
        assert_eq!(mock.read("games").len(), if deletes_pgn { 7 + 8 } else { 8 });
        assert!(saved(&pgn) == 8 && !waiting.exists());
    }
}

#[test]
fn a_game_that_was_written_in_part_is_replaced() {
    let mock = Mock::new(&[]);
    let pgn = mock.path("games.pgn");
    let flags = "--games 2 --seed 1 --byoyomi 60000 --name1 Żubr --resume";
    for byte_order_mark in [&b""[..], b"\xff\xfe"] {
        fs::write(&pgn, byte_order_mark).unwrap();
        let expected = finish([&mock.command; 2], flags, &pgn);
        let whole = fs::read(&pgn).unwrap();
        let unit = byte_order_mark.len().max(1);
        // The low byte of each UTF-16 code unit is enough to find ASCII text.
        let text = Vec::from_iter(whole.iter().copied().step_by(unit));
        let last = |part: &str| unit * text.windows(part.len()).rposition(|bytes| bytes == part.as_bytes()).unwrap();
        let cuts = [last("[Event") + 3, last("ubr") - 1, last("[MatchSeed"), last("{resig"), whole.len() - 4 * unit];
        for length in cuts.into_iter().chain([10]) {
            fs::write(&pgn, &whole[..length]).unwrap();
            assert_eq!(finish([&mock.command; 2], flags, &pgn), expected, "cut at {length}");
            assert_eq!(fs::read(&pgn).unwrap().len(), whole.len(), "cut at {length}");
        }
    }
}

#[test]
fn forfeits_and_warnings_survive_a_resume() {
    for on_go in ["exit 3", "echo bestmove 1a1a", "echo bestmove", "echo info string error: x; echo bestmove resign"] {
        let mock = Mock::new(&[("go", on_go)]);
        let (engines, pgn) = ([PROGRAM, &mock.command], mock.path("games.pgn"));
        let played = finish(engines, "--games 3 --depth1 1 --byoyomi 60000", &pgn);
        let resumed = Run::of(&mut with_pgn(engines, "--games 3 --depth1 1 --byoyomi 60000 --resume", &pgn), "");
        assert_eq!(resumed.json(), [json!({ "summary": played })], "{on_go}");
    }
}

#[test]
fn a_finished_match_can_be_extended_after_other_games_were_added() {
    let mock = Mock::new(&[]);
    let (engines, pgn) = ([mock.command.as_str(); 2], mock.path("games.pgn"));
    fs::write(&pgn, "1. Cxb3 *\n").unwrap();
    finish(engines, "--byoyomi 60000 --games 1", &pgn);
    finish(engines, "--byoyomi 60000 --games 3", &pgn);
    finish(engines, "--byoyomi 50000 --games 4", &pgn);
    let resumed = Run::of(&mut with_pgn(engines, "--byoyomi 60000 --games 5 --resume", &pgn), "");
    assert_eq!(json!(Vec::from_iter(resumed.json().iter().map(|line| &line["game"]))), json!([4, 5, null]));
    assert_eq!(summary(&resumed)["games"], 5);
}

#[test]
fn a_file_from_another_match_is_refused() {
    let mock = Mock::new(&[("usi", "echo id name $(cat name); echo usiok")]);
    let (engines, pgn) = ([PROGRAM, &mock.command], mock.path("games.pgn"));
    fs::write(mock.path("name"), "Bot 1").unwrap();
    finish(engines, "--games 1 --seed 5", &pgn);
    let before = fs::read(&pgn).unwrap();
    let resume = |flags: &str| Run::of(&mut with_pgn(engines, &format!("--resume {flags}"), &pgn), "2c2b");
    for (flags, names) in [
        ("--option1 Skill_Level=3", "engine1"),
        ("--dir2 .", "engine2"),
        ("--byoyomi 200 --max-plies 9", "clocks, max-plies"),
        ("--variant dobutsu", "variant"),
        ("--openings -", "openings"),
        ("--sprt 0,5", "sprt"),
        ("--seed 6", "seed"),
    ] {
        assert_refused(&resume(flags), &["cannot resume", &format!("other settings for: {names};")]);
    }
    assert_refused(&resume("--variant dobutsu"), &["it has --variant zlapmylwa"]);
    fs::write(mock.path("name"), "Bot 2").unwrap();
    assert_refused(&resume(""), &["played by 'Bot 1', and not by 'Bot 2'"]);
    assert_eq!(fs::read(&pgn).unwrap(), before);

    fs::write(&pgn, "1. Cxb3 *\n").unwrap();
    assert_refused(&resume(""), &["no MatchSettings tag"]);
    assert_eq!(Run::of(&mut referee(engines, "--resume"), "").status, Some(2));
}

#[test]
fn a_match_that_is_still_running_cannot_be_resumed() {
    let mock = Mock::new(&[("go", &format!("touch thinking; {STALL}"))]);
    let (engines, pgn) = ([mock.command.as_str(); 2], mock.path("games.pgn"));
    let mut running = with_pgn(engines, "--byoyomi 600000", &pgn).stderr(Stdio::null()).spawn().unwrap();
    mock.await_file("thinking");
    let resumed = Run::of(&mut with_pgn(engines, "--byoyomi 600000 --resume", &pgn), "");
    assert!(signal("TERM", running.id()));
    running.wait().unwrap();
    assert_refused(&resumed, &["still running"]);
}
