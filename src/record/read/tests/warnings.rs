//! Checks the warnings for ambiguous input, and for inconsistent move numbers or results.

use super::{diagnostics, moves, no_defaults, read, summaries};
use crate::record::GameResult;
use crate::rules::Color;

/// Returns the moves of each game in `text`, and asserts that the only diagnostic is a warning containing `warning`.
#[track_caller]
fn warned(text: &str, warning: &str) -> Vec<String> {
    let (entries, _) = read(text, no_defaults());
    let diagnostics = diagnostics(&entries);
    assert!(matches!(&diagnostics[..], [only] if only.contains(warning)), "{text}: {diagnostics:?}");
    assert!(entries.iter().all(|entry| entry.error.is_none()), "{text}: {diagnostics:?}");
    entries.iter().map(|entry| moves(entry.record.as_ref().unwrap())).collect()
}

#[test]
fn a_line_that_may_begin_a_game_or_go_on_with_one() {
    let joined = "was read as more of the game above";
    assert_eq!(warned("2c2b 2a2b\n2c2b 1a2b\n1d1c 3a3b", &format!("line 3: this line {joined}")).len(), 2);
    assert_eq!(warned("1d1c 3a3b\n2c2b 1a2b", joined), ["1d1c 3a3b 2c2b 1a2b"]);
    assert_eq!(warned("1. 1d1c 3a3b\n1. 2c2b 1a2b", "line 2: this line was read as a new game").len(), 2);
    assert_eq!(warned("1d1c 3a3b\n\n2c2b 1a2b 3d2c", "line 3: this line was read as a new game").len(), 2);
    assert_eq!(warned("1d1c 3a3b\n1c1b 3b3c\n1d1c 3a3b", "line 3: this line was read as a new game").len(), 2);
}

#[test]
fn move_numbers_with_a_gap_or_a_repeat() {
    for (text, warning) in [
        ("1. 1d1c 3a3b\n3. 2c2b 1a2b", "line 2: move number 3 follows number 1"),
        ("1. 1d1c 3a3b\n3. 2c2b 1a2b\n4. 3d2c", "line 2: move number 3 follows number 1"),
        ("1. 1d1c 3a3b\n2. 2c2b 1a2b\n2. 3d2c", "line 3: move number 2 follows number 2"),
        ("2. 2c2b 1a2b\n3. 3d2c", "line 1: the first move number is 2"),
        ("[Event \"\"]\n1. Gc2 Ga3 3. Cxb3 Exb3 *", "line 2: move number 3 follows number 1"),
        ("[Event \"\"]\n1. Gc2 Ga3 2. Gc1 Ga4 (1... Cxb2) *", "number 1 does not fit its place in a side line"),
        ("ply,move\n1,1d1c\n2,3a3b\n5,2c2b", "line 4: move number 5 follows number 2"),
        ("[PlyCount \"4\"]\n1. Gc2 Ga3 *", "has 4 plies, but it has 2"),
        ("▲C3きりん△A2きりん まで4手で後手の勝ち", "has 4 plies, but it has 2"),
    ] {
        assert_eq!(warned(text, warning).len(), 1);
    }
    for text in ["gle/1c1/1C1/ELG[] b - - 0 7\n7... Ga3 8. Gc2", "gle/1c1/1C1/ELG[] b\n1. Ga3 Gc2 2. Cxb2"] {
        assert_eq!(diagnostics(&read(text, no_defaults()).0), [""; 0], "{text}");
    }
}

#[test]
fn results_that_disagree() {
    let first = Some(GameResult::Win(Color::First));
    for (text, warning) in [
        ("[Result \"0-1\"]\n1. Cxb3 Ga3 2. Cxb4", "given as 0-1, but on the board it is 1-0, by capture"),
        ("2c2b 3a3b 2b2a+ 1/2-1/2", "given as 1/2-1/2, but on the board it is 1-0"),
        ("[Result \"0-1\"]\n1. Cxb3 1-0", "line 2: the record gives the result as 0-1 and then as 1-0"),
        ("[Result \"1-0\"]\n1. Cxb3 *", "as 1-0 and then as *"),
        ("moves,result\n2c2b 0-1,1-0", "as 0-1 and then as 1-0"),
        ("1 ２二ひよこ(23)\n* Sente wins by try rule.", "the last move does not end the game"),
    ] {
        warned(text, warning);
        assert_eq!(read(text, no_defaults()).0[0].record.as_ref().unwrap().result(), first, "{text}");
    }
}

#[test]
fn comment_lines_above_a_game_fill_the_gaps_in_its_header_and_never_vanish() {
    for game in ["[Black \"Ola\"]\n1. Gc2 *", "後手：Ola\n1 １三きりん(14)", r#"{"second":"Ola","moves":"1d1c"}"#]
    {
        assert_eq!(summaries(format!("# First: Ala\n{game}")), ["Ala-Ola: 1d1c"], "{game}");
        let contradicted = format!("# Second: Ewa\n{game}");
        warned(&contradicted, "the lines above this game name other players");
        assert_eq!(summaries(contradicted), ["-Ola: 1d1c"], "{game}");
    }
    warned("# Result: 0-1\n[Result \"1-0\"]\n1. Gc2 1-0", "or another result");
}

#[test]
fn a_header_that_has_lost_a_line_or_holds_moves() {
    warned("[SetUp \"1\"]\n1. Gc2 *", "no tag FEN");
    warned("[Result \"1-0\"]", "neither moves nor a result");
    warned("| ・vきvぞ|一\n| ・vひ ・|二\n|vラ ぞ き|三\n| ・ ・ ラ|四\n後手の持駒：なし", "only one hand");
    warned("先手：▲C3きりん\n▲B2ひよこ", "line 1: '▲C3きりん' stands in a header");
}

#[test]
fn a_broken_side_line_does_not_affect_the_main_line() {
    for (text, warning) in [
        (
            "[Event \"\"]\n1. Gc2 (1. La2 Lb1 (1... Lb2) 2. Gc2) Ga3 *",
            "line 2: a side line is left out from here on: ply 2",
        ),
        ("[Event \"\"]\n1. Gc2 (what if) Ga3 *", "bad move 'what'"),
        ("[Event \"\"]\n1. Gc2 (1. Ga3) Ga3 *", "ply 1: illegal move 'Ga3'"),
        ("1 １三きりん(14)\n2 ３二きりん(31)\n変化：2手\n2 ２二ねこ(21)", "line 4: a side line"),
        ("1 １三きりん(14)\n2 ３二きりん(31)\n変化：9手\n9 ２二ひよこ(23)", "line 3: the side line replaces no move"),
    ] {
        assert_eq!(warned(text, warning), ["1d1c 3a3b"]);
    }
}
