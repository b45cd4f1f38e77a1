//! Tests of a match's output: its games, its statistics and its counts of blunders.

use std::fs;

use serde_json::{Value, json};

use super::mock::Mock;
use super::{OPENINGS, analyze_summary, play, referee, summary};
use crate::support::program::{PROGRAM, Run, run};

const WEAK: &str = "--variant dobutsu --games 6 --concurrency 2 --time 600000 --inc 10 \
                    --protocol2 uci --option1 Skill_Level=6 --option2 Skill_Level=2";

#[test]
fn both_forms_of_output_go_into_analyze() {
    for form in ["--json", "--seed=1"] {
        let played = Run::of(referee([PROGRAM; 2], WEAK).args([form, "--openings", OPENINGS]), "");
        assert!(
            played.succeeded() && played.err.is_empty() && played.out.contains("1lg/e2/ECC/1L1 b g 1"),
            "{played:?}"
        );
        let analysis = run(&["analyze"], &played.out);
        assert!(analysis.succeeded() && analysis.out.matches("(dobutsu)").count() == 6, "{analysis:?}");
        assert_eq!(analysis.after("Result: ").len(), 6);
    }
}

#[test]
fn the_text_has_the_rate_of_blunders_that_analyze_has() {
    let played = play([PROGRAM; 2], &format!("{WEAK} --name1 one --name2 two"));
    let [one, two] = played.after("# Blunders: ")[0].split(", ").collect::<Vec<_>>()[..] else { panic!("{played:?}") };
    let table = run(&["analyze", "--summary"], &played.out).out;
    for (name, count) in [("one", one), ("two", two)] {
        let row: Vec<_> = table.lines().find(|row| row.ends_with(name)).expect(&table).split_whitespace().collect();
        assert!(count.ends_with(&format!("] {} in {} chances ({})", row[3], row[2], row[4])), "{count}: {table}");
    }
}

#[test]
fn the_counts_of_moves_and_blunders_are_those_of_analyze() {
    let played = play([PROGRAM; 2], &format!("{WEAK} --json --name1 1 --name2 2"));
    let games = played.json();
    let mut moves = [0; 2];
    let mut blunders = [0; 2];
    for judged in run(&["analyze", "--json"], &played.out).json() {
        let game = &games[judged["game"].as_u64().unwrap() as usize - 1];
        let is_first_players = judged["sfen"].as_str().unwrap().contains(" b ");
        let seat = usize::from(is_first_players != (game["first_engine"] == 1));
        moves[seat] += 1;
        blunders[seat] += u32::from(judged["verdict"] == "blunder");
    }
    let summary = summary(&played);
    let counts = ["moves1", "moves2", "blunders1", "blunders2"].map(|field| &summary[field]);
    assert_eq!(json!(counts), json!([moves, blunders].concat()));
    for (seat, counted) in ["1", "2"].map(|seat| (seat, analyze_summary(&played.out, seat))) {
        assert_eq!(summary[format!("chances{seat}")], counted["chances"]);
    }
    assert!(blunders[1] > 0 && summary["forfeits1"] == 0 && summary["forfeits2"] == 0, "{summary}");
}

#[test]
fn the_text_names_the_engines_and_gives_every_figure() {
    let mock = Mock::new(&[("go", "echo bestmove 1a1a")]);
    fs::write(mock.path("openings"), "2c2b\n").unwrap();
    let mut referee = referee([&mock.command; 2], "--games 3 --byoyomi 60000 --sprt -50,0 --name2 Żubr --openings");
    let run = Run::of(referee.arg(mock.path("openings")).args(["--name1", "New\nVariant: chess"]), "");
    let lines = run.after("# ");
    assert!(lines[3].starts_with(r"Game 2: [2] Żubr v [1] New\nVariant: chess: 1-0, illegal move '1a1a': "), "{run:?}");
    let expected = [
        r"[1] New\nVariant: chess v [2] Żubr: 2 won, 0 drawn, 1 lost of 3",
        "Score of New\\nVariant: chess: 66.7%, Elo difference +120, from too few pairs for an error bar; \
         forfeits decided this",
        "Warning: engine 2 plays other rules, so the result does not measure strength: it moved illegally 2 times \
         (first: the elephant does not move that way); compare its moves with docs/rules.md; --log shows the dialogue",
        "Blunders: [1] 0 in 0 chances, [2] 0 in 0 chances",
        "Distinct games: 2 of 3; the repeats are not counted as evidence",
        "Forfeits: [1] 1, [2] 2",
        r"SPRT [-50, 0]: LLR 0.04 (-2.94, 2.94), undecided for New\nVariant: chess against Żubr; forfeits decided this",
    ];
    assert_eq!(lines[7..], expected);
}

