//! What comes before the first game: the command, the handshake, the options and the files.

use std::fs;

use super::mock::{Mock, STALL};
use super::{OPENINGS, play, referee};
use crate::support::program::{PROGRAM, Run};

/// Asserts that there was no match, and that the error has each of `parts`.
fn assert_refused(run: &Run, parts: &[&str]) {
    assert!(run.status == Some(1) && run.out.is_empty(), "{run:?}");
    assert!(parts.iter().all(|part| run.err.contains(part)), "{parts:?}: {run:?}");
}

/// The lines of a log that have `mark`.
fn marked(log: &str, mark: &str) -> Vec<String> {
    let text = |line: &str| Some(line.trim_start().split_once(' ')?.1.strip_prefix(mark)?.trim_start().to_owned());
    log.lines().filter_map(text).collect()
}

#[test]
fn an_engine_that_does_not_get_ready_is_an_error_with_its_cure() {
    let crash = "echo no network file >&2; exit 7";
    for (answer, timeout, parts) in [
        (("usi", STALL), 50, ["no answer to 'usi'", "--protocol1 uci", "more than 50 ms, raise --ready-timeout"]),
        (("usi", crash), 60_000, ["it ended", "exit status: 7", "no network file"]),
        (("usi", "echo Unknown command; exit"), 60_000, ["was 'Unknown command'", "--protocol1 uci", "engine 1"]),
        (("isready", STALL), 2000, ["no answer to 'isready'", "--ready-timeout", "engine 1"]),
        (("setoption", crash), 60_000, ["no answer to 'isready'", "--option1", "no network file"]),
    ] {
        let mock = Mock::new(&[answer]);
        assert_refused(&play([&mock.command, PROGRAM], &format!("--ready-timeout {timeout} --concurrency 2")), &parts);
    }
}

#[test]
fn an_engine_that_holds_its_answers_back_is_told_to_flush() {
    let mock = Mock::new(&[("usi", ":"), ("quit", "echo usiok; exit")]);
    let run = play([&mock.command, PROGRAM], "--ready-timeout 1000");
    assert_refused(&run, &["flush its output"]);
}

#[test]
fn the_other_engines_are_ended_when_one_cannot_start() {
    let mock = Mock::new(&[("quit", STALL)]);
    assert_refused(&play([&mock.command, r".\target\missing load C:\v.ini"], ""), &[r"'.\target\missing'", "PATH"]);
    mock.assert_all_gone();
}

#[test]
fn an_option_that_the_engine_does_not_offer_is_an_error() {
    for (flags, parts) in [
        ("--option2 Skill=3", ["unknown option 'Skill'", "Skill_Level", "--option2"]),
        ("--option1 Skill_Level=99 --protocol1 uci", ["'99'", "Skill Level", "from 0 to 20"]),
        ("--option2 USI_Variant=chess", ["'chess'", "one of dobutsu, zlapmylwa", "--option2"]),
    ] {
        assert_refused(&play([PROGRAM, PROGRAM], flags), &parts);
    }
}

#[test]
fn an_engine_that_announces_nothing_gets_its_options_with_a_warning() {
    let mock = Mock::new(&[("setoption", "echo \"$rest\" >> set")]);
    let run = play([PROGRAM, &mock.command], "--games 1 --byoyomi 60000 --option2 USI_Hash=1 --option2 Style=2");
    assert_eq!(run.err, "warning: engine 2 announces no options, so 'Style' is sent unchecked\n");
    assert_eq!(mock.read("set"), "name USI_Hash value 1\nname Style value 2\nname USI_Variant value zlapmylwa\n");
}

#[test]
fn the_variant_must_be_offered_though_an_option_may_add_it() {
    let greeting = "echo option name UCI_Variant type combo default chess var chess var dobutsu $added; \
                    echo option name VariantPath type string; echo uciok";
    let mock =
        Mock::new(&[("uci", greeting), ("setoption", "added='var zlapmylwa'"), ("go", "echo 'bestmove (none)'")]);
    let flags = "--games 1 --byoyomi 60000 --protocol2 uci";
    assert_refused(&play([PROGRAM, &mock.command], flags), &["the variant zlapmylwa", "give --variant dobutsu"]);
    let run = play([PROGRAM, &mock.command], &format!("{flags} --option2 VariantPath=polish.ini"));
    assert!(run.succeeded() && !run.err.contains("variant z") && run.out.contains("1-0, resignation"), "{run:?}");
}

#[test]
fn the_log_has_each_engines_dialogue_and_stderr() {
    let greeting = "echo option name UCI_Variant type string; echo option name Skill Level type spin; echo uciok";
    let mock = Mock::new(&[("uci", greeting), ("go", r"printf 'deep\033 thought\n' >&2; echo bestmove resign")]);
    let flags =
        "--variant dobutsu --games 1 --protocol1 uci --option1 skill_level=3 --depth1 4 --nodes1 500 --name1 ../x";
    let mut referee = referee([&mock.command, PROGRAM], flags);
    referee.args(["--openings", OPENINGS, "--log"]).arg(mock.path("logs/new"));
    assert!((0..2).all(|_| Run::of(&mut referee, "").succeeded()));

    let log = mock.read("logs/new/engine1.log");
    let said = [
        "uci",
        "setoption name Skill Level value 3",
        "setoption name UCI_Variant value dobutsu",
        "isready",
        "ucinewgame",
        "isready",
        "position fen 1lg/e2/ECC/1L1[g] w - - 0 1",
        "go depth 4 nodes 500",
        "quit",
    ];
    assert_eq!(marked(&log, ">"), said.repeat(2));
    assert_eq!(marked(&log, "!"), [r"deep\u{1b} thought"; 2]);
    assert_eq!(marked(&log, "< bestmove"), ["resign"; 2]);
    assert_eq!(marked(&mock.read("logs/new/engine2.log"), "> gameover"), ["win"; 2]);
}

#[test]
fn a_file_that_cannot_be_written_is_an_error_before_play() {
    let mock = Mock::new(&[]);
    let workbook = b"PK\x03\x04";
    fs::write(mock.path("file"), workbook).unwrap();
    let full = cfg!(target_os = "linux").then_some(("--pgn", "/dev/full"));
    for (flag, name) in
        [("--log", "file"), ("--pgn", "file"), ("--pgn", "."), ("--pgn", "no/file")].into_iter().chain(full)
    {
        let run = Run::of(referee([&mock.command; 2], flag).arg(mock.path(name)), "");
        assert_refused(&run, &["cannot write", name]);
    }
    assert!(fs::read(mock.path("file")).unwrap() == workbook && !mock.path("ids").exists());
}
