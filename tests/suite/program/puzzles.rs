//! `puzzles`, over a pipe.

use serde_json::Value;

use crate::support::program::run;

fn listed(flags: &str) -> Vec<Value> {
    run(&Vec::from_iter("puzzles --json --seed 3".split(' ').chain(flags.split_whitespace())), "").json()
}

fn solution(puzzle: &Value) -> Vec<&str> {
    puzzle["solution"].as_array().unwrap().iter().map(|mv| mv.as_str().unwrap()).collect()
}

#[test]
fn the_list_has_the_fields_and_all_grades() {
    let puzzles = listed("--variant dobutsu");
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
fn a_slower_win_is_told_apart_from_a_wrong_move() {
    let moves = |puzzle: &Value| {
        run(&["analyze", "--json", "--sfen", puzzle["sfen"].as_str().unwrap()], "").json()[0]["moves"].clone()
    };
    let puzzles = listed("--plies 3 --count 6");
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
fn they_grow_harder_after_successes_and_the_solution_is_given_on_request() {
    let easy = listed("--grade 1 --count 3");
    let typed: String = easy.iter().map(|puzzle| format!("{}\n", solution(puzzle)[0])).collect();
    let out = run(&["puzzles", "--seed", "3", "--lang", "pl"], typed + "podpowiedź\nrozwiązanie\nkoniec\n").out;
    assert!(
        out.contains("Zagadka 4: Wygraj w 2 ruchach.") && out.contains("Zagadka 5: Wygraj w jednym ruchu."),
        "{out}"
    );
    assert!(out.contains("Rozwiązanie:\nTy: ") && out.ends_with("rozwiązać 3 zagadki z 4.\n"), "{out}");
}
