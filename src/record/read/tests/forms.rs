//! Tests ways of writing a game that the files in `tests/data/records` do not cover.

use super::{Defaults, described, diagnostics, dobutsu, moves, no_defaults, read, records};
use crate::notation::Rows;
use crate::record::GameResult;
use crate::rules::{Color, RuleSet};

#[track_caller]
fn games(text: &str) -> Vec<String> {
    records(text, no_defaults()).iter().map(moves).collect()
}

#[test]
fn every_form_of_one_game_reads_the_same() {
    let game = "2c2b 2a3b C*2c 3a2a 2b2a+";
    for text in [
        game,
        "position sfen rkb/1p1/1P1/BKR b - moves 2c2b 2a3b P*2c 3a2a 2b2a",
        "uci\nisready\nPOSITION FEN gle/1c1/1C1/ELG[] w - - 0 1 MOVES b2b3 b4a3 C@b2 a4b4 b3b4+\ngo depth 3",
        "gle/1c1/1C1/ELG b - 1\n2c2b 2a3b\nC*2c 3a2a 2b2a+",
        "Start: gle/1c1/1C1/ELG b – 1|2c2b 2a3b C*2c 3a2a 2b2a+",
        "Ala i tata, 12/05/2026 (niedziela)\n\n1. 2c2b 2a3b {oops\nreally} 2.c*2c 3a2a # back\n3) 2B2A 1-0",
        "Table B2\n2c2b\n\n2a3b\n\nC*2c\n\n3a2a\n\n2b2a+\n",
        "1. 2c2b\n2. 2a3b\n3. C*2c\n4. 3a2a\n5. 2b2a+",
        "- 2c2b 2a3b\n- C*2c 3a2a\n- 2b2a+",
        "Moves: 2c-2b,\u{a0}2a-3b;\tC*2c, 3a-2a, 2b-2a+",
        "1. Cb2xb3 Lb4-a3 2. C@b2 Ga4-b4 3. Cb3xb4=H",
        "1. Cx22 L32 2. C'23 G21 3. Cx21+",
        "1. Cxb3 La3 2. @b2 Gb4 3. Cxb4=H",
        "No;White;Black\n1;Cxb3;La3\n;;\n2;C@b2;Gb4\n3;Cxb4=H;",
        "startpos\nMove\tWhite\tBlack\n1.\t2c2b\t2a3b\n2.\tC*2c\t3a2a\n3.\t2b2a+\t",
        "| 1 | 2c2b | 2a3b |\n| 2 | C*2c | 3a2a |\n| 3 | 2b2a+ | |",
        "[Event \"x\"]\n[Variant \"zlapmylwa\"]\n[FEN \"gle/1c1/1C1/ELG[-] w 0 1\"]\n\n{-----\ng l e\n[White \"to play\"]\n-----}\n\
         1. Cxb3 {-0.5/3} La3 (1... Lxb3 $1\n(1... Exb3 {)})) 2. C@b2 ; a comment\nGb4 3. bxb4+\n{capture} 1-0",
        "[Variant “Złapmy Lwa!”] 1. Cxb3 La3 2. C@b2 Gb4 3. Cxb4=H 1-0",
        r#"{"start":"gle/1c1/1C1/ELG b - 1","moves":["2c2b","2a3b","C*2c","3a2a","2b2a+"]}"#,
        "[\n  {\n    \"variant\": {\n      \"key\": \"dobutsu\"\n    },\n    \"x\": \"}\\\"\",\n    \"moves\": \"2c2b 2a3b P*2c 3a2a 2b2a+\"\n  }\n]",
        "See <lishogi.org/analysis/dobutsu/rkb/1p1/1P1/BKR_b_-_1?moves=2c2b_2a3b_P%2A2c_3a2a_2b2a+&color=gote#3>.",
        "▲Ｂ２ひよこ△A2ﾗｲｵﾝ▲B3ひよこ打△B1キリン▲B1同ひよこ成まで5手で先手の勝ち",
        "先手：A\n後手：B\n▲２二ひよこ    △３二ライオン\n*an aside\n▲２三ひよこ △２一きりん ▲同　ひよこ成\n変化：2手\n△同　ぞう",
        "手合割：どうぶつしょうぎ\n作者：A\n手数----指手--\n* 1d1c\n1 ２二ひよこ(23)\n2 ３二ライオン(21)\n3 ２三ひよこ打\n4 ２一きりん(31)\n5 同　ひよこ成(22)",
        "Class 2b v 3a\nMistrzostwa U12 A1\n1. 2c2b 2a3b C*2c 3a2a 2b2a+\n2 May",
        "①▲B2ひよこ ②△A2ライオン 3手目 ▲B3ひよこ\n4△B1きりん 5▲同ひよこ成キャッチ まで 5手で 先手の勝ち",
        "「B2ひよこ」「A2ライオン」\n『B3ひよこ打』「B1きりん」「同ひよこ成」",
        "1. Cxb3 N La3? ± 2. C@b2!? += Gb4?? +- $32 3. Cxb4=H!+- 1:0",
        "1. 2c2b 0:05 2a3b 0.5 2. C*2c 12 3a2a 3. 2b2a+",
        "1. Cxb3\n1... La3\n2. C@b2\n2. ... Gb4\n3. Cxb4=H",
        "1 ▲B2ひよこ △A2ライオン\n3 ▲B3ひよこ △B1きりん\n5 ▲同ひよこ成",
        "1 ２二ひよこ(23) * spokojny ruch\n2 ３二ライオン(21)\n3 ２三ひよこ打(00)\n4 ２一きりん(31)*2c2b\n5 同　ひよこ成(22)",
        "Dobutsu 3x4, U-12, G12, klasa 12b, Rd1, 2021に, ala@b2.pl :(\n2c2b 2a3b C*2c 3a2a 2b2a+",
        "2c2b, 2a3b, C*2c, 3a2a, 2b2a+.",
        "\t{\"moves\": \"2c2b 2a3b C*2c 3a2a 2b2a+\"}",
        "Turniej klas 1a-3b, B2B\nライオンをB3に上げる\n2c2b 2a3b C*2c 3a2a 2b2a+\n1/2",
        "klasa;pierwszy;ruchy;best\n2b;Ala;2c2b 2a3b C*2c 3a2a 2b2a+;1d1c",
        "戦型：▲2二ひよこ型\n手数----指手--\n1 ２二ひよこ(23)\n2 ３二ライオン(21)\n3 ２三ひよこ打\n4 ２一きりん(31)\n5 同　ひよこ成(22)\n6 投了+\n:)",
        "[Event \"\"]\n1. Cxb3 La3 2. C@b2 Gb4 3. Cxb4=H\nCheckmate",
        "> 2c2b 2a3b\n> C*2c 3a2a 2b2a+",
        "先手：A\n2c2b 2a3b C*2c 3a2a 2b2a+",
        "手合割：平手\n2c2b 2a3b C*2c 3a2a 2b2a+",
        "1 ２二ひよこ(23) ( 0:01/00:00:01)+\n* 2c2b\n2 ３二ライオン(21)+\n3 ２三ひよこ打\n4 ２一きりん(31)\n5 同　ひよこ成(22)",
        "1. ☗ひよこx22\n2. ☖ライオン-32\n3. ☗ひよこ*23\n4. ☖きりん-21\n5. ☗ひよこx+",
        "sep=;\nDate;White;Moves;Note\n2026-05-01;\"Kowalska; Ala\";\"1. Cxb3 La3\n2. C@b2 Gb4 3. Cxb4=H\";\"a \"\"good\"\"\ngame\"",
        "sfen,solution\ngle/1c1/1C1/ELG b - 1,2c2b 2a3b C*2c 3a2a 2b2a+",
        "SFEN,Moves\ngle/1c1/1C1/ELG b - 1,2c2b,2a3b,C*2c,3a2a,2b2a+",
        "Ala,gle/1c1/1C1/ELG b - 1,2c2b 2a3b C*2c 3a2a 2b2a+,won",
        "ply\tmove\tcomment\n1\t2c2b\tgreedy\n2\t2a3b\n3\tC*2c\t\n\n4\t3a2a\tbetter 3b2b\n5\t2b2a+\t",
        "+B3B2HI\n-B1A2LI\n+00B3HI\n-A1B1KI\n+B2B1NI",
        "1. +B3B2HI -B1A2LI 2. +00b3hi -a1b1ki 3. +B2B1NI",
        "+B3B2HI-B1A2LI+00B3HI,-A1B1KI+B2B1NI",
        "それから▲B2ひよこ△A2ライオン▲B3ひよこ△B1きりん▲同ひよこ成",
        "▲B2ひよこ △A2ライオン\n以下▲B3ひよこそして△B1きりん▲同ひよこ成",
        "1. 初手は▲B2ひよこ △A2ライオン 2. ここで▲B3ひよこ △B1きりん 3. ▲同ひよこ成",
        "B2・ひよこ\nA2・ライオン\nB3・ひよこ\nB1・きりん\n同ひよこ成",
        "▲B2-ひよこ △A2:ライオン ▲B3 ・ ひよこ △B1.きりん ▲同・ひよこ成",
        "▲Ｂ２･ひよこ△Ａ２／ライオン▲B3ひよこ△B1きりん▲同ひよこ成",
        r#"{"sfen":"gle/1c1/1C1/ELG b - 1","plies":5,"solution":["2c2b","2a3b","C*2c","3a2a","2b2a+"],"kind":"win"}"#,
        "[\n2c2b 2a3b C*2c 3a2a 2b2a+",
        "We lost :(\n2c2b (1d1c) 2a3b\nC*2c 3a2a 2b2a+",
        "Moves,\n2c2b, 2a3b\nC*2c, 3a2a\n2b2a+",
        "Moves, with comments\n2c2b, 2a3b\nC*2c, 3a2a\n2b2a+",
    ] {
        assert_eq!(games(text), [game], "{text}");
    }
}

