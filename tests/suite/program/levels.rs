//! Tests of the options that affect the choice of move: `Skill_Level`, `Mercy`, `Variety` and `Seed`.

use std::collections::HashSet;

use zlapmy_lwa::RuleSet;

use crate::support::engine::{Engine, WITH_AND_WITHOUT_TABLE};
use crate::support::program::{PROGRAM, pipe, run};
use crate::support::reference;

#[test]
fn every_level_takes_a_win_in_one_and_from_three_up_keeps_its_lion() {
    for preamble in WITH_AND_WITHOUT_TABLE {
        let mut engine = Engine::new();
        engine.send(&format!("{preamble} ; setoption name USI_Variant value dobutsu"));
        for (solved, level) in reference::solved(RuleSet::Dobutsu, "values").iter().zip((0..20).cycle()) {
            let answer = engine.ask(&format!(
                "setoption name Skill_Level value {level} ; position sfen {} ; go nodes 2000",
                solved.position
            ));
            let value = solved.value_of(&answer.best);
            assert!(solved.value != 1 || value == 1, "level {level} misses a win in {:?}", solved.position);
            assert!(
                level < 3 || value != -2 || solved.value == -2,
                "level {level} hangs its lion in {:?}",
                solved.position
            );
            assert_eq!(answer.report()[0].pv()[0], answer.best);
        }
    }
}

#[test]
fn games_differ_unless_a_seed_or_analysis_mode_is_set() {
    for (preamble, level) in [("", 0), ("", 20), (WITH_AND_WITHOUT_TABLE[1], 0)] {
        let moves = |option: &str| {
            let searches = "go depth 4 ; ".repeat(60);
            let run = pipe(&format!(
                "{preamble} ; setoption name Skill Level value {level} ; setoption name {option} ; {searches}"
            ));
            run.best_moves().into_iter().map(str::to_owned).collect::<Vec<_>>()
        };
        assert_eq!(moves("Seed value 7"), moves("Seed value 7"));
        assert_ne!(moves("Seed value 7"), moves("Seed value 8"));
        assert_ne!(moves("Seed value 0"), moves("Seed value 0"));
        assert_eq!(moves("USI_AnalyseMode value true").into_iter().collect::<HashSet<_>>().len(), 1);
    }
}

#[test]
fn level_twenty_gives_up_no_value_for_a_trap_and_does_not_end_a_drawn_game() {
    let mut engine = Engine::new();
    for solved in reference::solved(RuleSet::ZlapmyLwa, "critical") {
        let answer = engine.ask(&format!("position sfen {} ; go", solved.position));
        assert_eq!(
            (solved.value_of(&answer.best), answer.report()[0].mate().unwrap_or(0)),
            (solved.value, solved.value)
        );
    }
    // Both 2a3a and 2b3a keep the draw, but 2b3a would repeat a position for the third time and so end the game.
    engine.send("setoption name USI_Variant value dobutsu");
    for _ in 0..20 {
        assert_eq!(
            engine.ask("position sfen 1lc/1eg/CL1/GE1 w - 1 moves 2b3a 2d1c 3a2b 1c2d 2b3a 2d1c 3a2b 1c2d ; go").best,
            "2a3a"
        );
    }
}

#[test]
fn strength_rises_with_the_level_and_weak_levels_end_their_games() {
    for (upper, lower, table) in [(4, 0, true), (12, 8, true), (20, 16, true), (8, 4, false)] {
        let line = format!(
            "--games 40 --seed 1 --json --byoyomi 60000 --option1 Seed=1 --option2 Seed=2 --option1 Skill_Level={upper} \
             --option2 Skill_Level={lower} --option1 Tablebase={table} --option2 Tablebase={table}"
        );
        let games = run(&[&["match", PROGRAM, PROGRAM], &line.split(' ').collect::<Vec<_>>()[..]].concat(), "").json();
        assert!(games[40]["summary"]["score"].as_f64().unwrap() > 0.75, "{}", games[40]);
        assert!(games.iter().all(|game| game["reason"] != "move limit"));
    }
}

#[test]
fn mercy_spares_a_lion_unless_the_engine_analyses() {
    let catches = |option: &str| {
        let script = format!(
            "setoption name Seed value 1 ; setoption name Mercy value 3 ; {option} ; position startpos moves 2c2b 3a3b"
        );
        let run = pipe(&(script + &" ; go movetime 50".repeat(40)));
        run.best_moves().into_iter().filter(|&mv| mv == "2b2a+").count()
    };
    assert!(catches("isready") < 8);
    assert_eq!(catches("setoption name USI_AnalyseMode value true"), 40);
}

#[test]
fn variety_plays_every_first_move_and_changes_no_result() {
    let run =
        pipe(&format!("setoption name Seed value 1 ; setoption name Variety value 10{}", " ; go depth 1".repeat(40)));
    assert_eq!(run.best_moves().into_iter().collect::<HashSet<_>>().len(), 4);

    let mut engine = Engine::new();
    engine.send("setoption name Seed value 1 ; setoption name Variety value 10");
    let mut sooner = 0;
    for solved in reference::solved(RuleSet::ZlapmyLwa, "values") {
        let answer = engine.ask(&format!("position sfen {} ; go depth 1", solved.position));
        let value = solved.value_of(&answer.best);
        let slack = if solved.value < 0 { 10 } else { 0 };
        assert!(
            (solved.value..=solved.value + slack).contains(&value) && value.signum() == solved.value.signum(),
            "{:?}",
            solved.position
        );
        assert_eq!(answer.report()[0].mate().unwrap_or(0), value, "{:?}", solved.position);
        sooner += usize::from(value != solved.value);
    }
    assert!(sooner > 0);
}
