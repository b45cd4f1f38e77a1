//! Tests of building and caching a table on first use, including failures: damaged files, a full disk, too little
//! memory, and a killed or stalled build.

use std::fs;
use std::io::Write;
use std::path::Path;
use std::time::{Duration, SystemTime};

use rand::RngExt;
use zlapmy_lwa::{RuleSet, Tablebase};

use crate::support::builder::OtherBuilder;
use crate::support::engine::{Engine, Info};
use crate::support::program::PROGRAM;
#[cfg(unix)]
#[cfg(unix)]
use crate::support::program::run_limited;
use crate::support::program::{command, run_in, table, table_file, tables};
use crate::support::{rng, rounds};

const RULES: RuleSet = RuleSet::ZlapmyLwa;

/// The command that sets up a position without giraffes. The table for those pieces is small and quick to build.
const SMALL: &str = "position sfen 1le/1c1/1C1/EL1 b - 1";
/// The file name, without its extension, of the table for the position in [`SMALL`].
const SMALL_STEM: &str = "zlapmylwa-g0e2c2-v2";

fn small_file(extension: &str) -> String {
    format!("{SMALL_STEM}.{extension}")
}

fn small_is_intact(folder: &Path) -> bool {
    fs::read(folder.join(small_file("tb"))).ok() == Some(fs::read(tables().join(small_file("tb"))).unwrap())
}

/// Returns whether `line` is an `info` line whose score comes from a table.
fn is_exact(line: &str) -> bool {
    line.starts_with("info depth") && Info(line).number("tbhits") > 0
}

fn file_names(folder: &Path) -> Vec<String> {
    let mut names: Vec<_> =
        fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
    names.sort();
    names
}

fn is_intact(folder: &Path) -> bool {
    Tablebase::open(table_file(folder, RULES)).is_ok_and(|built| built.as_bytes() == table(RULES).as_bytes())
}

#[test]
fn the_engine_searches_while_another_process_builds_and_then_loads_that_table() {
    let folder = tempfile::tempdir().unwrap();
    let lock = OtherBuilder::start_in(folder.path());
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
    assert!(small_is_intact(&folder) && file_names(unused.path()).is_empty());
    assert_eq!(file_names(&folder), ["lock", "tb"].map(small_file));
}

#[test]
fn quit_does_not_wait_for_a_build_and_suggests_solve() {
    let folder = tempfile::tempdir().unwrap();
    let _never_released = OtherBuilder::start_in(folder.path());
    let run = run_in(folder.path(), &[], "go\nquit\n");
    assert!(run.succeeded() && run.best_moves().len() == 1, "{run:?}");
    let notes = run.after("info string quit has cut short the build of the zlapmylwa table");
    assert!(matches!(notes[..], [note] if note.contains("'zlapmy-lwa solve --variant zlapmylwa'")), "{run:?}");

    assert!(run_in(tables(), &[], "go\nquit\n").after("info string").is_empty());
}

#[test]
fn stop_ends_every_coach_command_that_waits_for_a_build() {
    let folder = tempfile::tempdir().unwrap();
    let _never_released = OtherBuilder::start_in(folder.path());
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
fn no_table_is_built_until_a_move_needs_it() {
    let folder = tempfile::tempdir().unwrap();
    let script = "usi\nisready\ngo perft 1\nposition sfen 1l1/3/3/1L1 b G 1\nisready\n\
                  setoption name Tablebase value false\ngo depth 1\nposition startpos\ngo depth 1\n";
    assert_eq!(run_in(folder.path(), &[], script).best_moves().len(), 2);
    assert!(file_names(folder.path()).is_empty());
}

#[test]
fn a_damaged_table_is_reported_and_never_used() {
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
        let _never_released = OtherBuilder::start_in(folder.path());
        let mut engine = Engine::with_cache(folder.path());
        engine.send("isready ; go infinite");
        assert!(engine.until(|line| line.contains("is damaged")).last().unwrap().contains(cause));
        assert_eq!(engine.ask("stop").report()[0].number("tbhits"), 0);
    }
}

