//! Tests of CSV and JSON files: where their games begin, and that one bad row does not affect the others.

use super::{Usage, described, diagnostics, no_defaults, read, records, summaries, try_read};
use crate::notation::text::MAX_LINE_BYTES;

/// Like [`summaries`], for a text that has ` ; ` in place of each line break.
fn games(text: &str) -> Vec<String> {
    summaries(text.replace(" ; ", "\n"))
}

#[test]
fn rows_of_single_moves_are_split_into_games() {
    for text in [
        "first,second,move ; Ala,Ola,2c2b ; Ala,Ola,1a2b ; Jan,Ewa,1d1c ; Jan,Ewa,3a3b",
        "first,second,move ; Ala,Ola,2c2b ; ,,1a2b ; Jan,Ewa,1d1c ; ,,3a3b",
        "Ruch;Pierwszy;Drugi ; 2c2b;Ala; ; 1a2b;;Ola ; 1d1c;Jan;Ewa ; 3a3b;Jan;Ewa",
    ] {
        assert_eq!(games(text), ["Ala-Ola: 2c2b 1a2b", "Jan-Ewa: 1d1c 3a3b"], "{text}");
    }
    for name in
        ["game_id", "Game No.", "GameID", "nr partii", "round", "id", "対局番号", "episode", "board", "nr stołu"]
    {
        let text = format!("{name},move ; 7,2c2b ; 7,1a2b ; 8,1d1c ; 8,3a3b");
        assert_eq!(games(&text), ["-: 2c2b 1a2b", "-: 1d1c 3a3b"], "{text}");
    }
    assert_eq!(games("round,table,move ; 1,1,2c2b ; ,,1a2b ; 1,2,1d1c"), ["-: 2c2b 1a2b", "-: 1d1c"]);
    assert_eq!(games("board,move ; gle.c..C.ELG,2c2b ; gle.C....ELG,1a2b"), ["-: 2c2b 1a2b"]);
    assert_eq!(games("id,move ; 1,2c2b ; 2,1a2b ; 3,1d1c"), ["-: 2c2b 1a2b 1d1c"]);
    assert_eq!(games("move,x ; 2c2b,a ; 3a3b,b ; 2b2a+,c ; 1d1c,d"), ["-: 2c2b 3a3b 2b2a+", "-: 1d1c"]);
    assert_eq!(games("first,move ; Jo\u{301}zef,2c2b ; Józef,1a2b"), ["Jo\u{301}zef-: 2c2b 1a2b"]);
    assert_eq!(games("first,ply,move ; Ala,1,2c2b ; Alla,2,1a2b"), ["Ala-: 2c2b 1a2b"]);
}

#[test]
fn two_games_of_the_same_players_are_split_by_their_dates_or_results() {
    for text in [
        "date,move ; 2026-05-01,2c2b ; 2026-05-01,1a2b ; 2026-05-08,1d1c ; 2026-05-08,3a3b",
        "Data;Ruch ; 1.05.2026;2c2b ; ;1a2b ; 8.05.2026;1d1c ; ;3a3b",
        "result,move ; 1-0,2c2b ; 1-0,1a2b ; 0-1,1d1c ; 0-1,3a3b",
        "result,move ; 1-0,2c2b ; ,1a2b ; 0-1,1d1c ; ,3a3b",
        "move,result ; 2c2b, ; 1a2b,1-0 ; 1d1c, ; 3a3b,1-0",
        "move,result ; 2c2b, ; 1a2b, ; ,1-0 ; 1d1c, ; 3a3b, ; ,1-0",
    ] {
        assert_eq!(games(text), ["-: 2c2b 1a2b", "-: 1d1c 3a3b"], "{text}");
    }
    for text in ["date,move ; 2026-05-01 10:00,2c2b ; 2026-05-01 10:01,1a2b", "data,move ; 0.5,2c2b ; -1,1a2b"] {
        assert_eq!(games(text), ["-: 2c2b 1a2b"], "{text}");
    }
}

