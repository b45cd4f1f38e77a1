//! Tests that `value`, `verdict` and the turning point mean the same in every command, with and without the table.

use serde_json::{Value, json};

use crate::support::program::{pipe, run};

/// Returns the JSON of the reply to `command`, which is sent after `setup` in the game `moves`.
fn reply(setup: &str, moves: &str, command: &str) -> Value {
    let run = pipe(&format!("{setup} ; position startpos moves {moves} ; {command}"));
    serde_json::from_str(run.after(&format!("{} ", command.split(' ').next().unwrap()))[0]).unwrap()
}

const WITH_TABLE: &str = "isready";
const WITHOUT_TABLE: &str = "setoption name Tablebase value false";

/// Games with their turning points. The first has mistakes but no blunder, and the last repeats a win away.
const GAMES: [(&str, Option<usize>); 3] = [
    ("2c2b 1a2b 1d1c 3a3b 1c1b 2a1b", None),
    ("2c2b 3a3b 2b2a+", Some(2)),
    ("1d1c 3a3b 1c1d 3b3a 1d1c 3a3b 1c1d 3b3a", Some(8)),
];

#[test]
fn the_text_the_json_the_chart_and_judge_agree_on_each_move() {
    for (moves, turning_point) in GAMES {
        let (text, lines) = (run(&["analyze"], moves).out, run(&["analyze", "--json"], moves).json());
        let chart = reply(WITH_TABLE, moves, "chart");
        assert_eq!(chart["turning_point"], json!(turning_point), "{moves}");
        assert_eq!(text.contains("The game turned"), turning_point.is_some(), "{text}");
        assert!(turning_point.is_none_or(|ply| text.contains(&format!("The game turned at ply {ply}:"))), "{text}");

        let moves: Vec<_> = moves.split(' ').collect();
        let rows = text.lines().filter(|line| line.contains('│')).skip(1);
        assert_eq!((rows.clone().count(), lines.len()), (moves.len(), moves.len()));
        for (ply, (row, line)) in rows.zip(&lines).enumerate() {
            let judged = reply(WITH_TABLE, &moves[..ply].join(" "), &format!("judge {}", moves[ply]));
            let cells: Vec<_> = row.split_whitespace().collect();
            let expected = json!([cells[3].parse::<i32>().unwrap(), cells[5]]);
            for fields in [line, &chart["plies"][ply], &judged] {
                assert_eq!(json!([fields["value"], fields["verdict"]]), expected, "{row}");
            }
            assert_eq!(line["best_value"], judged["best_value"]);
        }
    }
}

#[test]
fn a_much_quicker_loss_is_a_mistake() {
    assert_eq!(run(&["analyze", "--json"], GAMES[0].0).json()[4]["verdict"], "mistake");
}

#[test]
fn without_the_table_a_value_is_null_or_exact() {
    let mut counts = [0; 3];
    let games = ["", "2c2b", "2c2b 3a3b", "2c2b 1a2b 1d1c 3a3b", "2c2b 1a2b 3d2c 3a3b 2c1b"];
    // The search proves that this position is won, but the win is too long for it to find the exact length.
    let long_win = " ; position sfen gl1/Eg1/2C/C1L w E 1";
    for moves in games.into_iter().chain([long_win]) {
        let exact = reply(WITH_TABLE, moves, "values");
        for guess in reply(WITHOUT_TABLE, moves, "values")["moves"].as_array().unwrap() {
            let same_move = exact["moves"].as_array().unwrap().iter().find(|entry| entry["move"] == guess["move"]);
            let truth = same_move.unwrap()["value"].as_i64().unwrap();
            match ["value", "bound", "cp"].map(|name| guess[name].as_i64()) {
                [Some(value), None, None] if value == truth => counts[0] += 1,
                [None, Some(bound), None] if bound * truth > 0 && truth.abs() <= bound.abs() => counts[1] += 1,
                [None, None, Some(_)] => counts[2] += 1,
                _ => panic!("{guess} after '{moves}' has the value {truth}"),
            }
        }
    }
    assert!(counts.iter().all(|&count| count > 0), "{counts:?}");
}

