//! Tests of the steps before the first game: the command line, the handshake, the options and the output files.

use std::fs;

use super::mock::{Mock, STALL};
use super::{OPENINGS, assert_refused, play, referee};
use crate::support::program::{PROGRAM, Run};

/// Returns the text of each line of a log that has `mark` after its time.
fn marked(log: &str, mark: &str) -> Vec<String> {
    let text = |line: &str| Some(line.trim_start().split_once(' ')?.1.strip_prefix(mark)?.trim_start().to_owned());
    log.lines().filter_map(text).collect()
}

#[test]
fn an_engine_that_does_not_get_ready_is_an_error_with_advice() {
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
fn an_engine_that_buffers_its_output_is_told_to_flush() {
    let mock = Mock::new(&[("usi", ":"), ("quit", "echo usiok; exit")]);
    let run = play([&mock.command, PROGRAM], "--ready-timeout 1000");
    assert_refused(&run, &["flush its output"]);
}

#[test]
fn the_other_engines_are_killed_when_one_cannot_start() {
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
    let sent = [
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
    assert_eq!(marked(&log, ">"), sent.repeat(2));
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

#[test]
fn a_program_that_speaks_no_protocol_is_pointed_to_the_guide() {
    for program in ["true", "cat", "sh -c 'echo Your move?; exit 2'"] {
        assert_refused(&play([program, PROGRAM], "--ready-timeout 300"), &["no answer to 'usi'", "docs/bots.md"]);
    }
}

#[test]
fn a_missing_script_is_named_as_the_cause() {
    let mock = Mock::with_script("echo no weights >&2; exit 1");
    let in_folder = |command| Run::of(referee([command, PROGRAM], "--dir1").arg(mock.path("")), "");
    for (command, script) in [("sh bot.sh", "bot.sh"), ("sh -e 'old/my bot.sh' x.py", "old/my bot.sh")] {
        let run = in_folder(command);
        assert_refused(&run, &[&format!("as engine 1: the file '{script}' does not exist"), "--dir1"]);
        assert!(!run.err.contains("UCI"), "{run:?}");
    }
    assert_refused(&in_folder("sh 'my engine.sh' missing.py"), &["no weights"]);
}

/// Returns the `setoption` commands other than the variant that the first of two copies of `engine` receives.
fn options_sent(engine: &str, flags: &str) -> Vec<String> {
    let logs = tempfile::tempdir().unwrap();
    let mut referee = referee([engine; 2], &format!("--games 1 --max-plies 1 --byoyomi 60000 {flags} --log"));
    let run = Run::of(referee.arg(logs.path()), "");
    assert!(run.succeeded(), "{run:?}");
    let sent = marked(&fs::read_to_string(logs.path().join("engine1.log")).unwrap(), "> setoption name");
    sent.into_iter().filter(|option| !option.contains("Variant")).collect()
}

#[test]
fn a_search_limit_turns_the_table_off_unless_the_user_sets_it() {
    for flags in ["--depth1 1", "--nodes1 100", "--depth1 1 --protocol1 uci"] {
        assert_eq!(options_sent(PROGRAM, flags), ["Tablebase value false"], "{flags}");
    }
    assert_eq!(options_sent(PROGRAM, "--depth1 1 --option1 tablebase=true"), ["Tablebase value true"]);
    assert_eq!(options_sent(PROGRAM, "--depth2 1"), [""; 0]);
    assert_eq!(options_sent(&Mock::new(&[]).command, "--depth1 1"), [""; 0]);
}

#[test]
fn turning_pondering_on_gets_a_warning() {
    for (flags, is_warned) in [
        ("--option1 USI_Ponder=true", true),
        ("--option1 ponder=1 --protocol1 uci", true),
        ("--option1 USI_Ponder=false", false),
    ] {
        let run = play([PROGRAM; 2], &format!("--games 1 --max-plies 1 --byoyomi 60000 {flags}"));
        assert!(run.succeeded() && run.err.contains("engine 1 is never asked to ponder") == is_warned, "{run:?}");
    }
}

#[test]
fn each_engine_runs_in_its_own_folder() {
    const ENGINE: &str = "#!/bin/sh\nwhile read -r word rest; do case $word in\n\
        usi) echo id name $(cat weights); echo usiok;; isready) echo readyok;;\n\
        go) echo bestmove resign;; quit) exit;; esac; done\n";
    let root = tempfile::tempdir().unwrap();
    for (folder, weights) in [(".", "root"), ("new", "v2"), ("my old", "v1")] {
        let folder = root.path().join(folder);
        fs::create_dir_all(&folder).unwrap();
        fs::write(folder.join("weights"), weights).unwrap();
        fs::write(folder.join("bot.sh"), ENGINE).unwrap();
    }
    // A link to `sh` is a program to start by its path. A script that was just written may be "busy" to execute.
    for program in ["new/shell", "my old/shell", "root-shell"] {
        std::os::unix::fs::symlink("/bin/sh", root.path().join(program)).unwrap();
    }
    let in_root = |engines, folders: &[&str]| {
        Run::of(referee(engines, "--games 1 --byoyomi 60000").args(folders).current_dir(root.path()), "")
    };
    for engines in [["sh bot.sh"; 2], ["./shell bot.sh"; 2], ["./root-shell bot.sh", "new/shell bot.sh"]] {
        let run = in_root(engines, &["--dir1=new", "--dir2=my old"]);
        assert!(run.succeeded() && run.out.contains("# [1] v2 v [2] v1: "), "{run:?}");
    }
    assert!(in_root(["sh bot.sh"; 2], &["--dir2=new"]).out.contains("# [1] root v [2] v2: "));
    assert_refused(
        &in_root(["sh bot.sh"; 2], &["--dir2=weights"]),
        &["as engine 2", "--dir2 'weights' is not a folder"],
    );
}
