//! Building the table on first use, and every way in which that can go wrong.

use std::fs;
use std::io::Write;
use std::path::Path;
use std::time::{Duration, SystemTime};

use rand::RngExt;
use zlapmy_lwa::{RuleSet, Tablebase};

use crate::support::builder::OtherBuilder;
use crate::support::engine::{Engine, Info};
#[cfg(unix)]
use crate::support::program::{PROGRAM, Run};
use crate::support::program::{command, run_in, table, table_file, tables};
use crate::support::{rng, rounds};

const RULES: RuleSet = RuleSet::ZlapmyLwa;

/// A set without giraffes, which is solved in a moment: a position of it, and the stem of its files' names.
const SMALL: &str = "position sfen 1le/1c1/1C1/EL1 b - 1";
const SMALL_STEM: &str = "zlapmylwa-g0e2c2-v2";

fn small_file(end: &str) -> String {
    format!("{SMALL_STEM}.{end}")
}

fn small_is_intact(folder: &Path) -> bool {
    fs::read(folder.join(small_file("tb"))).ok() == Some(fs::read(tables().join(small_file("tb"))).unwrap())
}

/// Whether `line` has a score that comes from a table.
fn is_exact(line: &str) -> bool {
    line.starts_with("info depth") && Info(line).number("tbhits") > 0
}

fn names(folder: &Path) -> Vec<String> {
    let mut names: Vec<_> =
        fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
    names.sort();
    names
}

fn is_intact(folder: &Path) -> bool {
    Tablebase::open(table_file(folder, RULES)).is_ok_and(|built| built.as_bytes() == table(RULES).as_bytes())
}

#[test]
fn the_engine_searches_while_another_builds_and_then_takes_that_table() {
    let folder = tempfile::tempdir().unwrap();
    let lock = OtherBuilder::at_work_in(folder.path());
    let mut engine = Engine::with_cache(folder.path());
    let answer = engine.ask("usi ; isready ; position startpos ; go byoyomi 50");
    assert!(answer.best != "resign" && answer.report()[0].number("tbhits") == 0);

    engine.send("go infinite ; isready");
    engine.until(|line| line == "readyok");
    let other_builders = folder.path().join("other");
    fs::copy(table_file(tables(), RULES), &other_builders).unwrap();
    let written = fs::metadata(&other_builders).unwrap().modified().unwrap();
    fs::rename(other_builders, table_file(folder.path(), RULES)).unwrap();
    drop(lock);
    engine.until(|line| line.contains("score mate -76"));
    assert_eq!(engine.ask("stop").lines, Vec::<String>::new());
    assert_eq!(
        fs::metadata(table_file(folder.path(), RULES)).unwrap().modified().unwrap(),
        written,
        "it was built twice"
    );
}

#[test]
fn the_end_of_input_lets_a_build_finish_in_the_folder_that_the_option_names() {
    let root = tempfile::tempdir().unwrap();
    let unused = tempfile::tempdir().unwrap();
    let folder = root.path().join("Moje gry").join("Złapmy  Lwa");
    let run = run_in(
        unused.path(),
        &[],
        format!("setoption name TablebasePath value \"{}\"\n{SMALL}\ngo movetime 1\n", folder.display()),
    );
    assert!(run.succeeded() && run.after("info string building the ").len() == 1, "{run:?}");
    assert!(small_is_intact(&folder) && names(unused.path()).is_empty());
    assert_eq!(names(&folder), ["lock", "tb"].map(small_file));
}

#[test]
fn quit_does_not_wait_for_a_build_and_names_the_remedy() {
    let folder = tempfile::tempdir().unwrap();
    let _never_released = OtherBuilder::at_work_in(folder.path());
    let run = run_in(folder.path(), &[], "go\nquit\n");
    assert!(run.succeeded() && run.best_moves().len() == 1, "{run:?}");
    let notes = run.after("info string quit has cut short the build of the zlapmylwa table");
    assert!(matches!(notes[..], [note] if note.contains("'zlapmy-lwa solve --variant zlapmylwa'")), "{run:?}");

    assert!(run_in(tables(), &[], "go\nquit\n").after("info string").is_empty());
}

#[test]
fn a_stop_reaches_every_question_that_waits_for_a_build() {
    let folder = tempfile::tempdir().unwrap();
    let _never_released = OtherBuilder::at_work_in(folder.path());
    let mut engine = Engine::with_cache(folder.path());
    engine.send("hint ; values ; stop");
    let lines = engine.until(|line| line.starts_with("values "));
    assert!(lines.iter().any(|line| line.starts_with("hint ")), "{lines:?}");
}

#[test]
fn isready_opens_the_table_of_a_handicap_game_for_a_move_on_a_zero_clock() {
    let answer = Engine::new().ask(&format!("{SMALL} ; isready ; go btime 0 wtime 0"));
    assert!(is_exact(answer.report()[0].0), "{answer:?}");
}