#[test]
fn several_games_share_a_file() {
    let [one, two] = ["2c2b 1a2b 3d2c", "1d1c 3a3b 1c1d"];
    for text in [
        format!("{one}\n{two}"),
        format!("Game 1\n{one}\n\nGame 2\n{two}"),
        format!("{one} * {two}"),
        format!("* {one}\n* {two}"),
        format!("startpos moves {one}\nposition startpos moves {two}"),
        format!("[Event \"a\"] {one}[Event \"b\"] {two}"),
        format!("[{{\"moves\":\"{one}\"}},{{\"moves\":\"{two}\"}}]"),
        format!("first,second,moves\nA1,B2,{one}\nB2,A1,{two}"),
        "game,move\n1,2c2b\n1,1a2b\n1,3d2c\n2,1d1c\n2,3a3b\n2,1c1d".to_owned(),
    ] {
        assert_eq!(games(&text), [one, two], "{text}");
    }
    assert_eq!(games("1d1c 3a3b\n1c1d 3b3a\n\n1d1c 3a3b\n2c2b 2a2b"), ["1d1c 3a3b 1c1d 3b3a", "1d1c 3a3b 2c2b 2a2b"]);
    assert_eq!(games("▲B2ひよこ まで1手で先手の勝ち ▲C3きりん"), ["2c2b", "1d1c"]);
    assert_eq!(games("position startpos moves 2c2b\ngo mate 100\ncheckmate 2a2b"), ["2c2b"]);
}

