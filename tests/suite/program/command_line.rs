//! Tests of `perft`, `solve`, `completions` and `man`, and of the exit statuses, `--help` and `--version`.

use zlapmy_lwa::RuleSet;

use crate::support::program::{pipe, run, run_in, table, table_file};

#[test]
fn perft_prints_what_go_perft_does() {
    let out = run(&["perft", "4", "--variant", "dobutsu", "--sfen", "gle/3/CEG/1L1 b c 1"], "").out;
    assert!(out.ends_with("\n\nNodes searched: 5458\n"), "{out}");
    assert_eq!(
        out,
        pipe("setoption name USI_Variant value dobutsu ; position sfen gle/3/CEG/1L1 b c 1 ; go perft 4").out
    );
}

#[test]
fn solve_reports_a_cached_table() {
    let run = run(&["solve", "--variant", "dobutsu"], "");
    assert!(run.succeeded() && run.err.is_empty() && run.out.contains("already there and intact"), "{run:?}");
    assert_eq!((run.after("Size: "), run.after("Start position: ")), (vec!["25787956 bytes"], vec!["-78"]));
}

#[test]
fn verify_finds_wrong_values_despite_a_valid_checksum() {
    let folder = tempfile::tempdir().unwrap();
    let mut forged = table(RuleSet::Dobutsu).as_bytes().to_vec();
    forged[20..32].copy_from_slice(b"zlapmylwa\0\0\0");
    let checksum = crc32fast::hash(&forged[16..]);
    forged[12..16].copy_from_slice(&checksum.to_le_bytes());
    std::fs::write(table_file(folder.path(), RuleSet::ZlapmyLwa), forged).unwrap();
    let run = run_in(folder.path(), &["solve", "--verify"], "");
    assert!(run.status == Some(1) && run.err.contains("does not follow from its successors"), "{run:?}");
}

#[test]
#[ignore = "it takes a minute or two"]
fn verify_proves_a_whole_table() {
    assert_eq!(run(&["solve", "--verify"], "").after("Verified: ").len(), 1);
}

#[test]
fn wrong_usage_exits_with_two_and_a_failure_with_one() {
    for line in [
        "fly",
        "perft",
        "perft 31",
        "perft 1 --sfen x",
        "bench --variant shogi",
        "play --level 21",
        "solve --threads 0",
        "match a",
    ] {
        assert_eq!(run(&line.split(' ').collect::<Vec<_>>(), "").status, Some(2), "{line}");
    }
    for (line, cause) in [
        ("analyze missing.pgn", "cannot read 'missing.pgn'"),
        ("match ./missing ./missing", "cannot start './missing'"),
    ] {
        let run = run(&line.split(' ').collect::<Vec<_>>(), "");
        assert!(run.status == Some(1) && run.err.contains(cause), "{run:?}");
    }
}

#[test]
fn version_and_help() {
    assert_eq!(run(&["--version"], "").out, concat!("zlapmy-lwa ", env!("CARGO_PKG_VERSION"), "\n"));
    assert!(run(&["--help"], "").out.contains("Examples:"));
}

#[test]
fn completions_and_manual_pages_follow_the_command_line() {
    for shell in ["bash", "zsh", "fish", "powershell", "elvish"] {
        let script = run(&["completions", shell], "").out;
        assert!(script.contains("puzzles") && script.contains("handicap"), "{shell}");
    }
    assert!(
        run(&["man"], "").out.contains(r"zlapmy\-lwa\-puzzles(1)")
            && run(&["man", "play"], "").out.contains(r"\-\-resume")
    );
    assert!(run(&["man", "plays"], "").err.contains("unknown subcommand 'plays'"));
    let folder = tempfile::tempdir().unwrap();
    assert!(run(&["man", "--into", folder.path().to_str().unwrap()], "").succeeded());
    assert!(folder.path().join("zlapmy-lwa-analyze.1").is_file());
}
