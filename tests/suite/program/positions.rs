//! Tests of `positions`.

use std::collections::HashMap;

use serde_json::{Value, json};

use crate::support::program::{Run, command, pipe, run, tables};
use crate::support::rounds;

fn positions(flags: &str) -> Run {
    let run = Run::of(command(tables()).arg("positions").args(flags.split_whitespace()), "");
    assert!(run.succeeded() && run.err.is_empty(), "{}", run.err);
    run
}

fn values_by_move(moves: &Value) -> HashMap<&str, i64> {
    moves.as_array().unwrap().iter().map(|mv| (mv["move"].as_str().unwrap(), mv["value"].as_i64().unwrap())).collect()
}

#[test]
fn each_value_is_that_of_the_engine() {
    for variant in ["zlapmylwa", "dobutsu"] {
        let count = rounds(500);
        let samples = positions(&format!("--count {count} --seed 2 --variant {variant}")).json();
        let asks =
            samples.iter().map(|sample| format!(" ; position sfen {} ; values", sample["sfen"].as_str().unwrap()));
        let answers = pipe(&format!("setoption name USI_Variant value {variant}{}", asks.collect::<String>()));
        assert_eq!([samples.len(), answers.after("values ").len()], [count as usize; 2]);
        for (sample, answer) in samples.iter().zip(answers.after("values ")) {
            let moves = serde_json::from_str::<Value>(answer).unwrap()["moves"].take();
            assert_eq!(values_by_move(&sample["moves"]), values_by_move(&moves), "{sample}");
            assert_eq!(json!([sample["variant"], sample["value"]]), json!([variant, moves[0]["value"]]));
        }
    }
}

#[test]
fn a_seed_gives_the_same_series_whatever_the_cores_and_the_count() {
    let on = |threads, flags: [&str; 2]| {
        Run::of(command(tables()).env("RAYON_NUM_THREADS", threads).arg("positions").args(flags), "").out
    };
    let few = on("1", ["--seed=1", "--count=12000"]);
    // With a count of 100,000 the program unpacks the table, which must not change the series.
    assert!(on("5", ["--seed=1", "--count=100000"]).starts_with(&few));
    assert_eq!(crc32fast::hash(few.as_bytes()), 759_816_501, "the series must not change between releases or machines");
    assert!(!few.starts_with(&on("1", ["--seed=2", "--count=3"])));
}

#[test]
fn the_csv_has_what_the_json_has_and_analyze_reads_both() {
    let [json, csv] =
        ["", "--csv"].map(|form| positions(&format!("--count 200 --seed 3 --critical --variant dobutsu {form}")));
    let mut rows = vec!["variant,sfen,value,moves".to_owned()];
    for sample in json.json() {
        let moves = sample["moves"].as_array().unwrap();
        let result = |mv: Option<&Value>| mv.unwrap()["value"].as_i64().unwrap().signum();
        assert!(result(moves.last()) < result(moves.first()), "{sample} is not critical");
        let cells = Vec::from_iter(moves.iter().map(|mv| format!("{}={}", mv["move"].as_str().unwrap(), mv["value"])));
        let sfen = sample["sfen"].as_str().unwrap();
        let sfen = if sfen.starts_with('+') { format!("\" {sfen}\"") } else { sfen.to_owned() };
        rows.push(format!("dobutsu,{sfen},{},{}", sample["value"], cells.join(" ")));
    }
    assert_eq!(Vec::from_iter(csv.out.lines()), rows);

    let key_fields =
        |run: &Run| Vec::from_iter(run.json().iter().map(|line| json!([line["variant"], line["sfen"], line["moves"]])));
    for form in [&json, &csv] {
        assert_eq!(key_fields(&run(&["analyze", "--json"], &form.out)), key_fields(&json));
    }
}

#[test]
fn no_csv_cell_can_be_taken_for_a_formula() {
    for flags in ["--seed 1", "--seed 2 --critical", "--seed 3 --variant dobutsu"] {
        let csv = positions(&format!("--count 2000 --csv {flags}")).out;
        assert!(csv.contains(",\" +"), "some SFEN must begin with a hen");
        for cell in csv.lines().flat_map(|row| row.split(',')) {
            let begins_formula = cell.trim_start_matches('"').starts_with(['+', '-', '=', '@']);
            assert!(!begins_formula || cell.parse::<i32>().is_ok(), "{cell}");
        }
    }
}

#[test]
fn a_count_past_the_limit_is_refused() {
    for count in ["5000001", "99999999999999999999", "-1"] {
        let run = run(&["positions", &format!("--count={count}")], "");
        assert!(run.status == Some(2) && run.out.is_empty() && run.err.contains("--count"), "{run:?}");
    }
    assert_eq!(positions("--count 0").out, "");
}

/// The cache of decoded values would grow beyond this limit on the address space.
#[cfg(target_os = "linux")]
#[test]
fn the_same_positions_come_under_a_memory_limit() {
    use crate::support::program::run_limited;
    use crate::support::tables::tables;
    let [free, limited] = ["true", "ulimit -v 150000"].map(|limit| {
        let setup = format!("{limit}; export MALLOC_ARENA_MAX=1 RAYON_NUM_THREADS=2");
        run_limited(&setup, tables(), "positions --count 40000 --seed 4 --csv", "")
    });
    assert!(limited.succeeded() && limited.out.lines().count() == 40_001, "{}", limited.err);
    assert!(limited.out == free.out);
}