#[test]
fn json_may_name_the_start_and_the_rules_as_csv_does() {
    for text in [
        r#"{"fen":"gle/3/1C1/ELG b","rules":"dobutsu","moves":"3a3b"}"#,
        r#"{"position":"gle/3/1C1/ELG w - 1","wariant":"dobutsu","moves":"3a3b"}"#,
    ] {
        assert_eq!(described(&records(text, no_defaults())[0]), "dobutsu\tgle/3/1C1/ELG w - 1\t3a3b", "{text}");
    }
    assert_eq!(games(r#"{"position":"2nd","moves":"2c2b"}"#), ["-: 2c2b"]);
}

#[test]
fn a_bad_row_does_not_affect_the_other_rows() {
    for bad in [
        "Ala,2c2b",
        "\"Ala,Ola,2c2b",
        "Ala,Ola,\"2c2b",
        "Kowalska, Ala,Ola,2c2b",
        "2c2b 1a2b",
        "Ala,Ola,none",
        "\0a,b,2c2b",
    ] {
        for good in ["a,b,2c2b 1a2b ; c,d,1d1c", "\"a\",b,\"2c2b ; 1a2b\" ; c,\"d\",1d1c"] {
            let text = format!("first,second,moves ; {bad} ; {good}");
            assert_eq!(games(&text), ["error on line 2", "a-b: 2c2b 1a2b", "c-d: 1d1c"], "{text}");
        }
    }
    let long = format!("first,moves ; {},2c2b ; c,1d1c ; 2c2b,", "a,".repeat(MAX_LINE_BYTES));
    assert_eq!(games(&long), ["error on line 2", "c-: 1d1c", "error on line 4"]);
}

#[test]
fn a_bad_json_object_does_not_affect_the_other_objects() {
    for bad in
        [r#"{"moves":["2c2b","#, r#"{"moves":"2c2b"#, "{ ;   \"a\": x, ;   \"b\": [ ;     {} ;   ] ; }", r#"{"id":1}"#]
    {
        let text = format!(r#"{{"moves":"2c2b"}} ; {bad} ; {{"moves":"1d1c"}}"#);
        assert_eq!(games(&text), ["-: 2c2b", "error on line 2", "-: 1d1c"], "{text}");
    }
}

#[test]
fn another_format_in_csv_or_json_is_an_error_that_names_the_files_format() {
    for (text, format) in [
        ("sfen\tvalue\ngle/1C1/3/ELG w C 1\t73\n\nMy game\n1. 1d1c 3a3b", "position"),
        ("first,moves\nAla,2c2b\n[Event \"x\"]\n1. Gc2 Ga3 *", "CSV"),
        ("{\"moves\":\"2c2b\"}\nposition startpos moves 1d1c", "JSON"),
    ] {
        let (entries, _) = read(text, no_defaults());
        assert!(matches!(&diagnostics(&entries)[..], [only] if only.contains(format)), "{text}: {entries:?}");
        assert!(entries.len() == 2 && entries[0].error.is_none(), "{text}");
    }
}

#[test]
fn a_header_may_be_repeated() {
    assert_eq!(
        games("first,moves ; a,2c2b ; first,moves ; b,1d1c ; moves,second ; 2d3c,c"),
        ["a-: 2c2b", "b-: 1d1c", "-c: 2d3c"]
    );
}

#[test]
fn a_column_for_black_before_the_column_for_white_gives_a_warning() {
    for (text, warnings) in [
        ("black,white,moves\nOla,Ala,2c2b\nOla,Ala,2c2b", 1),
        ("Moves;BLACK;Date;White\n2c2b;Ola;;Ala", 1),
        ("Black\tWhite\tMove\nOla\tAla\t2c2b", 1),
        ("white,black,moves\nAla,Ola,2c2b", 0),
        ("second,first,moves\nOla,Ala,2c2b", 0),
    ] {
        let messages = diagnostics(&read(text, no_defaults()).0);
        assert!(messages.iter().all(|message| message.contains("name the columns first and second")), "{messages:?}");
        assert_eq!((messages.len(), &*summaries(text)[0]), (warnings, "Ala-Ola: 2c2b"), "{text}");
    }
}

#[test]
fn an_sfen_may_have_a_leading_space_that_keeps_a_spreadsheet_from_reading_it_as_a_formula() {
    let text = "variant,sfen,value,moves\nzlapmylwa,\" +C1l/3/3/L2 b - 1\",3,3a2a=3 3d3c=-2";
    let (entries, _) = read(text, no_defaults());
    assert_eq!(entries[0].record.as_ref().unwrap().game().start().to_string(), "+C1l/3/3/L2 b - 1");
}

#[test]
fn a_json_array_on_one_line_may_have_any_length() {
    let name = "ż,".repeat(2000);
    let object = format!(r#"{{"first":"{name}","moves":"2c2b"}}"#);
    let count = 2 * MAX_LINE_BYTES / object.len() + 9;
    for (start, separator) in [("[", ","), ("[ ", " , "), ("[\n", ",")] {
        let text = format!("{start}{}]\n{{\"id\":1}}", vec![&*object; count].join(separator));
        let mut games = summaries(&text);
        assert_eq!(games.pop(), Some(format!("error on line {}", text.lines().count())));
        assert!(games == vec![format!("{name}-: 2c2b"); count]);
    }
}

#[test]
fn fields_that_are_not_kept_are_reported_for_a_conversion() {
    for (text, note) in [
        (
            r#"{"first":"Ala","event":"Club","note":null,"moves":"2c2b"}"#,
            "1 field that is not kept, on line 1: 'event'",
        ),
        ("round,moves\n3,2c2b", "1 field that is not kept, on line 2: '3'"),
        ("gle/1c1/1C1/ELG[] w - - bm Gc2; id \"a\";", "2 fields that are not kept, the first on line 1: 'bm'"),
    ] {
        let notes = |usage| try_read(text.as_bytes(), no_defaults(), usage).unwrap().1;
        assert_eq!([Usage::Conversion, Usage::MainLines].map(notes), [vec![format!("skipped {note}")], vec![]]);
    }
}
