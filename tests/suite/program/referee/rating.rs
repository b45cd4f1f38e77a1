//! `rate`.

use std::collections::HashSet;
use std::process::{Command, Stdio};

use serde_json::{Value, json};
use zlapmy_lwa::{Position, RuleSet};

use super::mock::{Mock, STALL, signal};
use crate::support::program::{PROGRAM, Run, command, run, tables};

fn rater(engine: &str, flags: &str) -> Command {
    let mut rater = command(tables());
    rater.args(["rate", engine, "--byoyomi=60000"]).args(flags.split_whitespace());
    rater
}

fn rate(engine: &str, flags: &str) -> Run {
    Run::of(&mut rater(engine, flags), "")
}

fn result(run: &Run) -> Value {
    run.json().pop().unwrap_or_else(|| panic!("{run:?}"))
}

fn number(result: &Value, field: &str) -> f64 {
    result[field].as_f64().unwrap()
}

#[test]
fn a_level_is_found_with_its_blunders() {
    let flags = "--option Skill_Level=5 --option Seed=1 --seed 1 --protocol uci --variant dobutsu";
    let rated = rate(PROGRAM, &format!("{flags} --json"));
    let result = result(&rated);
    let [low, level, high] = ["level_low", "level", "level_high"].map(|field| number(&result, field));
    assert!(rated.succeeded() && (3.5..5.0).contains(&low) && (5.0..6.5).contains(&high), "{result}");
    assert!(low < level && level < high && result["beyond"].is_null() && rated.err.contains("60 of 100 games"));
    assert_eq!(json!([result["games"], result["positions"], result["chances"]]), json!([100, 1000, 1000]));
    for counts in ["by_horizon", "by_theme"].map(|field| result[field].as_object().unwrap()) {
        assert_eq!(counts.values().filter_map(Value::as_f64).sum::<f64>(), number(&result, "blunders"));
    }
    // Level 5 sees at least four plies.
    assert!(result["by_horizon"].as_object().unwrap().keys().all(|horizon| horizon.parse::<u16>().unwrap() > 4));

    let worst = result["worst"].as_array().unwrap();
    assert!(worst.len() == 3 && worst.is_sorted_by_key(|blunder| blunder["horizon"].as_u64()));
    for blunder in worst {
        let game = format!("{} moves {}", blunder["sfen"].as_str().unwrap(), blunder["move"].as_str().unwrap());
        let judged = &run(&["analyze", "--json", "--variant=dobutsu", "--sfen", &game], "").json()[0];
        assert_eq!(judged["verdict"], "blunder");
        assert!(["value", "best_value", "horizon", "theme"].iter().all(|&field| blunder[field] == judged[field]));
    }

    let text = rate(PROGRAM, flags).out;
    let counted = format!("set 1: {} in 1000 chances", result["blunders"]);
    assert!(
        text.ends_with(&format!("is at level {level:.1}, and from {low:.1} to {high:.1} with 95% confidence.\n")),
        "{text}"
    );
    assert!(
        text.contains(&counted) && text.contains(&format!("Sfen: {}", worst[0]["sfen"].as_str().unwrap())),
        "{text}"
    );
}

#[test]
fn perfect_play_cannot_be_told_from_level_20() {
    let mock = Mock::new(&[]);
    let rated =
        Run::of(rater(PROGRAM, "--games 41 --concurrency 2 --seed 1 --name Best --pgn").arg(mock.path("games")), "");
    assert!(rated.out.contains("cannot tell it from level 20") && rated.out.contains(": 0 in 1000"), "{rated:?}");
    let players = run(&["analyze", "--summary", "--json"], mock.read("games")).json();
    let own = players.iter().find(|line| line["player"] == "Best").unwrap();
    assert_eq!(own["games"], 41);
}

/// The positions of the test set, as an engine that always resigns is asked them.
fn test_set(variant: &str, seed: u64) -> Vec<String> {
    let mock = Mock::new(&[("position", "echo \"${rest#sfen }\" >> asked")]);
    let rated = rate(&mock.command, &format!("--games 30 --variant {variant} --seed {seed} --json"));
    let result = result(&rated);
    let fields = ["level", "beyond", "positions", "chances", "set_version"].map(|field| &result[field]);
    assert_eq!(json!(fields), json!([0.0, "below_0", 1000, 0, 1]));
    mock.read("asked").lines().skip(30).map(str::to_owned).collect()
}

#[test]
fn the_test_set_is_fixed_and_positions_never_gives_any_of_it() {
    let sets = [test_set("zlapmylwa", 1), test_set("dobutsu", 2)];
    let checksums = sets.each_ref().map(|set| crc32fast::hash(set.concat().as_bytes()));
    assert_eq!(checksums, [335_363_460, 3_979_683_215], "a new set needs a new version");

    let position = |sfen: &str| Position::from_sfen(sfen, RuleSet::Dobutsu).unwrap();
    let images = |at: Position| [at, at.mirrored(), at.colors_swapped(), at.mirrored().colors_swapped()];
    let held_out = HashSet::<_>::from_iter(sets.iter().flatten().map(|sfen| position(sfen)).flat_map(images));
    for variant in ["zlapmylwa", "dobutsu"] {
        // This seed plays the very games that the set is from.
        let data = run(&["positions", "--count=20000", "--seed=1", "--csv", "--variant", variant], "").out;
        let mut given = data.lines().skip(1).map(|row| position(row.split(',').nth(1).unwrap()));
        assert!(given.clone().count() == 20_000 && !given.any(|at| held_out.contains(&at)));
    }
}

#[test]
fn an_engine_that_only_forfeits_is_given_up_with_the_cause() {
    for (on_go, cause) in
        [("echo oops >&2; exit 3", "stderr ends with: oops"), ("echo bestmove e2e4", "--protocol uci")]
    {
        let mock = Mock::new(&[("go", on_go)]);
        let rated = rate(&mock.command, "--json");
        assert!(rated.status == Some(1) && rated.out.is_empty(), "{rated:?}");
        assert!(rated.err.contains("given up after 10 forfeits in a row") && rated.err.contains(cause), "{rated:?}");
        mock.assert_all_gone();
    }
    let missing = rate("no-such-bot.py", "");
    assert!(
        missing.status == Some(1) && missing.err.contains("as the engine") && missing.err.contains("python3 bot.py")
    );
}

#[test]
fn a_forfeit_now_and_then_is_counted_and_the_rating_goes_on() {
    let mock = Mock::new(&[("go", "[ -e crashed ] || { touch crashed; exit 3; }; echo bestmove resign")]);
    let rated = rate(&mock.command, "--games 4");
    assert!(rated.succeeded() && rated.out.contains("It forfeited 1 of them"), "{rated:?}");
    assert!(
        rated.err.contains("the engine lost game 1 at ") && rated.err.contains("(crash): exit status: 3"),
        "{rated:?}"
    );
}

#[test]
fn an_interrupted_rating_gives_what_it_has() {
    let on_go = format!("if [ -e once ]; then touch twice; {STALL}; fi; touch once; echo bestmove resign");
    let mock = Mock::new(&[("go", &on_go)]);
    let rater = rater(&mock.command, "--json").stderr(Stdio::piped()).spawn().unwrap();
    mock.await_file("twice");
    assert!(signal("INT", rater.id()));
    let output = rater.wait_with_output().unwrap();
    let result: Value = serde_json::from_slice(&output.stdout).unwrap();
    assert_eq!(json!([output.status.code(), result["games"], result["interrupted"]]), json!([1, 1, true]));
    mock.assert_all_gone();
}
