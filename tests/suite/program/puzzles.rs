//! Tests of the `puzzles` subcommand with piped input.

use serde_json::Value;
use zlapmy_lwa::{Position, RuleSet};

use crate::support::program::run;
use crate::support::rounds;
use crate::support::tables::table;

fn json_puzzles(flags: &str) -> Vec<Value> {
    run(&Vec::from_iter("puzzles --json --seed 3".split(' ').chain(flags.split_whitespace())), "").json()
}

fn solution(puzzle: &Value) -> Vec<&str> {
    puzzle["solution"].as_array().unwrap().iter().map(|mv| mv.as_str().unwrap()).collect()
}

#[test]
fn the_list_has_the_fields_and_all_grades() {
    let puzzles = json_puzzles("--variant dobutsu");
    let grades: Vec<_> = puzzles.iter().map(|puzzle| puzzle["grade"].as_u64().unwrap()).collect();
    assert_eq!(grades, [1, 2, 3, 4, 5].repeat(2));
    for puzzle in &puzzles {
        assert!(
            puzzle["variant"] == "dobutsu" && puzzle["theme"].is_string() && puzzle["plies"] == solution(puzzle).len()
        );
    }
    let refused = run(&["puzzles", "--plies", "4"], "");
    assert!(refused.status == Some(2) && refused.err.contains("expected an odd number"), "{refused:?}");
}

#[test]
fn a_slower_win_is_distinguished_from_a_wrong_move() {
    let moves = |puzzle: &Value| {
        run(&["analyze", "--json", "--sfen", puzzle["sfen"].as_str().unwrap()], "").json()[0]["moves"].clone()
    };
    let puzzles = json_puzzles("--plies 3 --count 6");
    let mut typed = String::new();
    let mut slower = 0;
    for puzzle in &puzzles {
        let moves = moves(puzzle).as_array().unwrap().clone();
        let slow = moves.iter().find(|entry| entry["value"].as_i64() > Some(3));
        slower += usize::from(slow.is_some());
        let attempts = slow.into_iter().chain(moves.iter().find(|entry| entry["value"].as_i64() <= Some(0)));
        let attempts = attempts.map(|entry| entry["move"].as_str().unwrap());
        attempts.chain(solution(puzzle).into_iter().step_by(2)).for_each(|mv| typed += &format!("{mv}\n"));
    }
    let out = run(&["puzzles", "--seed", "3", "--plies", "3", "--count", "6"], typed).out;
    assert!(
        slower > 0 && out.matches("That wins too").count() == slower && out.contains("That does not win."),
        "{out}"
    );
    assert!(out.ends_with("Solved!\nYou solved 6 puzzles out of 6.\n"), "{out}");
}

#[test]
fn puzzles_grow_harder_after_successes_and_the_solution_is_given_on_request() {
    let easy = json_puzzles("--grade 1 --count 3");
    let typed: String = easy.iter().map(|puzzle| format!("{}\n", solution(puzzle)[0])).collect();
    let out = run(&["puzzles", "--seed", "3", "--lang", "pl"], typed + "podpowiedź\nrozwiązanie\nkoniec\n").out;
    assert!(
        out.contains("Zagadka 4: Wygraj w 2 ruchach.") && out.contains("Zagadka 5: Wygraj w jednym ruchu."),
        "{out}"
    );
    assert!(out.contains("Rozwiązanie:\nTy: ") && out.ends_with("rozwiązać 3 zagadki z 4.\n"), "{out}");
}

#[test]
fn a_defence_has_one_saving_move_and_is_solved_by_it() {
    let count = rounds(100);
    for &rules in RuleSet::ALL {
        let table = table(rules);
        let puzzles = json_puzzles(&format!("--kind defence --variant {rules} --count {count}"));
        assert_eq!(puzzles.len(), count as usize);
        for puzzle in puzzles {
            let moves =
                table.probe_moves(Position::from_sfen(puzzle["sfen"].as_str().unwrap(), rules).unwrap()).unwrap();
            let saving = moves.iter().filter(|(_, value)| value.result().is_ge()).map(|(mv, _)| mv.to_string());
            assert!(saving.eq(solution(&puzzle)) && puzzle["kind"] == "defence" && moves.len() >= 3, "{puzzle}");
        }
    }
    let typed = format!("{}\n", solution(&json_puzzles("--theme stop_try --count 1")[0])[0]);
    let out = run(&["puzzles", "--seed", "3", "--theme", "stop_try", "--count", "1"], typed).out;
    assert!(
        out.replace('\n', " ").contains("Find the only move") && out.ends_with("You solved 1 puzzle out of 1.\n"),
        "{out}"
    );
}

#[test]
fn filters_that_match_no_puzzle_are_refused_with_the_cause() {
    for (flags, cause) in [
        ("--theme spoon", "expected one of the themes capture, try"),
        ("--theme fork --kind defence", "the theme fork belongs to the kind win"),
        ("--theme fork --grade 1", "the theme fork comes in the grades 2 to 5"),
        ("--kind defence --plies 3", "choose it by grade"),
        ("--theme free_piece --plies 21 --variant dobutsu --seed 1 --count 1", "no such puzzle has come up"),
        ("--player Ala", "<FILE>"),
    ] {
        let refused = run(&Vec::from_iter(["puzzles", "--json"].into_iter().chain(flags.split(' '))), "");
        assert!(refused.status != Some(0) && refused.err.contains(cause), "{refused:?}");
    }
}

const GAMES: &str = "[White \"Ala\"]\n[Black \"Jaś\"]\n1. Cxb3 Ga3 2. Gc2 *\n\n[White \"Jaś\"]\n1. Cxb3 Ga3 *\n";

#[test]
fn the_mistakes_of_a_file_are_listed_once_each() {
    let json_puzzles = |flags: &[&str]| {
        let puzzles = run(&[&["puzzles", "--json", "-"], flags].concat(), GAMES).json();
        Vec::from_iter(
            puzzles.iter().map(|it| format!("{} {} {} {}", it["game"], it["player"], it["played"], it["solution"][0])),
        )
    };
    assert_eq!(json_puzzles(&[]), [r#"1 "Jaś" "3a3b" "1a2b""#, r#"1 "Ala" "1d1c" "2b2a+""#]);
    assert_eq!(json_puzzles(&["--player", "JAS"]), json_puzzles(&["--count", "1"]));
    let refused = run(&["puzzles", "--json", "-", "--player", "Ola"], GAMES);
    assert!(refused.err.contains("no game is by 'Ola': the players are Ala, Jaś"), "{refused:?}");
}

#[test]
fn a_mistake_is_repeated_until_it_is_solved_at_the_first_attempt() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("games.pgn");
    std::fs::write(&file, GAMES).unwrap();
    let out = run(&["puzzles", file.to_str().unwrap()], "3a3b\n1a2b\n2b2a+\n1a2b\n").out;
    let posed: Vec<_> = out.lines().filter_map(|line| line.split("better move than ").nth(1)).collect();
    assert_eq!(posed, ["3a3b.", "1d1c.", "3a3b."], "{out}");
    assert!(out.ends_with("You solved 3 puzzles out of 3.\n"), "{out}");
}
