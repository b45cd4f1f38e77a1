//! Checks that an error names its line and its cause, and does not affect the other games of the file.

use super::{Games, Usage, moves, no_defaults, read, try_read};
use crate::notation::text::MAX_LINE_BYTES;
use crate::record::input_limits::{MAX_BRACKET_DEPTH, MAX_COMMENT_BYTES, MAX_GAME_PLIES};

/// Asserts that `text` is one game whose error contains `expected`, and that a game after it is still read.
#[track_caller]
fn check(text: &str, expected: &str) {
    for next in ["position startpos moves 1d1c", "[Event \"\"]\n1. Gc2 *", "手合割：平手\n1 １三きりん(14)"]
    {
        // CSV and JSON normally continue to the end of the file. To switch to another format, the test inserts the
        // first line of our own record format.
        let is_whole_file =
            text.starts_with("{\"") || text.starts_with("{\n") || text.contains(",sfen,") || text.contains(",moves,");
        let marker = if is_whole_file { "# zlapmy-lwa record, format 1\n" } else { "" };
        let (entries, _) = read(format!("{text}\n{marker}{next}"), no_defaults());
        let errors: Vec<_> = entries.iter().map(|entry| entry.error.as_ref().map(ToString::to_string)).collect();
        assert!(matches!(&errors[..], [Some(error), None] if error.contains(expected)), "{text:.200}: {errors:?}");
        assert_eq!(moves(entries[1].record.as_ref().unwrap()), "1d1c", "{text:.200}");
    }
}

#[test]
fn an_error_has_its_line_and_its_cause() {
    for (text, error) in [
        ("position startpos moves 2c2b 2a2c", "line 1: ply 2: illegal move '2a2c': the lion does not move that way"),
        ("2c2b\n2a9z", "line 2: ply 2: bad move '2a9z'"),
        ("2c2b\n2a2b\n1d1", "line 3: ply 3: bad move '1d1'"),
        ("Cxb3\nLxb9", "line 2: ply 2: bad move 'Lxb9'"),
        ("1. Cx22\n2. lion takes", "line 2: ply 2: bad move 'lion'"),
        ("2c2b (forced 2a2b 1d1c", "line 1: a comment or a side line is opened"),
        ("2c2b {2a2b", "line 1: a comment or a side line is opened and never closed"),
        ("[Event \"\"]\n1. Gc2 {oops Ga3 *", "line 2: a comment or a side line is opened"),
        ("[Event \"\"]\n1. Gc2 (1. La2 Ga3 *", "line 2: a comment or a side line is opened"),
        ("2c2b\n(forced (really) 2a2b", "line 2: a comment or a side line is opened"),
        ("position starpos", "bad start 'starpos'"),
        ("2c2b\noops\n2a2b", "line 2: 'oops' is no move"),
        ("l2/3/G1G/1L1[] w moves Gb2", "ambiguous move 'Gb2': it fits 3c2c 1c2c"),
        ("gle/1c1/1C1 b - 1", "line 1: bad board"),
        ("[Variant \"\u{1b}[31m\"]\n1. e4 *", r"bad variant '\u{1b}[31m'"),
        ("{\"format\":2,\"moves\":[]}", "from a later release"),
        ("{\"moves\":[\"2c2b\"", "bad JSON"),
        ("{\"variant\":\"minishogi\",\"moves\":\"\"}", "bad variant 'minishogi'"),
        ("{\"id\":\"aaaa\"}", "needs the field moves"),
        ("https://lishogi.org/analysis/standard?moves=7g7f", "bad variant 'standard'"),
        ("gle/1c1/1C1/ELG[] w - - 0 1; variant \"chess\";", "bad variant 'chess'"),
        ("name,sfen,value\nx,gle,3", "line 2: bad position 'gle'"),
        ("手合割：五々将棋\n1 ２二ひよこ(23)", "line 1: bad 手合割 '五々将棋'"),
        ("手合割：平手\n1 ７六歩(77)", "line 2: ply 1: bad move '7六歩(77)'"),
        ("手合割：平手\n1 ２二ひよこ(23)\n2 同　ねこ(11)", "line 3: ply 2: bad move"),
        ("手合割：平手\n1 １三きりん(14)\n4 ３二きりん(31)", "line 3: move number 4 follows number 1"),
        ("|vきvラ|一\n1 ２二ひよこ(23)", "line 1: bad row"),
        ("|vきvラvぞ|一\n1 ２二ひよこ(23)", "line 1: missing row of the diagram"),
        ("先手の持駒：ねこ\n1 ２二ひよこ(23)", "line 1: bad hand 'ねこ'"),
        ("Gb2xb3", "the piece on the starting square is the chick, not the giraffe"),
        ("1l1/3/3/1L1 b G 1\nGb2", "the mover has no giraffe on the board"),
        ("1l1/3/3/1L1 b C 1\n▲B1ひよこ", "a piece can only be dropped on an empty square"),
        ("Gab2", "the mover has no giraffe on that file or rank"),
        ("L@a2", "the mover has no such piece in hand"),
        ("+B3B2KI", "the piece on the starting square is the chick, not the giraffe"),
        ("+B3B2HI\n+B1B2LI", "line 2: ply 2: illegal move '+B1B2LI': it is the second player's turn"),
        ("+B3B2NI", "illegal move '+B3B2NI'"),
        ("+B3B2XX", "bad move '+B3B2XX'"),
        ("G/gle/-C-/---/ELG/C", "clausecker/dobutsu"),
        ("[Event \"\"]\n1. Gc2 (1. La2)) Ga3 *", "line 2: a bracket is closed that was never opened"),
        ("first,moves,note\nAla,,2c2b 2a2b", "line 2: "),
        ("▲B2ひよこ▲B3ぞう", "it is the second player's turn"),
    ] {
        check(text, error);
    }
}

