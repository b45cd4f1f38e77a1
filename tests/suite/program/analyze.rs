//! `analyze`. The forms of record that it reads are tested beside their readers.

use serde_json::json;

use crate::support::program::{Run, run, run_in};

fn analyze(text: impl AsRef<[u8]>) -> Run {
    run(&["analyze", "--json"], text)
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
fn a_stated_result_is_mentioned_where_the_board_shows_another() {
    let mentions = |result| run(&["analyze"], format!("2c2b 3a3b 2b2a+ {result}")).out.contains("The record says");
    assert_eq!(["1-0", "0-1", "1/2-1/2"].map(mentions), [false, true, true]);
}

#[test]
fn each_sfen_has_its_move_number() {
    let lines =
        analyze("position startpos moves 2c2b 2a2b\nposition fen gle/1c1/1C1/ELG[] b - - 0 4 moves b3b2 b1b2").json();
    let numbers: Vec<_> = lines.iter().map(|line| line["sfen"].as_str().unwrap().rsplit(' ').next().unwrap()).collect();
    assert_eq!(numbers, ["1", "2", "8", "9"]);
}

#[test]
fn every_legal_move_is_listed_with_its_value() {
    let expected = json!([{"move": "1d1c", "value": -78}, {"move": "2c2b", "value": -76}]);
    let line = &analyze("rkb/1p1/1P1/BKR b - 1").json()[0];
    let moves = line["moves"].as_array().unwrap();
    assert!(moves.len() == 4 && moves[..3].contains(&expected[0]) && moves[3] == expected[1], "{line}");
    assert_eq!(line["variant"], "dobutsu");
    let out = run(&["analyze", "--all-moves"], "2c2b").out;
    assert!(out.contains("1d1c -76") && out.contains("1a2b +73"), "{out}");
}

#[test]
fn sfen_is_a_position_to_judge_or_the_start_of_a_files_games() {
    let alone = run(&["analyze", "--json", "--sfen", "1ge/1c1/lEG/2L b C 7"], "").json();
    let fields = json!(["sfen", "move", "best_value", "best_moves"].map(|name| &alone[0][name]));
    assert_eq!((alone.len(), fields), (1, json!(["1ge/1c1/lEG/2L b C 7", null, 3, ["C*3d"]])));
    let lines = run(&["analyze", "--json", "--sfen", "1ge/1c1/lEG/2L b C", "-"], "C*3d\nstartpos moves 2c2b").json();
    assert_eq!(json!([lines[0]["value"], lines[1]["value"]]), json!([3, -74]));
}

const CLUB: &str = "[White \"Ala\"][Black \"\u{1b}[2JOla\"] 1. Cxb3 Ga3 2. Cxb4=H 1-0\n\
    [White \"Jan\"][Black \"Ala\"] 1. Cxb3 Exb3 0-1\n\n2c2b 3a3b";

#[test]
fn the_players_are_named() {
    let players: Vec<_> = analyze(CLUB).json().iter().map(|line| line["player"].clone()).collect();
    assert_eq!(json!(players), json!(["Ala", "[2JOla", "Ala", "Jan", "Ala", null, null]));
    let out = run(&["analyze"], CLUB).out;
    assert!(out.contains("Jan (first) v Ala (second)") && out.contains("says that the second player won"), "{out}");
}

#[test]
fn the_summary_says_who_errs_how_often() {
    let fields = |line: &serde_json::Value| {
        json!(["player", "side", "games", "moves", "chances", "blunders"].map(|name| &line[name]))
    };
    let lines: Vec<_> = run(&["analyze", "--summary", "--json"], CLUB).json().iter().map(fields).collect();
    let expected = json!([
        ["Ala", null, 2, 3, 2, 0],
        ["[2JOla", null, 1, 1, 1, 1],
        ["Jan", null, 1, 1, 0, 0],
        [null, "first", 1, 1, 0, 0],
        [null, "second", 1, 1, 1, 1],
    ]);
    assert_eq!(json!(lines), expected);
    assert!(run(&["analyze", "--summary"], CLUB).out.contains("100.0%  [2JOla"));
}

#[test]
fn games_are_written_in_another_format_without_a_table() {
    let cache = tempfile::tempdir().unwrap();
    for (format, part) in
        [("pgn", "1. Cxb3 Exb3 0-1"), ("KIF", "   2   同\u{3000}ぞう(11)"), ("usi", "moves 2c2b 1a2b")]
    {
        let written = run_in(cache.path(), &["analyze", "--to", format], CLUB);
        assert!(written.succeeded() && written.out.contains(part), "{written:?}");
        assert_eq!(analyze(written.out).out, analyze(CLUB).out, "{format}");
    }
    assert_eq!(cache.path().read_dir().unwrap().count(), 0);
    let [kept, lost] = ["kif", "usi"].map(|format| run(&["analyze", "--to", format], "2c2b {bold}"));
    assert!(kept.out.contains("* bold") && kept.err.is_empty(), "{kept:?}");
    assert!(lost.err.contains("note: the format usi has no place for the comments"), "{lost:?}");
}

fn annotated(text: &str, flags: &str) -> String {
    let run = run(&[&["analyze", "--annotate"], &Vec::from_iter(flags.split(' '))[..]].concat(), text);
    assert!(run.succeeded() && run.err.is_empty(), "{run:?}");
    run.out
}

#[test]
fn the_coachs_notes_go_into_the_game_and_take_nothing_away() {
    let game = "[Black \"Ola\"] 1. Cxb3 Ga3 {hm} (1... Lxb3) 2. Gc2 *";
    let notes = annotated(game, "--to pgn --lang en").replace('\n', " ");
    let hung_lion = "Ga3?? {hm} {Coach's note for Ola: You moved your giraffe to a3. Now your opponent's chick on b3 can \
        catch your lion. Better: catch your opponent's chick on b3 with your elephant (c4b3).} (1... Lxb3) (1... Exb3 ";
    assert!(notes.contains(hung_lion) && notes.contains("(2. Cxb4=H) *"), "{notes}");
    assert!(notes.contains("2. Gc2?? {Coach's note for the first player: "), "{notes}");
    assert_eq!(analyze(&notes).out, analyze(game).out);

    for (flags, cause) in [("--annotate", "--to"), ("--annotate --to usi", "no place for notes")] {
        let refused = run(&[&["analyze"], &Vec::from_iter(flags.split(' '))[..]].concat(), game);
        assert!(!refused.succeeded() && refused.err.contains(cause), "{refused:?}");
    }
}

#[test]
fn annotating_again_adds_nothing() {
    let game =
        "[Variant \"dobutsu\"][Black \"}{\"] 1. Lc2 Cxb2 2. Exb2 C@a1 3. C@c3 Ga3 4. Exa3 Lxa3 5. G@b2 La4 6. Gbb1 *";
    let ways = ["--to pgn --lang en", "--to kif --lang en", "--to pgn --lang pl", "--to kif --lang pl"];
    for first in ways {
        let once = annotated(game, first);
        assert!(once.contains("??"), "{once}");
        for second in ways {
            assert_eq!(annotated(&once, second), annotated(game, second), "{first}, then {second}");
        }
    }
    let edited = annotated(game, ways[0]).replace("You moved", "Oh, you moved");
    assert_eq!(annotated(&edited, ways[0]), edited);
}

#[test]
fn a_warning_leaves_the_status_alone() {
    let run = run(&["analyze", "--to", "pgn"], "[Result \"0-1\"]\n1. Cxb3 Ga3 2. Cxb4");
    assert!(run.succeeded() && run.out.contains("[Result \"1-0\"]"), "{run:?}");
    assert!(run.err.starts_with("warning: game 1, line 2: the result is given as 0-1"), "{run:?}");
}

#[test]
fn a_move_that_loses_far_sooner_is_not_called_good() {
    let out = run(&["analyze"], "2c2b 2a2b 3d2c C*2a").out;
    assert!(out.lines().any(|line| line.contains("C*2a") && line.contains("mistake")), "{out}");
}

#[test]
fn a_fault_has_its_file_and_the_other_games_are_judged() {
    let folder = tempfile::tempdir().unwrap();
    let [club, missing, diary] =
        ["club.txt", "missing.txt", "diary.txt"].map(|name| folder.path().join(name).display().to_string());
    std::fs::write(&club, "1. 2c2b 2a2b\n2. 1d1a 3a3b\n\nGame 2\n1. 1d1c 3a3b\n2. 2c2b 2a2b").unwrap();
    std::fs::write(&diary, "Dear diary").unwrap();
    let run = run(&["analyze", "--json", &missing, &club, &diary, "-"], "1d1c");
    for message in [
        format!("error: cannot read '{missing}'"),
        format!("error: {club}: game 1, line 2: ply 3: illegal move '1d1a'"),
        format!("note: {club}: skipped 1 line of text, on line 4: 'Game 2'"),
        format!("error: {diary}: no game found"),
        "error: 1 of 3 games".to_owned(),
    ] {
        assert!(run.err.contains(&message), "{message}: {run:?}");
    }
    let games: Vec<_> = run.json().iter().map(|line| line["game"].clone()).collect();
    assert_eq!((run.status, json!(games)), (Some(1), json!([1, 1, 2, 2, 2, 2, 3])));
    assert_eq!(analyze("Dear diary").status, Some(1));
}

#[test]
fn many_games_keep_their_order() {
    let games = ["2c2b 1a2b 3d2c", "1d1c 3a3b 1c1d 3b3a 1d1c"];
    let lines = analyze(games.map(|game| format!("startpos moves {game}\n")).concat().repeat(500)).json();
    let numbers: Vec<_> = lines
        .chunk_by(|a, b| a["game"] == b["game"])
        .map(|game| (game[0]["game"].as_u64().unwrap(), game.len()))
        .collect();
    assert_eq!(numbers, (1..=1000).zip([3, 5].into_iter().cycle()).collect::<Vec<_>>());
}

#[test]
fn a_win_that_was_repeated_away_is_pointed_out() {
    let out = run(&["analyze"], "1d1c 3a3b 1c1d 3b3a 1d1c 3a3b 1c1d 3b3a").out;
    assert!(out.contains("The game turned at ply 8: the second player's 3b3a repeated a win away."), "{out}");
}

#[test]
fn values_and_verdicts_count_the_history() {
    let game = "1lc/g1c/2E/GeL b - 1 moves 1c2d 2a2b E*2c 3b3a 3d3c 2b2a 3c3d 2a2b 3d3c 2b2a 2c3d";
    let line = analyze(format!("Variant: dobutsu\n{game}")).json().pop().unwrap();
    // Without the history, the move would win in 27 plies and the best move in 23.
    assert_eq!(json!(["value", "verdict", "estimate"].map(|name| &line[name])), json!([0, "blunder", false]));
    assert!(line["best_value"].as_i64() > Some(23) && !line["best_moves"].to_string().contains("2c3d"), "{line}");
    let moves = line["moves"].as_array().unwrap();
    assert!(moves.contains(&json!({"move": "2c3d", "value": 0})), "{line}");
    assert!(moves[0]["value"] == line["best_value"] && moves.iter().all(|entry| entry["value"].is_i64()), "{line}");
}

#[test]
fn a_handicap_game_is_exact() {
    let text = "position sfen 1l1/1c1/1C1/ELG w - 1 moves 2b2c";
    let line = &analyze(text).json()[0];
    assert_eq!(json!([line["estimate"], line["best_value"]]), json!([false, -12]));
    assert!(!run(&["analyze"], text).out.contains('~'));
}

#[test]
fn a_move_that_is_not_best_says_why() {
    let lines = analyze("2c2b 3a3b 1d1c").json();
    let why =
        |line: &serde_json::Value| json!(["horizon", "theme", "refutation", "missed_win"].map(|name| &line[name]));
    assert_eq!((&lines[0]["horizon"], lines[0]["refutation"].as_array().unwrap().len()), (&json!(74), 73));
    assert_eq!(
        json!([why(&lines[1]), why(&lines[2])]),
        json!([[2, "hung_lion", ["2b2a+"], false], [1, "missed_capture", ["2b2a+"], true]])
    );
    assert_eq!(why(&analyze("1d1c").json()[0]), json!([null, null, null, null]));
}

#[test]
fn it_speaks_polish() {
    let out = run(&["analyze", "--lang", "pl"], CLUB).out;
    assert!(out.contains("zamienił wygraną w przegraną") && out.contains("Omówienie – Ala: "), "{out}");
    assert!(run(&["analyze", "--lang", "pl", "--summary"], CLUB).out.contains("(drugi gracz, bez imienia)"));
}

#[test]
fn a_guessed_encoding_is_named_and_can_be_overridden() {
    let tanaka_in_shift_jis = b"[White \"\x93\x63\x92\x86\"]\n1. Cxb3 *\n";
    let convert = |flags: &[&str]| run(&[&["analyze", "--to", "pgn"], flags].concat(), tanaka_in_shift_jis);
    let guessed = convert(&[]);
    assert!(
        guessed.out.contains("田中") && guessed.err.contains("read as Shift_JIS; `analyze --encoding`"),
        "{guessed:?}"
    );
    let named = convert(&["--encoding", "Windows-1250"]);
    assert!(named.out.contains("“c’†") && named.err.is_empty(), "{named:?}");
    assert!(convert(&["--encoding", "utf-8"]).err.contains("cannot be read, the first on line 1"));
    let unknown = convert(&["--encoding", "klingon"]);
    assert!(unknown.status == Some(2) && unknown.err.contains("such as utf-8"), "{unknown:?}");
}
