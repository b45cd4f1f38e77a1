//! Tests of what is specific to the embedded driver: working in slices, and loading tables. The fuzz test of malformed
//! commands is here too, because this driver runs it quickly.

use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

use super::clock::ManualClock;
use super::{Driver, EmbeddedEngine, Host, NO_TABLE};
use crate::platform::SystemClock;
use crate::player::Rng;
use crate::{Position, RuleSet, Solver, testing};

const SMALL_GAME: &str = "1l1/3/1C1/ELG w - 1";

fn engine() -> EmbeddedEngine {
    EmbeddedEngine::with_clock(testing::tables().to_owned(), &SystemClock).unwrap()
}

/// Sends `script`, and calls `work` until the engine is idle. Returns the replies, and the number of calls that did
/// some work.
fn run(engine: &mut EmbeddedEngine, script: &str) -> (Vec<String>, usize) {
    engine.send(&script.replace(" ; ", "\n"));
    let slices = std::iter::from_fn(|| engine.work().then_some(())).count();
    (engine.replies().collect(), slices)
}

/// Returns the number that follows the word `name`, such as 120 in `nodes 120`. If several lines have such a number,
/// the last line is used.
fn last_number(lines: &[String], name: &str) -> i64 {
    let number_in = |line: &String| line.split(' ').skip_while(|&word| word != name).nth(1)?.parse().ok();
    lines.iter().rev().find_map(number_in).unwrap_or_else(|| panic!("no {name} in {lines:?}"))
}

#[test]
fn slicing_leaves_a_short_search_unchanged_and_costs_a_long_search_few_nodes() {
    for (hash, depth, is_short) in [(16, 14, true), (16, 27, false), (1, 27, false)] {
        let script =
            format!("{NO_TABLE} ; setoption name Hash value {hash} ; setoption name Seed value 1 ; go depth {depth}");
        let (sliced, slices) = run(&mut engine(), &script);
        let mut host = Host::new(Driver::Threaded, &SystemClock);
        host.send(&script);
        let whole = host.finish();

        let [sliced_nodes, whole_nodes] = [&sliced, &whole].map(|lines| last_number(lines, "nodes"));
        assert_eq!(last_number(&sliced, "depth"), depth);
        if is_short {
            assert_eq!((sliced_nodes, sliced.last()), (whole_nodes, whole.last()));
        } else {
            assert!(slices as i64 > depth && sliced_nodes < 2 * whole_nodes, "{sliced_nodes} against {whole_nodes}");
        }
    }
}

#[test]
fn every_kind_of_long_job_returns_between_slices_and_obeys_stop() {
    let long_game = format!("position startpos moves {}", "1d1c 3a3b 1c1d 3b3a ".repeat(100));
    let hard_proof = "position sfen 1l1/e2/2L/3 w 2GCec 1 moves 2a1a 1c2d 1a2a 2d1c 2a1a 1c2d 1a2a";
    for (script, answer) in [
        (format!("{NO_TABLE} ; go depth 250"), "bestmove"),
        (format!("{NO_TABLE} ; {long_game} ; review"), "review"),
        (format!("setoption name Variant value dobutsu ; {hard_proof} ; go"), "bestmove"),
        ("go perft 30".to_owned(), "info string the perft count was stopped"),
    ] {
        let clock = ManualClock::new();
        let mut engine = EmbeddedEngine::with_clock(testing::tables().to_owned(), clock).unwrap();
        engine.send(&script.replace(" ; ", "\n"));
        assert!(engine.work() && engine.work());
        assert!(!engine.replies().any(|line| line.starts_with(answer)), "{script}");
        clock.advance(1000);
        assert!(run(&mut engine, "stop").0.last().unwrap().starts_with(answer), "{script}");
    }
}

#[test]
fn a_proof_in_slices_reaches_the_reference_values() {
    for (rules, reference) in [
        ("zlapmylwa", include_str!("../../../../tests/data/zlapmylwa-repetition.tsv")),
        ("dobutsu", include_str!("../../../../tests/data/dobutsu-repetition.tsv")),
    ] {
        let mut engine = engine();
        engine.send(&format!("setoption name Variant value {rules}"));
        for row in reference.lines().skip(1) {
            let columns: Vec<_> = row.split('\t').collect();
            let (lines, _) = run(&mut engine, &format!("position sfen {} ; go", columns[0]));
            let score = if columns[1] == "0" { "cp" } else { "mate" };
            assert_eq!(last_number(&lines[lines.len() - 2..], score), columns[1].parse::<i64>().unwrap(), "{row}");
        }
    }
}

#[test]
fn a_missing_table_is_solved_before_an_untimed_answer_and_after_a_timed_answer() {
    for (go, is_exact) in [("go", true), ("go depth 2", true), ("go movetime 20", false)] {
        let folder = tempfile::tempdir().unwrap();
        let mut engine = EmbeddedEngine::with_clock(folder.path().to_owned(), &SystemClock).unwrap();
        let (lines, _) = run(&mut engine, &format!("position sfen {SMALL_GAME} ; {go}"));
        let index_of = |text: &str| lines.iter().position(|line| line.contains(text)).unwrap();
        assert_eq!(index_of("table is ready") < index_of("bestmove"), is_exact, "{lines:?}");
        assert_eq!(last_number(&lines, "tbhits") > 0, is_exact, "{lines:?}");
    }
}