#[test]
fn changing_the_table_file_does_not_affect_a_running_engine() {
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
fn a_stalled_builder_is_bypassed_and_the_table_is_stored_without_a_lock() {
    let folder = tempfile::tempdir().unwrap();
    let create = |extension: &str| fs::File::create(folder.path().join(small_file(extension))).unwrap();
    let suspended = create("lock");
    suspended.lock().unwrap();
    // A folder in place of the second lock file makes locking fail, as it does on a network file system without locks.
    fs::create_dir(folder.path().join(small_file("lock2"))).unwrap();
    for extension in ["tb", "part", "0123456789abcdef.part", "mine.part"] {
        create(extension).set_modified(SystemTime::UNIX_EPOCH).unwrap();
    }
    let run = run_in(folder.path(), &[], format!("{SMALL}\ngo\n"));
    assert!(run.out.contains("is damaged") && run.out.contains("makes no progress"), "{run:?}");
    assert!(run.out.lines().any(is_exact) && small_is_intact(folder.path()), "{run:?}");
    assert_eq!(file_names(folder.path()), ["lock", "lock2", "mine.part", "part", "tb"].map(small_file));
}

#[cfg(target_os = "linux")]
#[test]
fn without_the_memory_for_a_table_each_command_warns_and_falls_back_on_search() {
    let folder = tempfile::tempdir().unwrap();
    let search =
        format!("{PROGRAM} {PROGRAM} --games 1 --byoyomi 1 --margin 60000 --option1 Tablebase=0 --option2 Tablebase=0");
    for (arguments, input, expected) in [
        ("", "go depth 3\n", "bestmove"),
        ("play --level 0", "2c2b\n", "Computer: "),
        ("analyze", "2c2b\n\nposition startpos\n", "There is no table"),
        (&format!("match {search}"), "", "# Score"),
    ] {
        // glibc's malloc is limited to one arena. Extra arenas would use up a part of the memory limit that varies with
        // thread timing.
        let run = run_limited("ulimit -v 200000; export MALLOC_ARENA_MAX=1", folder.path(), arguments, input);
        let warnings = (run.out.clone() + &run.err).matches("cannot build the zlapmylwa table").count();
        assert!(run.succeeded() && run.out.contains(expected) && warnings == 1, "{run:?}");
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
    // The engine prints "table is ready" only after it has renamed the finished file to its final name.
    assert!(lines.iter().any(|line| line.ends_with("table is ready")), "{lines:?}");
    assert!(small_is_intact(folder.path()));
}

#[test]
fn solve_builds_and_verifies_a_handicap_table() {
    let folder = tempfile::tempdir().unwrap();
    let run = run_in(folder.path(), &["solve", "--handicap", "chick, Giraffe,elephant,giraffe", "--verify"], "");
    assert!(run.succeeded() && run.after("Verified: ").len() == 1, "{run:?}");
    assert_eq!(file_names(folder.path()), ["zlapmylwa-g0e1c1-v2.lock", "zlapmylwa-g0e1c1-v2.tb"]);
    for (list, cause) in [("lion", "not 'lion'"), ("chick,chick,chick", "only two chicks"), ("", "expected chick")] {
        let run = run_in(folder.path(), &["solve", "--handicap", list], "");
        assert!(!run.succeeded() && run.err.contains(cause), "{run:?}");
    }
}

#[cfg(unix)]
#[test]
fn a_full_disk_leaves_the_table_in_memory_and_no_partial_file() {
    let folder = tempfile::tempdir().unwrap();
    let run = run_limited("ulimit -f 10", folder.path(), "", &format!("{SMALL}\ngo\n"));
    assert!(run.out.contains("playing from a table in memory") && run.out.lines().any(is_exact), "{run:?}");
    assert_eq!(file_names(folder.path()), [small_file("lock")]);
}

#[test]
fn a_killed_build_leaves_no_corrupt_table() {
    /// The number of extra attempts to kill the build while it is writing its `.part` file. A kill that waits for that
    /// file to appear nearly always arrives before the file is renamed.
    const MAX_MISSES: u64 = 20;
    let folder = tempfile::tempdir().unwrap();
    let mut rng = rng(3);
    // The table for a game without one chick is large enough that a kill can arrive while the file is being written.
    let file = |extension: &str| format!("zlapmylwa-g2e2c1-v2.{extension}");
    let part = folder.path().join(file("part"));
    let stored = folder.path().join(file("tb"));
    let intact = fs::read(tables().join(file("tb"))).unwrap();
    let kills = rounds(1);
    let mut round = 0;
    let mut parts = 0;
    while round < kills || parts == 0 {
        assert!(round < kills + MAX_MISSES, "no kill hit the write");
        let mut build = command(folder.path()).args(["solve", "--handicap", "chick"]).spawn().unwrap();
        // A kill after a random delay rarely arrives during the write, so some rounds wait for the `.part` file to
        // appear.
        if parts == 0 || round % 5 == 0 {
            while !part.exists() && build.try_wait().unwrap().is_none() {
                std::thread::sleep(Duration::from_millis(1));
            }
        } else {
            std::thread::sleep(Duration::from_millis(rng.random_range(0..600)));
        }
        build.kill().and_then(|()| build.wait()).unwrap();
        let left = file_names(folder.path());
        let ours = ["lock", "part", "tb"].map(file);
        assert!(left.iter().all(|name| ours.contains(name)), "{left:?}");
        assert!(!stored.exists() || fs::read(&stored).unwrap() == intact);
        let _ = fs::remove_file(&stored);
        round += 1;
        parts += u32::from(fs::remove_file(&part).is_ok());
    }
}
