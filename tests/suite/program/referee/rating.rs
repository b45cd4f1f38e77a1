//! Tests of `rate`.

use std::collections::HashSet;
use std::fs;
use std::process::{Command, Stdio};

use serde_json::{Value, json};
use zlapmy_lwa::{Move, Position, RuleSet};

use super::analyze_summary;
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
    assert_eq!(analyze_summary(&mock.read("games"), "Best")["games"], 41);
}

/// Returns the SFENs of the test set, by rating an engine that logs each position and resigns.
fn test_set(variant: &str, seed: u64) -> Vec<String> {
    let mock = Mock::new(&[("position", "echo \"${rest#sfen }\" >> asked")]);
    let rated = rate(&mock.command, &format!("--games 30 --variant {variant} --seed {seed} --json"));
    let result = result(&rated);
    let fields = ["level", "beyond", "chances", "blunders", "set_version", "other_rules"].map(|field| &result[field]);
    assert_eq!(json!(fields), json!([0.0, "below_0", 1000, 1000, 1, null]));
    mock.read("asked").lines().skip(30).map(str::to_owned).collect()
}

#[test]
fn the_test_set_is_fixed_and_positions_gives_no_value_near_it() {
    let sets = [test_set("zlapmylwa", 1), test_set("dobutsu", 2)];
    let checksums = sets.each_ref().map(|set| crc32fast::hash(set.concat().as_bytes()));
    assert_eq!(checksums, [335_363_460, 3_979_683_215], "a new set needs a new version");

    let position = |sfen: &str| Position::from_sfen(sfen, RuleSet::Dobutsu).unwrap();
    let images = |at: Position| [at, at.mirrored(), at.colors_swapped(), at.mirrored().colors_swapped()];
    let children = |at: Position| Vec::from_iter(at.legal_moves().iter().map(|&mv| at.play(mv).unwrap()));
    // These are the test positions, and the unfinished positions up to two plies after them.
    let mut near = HashSet::<_>::from_iter(sets.iter().flatten().map(|sfen| position(sfen)));
    for _ in 0..2 {
        near.extend(Vec::from_iter(near.iter().flat_map(|&at| children(at)).filter(|at| at.outcome().is_none())));
    }
    // Seed 1 plays the games that the test set was drawn from.
    for (variant, seed) in [("zlapmylwa", "1"), ("dobutsu", "1"), ("zlapmylwa", "2")] {
        let samples = run(&["positions", "--count=10000", "--seed", seed, "--variant", variant], "").json();
        assert_eq!(samples.len(), 10_000);
        for sample in samples {
            let at = position(sample["sfen"].as_str().unwrap());
            let parse = |mv: &Value| -> Move { at.parse_move(mv["move"].as_str().unwrap()).unwrap() };
            let labelled = sample["moves"].as_array().unwrap().iter().map(|mv| at.play(parse(mv)).unwrap());
            assert!(!labelled.chain([at]).flat_map(images).any(|image| near.contains(&image)), "{sample}");
        }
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
fn an_occasional_forfeit_is_counted_and_the_rating_goes_on() {
    let mock = Mock::new(&[("go", "[ -e crashed ] || { touch crashed; exit 3; }; echo bestmove resign")]);
    let rated = rate(&mock.command, "--games 4");
    assert!(rated.succeeded() && rated.out.contains("It forfeited 1 of them"), "{rated:?}");
    assert!(
        rated.err.contains("the engine lost game 1 at ") && rated.err.contains("(crash): exit status: 3"),
        "{rated:?}"
    );
}

#[test]
fn an_interrupted_rating_prints_its_result_so_far() {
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

/// Returns a script that passes each command on to our engine, which plays perfectly. It runs the shell code `filter`
/// for each line of the engine's output, which is in `$line`. The variable `$n` counts the `bestmove` lines.
fn filtered_engine(filter: &str) -> Mock {
    Mock::with_script(&format!(
        "'{PROGRAM}' | while read -r line; do case $line in\n\
         bestmove*) n=$((n + 1)); {filter};; info*) ;; *) echo \"$line\";; esac; done\n"
    ))
}

#[test]
fn resigning_or_forfeiting_a_test_position_is_a_blunder() {
    for (answer, theme) in [("resign", "resignation"), ("1a1a", "forfeit"), ("", "forfeit")] {
        let mock = filtered_engine(&format!("[ $((n % 100)) = 0 ] && line='bestmove {answer}'; echo \"$line\""));
        let result = result(&rate(&mock.command, "--games 1 --seed 1 --json"));
        assert!((9.0..=11.0).contains(&number(&result, "blunders")), "{result}");
        assert_eq!(result["by_theme"], json!({ theme: result["blunders"] }));
        assert_eq!(json!([result["chances"], result["unanswered"]]), json!([1000, result["blunders"]]));
    }
}

#[test]
fn the_verdict_says_when_forfeits_decided_it() {
    // The engine plays perfectly, but forfeits at its 25th move after each start.
    let mock = filtered_engine("[ $n = 25 ] && line='bestmove 1a1a'; echo \"$line\"");
    let text = rate(&mock.command, "--games 30 --seed 1").out;
    assert!(text.contains("\nForfeits decided this rating: ") && text.contains(" by illegal move.\nWith "), "{text}");

    let late = Mock::new(&[("go", &format!("[ -e late ] || {{ touch late; {STALL}; }}; echo bestmove resign"))]);
    let mut rater = command(tables());
    let timed_out = result(&Run::of(rater.args(["rate", &late.command, "--games=1", "--byoyomi=1500", "--json"]), ""));
    let fields = ["decided_by_forfeits", "forfeits_by_reason", "level_without_forfeits"].map(|field| &timed_out[field]);
    assert_eq!(json!(fields), json!([true, { "timeout": 1 }, null]));

    // This engine loses every game anyway.
    let weak = Mock::new(&[("go", "[ -e crashed ] || { touch crashed; exit 3; }; echo bestmove resign")]);
    let weak = result(&rate(&weak.command, "--games 20 --json"));
    assert_eq!(json!([weak["forfeits"], weak["decided_by_forfeits"]]), json!([1, false]));
}

/// Asserts that rating `engine` names `cause`, and does not claim that the engine plays other rules.
fn assert_diagnosed(engine: &Mock, flags: &str, cause: &str) {
    let rated = rate(&engine.command, &format!("--games 30 --seed 1 {flags}"));
    assert!(rated.err.contains(cause) && !(rated.out.clone() + &rated.err).contains("other rules"), "{rated:?}");
}

#[test]
fn an_engine_that_answers_twice_is_told_so() {
    const CAUSE: &str = "does not follow the protocol, so the result does not measure strength: it sent bestmove more";
    assert_diagnosed(&filtered_engine("echo \"$line\"; echo \"$line\""), "", CAUSE);
    assert_diagnosed(&filtered_engine("echo \"$line\"; sleep 0.02; echo \"$line\""), "", CAUSE);
    assert_diagnosed(&filtered_engine("echo \"$line\"; echo \"$line\""), "--protocol uci", CAUSE);
}

#[test]
fn an_engine_that_knows_only_the_start_position_is_told_so() {
    const CAUSE: &str = "as if the game had begun in the start position";
    // This is our engine, which is never sent an SFEN.
    let script = format!(
        "while read -r line; do case $line in 'position sfen'*) line='position startpos';; esac; \
                          echo \"$line\"; done | '{PROGRAM}'"
    );
    let engine = Mock::with_script(&script);
    assert_diagnosed(&engine, "", CAUSE);
    assert_diagnosed(&engine, "--variant dobutsu", CAUSE);
    assert_diagnosed(&Mock::new(&[("uci", "echo uciok"), ("go", "echo bestmove b2b3")]), "--protocol uci", CAUSE);
}

#[test]
fn a_depth_or_a_node_limit_takes_effect() {
    for limit in ["--depth 1", "--nodes 20"] {
        let result = result(&rate(PROGRAM, &format!("{limit} --games 20 --seed 1 --json")));
        assert!(number(&result, "level_high") < 18.0 && number(&result, "blunders") > 10.0, "{result}");
    }
}

#[test]
fn a_rating_takes_openings_a_folder_and_a_name_that_no_level_has() {
    let mock = Mock::new(&[("usi", "echo id name Level 3; echo $OLDPWD > folder; echo usiok")]);
    fs::create_dir(mock.path("home")).unwrap();
    let mut rater = rater(&mock.command, "--games 4 --openings - --json --dir");
    rater.arg(mock.path("home")).arg("--pgn").arg(mock.path("games.pgn"));
    let result = result(&Run::of(&mut rater, "position startpos moves 2c2b\nposition sfen gle/3/1C1/ELG w - 1\n"));
    assert_eq!(json!([result["engine"], result["games"], result["uneven_games"]]), json!(["Level 3 (1)", 4, 2]));
    assert!(mock.read("folder").ends_with("/home\n"));
    let pgn = mock.read("games.pgn");
    for text in ["[OpeningPlies \"1\"]", "[FEN \"gle/3/1C1/ELG"] {
        assert_eq!(pgn.matches(text).count(), 2, "{pgn}");
    }
}