#[test]
fn a_build_is_announced_a_call_ahead_and_only_if_the_table_is_still_wanted_and_no_move_is_due() {
    let folder = tempfile::tempdir().unwrap();
    let mut engine = EmbeddedEngine::with_clock(folder.path().to_owned(), &SystemClock).unwrap();
    let (lines, _) = run(&mut engine, "go movetime 20 ; setoption name Tablebase value false ; go depth 1");
    assert!(!lines.concat().contains("building"), "{lines:?}");

    engine.send(&format!("setoption name Tablebase value true\nposition sfen {SMALL_GAME}\ngo ponder btime 10"));
    assert!(engine.work() && engine.work());
    engine.send("ponderhit");
    while !engine.replies().any(|line| line.starts_with("bestmove")) {
        assert!(engine.work());
    }
    assert!(engine.work());
    assert!(engine.replies().last().unwrap().starts_with("info string building"));
    assert_eq!(folder.path().read_dir().unwrap().count(), 0);
    assert!(engine.work());
    assert!(matches!(&Vec::from_iter(engine.replies())[..], [line] if line.ends_with("table is ready")));
}

#[test]
fn an_inserted_table_needs_no_file() {
    let folder = tempfile::tempdir().unwrap();
    let mut engine = EmbeddedEngine::with_clock(folder.path().to_owned(), &SystemClock).unwrap();
    let material = Position::from_sfen(SMALL_GAME, RuleSet::ZlapmyLwa).unwrap().material();
    engine.insert_table(Solver::new(RuleSet::ZlapmyLwa).material(material).solve(drop).unwrap());
    let (lines, _) = run(&mut engine, &format!("position sfen {SMALL_GAME} ; go movetime 100000"));
    assert!(last_number(&lines, "tbhits") > 0 && folder.path().read_dir().unwrap().count() == 0, "{lines:?}");
}

/// Returns the command `example` with up to two random edits. Each edit replaces, removes or inserts one word. The
/// first word, which names the command, is never changed.
fn damaged(example: &str, examples: &[&str], rng: &mut Rng) -> String {
    const ODD_WORDS: [&str; 14] = [
        "",
        "0",
        "-1",
        "255",
        "18446744073709551616",
        "\"",
        "{",
        "[]",
        "=",
        "\u{1b}[2J",
        "\u{85}",
        "\u{2028}",
        "İ🦁",
        "data:,%ff%0a",
    ];
    let mut words: Vec<_> = example.split(' ').collect();
    for _ in 0..rng.random_range(0..3) {
        let borrowed: Vec<_> = examples.choose(rng).unwrap().split(' ').collect();
        let word = *if rng.random() { ODD_WORDS.choose(rng) } else { borrowed.choose(rng) }.unwrap();
        let index = rng.random_range(1..=words.len());
        words.splice(index..words.len().min(index + rng.random_range(0..2)), [word]);
    }
    words.join(" ")
}

/// Sends randomly edited copies of the example commands that `help` lists.
#[test]
fn no_damaged_command_panics_the_engine_or_forges_a_reply() {
    for dialect in ["usi", "uci", "xboard"] {
        let (help, _) = run(&mut engine(), &format!("{dialect} ; help"));
        let examples = help.iter().filter_map(|line| line.strip_prefix("  ")?.split("   ").next());
        let examples: Vec<_> = examples.filter(|&example| example != "quit").collect();
        let mut sent = 0;
        let mut refused = 0;
        for seed in 0..testing::rounds(60) {
            let rng = &mut Rng::seed_from_u64(seed);
            let clock = ManualClock::new();
            clock.run_freely();
            let mut engine = EmbeddedEngine::with_clock(testing::tables().to_owned(), clock).unwrap();
            run(&mut engine, &format!("{} ; {dialect}", super::WITH_AND_WITHOUT_TABLE.choose(rng).unwrap()));
            for _ in 0..30 {
                let line = damaged(examples.choose(rng).unwrap(), &examples, rng);
                // Skip this option, or the engine could write tables into a randomly named folder.
                if line.contains("TablebasePath") {
                    continue;
                }
                engine.send(&line);
                (0..3).for_each(|_| _ = engine.work());
                let (replies, _) = run(&mut engine, if dialect == "xboard" { "force" } else { "stop" });
                for reply in &replies {
                    let is_unsafe = |c: char| c.is_control() && c != '\t' || c == '\u{2028}';
                    assert!(!reply.contains(is_unsafe) && !reply.contains("a bug"), "{line:?} gave {reply:?}");
                }
                // A search that panics still prints `bestmove`, but without an `info` line before it.
                if let Some(index) = replies.iter().position(|reply| reply.starts_with("bestmove")) {
                    assert!(index > 0 && replies[index - 1].starts_with("info"), "{line:?} gave {replies:?}");
                }
                sent += 1;
                refused += usize::from(replies.iter().any(|reply| reply.to_lowercase().contains("error")));
            }
        }
        assert!((sent / 20..sent * 3 / 4).contains(&refused), "{refused} of {sent} were refused under {dialect}");
    }
}

/// The released API lets a caller move an engine to another thread, and share a reference to it.
const _: fn(&EmbeddedEngine) -> &(dyn Send + Sync) = |engine| engine;