#[test]
fn moves_of_other_games_and_programs_are_refused_and_not_taken_for_titles() {
    for text in ["1. e4 e5 2. Nf3", "P-76 P-34", "▲７六歩△３四歩", "Cb3xb2", "2c2b1a2b3d2c", "S/gle/-c-/-C-/ELG/-"]
    {
        check(text, "line 1: ");
    }
}

#[test]
fn text_with_a_move_in_it_is_never_skipped() {
    for (text, error) in [
        ("B9ひよこ▲C3きりん", "line 1: "),
        ("▲C3きりんではなく▲B2ひよこ", "it is the second player's turn"),
        ("まずC3きりんと指す", "line 1: "),
        ("Cb2xb3\nLb4xb3\nC  *c2", "line 3: ply 3: bad move 'C'"),
        ("2c2b 1a2b\nInfo: 3d2c 3a3b", "line 2: ply 3: bad move 'Info:'"),
        ("2c2b 1a2b\ninfo 3d2c 3a3b", "line 2: ply 3: bad move 'info'"),
        ("2c2b\nbestmove 1a2b", "line 2: ply 2: bad move 'bestmove'"),
        ("Notes on Cxb3", "line 1: 'Cxb3' is shaped like a move"),
        ("Game #1: 2c2b 1a2b", "line 1: '2c2b' is shaped like a move"),
        ("Game 1 (2c2b 1a2b)", "line 1: '2c2b' is shaped like a move"),
        ("Info: 2c-2b 1a-2b", "line 1: "),
        ("▲B2ひよこ △同ぞう\nまでが定跡で、以下 ▲C3きりん", "line 2: ply 3: bad move"),
        ("[Event \"x\"]\n1. Cxb3 {good Exb3 2. Gc2 {ok} Ga3 *", "line 2: a comment or a side line is opened"),
        ("[Event \"x\"]\n1. Cxb3 {good Exb3\n2. Gc2 {ok} Ga3 *", "line 2: a comment or a side line is opened"),
        ("moves=2c2b", "line 1: "),
        ("Saved: {\"moves\":\"2c2b 1a2b\"}", "line 1: "),
    ] {
        check(text, error);
    }
}

#[test]
fn one_bad_game_does_not_hide_the_next() {
    let (entries, _) = read("1. e4 e5\n2. Nf3\n1. d4 d5\n1. Gc2", no_defaults());
    assert_eq!(entries.iter().map(|entry| entry.error.is_some()).collect::<Vec<_>>(), [true, true, false]);
}

#[test]
fn another_way_to_read_a_game_is_offered() {
    check("b3b2 b1b2", "the game is legal with --rows top (row 1 at the top)");
    check("l2/3/G1G/1L1 b - 1\n▲B3きりん右△B1ライオン▲C2きりん", "左 and 右 swapped");
    check("▲B3ひよこ", "with --rows bottom");
    check("1. Cxb3 Lxb3 2. Lb2", "the game is legal with --variant dobutsu");
    check("Gc4-c3 Cb2xb3 Lb4-a3 Ga1-a2 La3xa2 Lb1xa2", "with --rows top (row 1 at the top) and --variant dobutsu");
    check("b3b2 b1b2 c4c3 a1a2 c3c4 a2a9", "more of the game is legal with --rows top");
}

#[test]
fn each_limit_is_stated() {
    let nested = |depth| format!("[Event \"\"]\n1. Gc2 {}{} *", "(".repeat(depth), ")".repeat(depth));
    assert!(read(nested(MAX_BRACKET_DEPTH), no_defaults()).0[0].error.is_none());
    check(&nested(MAX_BRACKET_DEPTH + 1), "nested at most 1000 deep");
    let long_comment = format!("{{{}}}\n", "x".repeat(MAX_COMMENT_BYTES / 2 + 1));
    check(&format!("[Event \"\"]\n1. Gc2 {} *", long_comment.repeat(2)), "at most 4000000 bytes of comments");
    check(&format!("[Event \"\"]\n1. Gc2 {}*", "(La2)".repeat(MAX_GAME_PLIES)), "at most 500000 plies");
    check(&format!("{{\"a\":{}{}}}", "[".repeat(200), "]".repeat(200)), "recursion limit");
    check(&"x".repeat(MAX_LINE_BYTES + 1), "longer than the limit");
    check(
        &format!("{{\n{}}}", format!("\"a\":\"{}\",\n", "x".repeat(MAX_LINE_BYTES / 2)).repeat(3)),
        "in JSON may have at most",
    );
    let endless = format!("position startpos moves {}", "1d1c 3a3b 1c1d 3b3a ".repeat(MAX_GAME_PLIES / 4 + 1));
    assert!(read(endless, no_defaults()).0[0].error.as_ref().unwrap().to_string().contains("at most 500000 plies"));
}

#[test]
fn a_file_that_is_no_text_is_refused_at_once() {
    let workbook = try_read(b"PK\x03\x04", no_defaults(), Usage::MainLines).unwrap_err();
    assert!(workbook.to_string().contains("save the games as text or CSV"));
    assert!(Games::new(std::io::repeat(0), no_defaults()).is_err());
}