#[test]
fn a_limit_of_depth_or_nodes_gets_the_same_answer_from_an_empty_cache_as_from_a_full_one() {
    for limit in ["depth 2", "nodes 50"] {
        let answer = |folder: &Path| {
            let answer = Engine::with_cache(folder).ask(&format!("setoption name Seed value 1 ; {SMALL} ; go {limit}"));
            let info = answer.report()[0];
            assert!(is_exact(info.0), "{answer:?}");
            (info.mate(), info.pv().join(" "))
        };
        assert_eq!(answer(tempfile::tempdir().unwrap().path()), answer(tables()));
    }
}

#[test]
fn nothing_is_built_until_a_table_is_asked_for_a_move() {
    let folder = tempfile::tempdir().unwrap();
    let script = "usi\nisready\ngo perft 1\nposition sfen 1l1/3/3/1L1 b G 1\nisready\n\
                  setoption name Tablebase value false\ngo depth 1\nposition startpos\ngo depth 1\n";
    assert_eq!(run_in(folder.path(), &[], script).best_moves().len(), 2);
    assert!(names(folder.path()).is_empty());
}

#[test]
fn a_damaged_table_is_reported_and_never_shown() {
    let intact = table(RULES).as_bytes().to_vec();
    let mut flipped = intact.clone();
    flipped[20_000_000] ^= 4;
    let other = table(RuleSet::Dobutsu).as_bytes().to_vec();
    for (bytes, cause) in [
        (&[][..], "not a table"),
        (&intact[..999_999], "bytes instead"),
        (&flipped, "checksum"),
        (&other, "table of dobutsu"),
    ] {
        let folder = tempfile::tempdir().unwrap();
        fs::write(table_file(folder.path(), RULES), bytes).unwrap();
        let _never_released = OtherBuilder::at_work_in(folder.path());
        let mut engine = Engine::with_cache(folder.path());
        engine.send("isready ; go infinite");
        assert!(engine.until(|line| line.contains("is damaged")).last().unwrap().contains(cause));
        assert_eq!(engine.ask("stop").report()[0].number("tbhits"), 0);
    }
}

#[test]
fn no_change_to_the_file_reaches_a_running_engine() {
    let folder = tempfile::tempdir().unwrap();
    let file = table_file(folder.path(), RULES);
    let size = fs::copy(table_file(tables(), RULES), &file).unwrap();
    let mut engine = Engine::with_cache(folder.path());
    engine.ask("go");
    let changes: [&dyn Fn() -> std::io::Result<()>; 3] = [
        &|| fs::File::options().write(true).open(&file)?.write_all(&vec![0; size as usize]),
        &|| fs::write(&file, "cut"),
        &|| fs::remove_file(&file),
    ];
    for change in changes {
        change().unwrap();
        assert_eq!(engine.ask("go").report()[0].mate(), Some(-76));
    }
}

#[test]
fn a_builder_that_stands_still_is_passed_by_and_a_table_is_kept_without_any_lock() {
    let folder = tempfile::tempdir().unwrap();
    let create = |end: &str| fs::File::create(folder.path().join(small_file(end))).unwrap();
    let suspended = create("lock");
    suspended.lock().unwrap();
    // A folder can be locked no better than a file on a network without locks.
    fs::create_dir(folder.path().join(small_file("lock2"))).unwrap();
    for end in ["tb", "part", "0123456789abcdef.part", "mine.part"] {
        create(end).set_modified(SystemTime::UNIX_EPOCH).unwrap();
    }
    let run = run_in(folder.path(), &[], format!("{SMALL}\ngo\n"));
    assert!(run.out.contains("is damaged") && run.out.contains("makes no progress"), "{run:?}");
    assert!(run.out.lines().any(is_exact) && small_is_intact(folder.path()), "{run:?}");
    assert_eq!(names(folder.path()), ["lock", "lock2", "mine.part", "part", "tb"].map(small_file));
}

