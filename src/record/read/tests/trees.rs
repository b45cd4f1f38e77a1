//! Checks that comments, marks and variations survive reading and writing.

use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

use super::round_trips::random_record;
use super::{no_defaults, read, records};
use crate::player::Rng;
use crate::record::input_limits::MAX_BRACKET_DEPTH;
use crate::record::{Mark, Record, RecordFormat, Tree};

/// Texts to use as comments, separated by `|`. Most would have a special meaning in some format if they were not
/// escaped.
const TEXTS: &str = "a quiet move|żółw  i  słoń|よい手　です|}|{|a } 1-0 {|(|) 2c2b (|; x|\"a\": 1|\"Nice\"|[Event \"x\"]|% x|# x|* x|??|$4|N|\
    Sente resigns.|変化：1手|まで1手|手合割：平手|1 ２二ひよこ(23)|startpos moves 2c2b|Variant: dobutsu|[%eval -1.0]|\\|｛｝（）|\
    lishogi.org/analysis/dobutsu?moves=2c2b|gle/1c1/1C1/ELG[] w - - 0 1; id \"x\";|moves,result|one\n\ntwo\r\n\u{1b}[2J";

/// Describes the whole tree of `record`, with one string for each node.
pub(super) fn outline(record: &Record) -> Vec<String> {
    let mut tree = record.tree.clone();
    let last = tree.line(Tree::ROOT).last().unwrap();
    tree[last].comment.add(record.headers.remark.as_deref().unwrap_or_default());
    let nodes = tree.listed().into_iter();
    nodes
        .map(|(parent, node)| format!("{parent:?} {:?}", (&node.preface, node.mv, &node.marks, &node.comment)))
        .collect()
}

fn random_tree(rng: &mut Rng) -> Record {
    let mut record = random_record(rng);
    let tree = &mut record.tree;
    let mut nodes: Vec<_> = tree.line(Tree::ROOT).collect();
    let last = nodes[nodes.len() - 1];
    let texts: Vec<_> = TEXTS.split('|').collect();
    for _ in 0..rng.random_range(0..40) {
        // The newest node is chosen half of the time, so that variations grow long and deep.
        let parent = if rng.random() { nodes[nodes.len() - 1] } else { *nodes.choose(rng).unwrap() };
        if let Some(&mv) = tree[parent].position.legal_moves().choose(rng).filter(|_| parent != last) {
            let node = tree.add(parent, mv);
            if tree[parent].children.len() > 1 && rng.random_bool(0.3) {
                tree[node].preface.add(texts.choose(rng).unwrap());
            }
            nodes.push(node);
        }
        tree[*nodes.choose(rng).unwrap()].comment.add(texts.choose(rng).unwrap());
        let mark = Mark::all_in(&format!("${}", [rng.random_range(0..20), rng.random::<u8>()].choose(rng).unwrap()));
        tree[*nodes.choose(rng).unwrap()].add_mark(mark.unwrap()[0]);
    }
    record
}

#[test]
fn random_trees_come_back_from_pgn_and_from_kif() {
    let rounds = crate::testing::rounds(150);
    for seed in 0..rounds {
        let rng = &mut Rng::seed_from_u64(seed);
        let written = [(); 3].map(|()| random_tree(rng));
        for format in [RecordFormat::Pgn, RecordFormat::Kif] {
            let text = written.each_ref().map(|record| format.text(record)).concat();
            let essence = |record: &Record| (outline(record), record.game().clone(), record.result());
            let read: Vec<_> = records(&text, no_defaults()).iter().map(essence).collect();
            assert_eq!(read, written.each_ref().map(essence), "seed {seed}: {text}");
        }
    }
}

/// Converts the only game in `text` to PGN, and returns its moves on one line.
#[track_caller]
fn movetext(text: &str) -> String {
    let [record] = &records(text, no_defaults())[..] else { panic!("{text}") };
    RecordFormat::Pgn.text(record).split_once("\n\n").unwrap().1.trim().replace('\n', " ")
}