#[test]
fn a_lone_position_is_a_game_without_moves() {
    for text in [
        "1ge/1c1/lEG/2L b C 1",
        "1ge/1c1/lEG/2L[C] w - - 0 1",
        "sfen\nsfen 1ge/1c1/lEG/2L b C",
        "sfen,date,best\n1ge/1c1/lEG/2L b C 1,2026-05-01,C*3d",
        "sfen\tnote\n1ge/1c1/lEG/2L b C 1\tC*3d",
        "sfen\tvalue\tmoves\n1ge/1c1/lEG/2L b C 1\t3\tC*3d=3 1c1b=-2",
        "name,sfen,value\n“x”,“1ge/1c1/lEG/2L b C 1”,-3.0E+00",
        "1ge/1c1/lEG/2L[C] w – – 0 1;\u{a0}żółw 1; variant\u{a0}“dobutsu”;",
        r#"{"sfen":"1ge/1c1/lEG/2L b C 1"}"#,
        r#"{"variant":"dobutsu","sfen":"1ge/1c1/lEG/2L b C 1","solution":[],"kind":"defence"}"#,
        "win in 3;1ge/1c1/lEG/2L b C 1;3",
        "1ge/1c1/lEG/2L[C] w - - bm C@a1; id \"a; b\"; c0 \"x\";",
        "https://lishogi.org/editor/dobutsu/1rb/1p1/kBR/2K_b_P_1",
        "https://www.pychess.org/analysis/dobutsu?fen=1ge/1c1/lEG/2L[C]_w_-_-_0_1",
        "後手の持駒：なし\n| ・vきvぞ|一\n| ・vひ ・|二\n|vラ ぞ き|三\n| ・ ・ ラ|四\n先手の持駒：ひよこ",
    ] {
        let games: Vec<_> = records(text, dobutsu()).iter().map(described).collect();
        assert_eq!(games, ["dobutsu\t1ge/1c1/lEG/2L b C 1\t"], "{text}");
    }
    let handicap = &records("手合割：ひよこ落ち\n上手：A\n△B2ぞう", no_defaults())[0];
    assert_eq!(described(handicap), "dobutsu\tgle/3/1C1/ELG w - 1\t1a2b");
}