#[cfg(target_os = "linux")]
#[test]
fn without_the_memory_for_a_table_each_command_goes_on_by_search_and_says_so() {
    let folder = tempfile::tempdir().unwrap();
    let search =
        format!("{PROGRAM} {PROGRAM} --games 1 --byoyomi 1 --margin 60000 --option1 Tablebase=0 --option2 Tablebase=0");
    for (arguments, input, sign) in [
        ("", "go depth 3\n", "bestmove"),
        ("play --level 0", "2c2b\n", "Computer: "),
        ("analyze", "2c2b\n\nposition startpos\n", "There is no table"),
        (&format!("match {search}"), "", "# Score"),
    ] {
        // With more arenas, the GNU C library would take a share of the limit that depends on the threads' timing.
        let run = run_limited("ulimit -v 200000; export MALLOC_ARENA_MAX=1", folder.path(), arguments, input);
        let warnings = (run.out.clone() + &run.err).matches("cannot build the zlapmylwa table").count();
        assert!(run.succeeded() && run.out.contains(sign) && warnings == 1, "{run:?}");
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_solve_says_how_much_memory_it_needs_and_fits_600_mebibytes_of_address_space() {
    let folder = tempfile::tempdir().unwrap();
    let refused = run_limited("ulimit -v 200000", folder.path(), "solve --threads 2", "");
    assert!(!refused.succeeded() && refused.err.contains("a solve needs 1"), "{refused:?}");
    let run = run_limited("ulimit -v 614400", folder.path(), "solve --threads 16", "");
    assert!(run.succeeded() && is_intact(folder.path()), "{run:?}");
}

#[test]
fn the_file_is_stored_before_the_first_exact_answer() {
    let folder = tempfile::tempdir().unwrap();
    let mut engine = Engine::with_cache(folder.path());
    engine.send(&format!("{SMALL} ; go"));
    let lines = engine.until(is_exact);
    // The engine says that the table is ready once it has renamed the file.
    assert!(lines.iter().any(|line| line.ends_with("table is ready")), "{lines:?}");
    assert!(small_is_intact(folder.path()));
}

#[test]
fn solve_builds_and_proves_the_set_that_a_handicap_leaves() {
    let folder = tempfile::tempdir().unwrap();
    let run = run_in(folder.path(), &["solve", "--handicap", "chick, Giraffe,elephant,giraffe", "--verify"], "");
    assert!(run.succeeded() && run.after("Verified: ").len() == 1, "{run:?}");
    assert_eq!(names(folder.path()), ["zlapmylwa-g0e1c1-v2.lock", "zlapmylwa-g0e1c1-v2.tb"]);
    for (list, cause) in [("lion", "not 'lion'"), ("chick,chick,chick", "only two chicks"), ("", "expected chick")] {
        let run = run_in(folder.path(), &["solve", "--handicap", list], "");
        assert!(!run.succeeded() && run.err.contains(cause), "{run:?}");
    }
}

/// Runs the program under `ulimit` with these flags.
#[cfg(unix)]
fn run_limited(limits: &str, folder: &Path, arguments: &str, input: &str) -> Run {
    let mut shell = std::process::Command::new("sh");
    shell.args(["-c", &format!("{limits}; exec \"$0\" {arguments}"), PROGRAM]);
    shell.env("ZLAPMY_LWA_CACHE", folder).env("LC_ALL", "C").env_remove("LANGUAGE");
    Run::of(shell.stdin(std::process::Stdio::piped()).stdout(std::process::Stdio::piped()), input)
}

#[cfg(unix)]
#[test]
fn a_disk_without_room_leaves_a_table_in_memory_and_no_litter() {
    let folder = tempfile::tempdir().unwrap();
    let run = run_limited("ulimit -f 10", folder.path(), "", &format!("{SMALL}\ngo\n"));
    assert!(run.out.contains("playing from a table in memory") && run.out.lines().any(is_exact), "{run:?}");
    assert_eq!(names(folder.path()), [small_file("lock")]);
}

#[test]
fn a_killed_build_leaves_nothing_that_misleads() {
    /// A kill that waits for the part nearly always comes before the rename.
    const MAX_MISSES: u64 = 20;
    let folder = tempfile::tempdir().unwrap();
    let mut rng = rng(3);
    // The table of this set is large enough for a kill to fall into its writing.
    let file = |end: &str| format!("zlapmylwa-g2e2c1-v2.{end}");
    let part = folder.path().join(file("part"));
    let stored = folder.path().join(file("tb"));
    let intact = fs::read(tables().join(file("tb"))).unwrap();
    let kills = rounds(1);
    let mut round = 0;
    let mut parts = 0;
    while round < kills || parts == 0 {
        assert!(round < kills + MAX_MISSES, "no kill hit the write");
        let mut build = command(folder.path()).args(["solve", "--handicap", "chick"]).spawn().unwrap();
        // Few random moments fall into the writing, so some kills wait for it.
        if parts == 0 || round % 5 == 0 {
            while !part.exists() && build.try_wait().unwrap().is_none() {
                std::thread::sleep(Duration::from_millis(1));
            }
        } else {
            std::thread::sleep(Duration::from_millis(rng.random_range(0..600)));
        }
        build.kill().and_then(|()| build.wait()).unwrap();
        let left = names(folder.path());
        let ours = ["lock", "part", "tb"].map(file);
        assert!(left.iter().all(|name| ours.contains(name)), "{left:?}");
        assert!(!stored.exists() || fs::read(&stored).unwrap() == intact);
        let _ = fs::remove_file(&stored);
        round += 1;
        parts += u32::from(fs::remove_file(&part).is_ok());
    }
}
