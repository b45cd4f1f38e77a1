//! Tests of Japanese, and of the squares' names in the game's books.

use rand::seq::IndexedRandom;
use zlapmy_lwa::{Game, Position, RuleSet};

use crate::support::program::{Run, command, run, tables};
use crate::support::rng;

/// Returns the moves of a random game, in USI. The lion is never left to be captured while another move is possible.
fn random_game(rules: RuleSet, seed: u64) -> String {
    let (mut game, rng) = (Game::new(Position::start(rules)), &mut rng(seed));
    while game.outcome().is_none() && game.moves().len() < 40 {
        let (position, moves) = (game.position(), game.position().legal_moves());
        let is_safe = |after: Position| !after.is_attacked(after.lion(position.turn()).unwrap(), after.turn());
        let safe = Vec::from_iter(moves.iter().copied().filter(|&mv| is_safe(position.play(mv).unwrap())));
        game.play(*safe.choose(rng).unwrap_or(&moves[0])).unwrap();
    }
    Vec::from_iter(game.moves().iter().map(ToString::to_string)).join(" ")
}

#[test]
fn a_thousand_games_that_are_shown_as_in_books_can_be_pasted_back() {
    for &rules in RuleSet::ALL {
        let games = Vec::from_iter((0..500).map(|seed| random_game(rules, seed)));
        let input = String::from_iter(games.iter().map(|moves| format!("position startpos moves {moves}\n")));
        for language in ["ja", "en"] {
            let flags = ["analyze", "--variant", &rules.to_string(), "--lang", language, "--squares", "books"];
            let mut pasted = String::new();
            for row in run(&flags, &input).out.lines().filter(|row| row.contains('│')) {
                let [ply, _, mv, ..] = Vec::from_iter(row.split_whitespace())[..] else { panic!("{row}") };
                pasted += &if ply.parse::<u32>().is_ok() { format!("{ply}. {mv} ") } else { "\n\n".to_owned() };
            }
            let read = run(&[&flags[..], &["--to", "usi"]].concat(), &pasted);
            assert!(read.after("position startpos moves ") == games && read.err.is_empty(), "{}", read.err);
        }
    }
}

#[test]
fn a_japanese_system_gets_japanese_with_the_books_names_and_json_stays_in_usi() {
    let in_japan = |arguments: &[&str]| {
        Run::of(command(tables()).env("LC_ALL", "ja_JP.UTF-8").args(arguments), "2c2b 3a3b 2b2a+\n").out
    };
    let text = in_japan(&["analyze"]);
    assert!(text.contains("△A2きりん") && text.contains("B2の ひよこ") && !text.contains("3a3b"), "{text}");
    assert!(in_japan(&["analyze", "--squares", "usi"]).contains("2bの ひよこ"));
    assert_eq!(in_japan(&["analyze", "--json"]), run(&["analyze", "--json"], "2c2b 3a3b 2b2a+\n").out);
}

#[test]
fn a_move_can_be_typed_in_each_way_that_a_japanese_player_would() {
    for typed in ["B2ひよこ", "▲Ｂ２ひよこ", "ひよこ b2", "ヒヨコをB2に", "B3-B2", "b3b2", "2c2b"] {
        let out = run(&["play", "--lang", "ja", "--seed", "1"], format!("{typed}\nおわり\n")).out;
        assert!(out.contains("position startpos moves 2c2b "), "{typed}: {out}");
    }
}
