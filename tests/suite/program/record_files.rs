//! Tests how the subcommands read and append to files of games. The formats are tested in `src/record`.

use std::fs;
use std::io::{BufRead, BufReader, Write};

use serde_json::{Value, json};

use crate::support::program::{PROGRAM, Run, command, run, tables};

/// Returns the name, the number of games and the number of moves of each player in `analyze --summary`.
fn summary(text: impl AsRef<[u8]>) -> Value {
    let lines = run(&["analyze", "--summary", "--json"], text).json();
    lines.iter().map(|line| json!([line["player"], line["games"], line["moves"]])).collect()
}

#[test]
fn both_unicode_spellings_of_a_name_are_one_player() {
    for (composed, decomposed) in [("Józef", "Jo\u{301}zef"), ("Żaneta", "Z\u{307}aneta"), ("がく", "か\u{3099}く")]
    {
        let text = format!("first,second,moves\n{decomposed},Ola,2c2b\n{composed},Ola,1d1c");
        assert_eq!(summary(text), json!([[composed, 2, 2], ["Ola", 2, 0]]));
    }
}

#[test]
fn the_encoding_is_guessed_from_the_language_or_else_the_locale() {
    for (locale, flags, name, expected) in [
        ("fr_FR.UTF-8", "", &b"H\xe9l\xe8ne"[..], "Hélène"),
        ("C", "", b"H\xe9l\xe8ne", "Hélène"),
        ("de_DE.UTF-8", "", b"Wei\xdf", "Weiß"),
        ("pl_PL.UTF-8", "", b"Ja\x9c D\xb9b", "Jaś Dąb"),
        ("fr_FR.UTF-8", "--lang pl", b"Micha\xb3", "Michał"),
        ("ja_JP.UTF-8", "", b"\x97\xd1", "林"),
    ] {
        let mut analyze = command(tables());
        analyze.env("LC_ALL", locale).args(["analyze", "--to", "usi"]).args(flags.split_whitespace());
        let run = Run::of(&mut analyze, [b"[White \"", name, b"\"]\n1. Gc2 *"].concat());
        assert_eq!(run.after("# First: "), [expected], "{locale}");
        assert!(run.err.contains(&format!("Line 1 reads: '[White \"{expected}\"]'")), "{run:?}");
    }
    let reply = run(&[], "import lang pl data:,[White%20\"Micha%B3\"]%201.%20Gc2\n").out;
    assert!(reply.contains(r#""first":"Michał""#), "{reply}");
}

#[test]
fn games_are_not_appended_to_a_file_that_is_not_unicode() {
    let folder = tempfile::tempdir().unwrap();
    let path = &folder.path().join("games.txt").display().to_string();
    let late = ["2c2b\n".repeat(50_000).as_bytes(), b"# \x93\x63"].concat();
    for before in [&b"[White \"Micha\xb3\"]\n1. Gc2 *\n"[..], b"2\0c\x002\0b\0", &late] {
        for arguments in [&["play", "--record", path][..], &["match", PROGRAM, PROGRAM, "--games", "1", "--pgn", path]]
        {
            fs::write(path, before).unwrap();
            let refused = run(arguments, "1d1c\n");
            assert!(refused.status == Some(1) && refused.out.is_empty(), "{refused:?}");
            assert!(refused.err.contains("is not Unicode") && fs::read(path).unwrap() == before, "{refused:?}");
        }
    }
}

#[test]
fn a_resumed_game_counts_once() {
    let folder = tempfile::tempdir().unwrap();
    let path = &folder.path().join("games.txt").display().to_string();
    let play = |flags: &[&str], typed| run(&[&["play", "--seed", "1", "--record", path], flags].concat(), typed);
    play(&[], "1d1c\n");
    play(&["--resume", path], "");
    play(&["--resume", path], "undo\n2c2b\n");
    assert_eq!(summary(fs::read(path).unwrap()), json!([[null, 1, 1], ["zlapmy-lwa level 3", 1, 1]]));
    play(&[], "1d1c\n");
    assert_eq!(summary(fs::read(path).unwrap()), json!([[null, 2, 2], ["zlapmy-lwa level 3", 2, 2]]));
    // The same seed and the same move repeat the unfinished game above, but this is a new game.
    play(&[], "1d1c\n");
    let saved = fs::read(path).unwrap();
    for text in [run(&["analyze", "--to", "pgn"], &saved).out.into_bytes(), saved] {
        assert_eq!(summary(text), json!([[null, 3, 3], ["zlapmy-lwa level 3", 3, 3]]));
    }

    // Release 0.1.0 did not mark a resumed game.
    let sittings = |second: &str| {
        let record = |moves| format!("# First: Ala\n# Second: {second}\nposition startpos moves {moves}\n\n");
        summary(["1d1c 3a3b", "1d1c 3a3b 2c2b 1a2b"].map(record).concat())[0].clone()
    };
    assert_eq!([sittings("zlapmy-lwa level 3"), sittings("Ola")], [json!(["Ala", 1, 2]), json!(["Ala", 2, 3])]);
}

#[test]
fn analyze_answers_each_complete_game_before_its_input_ends() {
    for (sent, result) in [
        ("1ge/1c1/lEG/2L b C 1 *\n\n", "C*3d"),
        ("{\"sfen\":\"1ge/1c1/lEG/2L b C 1\"}\n", "C*3d"),
        ("[Event \"x\"]\n1. Gc2 *\n\n", "1d1c"),
    ] {
        let mut child = command(tables()).args(["analyze", "--json"]).spawn().unwrap();
        let mut input = child.stdin.take().unwrap();
        let mut lines = BufReader::new(child.stdout.take().unwrap()).lines();
        for game in 1..=3 {
            input.write_all(sent.as_bytes()).unwrap();
            let line: Value = serde_json::from_str(&lines.next().unwrap().unwrap()).unwrap();
            assert!(line["game"] == game && line["best_moves"].to_string().contains(result), "{line}");
        }
        drop(input);
        assert!(child.wait().unwrap().success());
    }
}

#[test]
fn a_position_after_the_lions_capture_has_its_row() {
    let run = run(&["analyze", "--json"], "name,sfen\na,1+Ce/g2/3/ELG w C 4\nb,gle/3/3/E+cG b c 5\nc,startpos");
    let lines = run.json();
    assert!(run.succeeded(), "{run:?}");
    assert_eq!(Vec::from_iter(lines.iter().map(|line| line["moves"].as_array().unwrap().len())), [0, 0, 4]);
    assert_eq!(lines[0]["sfen"], "1+Ce/g2/3/ELG w C 4");
}

/// Sends `commands` to the engine, and returns the JSON of each reply.
fn replies(commands: &str) -> Vec<Value> {
    let run = run(&[], format!("{commands}\n"));
    let parse = |line: &str| serde_json::from_str(line.split_once(' ')?.1).ok();
    run.out.lines().filter_map(parse).collect()
}

#[test]
fn the_position_after_the_lions_capture_is_a_finished_game_for_sfen_and_import_too() {
    for position in ["1+Ce/g2/3/ELG w C 4", "1+Ce/g2/3/ELG[C] b - - 0 2"] {
        let given = run(&["analyze", "--json", "--sfen", position], "");
        assert!(given.succeeded() && given.json()[0]["result"] == "1-0", "{given:?}");
        assert_eq!(given.out, run(&["analyze", "--json"], position).out);
        let [imported, state, exported] = &replies(&format!("import {position}\nstate\nexport pgn"))[..] else {
            panic!("{position}")
        };
        assert_eq!([&imported["result"], &state["reason"]], ["1-0", "capture"]);
        assert_eq!(run(&["analyze", "--json"], exported["text"].as_str().unwrap()).json()[0]["result"], "1-0");
    }
    assert!(run(&["analyze", "--sfen", "1+Ce/g2/3/ELG b C 4"], "").err.contains("has 0 lions"));
}

#[test]
fn clock_times_survive_import_and_export() {
    let kif = "1 ２二ひよこ(23) (0:03/0:03)\n2 投了 (0:09/0:09)\n変化：1手\n1 １三きりん(14) (0:01/0:01)";
    let [imported, direct] = &replies(&format!("import {}\nexport kif", json!(kif)))[..] else { panic!() };
    let text = direct["text"].as_str().unwrap();
    assert!(["(0:03/0:03)", "(0:09/0:09)", "(0:01/0:01)"].iter().all(|times| text.contains(times)), "{text}");

    // A GUI that stores the game itself sends the imported fields back.
    let fields = json!({ "result": "1-0", "tree": imported["tree"], "final_clock": imported["final_clock"] });
    let game = "setoption name USI_Variant value dobutsu\nposition startpos moves 2c2b";
    assert_eq!(&replies(&format!("{game}\nexport kif {fields}"))[0], direct);
    let refused = run(&[], "export kif {\"final_clock\":\"0:01)\\n2 投了\"}\n");
    assert!(refused.out.contains("bad clock"), "{refused:?}");
}

#[test]
fn export_and_annotate_name_what_the_format_leaves_out() {
    let import = format!("import {}", json!("棋戦：Club\n1 ２二ひよこ(23) (0:03/0:03)\n* bold"));
    for (command, expected) in [
        ("export kif", json!(null)),
        ("export pgn", json!(["the format pgn has no place for the clock times"])),
        ("annotate pgn", json!(["the format pgn has no place for the clock times"])),
        ("export usi", json!(["the format usi has no place for the comments, the clock times, the tag Event"])),
    ] {
        assert_eq!(replies(&format!("{import}\n{command}"))[1]["warnings"], expected, "{command}");
    }
    let converted = run(&["analyze", "--to", "kif", "--sfen", "gle/1c1/1C1/ELG b - 9"], "");
    assert_eq!(converted.err, "note: the format kif has no place for the move number of the start\n");
}

#[test]
fn the_output_of_puzzles_can_be_analysed() {
    let puzzles = run(&["puzzles", "--json", "--count", "3", "--plies", "3", "--seed", "1"], "");
    let analysed = run(&["analyze", "--json"], &puzzles.out);
    let moves: Vec<_> = analysed.json().iter().map(|line| line["move"].clone()).collect();
    let solutions: Vec<_> = puzzles.json().iter().flat_map(|it| it["solution"].as_array().unwrap().clone()).collect();
    assert!(analysed.succeeded() && moves.len() == 9 && moves == solutions, "{analysed:?}");
}

#[test]
fn a_conversion_names_what_it_leaves_out_in_one_note() {
    let games = "[Event \"Club\"][Round \"1\"] 1. Gc2 *\n\n[Round \"2\"][WhiteElo \"900\"] 1. Gc2 *";
    let [kif, usi] = ["kif", "usi"].map(|format| run(&["analyze", "--to", format], games).err);
    assert_eq!(
        (&*kif, &*usi),
        ("", "note: the format usi has no place for the tag Event, the tag Round, the tag WhiteElo\n")
    );
}

#[test]
fn the_moves_of_a_given_opening_are_not_the_players_mistakes() {
    let game = "# First: A\n# Second: B\n# opening 4 plies\nposition startpos moves 2c2b 3a3b 1d1c 3b2b 2d1d";
    let own_moves = game.replace("# opening 4 plies\n", "");
    for format in ["pgn", "kif", "usi"] {
        assert_eq!(summary(run(&["analyze", "--to", format], game).out), json!([["A", 1, 1], ["B", 1, 0]]), "{format}");
    }
    for (arguments, mistake) in [
        (&["puzzles", "--json", "-"][..], r#""played":"3a3b""#),
        (&["analyze", "--to", "pgn", "--annotate"], "Ga3??"),
        (&["analyze"], "giraffe to 3b"),
    ] {
        assert_eq!(
            [game, &own_moves].map(|text| run(arguments, text).out.contains(mistake)),
            [false, true],
            "{arguments:?}"
        );
    }
}