#[test]
fn the_record_names_the_rules_then_the_user_then_the_spelling() {
    let rules = |text: &str, rules| -> Vec<_> {
        records(text, Defaults { rules, ..no_defaults() }).iter().map(|record| record.game().start().rules()).collect()
    };
    let polish = RuleSet::ZlapmyLwa;
    let japanese = RuleSet::Dobutsu;
    for text in ["rkb/1p1/1P1/BKR b - 1", "▲B2ひよこ", "手合割：平手\n1 ２二ひよこ(23)"] {
        assert_eq!([rules(text, None), rules(text, Some(polish))], [[japanese], [polish]], "{text}");
        assert_eq!(rules(&format!("Variant: Zlapmy lwa\n{text}"), None), [polish], "{text}");
    }
    for text in ["手合割：どうぶつしょうぎ", "variant = Doubutsu Shogi\n2c2b", "sfen,variant\nstartpos,dobutsu"]
    {
        assert_eq!(rules(text, Some(polish)), [japanese], "{text}");
    }
    assert_eq!(rules("[Variant \"dobutsu\"]\n1. Gc2 *\n\n[Event \"?\"]\n1. Gc2 *", None), [japanese, polish]);
    let fens = "[FEN \"gle/1c1/1C1/ELG[] w\"]\n\nNext\n\n[Variant \"dobutsu\"]\n[FEN \"gle/1c1/1C1/ELG[] b\"]";
    assert_eq!(rules(fens, None), [polish, japanese]);
}

#[test]
fn players_and_results_are_read() {
    for text in [
        "[White \"Michał\"][Black \"B: 1\"][Result \"0-1\"] 1. Gc2 Ga3",
        "先手：Michał\n後手：B: 1\n1 １三きりん(14)\n2 ３二きりん(31)\n3 投了",
        "# Game 7: [2] Michał v [1] B: 1: 0-1, resignation\nposition startpos moves 1d1c 3a3b",
        "# First: Michał\n# Second: B: 1\nposition startpos moves 1d1c 3a3b resign",
        r#"{"first":"Michał","second":"B: 1","result":"0-1","moves":["1d1c","3a3b"]}"#,
        r#"{"players":{"sente":{"user":{"name":"Michał"}},"gote":{"name":"B: 1"}},"winner":"gote","moves":"1d1c 3a3b"}"#,
        "先手：Michał\n後手：B: 1\n1 １三きりん(14)\n* Gote resigns.\n2 ３二きりん(31)\n* Sente resigns.",
        "先手：Michał\n後手：B: 1\n▲C3きりん△A2きりん まで2手で先手の時間切れにより後手の勝ち",
        "先手：Michał\n後手：B: 1\n▲C3きりん ▲投了",
        r#"{"white":"Michał","black":"B: 1","result":"0-1","moves":"1d1c 3a3b"}"#,
        r#"{"Sente":"Michał","Gote":"B: 1","winner":"gote","moves":"1d1c 3a3b"}"#,
        r#"{"players":{"white":{"user":{"name":"Michał"}},"black":{"name":"B: 1"}},"winner":"black","moves":"1d1c 3a3b"}"#,
        "Sente,Gote,Result,Moves\nMichał,B: 1,0-1,1d1c 3a3b",
    ] {
        let [record, next] =
            &records(format!("{text}\n# zlapmy-lwa record, format 1\nposition startpos"), no_defaults())[..]
        else {
            panic!("{text}")
        };
        assert_eq!(Color::ALL.map(|color| record.player(color)), [Some("Michał"), Some("B: 1")], "{text}");
        assert_eq!(record.result(), Some(GameResult::Win(Color::Second)), "{text}");
        assert_eq!((next.player(Color::First), next.result()), (None, None), "{text}");
    }
    for draw in ["0.5-0.5", "0,5-0,5", "½-½", "1/2-1/2"] {
        assert_eq!(records(format!("1. Gc2 {draw}"), no_defaults())[0].result(), Some(GameResult::Draw), "{draw}");
    }
}

