//! `analyze`, and the forms of record that it reads.

use serde_json::json;

use crate::support::program::{Run, run};

fn analyze(text: impl AsRef<[u8]>) -> Run {
    run(&["analyze", "--json"], text)
}

/// The moves that were read, a string for each game.
fn games(text: impl AsRef<[u8]>) -> Vec<String> {
    let run = analyze(text);
    assert!(run.succeeded(), "{run:?}");
    let lines = run.json();
    let games = lines.chunk_by(|a, b| a["game"] == b["game"]);
    games.map(|game| game.iter().filter_map(|line| line["move"].as_str()).collect::<Vec<_>>().join(" ")).collect()
}

#[test]
fn each_move_has_its_values_and_verdict() {
    let lines = analyze("position startpos moves 2c2b 3a3b 2b2a+").json();
    let fields = |line: &serde_json::Value| {
        json!(["ply", "move", "value", "best_value", "best_moves", "verdict"].map(|name| &line[name]))
    };
    let expected = [
        json!([1, "2c2b", -74, -76, ["2d3c", "2d1c", "1d1c"], "good"]),
        json!([2, "3a3b", -2, 73, ["1a2b"], "blunder"]),
        json!([3, "2b2a+", 1, 1, ["2b2a+"], "best"]),
    ];
    assert_eq!(lines.iter().map(fields).collect::<Vec<_>>(), expected);

    let text = run(&["analyze"], "2c2b 3a3b 2b2a+").out;
    assert!(
        text.contains("The game turned at ply 2") && text.contains("│█") && text.contains("wins (capture)"),
        "{text}"
    );
}

#[test]
fn each_sfen_has_its_move_number() {
    let lines =
        analyze("position startpos moves 2c2b 2a2b\nposition fen gle/1c1/1C1/ELG[] b - - 0 4 moves b3b2 b1b2").json();
    let numbers: Vec<_> = lines.iter().map(|line| line["sfen"].as_str().unwrap().rsplit(' ').next().unwrap()).collect();
    assert_eq!(numbers, ["1", "2", "8", "9"]);
}

#[test]
fn every_form_of_one_game_reads_the_same() {
    let game = "2c2b 2a3b C*2c 3a2a 2b2a+";
    for text in [
        game,
        "position sfen rkb/1p1/1P1/BKR b - moves 2c2b 2a3b P*2c 3a2a 2b2a",
        "uci\nisready\nPOSITION FEN gle/1c1/1C1/ELG[] w - - 0 1 MOVES b2b3 b4a3 C@b2 a4b4 b3b4+\ngo depth 3",
        "gle/1c1/1C1/ELG b - 1\n2c2b 2a3b\nC*2c 3a2a 2b2a+",
        "Ala i tata, 12/05/2026 (niedziela)\n\n1. 2c2b 2a3b {oops\nreally} 2.c*2c 3a2a # back\n3) 2B2A 1-0",
        "2c2b\n\n2a3b\n\nC*2c\n\n3a2a\n\n2b2a+\n",
        "1. 2c2b\n2. 2a3b\n3. C*2c\n4. 3a2a\n5. 2b2a+",
        "Moves: 2c-2b,\u{a0}2a-3b;\tC*2c, 3a-2a, 2b-2a+",
        "[Event \"x\"]\n[Variant \"zlapmylwa\"]\n[FEN \"gle/1c1/1C1/ELG[-] w 0 1\"]\n\n{-----\ng l e\nwhite to play\n-----}\n\
         1. Cxb3 {-0.5/3} La3 (1... Lxb3 $1) 2. C@b2 ; a comment\nGb4 3. bxb4+\n{capture} 1-0",
        r#"{"start":"gle/1c1/1C1/ELG b - 1","moves":["2c2b","2a3b","C*2c","3a2a","2b2a+"]}"#,
    ] {
        assert_eq!(games(text), [game], "{text}");
        let windows = format!("\u{feff}{}", text.replace('\n', "\r\n"));
        assert_eq!(games(windows.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>()), [game], "{text}");
    }
    assert_eq!(games(b"Partia Micha\xb3a\n2c2b"), ["2c2b"], "a title in another encoding");
}