#[test]
fn without_the_table_the_notes_mark_each_mistake_of_the_review() {
    for moves in ["2c2b 3a3b 1d1c", "2c2b 2a1b 1d1c 1b1c 2d1c", "2c2b 1a2b 2d1c 3a3b 1d2d"] {
        let setup = format!("{WITHOUT_TABLE} ; setoption name Variant value dobutsu");
        let review = reply(&setup, moves, "review level 3");
        let mistakes: usize =
            ["first", "second"].iter().map(|side| review[side]["mistakes"].as_array().unwrap().len()).sum();
        let text = reply(&setup, moves, "annotate pgn level 3")["text"].as_str().unwrap().replace('\n', " ");
        let marks = text.split(' ').filter(|word| word.ends_with('?') && !word.contains('"')).count();
        assert!(mistakes > 0 && marks == mistakes, "{mistakes} mistakes in {text}");
        assert!(text.contains("I may have missed something"), "{text}");
    }
}

#[cfg(target_os = "linux")]
#[test]
fn analyze_reports_no_guess_as_a_draw_when_memory_is_too_short_for_the_table() {
    let folder = tempfile::tempdir().unwrap();
    let analyze = |flags: &str| {
        let limits = "ulimit -v 200000; export MALLOC_ARENA_MAX=1";
        crate::support::program::run_limited(limits, folder.path(), &format!("analyze {flags}"), "2c2b 3a3b 1d1c")
    };
    let lines = analyze("--json").json();
    assert_eq!(json!([lines[0]["value"], lines[0]["best_value"], lines[0]["estimate"]]), json!([null, null, true]));
    assert_eq!(json!([lines[1]["value"], lines[2]["best_value"]]), json!([-2, 1]));
    let notes = analyze("--to pgn --annotate").out;
    assert!(notes.contains("Ga3?") && notes.contains("Gc2?"), "{notes}");
}

#[test]
fn a_puzzle_that_cannot_exist_is_refused_with_the_reason() {
    for (flags, cause) in [
        ("--theme capture --plies 21", "only in puzzles of 1 ply"),
        ("--theme try --plies 3", "only in puzzles of 1 ply"),
        ("--theme fork --plies 1", "3 plies or more"),
        ("--theme drop --plies 1 --variant dobutsu", "3 plies or more"),
        ("--theme stalemate --plies 21 --variant dobutsu", "no stalemate"),
    ] {
        let arguments: Vec<_> = ["puzzles", "--json"].into_iter().chain(flags.split(' ')).collect();
        let refused = run(&arguments, "");
        assert!(!refused.succeeded() && refused.out.is_empty() && refused.err.contains(cause), "{refused:?}");
    }
}

#[test]
fn the_blunders_of_a_match_opening_are_no_puzzles() {
    let game = |tag: &str| format!("[Variant \"zlapmylwa\"]\n{tag}\n1. Cxb3 Ga3 2. Gc2 *\n");
    let plies = |tag| {
        let puzzles = run(&["puzzles", "-", "--json"], game(tag)).json();
        Vec::from_iter(puzzles.iter().map(|puzzle| puzzle["ply"].as_u64().unwrap()))
    };
    assert_eq!(plies(""), [2, 3]);
    assert_eq!(plies("[OpeningPlies \"2\"]\n"), [3]);
    assert_eq!(plies("[OpeningPlies \"3\"]\n"), [0; 0]);
}

#[test]
fn a_finished_position_has_its_result() {
    let lines =
        run(&["analyze", "--json"], "g+Ce/3/3/ELG w C 4\nLl1/3/3/3 w - 1\n3/3/L2/2l b - 1\n1l1/3/3/1L1 b - 1\n").json();
    let results = Vec::from_iter(lines.iter().map(|line| line["result"].as_str()));
    assert_eq!(results, [Some("1-0"), None, Some("0-1"), None]);
}