#[test]
fn rows_from_either_end_give_a_warning_until_the_user_chooses() {
    let (entries, _) = read("l2/3/G2/2L b - 1\nGb2", no_defaults());
    assert!(entries[0].warnings.is_empty(), "from the top, b2 is out of reach");
    let text = "1l1/3/3/1L1 b G 1\nG@a3";
    let (entries, _) = read(text, no_defaults());
    assert!(diagnostics(&entries)[0].contains("--rows top or --rows bottom"));
    assert_eq!(moves(entries[0].record.as_ref().unwrap()), "G*3b");
    let chosen = Rows::ALL.map(|rows| moves(&records(text, Defaults { rows: Some(rows), ..no_defaults() })[0]));
    assert_eq!(chosen, ["G*3c", "G*3b"]);
    assert_eq!(games("1l1/3/3/1L1[G] w\nG@a3"), ["G*3b"], "a FEN settles it");
}

#[test]
fn what_is_skipped_is_mentioned() {
    for (text, note) in [
        ("My game\n2c2b\nThe end", "skipped 2 lines of text, the first on line 1: 'My game'"),
        ("[Event \"\"]\n1. Gc2 (1. La2 (1. Lc2)) *", "skipped 2 side lines, the first on line 2"),
        ("2c2b (nice) 2a2b (1a2b)", "skipped 1 side line, on line 1"),
        ("1 ２二ひよこ(23)\n\n変化：1手\n1 １三きりん(14)", "skipped 1 side line, on line 3"),
        ("sfen,value\nstartpos,-76", "skipped 1 cell of another column, on line 2: '-76'"),
        ("moves,result\n2c2b,01-Jan", "skipped 1 result that is not 1-0, 0-1 or 1/2-1/2, on line 2: '01-Jan'"),
        (r#"{"moves":"2c2b","result":"won"}"#, "skipped 1 result that is not 1-0, 0-1 or 1/2-1/2, on line 1: 'won'"),
        ("lishogi.org/analysis/dobutsu?moves=2c2b # nice", "skipped 1 line of text, on line 1"),
        ("[Result \"2-0\"]\n1. Gc2", "skipped 1 result that is not 1-0, 0-1 or 1/2-1/2, on line 1: '2-0'"),
    ] {
        let (entries, notes) = read(text, no_defaults());
        assert!(entries.len() == 1 && notes.len() == 1 && notes[0].starts_with(note), "{text}: {notes:?}");
    }
}

#[test]
fn a_kif_diagram_may_name_the_move_that_led_to_it() {
    let diagram = "後手の持駒：なし\n|vきvラvぞ|一\n| ・ ひ ・|二\n| ・ ・ ・|三\n| ぞ ラ き|四\n先手の持駒：ひよこ\n";
    for (rest, expected) in [
        ("手数＝1  ▲２二ひよこ  まで\n\n後手番\n手数----指手--\n2 ２二ぞう(11)\n3 １三きりん(14)", "1a2b 1d1c"),
        ("手数＝1  ▲２二ひよこ  まで\n1 同　ライオン(21)", "2a2b"),
        ("手数=1 ▲２二ひよこ(23) まで", ""),
    ] {
        let [record] = &records(format!("{diagram}{rest}"), no_defaults())[..] else { panic!("{rest}") };
        assert_eq!((described(record), record.first_ply), (format!("dobutsu\tgle/1C1/3/ELG w C 1\t{expected}"), 2));
    }
    let without_diagram = read("手合割：平手\n手数＝1  ▲２二ひよこ  まで", no_defaults()).0;
    assert!(diagnostics(&without_diagram)[0].contains("stands in a header"));
}

#[test]
fn tanakas_moves_imply_the_japanese_rules() {
    assert_eq!(described(&records("+B3B2HI -B1B2LI", no_defaults())[0]), "dobutsu\tgle/1c1/1C1/ELG b - 1\t2c2b 2a2b");
}

#[test]
fn a_position_after_the_lions_capture_is_a_finished_game() {
    for text in ["1+Ce/g2/3/ELG w C 4", "1+Ce/g2/3/ELG[C] b - - 0 2", r#"{"sfen":"1+Ce/g2/3/ELG w C 4"}"#] {
        assert_eq!(records(text, no_defaults())[0].result(), Some(GameResult::Win(Color::First)), "{text}");
    }
    assert!(diagnostics(&read("1+Ce/g2/3/ELG b C 4", no_defaults()).0)[0].contains("has 0 lions"));
}