#[test]
fn several_games_share_a_file() {
    let [one, two] = ["2c2b 1a2b 3d2c", "1d1c 3a3b 1c1d"];
    for text in [
        format!("{one}\n{two}"),
        format!("Game 1\n{one}\n\nGame 2\n{two}"),
        format!("{one} * {two}"),
        format!("startpos moves {one}\nposition startpos moves {two}"),
    ] {
        assert_eq!(games(&text), [one, two], "{text}");
    }
    assert_eq!(games("1d1c 3a3b\n1c1d 3b3a\n\n1d1c 3a3b\n2c2b 2a2b"), ["1d1c 3a3b 1c1d 3b3a", "1d1c 3a3b 2c2b 2a2b"]);
    assert_eq!(games("position startpos moves 2c2b\ngo mate 100\ncheckmate 2a2b"), ["2c2b"]);
    let values: Vec<_> = analyze("[Variant \"dobutsu\"]\n1. Gc2 *\n\n[Event \"?\"]\n1. Gc2 *")
        .json()
        .iter()
        .map(|line| line["value"].clone())
        .collect();
    assert_eq!(values, [-78, -76], "a game's own variant holds for it alone");
}

#[test]
fn a_lone_position_gets_its_value() {
    for text in [
        "1ge/1c1/lEG/2L b C 1",
        "1ge/1c1/lEG/2L[C] w - - 0 1",
        "sfen\nsfen 1ge/1c1/lEG/2L b C",
        "sfen\tnote\n1ge/1c1/lEG/2L b C 1\tC*3d=3",
    ] {
        let lines = analyze(text).json();
        assert_eq!(
            (lines.len(), &lines[0]["best_value"], &lines[0]["best_moves"]),
            (1, &json!(3), &json!(["C*3d"])),
            "{text}"
        );
    }
}

#[test]
fn a_fault_is_named_and_the_other_games_are_kept() {
    for (text, fault) in [
        (
            "position startpos moves 2c2b 2a2c",
            "game 1, line 1: ply 2: illegal move '2a2c': the lion does not move that way",
        ),
        ("2c2b\n2a9z", "game 1, line 2: ply 2: bad move '2a9z'"),
        ("2c2b\n2a2b\n1d1", "line 3: ply 3: bad move '1d1'"),
        ("2c2b (forced 2a2b 1d1c", "ply 2: bad move '('"),
        ("position starpos", "bad start 'starpos'"),
        ("2c2b\noops\n2a2b", "game 1, line 2: 'oops' is no move"),
        ("l2/3/G1G/1L1[] w moves Gb2", "ambiguous move 'Gb2': it fits 3c2c 1c2c"),
        ("gle/1c1/1C1 b - 1", "game 1, line 1: bad board"),
        ("[Variant \"\u{1b}[31m\"]\n1. e4 *", r"bad variant '\u{1b}[31m'"),
        ("{\"format\":2,\"moves\":[]}", "from a later release"),
        ("{\"moves\":[\"2c2b\"", "bad JSON"),
    ] {
        let run = analyze(format!("{text}\nposition startpos moves 1d1c"));
        assert!(run.status == Some(1) && run.err.contains(fault), "{text}: {run:?}");
        assert_eq!(
            run.json().last().map(|line| (&line["game"], &line["move"])),
            Some((&json!(2), &json!("1d1c"))),
            "{text}"
        );
    }
    let numbered = analyze("1. 2c2b 2a2b\n2. 1d1a 3a3b\n\nGame 2\n1. 1d1c 3a3b\n2. 2c2b 2a2b\n\n1. 2c2b 2a2b");
    assert!(numbered.err.contains("1 of 3 games") && numbered.json().len() == 8, "{numbered:?}");
    assert!(analyze("2c2b {2a2b").err.contains("never closed"));
    assert!(analyze("Dear diary").err.contains("no game found"));
}

#[test]
fn a_win_that_was_repeated_away_is_pointed_out() {
    let out = run(&["analyze"], "1d1c 3a3b 1c1d 3b3a 1d1c 3a3b 1c1d 3b3a").out;
    assert!(out.contains("The game turned at ply 8: the second player's 3b3a repeated a win away."), "{out}");
}

#[test]
fn the_verdict_counts_the_history_and_the_value_does_not() {
    let game = "1lc/g1c/2E/GeL b - 1 moves 1c2d 2a2b E*2c 3b3a 3d3c 2b2a 3c3d 2a2b 3d3c 2b2a 2c3d";
    let line = analyze(format!("Variant: dobutsu\n{game}")).json().pop().unwrap();
    let fields = json!(["value", "best_value", "game_value", "verdict", "estimate"].map(|name| &line[name]));
    assert_eq!(fields, json!([27, 23, 0, "blunder", false]));
    assert!(line["best_game_value"].as_i64() > Some(23) && !line["best_moves"].to_string().contains("2c3d"), "{line}");
}

#[test]
fn a_handicap_game_is_exact() {
    let text = "position sfen 1l1/1c1/1C1/ELG w - 1 moves 2b2c";
    let line = &analyze(text).json()[0];
    assert_eq!(json!([line["estimate"], line["best_value"]]), json!([false, -12]));
    assert!(!run(&["analyze"], text).out.contains('~'));
}
