//! Regression tests: positions in which the coach could easily say something false, each with the correct text.

use super::games::TABLES;
use crate::coach::{Aim, Coach, Puzzle, PuzzleFilter, PuzzleKind, Puzzles};
use crate::engine::words::{Language, Words};
use crate::player::{Level, Player};
use crate::rules::RuleSet::{Dobutsu, ZlapmyLwa};
use crate::rules::{Color, Game, Position, RuleSet};

const START: &str = "gle/1c1/1C1/ELG b - 1";

fn game(text: &str, rules: RuleSet) -> Game {
    let (sfen, moves) = text.split_once(" moves ").unwrap_or((text, ""));
    let mut game = Game::new(Position::from_sfen(sfen, rules).unwrap());
    moves.split_whitespace().for_each(|text| game.play(game.position().parse_move(text).unwrap()).unwrap());
    game
}

fn player() -> Player {
    Player::with_tables(TABLES.clone()).unwrap()
}

#[test]
fn a_hint_names_the_true_idea_and_calls_nothing_safe_that_is_not() {
    for (sfen, rules, level, expected) in [
        ("e2/l2/1cG/L2 w c 1", Dobutsu, 3, "You can win in 2 moves. Remember the animals in your hand."),
        (
            "+C2/1l1/G1G/eLE b C 1",
            ZlapmyLwa,
            3,
            "You can win in 2 moves. Your opponent loses when they have no move left.",
        ),
        ("3/3/lEG/2L w C 1", ZlapmyLwa, 0, "Take your time, and look at each of your moves."),
        ("3/le1/1c1/GLG b Ce 11", Dobutsu, 0, "No move can save your game now."),
    ] {
        let hint = Coach::new(&mut player(), Level::clamped(level)).hint(&game(sfen, rules)).unwrap();
        assert_eq!(Words::default().hint_steps(hint)[0], expected, "{sfen}");
    }
}

#[test]
fn a_judgement_reports_results_within_the_lookahead_and_gives_no_false_praise() {
    let thrown_away = &*format!("{START} moves 2c2b 2a2b 3d2c");
    for (text, rules, mv, level, expected) in [
        (thrown_away, ZlapmyLwa, "C*2a", 0, "There is a better move, but it is hard to see why."),
        (
            "g1e/1lc/cEG/1L1 w - 1",
            ZlapmyLwa,
            "3a2a",
            3,
            "You could have won in 3 moves. Now your opponent can win in 3 moves.",
        ),
        (
            "E1l/c2/3/Le1 b C2g 1",
            ZlapmyLwa,
            "C*1c",
            20,
            "Now your opponent can catch your chick on 1c with their elephant, and win in 5 moves. \
             In the end your lion has nowhere to run.",
        ),
        (
            "L2/1l1/1CG/E2 w - 1",
            Dobutsu,
            "2b2c",
            3,
            "You could have caught your opponent's lion! \
             Now your opponent's lion is safe in your home row, so your opponent has won.",
        ),
    ] {
        let game = game(text, rules);
        let mv = game.position().parse_move(mv).unwrap();
        let judgement = Coach::new(&mut player(), Level::clamped(level)).judge(&game, mv).unwrap();
        assert_eq!(Words::default().attempt(&judgement), expected, "{text}");
    }
}

#[test]
fn a_search_does_not_deny_a_win_that_it_has_not_found() {
    let game = game("l1e/g1G/L2/3 b E2C 1", ZlapmyLwa);
    let mut player = player();
    player.set_uses_tables(false);
    let judgement = Coach::new(&mut player, Level::PERFECT).judge(&game, game.position().parse_move("3c2d").unwrap());
    assert_eq!(Words::default().puzzle_attempt(&judgement.unwrap()), "I could not work that move out to the end.");
}

#[test]
fn a_move_comes_before_its_reason() {
    let game = game("1ge/1c1/lEG/2L b C 1 moves 1c1b", ZlapmyLwa);
    let review = Coach::new(&mut player(), Level::clamped(3)).review(&game, Color::First);
    let [english, polish] =
        [Language::English, Language::Polish].map(|language| Words::from(language).mistake(&review.mistakes[0]));
    assert!(english.ends_with("Better: put a chick on 3d (C*3d). Remember the animals in your hand."), "{english}");
    assert!(
        polish.ends_with("postawić kurczaka na polu 3d (C*3d). Pamiętaj o zwierzętach, które masz w ręce."),
        "{polish}"
    );
}

#[test]
fn a_side_that_was_lost_from_the_start_is_told_so() {
    let review =
        Coach::new(&mut player(), Level::BEGINNER).review(&game(&format!("{START} moves 1d1c"), Dobutsu), Color::First);
    assert!(Words::default().review_summary(&review).ends_with("your opponent could win whatever you played."));
}

#[test]
fn the_hint_of_every_defence_puzzle_begins_with_the_danger_and_has_a_move_to_draw() {
    let mut player = player();
    for rules in [ZlapmyLwa, Dobutsu] {
        let mut puzzles = Puzzles::new(&mut player, rules, 1).unwrap();
        for grade in PuzzleKind::GRADES.cycle().take(500) {
            let filter = PuzzleFilter::new(Some(Aim::Defence), PuzzleKind::grade(grade), None).unwrap();
            let Puzzle { position, solution, .. } = puzzles.find_among(filter).unwrap();
            let hint = Coach::new(&mut player, Level::PERFECT).hint(&Game::new(position)).unwrap();
            let [first, ..] = Words::default().hint_steps(hint);
            assert!(first.starts_with("Watch out: ") && !first.contains("You can win"), "{position}: {first}");
            let shows_threat = hint.threat.is_some_and(|mv| position.passed().play(mv).is_ok());
            let shows_wrong_move = hint.losing_move.is_some_and(|mv| mv != solution[0]);
            assert!(hint.mv == solution[0] && shows_threat != shows_wrong_move, "{position}");
        }
    }
}