#[test]
fn each_way_to_write_a_note_is_kept() {
    for (text, expected) in [
        (
            "[Event \"\"]\n{Before} 1. Gc2! {two\nlines\n\nand more} Ga3 ; end\n*",
            "{Before} 1. Gc2! {two lines} {} {and more} 1... Ga3 {end} *",
        ),
        ("[Event \"\"]\n1. Gc2 Cxb2? ± 2. Exb2 $1 += N 1-0 {after}", "1. Gc2 Cxb2? $16 2. Exb2! $14 $146 {after} 1-0"),
        (
            "[Event \"\"]\n1. Gc2 ({or} 1. La2 (1. Lc2) Lc3 0-1) Ga3 *",
            "1. Gc2 ({or} 1. La2 Lc3 {0-1}) (1. Lc2) 1... Ga3 *",
        ),
        // pychess puts a side line before the move that it replaces.
        ("[Event \"\"]\n1. Cxb3 (1... La3 2. Gc2) Lc3 *", "1. Cxb3 Lc3 (1... La3 2. Gc2) *"),
        ("[Event \"\"]\n1. Cxb3 (1... La3) *", "1. Cxb3 (1. Cxb3 La3) *"),
        (
            "{Before}\n2c2b (greedy) 2a2b (1a2b\n3d2c) # Dość\n{more}",
            "{Before} 1. Cxb3 {greedy} 1... Lxb3 {Dość} {more} (1... Exb3 2. Eb2) *",
        ),
        (
            "手合割：平手\n*Before\n1 ２二ひよこ(23) * greedy\n* ?!\n*??\n変化：1手\n* or\n1 １三きりん(14)",
            "{Before} 1. Cxb3?! {greedy} {??} ({or} 1. Gc2) *",
        ),
        ("▲B2ひよこ!△同ぞう\n変化：2手\n△同ライオン", "1. Cxb3! Exb3 (1... Lxb3) *"),
        (
            "備考：雨\n1 ２二ひよこ(23)\n2 同　ぞう(11)\n3 １三きりん(14)\n変化：2手\n2 同　ライオン(21)\n3 投了\n変化：3手\n3 １三きりん(14)",
            "{備考：雨} 1. Cxb3 Exb3 (1... Lxb3 {投了} 2. Gc2) 2. Gc2 *",
        ),
        ("1 ２二ひよこ(23)\n*\n* one\n*\n*\n* two\n*", "1. Cxb3 {one} {} {} {two} *"),
        ("1 ２二ひよこ(23)\n{one}\n(two)\n2 同　ぞう(11)", "1. Cxb3 {one} {two} 1... Exb3 *"),
        ("moves,first\n2c2b {bold} 2a2b,Ala", "1. Cxb3 {bold} 1... Lxb3 *"),
    ] {
        assert_eq!(movetext(text), expected, "{text}");
    }
}

#[test]
fn the_deepest_tree_is_written_and_read() {
    let moves = ["Gc2", "Ga3", "Gc1", "Ga4"].into_iter().cycle();
    let openings: String =
        moves.clone().zip(moves.skip(1)).take(MAX_BRACKET_DEPTH).map(|(one, next)| format!("({one} {next} ")).collect();
    let record =
        records(format!("[Event \"\"]\nGc2 {openings}{} *", ")".repeat(MAX_BRACKET_DEPTH)), no_defaults()).remove(0);
    assert_eq!(outline(&record).len(), 2 + 2 * MAX_BRACKET_DEPTH);
    for format in [RecordFormat::Pgn, RecordFormat::Kif] {
        assert_eq!(outline(&records(format.text(&record), no_defaults())[0]), outline(&record));
    }
}

#[test]
fn the_comments_after_an_illegal_move_in_a_variation_do_not_move_to_another_move() {
    for (text, expected) in [
        (
            "[Event \"\"]\n1. Cxb3 {good} Exb3 (1... Lxb3 2. Lb2 {the lion is lost here} Lxb2) 2. Gc2",
            "1. Cxb3 {good} 1... Exb3 (1... Lxb3) 2. Gc2 *",
        ),
        ("1. Cxb3 Exb3 ({why not} 1... Lb1 ? {oops} (1... La3 {inner})) 2. Gc2", "1. Cxb3 Exb3 2. Gc2 *"),
        (
            "1 ２二ひよこ(23)\n変化：1手\n1 １三きりん(14)\n* kept\n2 ２三ライオン(21)\n* lost",
            "1. Cxb3 (1. Gc2 {kept}) *",
        ),
    ] {
        let (entries, _) = read(text, no_defaults());
        let pgn = RecordFormat::Pgn.text(entries[0].record.as_ref().unwrap());
        assert_eq!(pgn.split_once("\n\n").unwrap().1.trim(), expected);
        assert!(entries[0].warnings[0].to_string().contains("a side line is left out from here on"), "{text}");
    }
}
