//! Very short runs of the developers' tools in the `lab` subcommand.

use crate::support::program::run;

/// Runs `lab` with these space-separated arguments, checks that it succeeds, and returns its output.
fn lab(arguments: &str, input: &str) -> String {
    let run = run(&Vec::from_iter(["lab"].into_iter().chain(arguments.split(' '))), input);
    assert!(run.succeeded(), "{run:?}");
    run.out
}

#[test]
fn ladder_prints_a_score_for_each_level_and_rule_set() {
    let out = lab("ladder --games 2", "");
    let rows: Vec<Vec<_>> = out.lines().skip(2).map(|row| row.split('|').map(str::trim).collect()).collect();
    assert_eq!(rows.len(), 21, "{out}");
    for (level, row) in rows.iter().enumerate() {
        assert_eq!(row[1], level.to_string(), "{out}");
        assert!(row[3..5].iter().all(|score| ["0%", "25%", "50%", "75%", "100%"].contains(score)), "{out}");
    }
    // Every opening is a draw, so level 20 loses no game.
    assert!(rows[20][3..5].iter().all(|score| ["50%", "75%", "100%"].contains(score)), "{out}");
}

#[test]
fn errors_prints_the_error_rate_of_the_search() {
    let out = lab("errors --positions 20 --time 100", "");
    let (percent, rest) = out.split_once('%').unwrap();
    assert!(rest.starts_with(" of 20 moves") && (0.0..=100.0).contains(&percent.parse::<f32>().unwrap()), "{out}");
}

#[test]
fn course_shows_that_learning_it_wins_games() {
    let out = lab("course --games 4", "");
    let after = |known: &str| Vec::from_iter(out.lines().filter_map(|line| line.trim().strip_prefix(known)));
    assert!(after("0 positions: ").iter().all(|line| line.starts_with("0% against Challenge")), "{out}");
    assert!(after("1000 positions: ").iter().filter(|line| !line.starts_with("0%")).count() == 2, "{out}");
}

#[test]
fn plain_plays_the_best_move() {
    let out = lab("plain", "usi\nposition sfen gle/1c1/1C1/ELG b - 1 moves 2c2b 3a3b\ngo byoyomi 100\n");
    assert_eq!(out, "usiok\nbestmove 2b2a+\n");
}

#[test]
#[ignore = "it solves both tables again, which is slow"]
fn fit_reduces_the_error_and_writes_a_network_of_the_size_that_the_engine_loads() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("network.bin");
    let run = run(&["lab", "fit", path.to_str().unwrap(), "--millions", "1", "--epochs", "2"], "");
    let errors: Vec<f32> =
        run.after("epoch ").iter().map(|line| line.rsplit(' ').next().unwrap().parse().unwrap()).collect();
    assert!(run.succeeded() && errors.len() == 2 && errors[1] < errors[0], "{run:?}");
    assert_eq!(std::fs::read(path).unwrap().len(), include_bytes!("../../../src/search/network.bin").len());
}
