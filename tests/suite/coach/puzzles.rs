//! Tests the generated puzzles.

use std::collections::{HashMap, HashSet};

use zlapmy_lwa::{Puzzle, PuzzleKind, Puzzles, RuleSet, Value};

use super::themes::{best_line, holds};
use crate::support::tables::{table, tables};
use crate::support::{player_in, rounds};

fn puzzles(rules: RuleSet, seed: u64, kind: Option<PuzzleKind>, count: usize) -> Vec<Puzzle> {
    let mut puzzles = Puzzles::new(&mut player_in(tables()), rules, seed).unwrap();
    (0..count).map(|_| puzzles.find(kind.unwrap())).collect()
}

#[test]
fn puzzles_are_distinct_have_one_solution_and_vary_in_theme() {
    let count = rounds(100) as usize;
    for &rules in RuleSet::ALL {
        let table = table(rules);
        for plies in [1, 3, 5, 7, 9] {
            let mut seen = HashSet::new();
            let mut themes = HashMap::<_, usize>::new();
            for Puzzle { position, solution, theme, .. } in puzzles(rules, 1, PuzzleKind::plies(plies), count) {
                let images = [position, position.mirrored()].into_iter().flat_map(|at| [at, at.colors_swapped()]);
                assert!(seen.insert(images.map(|image| image.key()).min()), "{position} came twice");
                let positions = best_line(&table, position, &solution);
                assert!(solution.len() == usize::from(plies) && holds(theme, &positions, &solution), "{position}");
                for (&at, left) in positions.iter().step_by(2).zip((3..=plies).rev().step_by(2)) {
                    assert!(
                        table.probe_moves(at).unwrap().get(1).is_none_or(|&(_, second)| second < Value::Win(left)),
                        "{at}"
                    );
                }
                *themes.entry(theme).or_default() += 1;
            }
            assert!(plies == 1 || themes.values().all(|&times| 2 * times <= count), "{themes:?}");
        }
    }
}

#[test]
fn the_same_seed_gives_the_same_puzzles() {
    let [first, again, other] = [7, 7, 8].map(|seed| puzzles(RuleSet::Dobutsu, seed, PuzzleKind::plies(5), 5));
    assert!(first == again && first != other);
}

#[test]
fn every_kind_exists_and_a_grade_is_more_than_a_length() {
    for &rules in RuleSet::ALL {
        for grade in PuzzleKind::GRADES {
            let found = puzzles(rules, 1, PuzzleKind::grade(grade), 30);
            let lengths: HashSet<_> = found.iter().map(|puzzle| puzzle.solution.len()).collect();
            assert!(found.iter().all(|puzzle| puzzle.grade == grade) && (grade == 1 || lengths.len() > 1), "{grade}");
        }
        let longest = *PuzzleKind::PLIES.end();
        assert_eq!(puzzles(rules, 1, PuzzleKind::plies(longest), 1)[0].solution.len(), usize::from(longest));
    }
    assert_eq!([PuzzleKind::plies(2), PuzzleKind::plies(23), PuzzleKind::grade(0), PuzzleKind::grade(6)], [None; 4]);
}

#[test]
fn there_are_no_puzzles_without_the_table() {
    let mut player = player_in(tables());
    player.set_uses_tables(false);
    assert!(Puzzles::new(&mut player, RuleSet::Dobutsu, 1).is_none());
}
