//! Tests the parsing and formatting of SFENs, FENs and moves.

use zlapmy_lwa::{Notation, Position, RuleSet};

fn sfen(text: &str) -> String {
    match Position::from_sfen(text, RuleSet::default()) {
        Ok(position) => position.to_string(),
        Err(error) => error.to_string(),
    }
}

#[test]
fn lishogi_notation_has_shogi_letters_and_reads_back() {
    let position = Position::from_sfen("1l1/+C2/3/1L1 w 2GEec 1", RuleSet::Dobutsu).unwrap();
    let text = Notation::Lishogi.position_text(position);
    assert_eq!(text, "1k1/+P2/3/1K1 w 2RBbp 1");
    assert_eq!(Position::from_sfen(&text, RuleSet::Dobutsu).unwrap(), position);
    for mv in position.legal_moves() {
        let text = Notation::Lishogi.move_text(mv);
        assert_eq!(text, mv.to_string().replace('E', "B").replace('C', "P"));
        assert_eq!(position.parse_move(&text).unwrap(), mv);
    }
}

#[test]
fn alternative_spellings_give_the_canonical_sfen() {
    for (text, canonical) in [
        ("rkb/1p1/1P1/BKR b - 1", "gle/1c1/1C1/ELG b - 1"),
        (" gle/1c1/1C1/ELG\u{a0}B\t-", "gle/1c1/1C1/ELG b - 1"),
        ("1l1/+P2/111/1L1 w ceEGG 8", "1l1/+C2/3/1L1 w 2GEec 1"),
        ("gle/3/3/ELG b C2 1", "gle/3/3/ELG b 2C 1"),
        ("1l1/3/3/1L1 b G2E2cC 1", "1l1/3/3/1L1 b 2G2ECc 1"),
        ("1l1/3/3/GLE b G2Ce 1", "1l1/3/3/GLE b G2Ce 1"),
        ("1l1/3/3/1L1 b G2C 1", "1l1/3/3/1L1 b G2C 1"),
    ] {
        assert_eq!(sfen(text), canonical);
    }
}

#[test]
fn the_error_for_a_bad_sfen_names_the_cause() {
    for (text, fault) in [
        ("", "missing board"),
        ("gle/1c1/1C1 b - 1", "bad board 'gle/1c1/1C1'"),
        ("gle/1c2/1C1/ELG b - 1", "bad board"),
        ("gle/1c1/1C1/+ELG b - 1", "bad board"),
        ("gle/1c1/1C1/ELG", "missing side to move"),
        ("gle/1c1/1C1/ELG x - 1", "bad side to move 'x'"),
        ("gle/1c1/1C1/ELG b L 1", "bad hands 'L'"),
        ("gle/3/1C1/ELG b +C 1", "bad hands '+C'"),
        ("1l1/3/3/1L1 b C2 1", "bad hands 'C2'"),
        ("gle/1c1/1C1/ELG b - x", "bad move number 'x'"),
        ("gle/1c1/1C1/ELG b - 1 2c2b", "'2c2b': expected the word moves"),
        ("gle/1c1/1+C1/ELG b C 1", "there are 3 chicks"),
        ("g1e/1c1/1C1/ELG b - 1", "the second player has 0 lions"),
    ] {
        assert!(sfen(text).contains(fault), "{text}: {}", sfen(text));
    }
}

#[test]
fn fen_is_read_with_any_trailing_fields() {
    let position = Position::from_sfen("1l1/+C2/3/1L1 w 2GEce 8", RuleSet::Dobutsu).unwrap();
    assert_eq!(Notation::Uci.position_text(position), "1l1/+C2/3/1L1[GGEec] b - - 0 1");
    for fen in ["1l1/+C2/3/1L1[GGEce] b - - 0 4", "1l1/+C2/3/1L1[EGGce] b 0 1", "1l1/+C2/3/1L1[EGGce] b - 1"] {
        assert_eq!(Position::from_fen(fen, RuleSet::Dobutsu), Ok(position));
    }
    for fen in ["gle/1c1/1C1/ELG[] w", "gle/1c1/1C1/ELG[-] w 0 1", "gle/1c1/1C1/ELG w - - 0 1"] {
        assert_eq!(Position::from_fen(fen, RuleSet::Dobutsu), Ok(Position::start(RuleSet::Dobutsu)));
    }
}

#[test]
fn moves_have_two_spellings() {
    let position = Position::from_sfen("l2/1C1/3/2L b C 1", RuleSet::default()).unwrap();
    for (typed, usi, uci) in [("2B2A", "2b2a+", "b3b4+"), ("c1c2", "1d1c", "c1c2"), ("p*3d", "C*3d", "C@a1")] {
        let mv = position.parse_move(typed).unwrap();
        assert_eq!((mv.to_string(), Notation::Uci.move_text(mv)), (usi.to_owned(), uci.to_owned()));
    }
    assert!(position.parse_move("1d1cx").unwrap_err().to_string().starts_with("bad move '1d1cx'"));
}