#[test]
fn the_games_are_added_to_a_pgn_file_that_analyze_reads() {
    let mock = Mock::new(&[]);
    fs::write(mock.path("games.pgn"), "[Variant \"dobutsu\"]\n\n1. Cxb3 *").unwrap();
    let mut referee = referee([PROGRAM; 2], &format!("{WEAK} --max-plies 2 --openings - --name2 B --pgn"));
    let played = Run::of(referee.arg(mock.path("games.pgn")).args(["--name1", r#"A "1-0"] \"#]), "position startpos\n");
    let pgn = mock.read("games.pgn");
    assert!(played.succeeded() && pgn.contains("1. Cxb3 *\n\n[Event "), "{played:?}");
    for (tag, count) in
        [(r#"[White "A \"1-0\"] \\"]"#, 3), (r#"[Round "6"]"#, 1), (r#"[Termination "adjudication"]"#, 6)]
    {
        assert_eq!(pgn.matches(tag).count(), count, "{pgn}");
    }
    let moves = |text| Vec::from_iter(run(&["analyze", "--json"], text).json().iter().map(|line| line["move"].clone()));
    assert_eq!(moves(&pgn)[1..], moves(&played.out));
}

#[test]
fn a_test_ends_the_match_once_it_is_decided() {
    let mock = Mock::new(&[]);
    for (engines, verdict, sign) in [([PROGRAM, &mock.command], "H1", 1.0), ([&mock.command, PROGRAM], "H0", -1.0)] {
        let mut referee = referee(engines, "--sprt 0,50 --variant dobutsu --byoyomi 60000 --concurrency 2 --json");
        let run = Run::of(referee.args(["--openings", OPENINGS]), "");
        let summary = summary(&run);
        assert!(run.succeeded() && summary["sprt"] == verdict && summary["interrupted"] == false, "{run:?}");
        assert!((2.94..3.3).contains(&(sign * summary["llr"].as_f64().unwrap())), "{summary}");
        assert_eq!(summary["games"], run.json().len() - 1);

        let text = play(engines, "--sprt 0,50 --byoyomi 60000 --name1 new --name2 old");
        let meaning = if verdict == "H1" { "new leads old by more than 0" } else { "new does not lead old by 50" };
        assert!(text.out.ends_with(&format!("{verdict} accepted: {meaning} normalized Elo\n")), "{text:?}");
    }
}

#[test]
fn repeats_of_two_games_decide_no_test() {
    let mock = Mock::new(&[]);
    fs::write(mock.path("openings"), "2c2b\n").unwrap();
    let mut referee = referee([PROGRAM, &mock.command], "--sprt 0,50 --byoyomi 60000 --json --openings");
    let run = Run::of(referee.arg(mock.path("openings")).arg("--depth1=1"), "");
    let summary = summary(&run);
    assert!(run.succeeded() && run.err.contains("the games only repeat"), "{run:?}");
    assert!(summary["games"] == summary["wins"] && summary["distinct_games"] == 2, "{summary}");
    assert_eq!(summary.get("sprt"), Some(&Value::Null));
}

#[test]
fn an_openings_moves_reach_each_record_and_count_for_neither_engine() {
    let mock = Mock::new(&[("position", "echo \"$rest\" > told")]);
    let played = |form: &str| {
        let mut referee = referee([PROGRAM, &mock.command], "--games 1 --byoyomi 60000 --openings - --pgn");
        Run::of(referee.arg(mock.path("games.pgn")).arg(form), "2c2b 1a2b\n")
    };
    let text = played("--max-plies=2");
    assert!(text.out.contains("\nposition startpos moves 2c2b 1a2b ") && text.out.contains("resignation"), "{text:?}");
    assert!(mock.read("told").starts_with("startpos moves 2c2b 1a2b "));
    assert!(mock.read("games.pgn").contains("1. Cxb3 Exb3 2. "));

    let json = played("--json");
    let game = &json.json()[0];
    assert_eq!(game["opening"], json!({"start": "gle/1c1/1C1/ELG b - 1", "moves": ["2c2b", "1a2b"]}));
    assert_eq!((&game["start"], game["moves"].as_array().unwrap().len()), (&json!("gl1/1e1/3/ELG b Cc 1"), 1));
    assert_eq!(json!([summary(&json)["moves1"], summary(&json)["moves2"]]), json!([1, 0]));
}

#[test]
fn analyze_counts_as_the_match_does_after_an_opening() {
    // The move 3b3a brings the start position about for the third time. That draws a game that the second player wins.
    let mock = Mock::new(&[("go", "echo bestmove 3b3a")]);
    let mut referee =
        referee([&mock.command; 2], "--games 1 --byoyomi 60000 --name1 1 --name2 2 --json --openings - --pgn");
    let played = Run::of(referee.arg(mock.path("games.pgn")), "1d1c 3a3b 1c1d 3b3a 1d1c 3a3b 1c1d");
    assert_eq!(json!([played.json()[0]["blunders"], played.json()[0]["chances"]]), json!([[0, 1], [0, 1]]));
    for record in [played.out, mock.read("games.pgn")] {
        let counted = analyze_summary(&record, "2");
        assert_eq!(json!([counted["moves"], counted["chances"], counted["blunders"]]), json!([1, 1, 1]));
    }
}

#[test]
fn an_opening_that_cannot_go_on_gives_its_last_position() {
    for opening in ["Variant: dobutsu\n2c2b 1a2b 2d3c 3a3b", &"1d1c 3a3b 1c1d 3b3a ".repeat(2)] {
        let run =
            Run::of(&mut referee([PROGRAM; 2], "--games 1 --byoyomi 60000 --max-plies 1 --json --openings -"), opening);
        assert!(run.succeeded() && run.err.contains("only its last position is used"), "{run:?}");
        assert!(run.json()[0].get("opening").is_none() && run.json()[0]["moves"][0].is_string(), "{run:?}");
    }
}

#[test]
fn two_engines_with_one_name_get_distinct_names_in_every_output() {
    let own_name = format!("Zlapmy Lwa {}", env!("CARGO_PKG_VERSION"));
    for (flags, names) in [
        ("", [own_name.as_str(); 2]),
        ("--name1 Bot --name2 Bot", ["Bot"; 2]),
        ("--name1 J\u{f3}zef --name2 Jo\u{301}zef", ["J\u{f3}zef", "Jo\u{301}zef"]),
    ] {
        let names = [format!("{} (1)", names[0]), format!("{} (2)", names[1])];
        let mock = Mock::new(&[]);
        let [text, json] = ["", "--json"].map(|form| {
            let flags = format!("--games 4 --byoyomi 60000 --seed 1 --option2 Skill_Level=0 {flags} {form} --pgn");
            Run::of(referee([PROGRAM; 2], &flags).arg(mock.path("games.pgn")), "")
        });
        assert_eq!(json!([summary(&json)["engine1"], summary(&json)["engine2"]]), json!(names));
        assert!(text.out.contains(&format!("# Score of {}: ", names[0])), "{text:?}");
        for games in [text.out, json.out, mock.read("games.pgn")] {
            let players = run(&["analyze", "--summary", "--json"], &games).json();
            let blunders_of = |suffix| {
                let has_suffix = |line: &&Value| line["player"].as_str().is_some_and(|name| name.ends_with(suffix));
                players.iter().find(has_suffix).and_then(|line| line["blunders"].as_u64())
            };
            assert!(blunders_of(" (1)") == Some(0) && blunders_of(" (2)") > Some(0), "{players:?}");
        }
    }
}

#[test]
fn the_text_gives_the_length_of_each_opening() {
    for (opening, marks) in [
        ("position startpos moves 2c2b 2a2b 1d1c 3a2a", &["4 plies"; 2][..]),
        ("2c2b", &["1 plies"; 2]),
        ("position startpos", &[]),
    ] {
        let played =
            Run::of(&mut referee([PROGRAM; 2], "--games 2 --max-plies 2 --byoyomi 60000 --openings -"), opening);
        assert_eq!(played.after("# opening "), marks);
        assert_eq!(played.out.matches(" plies\nposition startpos moves ").count(), marks.len(), "{played:?}");
    }
}

#[test]
fn the_pgn_has_the_time_control() {
    for (flags, tags) in [
        ("", &[r#"[TimeControl "0.1/move"]"#][..]),
        ("--time 60000 --inc 500", &[r#"[TimeControl "60+0.5"]"#]),
        ("--time 1500", &[r#"[TimeControl "1.5"]"#]),
        ("--time 60000 --byoyomi 2000", &[r#"[TimeControl "60:2/move"]"#]),
        ("--depth1 1 --nodes2 10", &[r#"[TimeControl "-"]"#]),
        ("--depth2 1", &[r#"[TimeControl "?"]"#, r#"[WhiteTimeControl "0.1/move"]"#, r#"[BlackTimeControl "-"]"#]),
    ] {
        let mock = Mock::new(&[]);
        Run::of(referee([&mock.command; 2], &format!("--games 1 {flags} --pgn")).arg(mock.path("games.pgn")), "");
        let pgn = mock.read("games.pgn");
        assert_eq!(Vec::from_iter(pgn.lines().filter(|line| line.contains("TimeControl"))), tags);
    }
}

#[test]
fn an_openings_blunders_are_not_charged_to_the_engines() {
    for opening in ["position startpos moves 2c2b 2a2b 1d1c 3a2a", "2c2b 3a3b 1d1c", "1d1c 3a3b 2c2b"] {
        let flags = "--games 2 --max-plies 4 --byoyomi 60000 --name1 A --name2 B --openings -";
        let text = Run::of(&mut referee([PROGRAM; 2], flags), opening).out;
        let [kif, usi] = ["kif", "usi"].map(|format| run(&["analyze", "--to", format], &text).out);
        for games in [text, kif, usi] {
            assert_eq!(["A", "B"].map(|name| analyze_summary(&games, name)["blunders"].take()), [0, 0], "{games}");
        }
    }
}
