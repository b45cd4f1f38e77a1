//! Values in a game, where earlier repetitions can delay a win or turn it into a draw.

use std::time::Duration;

use rand::seq::IndexedRandom;
use zlapmy_lwa::{Assessment, Game, Level, Limits, Move, RuleSet, Tablebase, Value};

use crate::support::reference::{self, game};
use crate::support::tables::{table, tables};
use crate::support::{player_in, rng, rounds};

/// Returns whether everything that `assessment` states is consistent with the true `value`.
fn is_true(assessment: Assessment, value: i32) -> bool {
    match assessment {
        Assessment::Exact(exact) => exact.signed_plies() == value,
        Assessment::Proven(bound) => value * bound.signed_plies() > 0 && value.abs() <= bound.signed_plies().abs(),
        _ => true,
    }
}

#[test]
fn every_reference_game_gets_its_exact_value_and_a_best_move() {
    let mut player = player_in(tables());
    for &rules in RuleSet::ALL {
        for (game, solved) in reference::histories(rules) {
            let choice = player.choose(&game, Level::PERFECT, &Limits::new()).unwrap();
            assert!(choice.assessment.is_exact() && is_true(choice.assessment, solved.value), "{choice:?} in {game:?}");
            assert_eq!(solved.value_of(&choice.mv.to_string()), solved.value, "{game:?}");
        }
    }
}

#[test]
fn no_limit_leads_to_a_false_claim_with_the_table_or_without() {
    let mut unproven = 0;
    let mut proven = 0;
    for &rules in RuleSet::ALL {
        let mut player = player_in(tables());
        let mut searcher = player_in(tables());
        searcher.set_uses_tables(false);
        for (game, solved) in reference::histories(rules) {
            let mut choices = player.evaluate(&game, &Limits::new().time(Duration::ZERO));
            choices.extend(
                [30, 1000].into_iter().flat_map(|probes| player.evaluate(&game, &Limits::new().probes(probes))),
            );
            // First fill the hash table with results that ignore the game's history.
            searcher.evaluate(&Game::new(game.position()), &Limits::new().nodes(30_000));
            choices.extend(searcher.evaluate(&game, &Limits::new().nodes(10_000)));
            for choice in choices {
                assert!(is_true(choice.assessment, solved.value_of(&choice.mv.to_string())), "{choice:?} in {game:?}");
                unproven += usize::from(matches!(choice.assessment, Assessment::Unproven(_)));
                proven += usize::from(matches!(choice.assessment, Assessment::Proven(_)));
            }
        }
    }
    assert!(unproven > 100 && proven > 100, "{unproven} unproven and {proven} proven values were met");
}

#[test]
fn a_false_mate_a_lost_win_and_a_missed_draw_are_seen() {
    for (rules, text, best, result) in [
        (RuleSet::ZlapmyLwa, "cl1/g2/eLC/EG1 b - 1 moves 2d1d 3c2b 1d2d 2b3c 2d1d 3c2b 1d2d 2b1a 2d1d", "", 0),
        (
            RuleSet::Dobutsu,
            "1lc/g1c/2E/GeL b - 1 moves 1c2d 2a2b E*2c 3b3a 3d3c 2b2a 3c3d 2a2b 3d3c 2b2a",
            "2c1b 2d1c",
            1,
        ),
        (RuleSet::Dobutsu, "Elc/1e1/CL1/2G w G 1 moves 2b3a 2c2d 3a2b 2d2c 2b3a 2c2d", "3a2b", 0),
    ] {
        let choice = player_in(tables()).advise(&game(text, rules), &Limits::new()).unwrap();
        assert!(best.is_empty() || best.contains(&choice.mv.to_string()), "{choice:?} in {text}");
        assert!(matches!(choice.assessment, Assessment::Exact(value) if value.result() as i32 == result), "{choice:?}");
    }
}

#[test]
fn a_seed_repeats_a_choice_whatever_was_proven_before() {
    let mut player = player_in(tables());
    for (game, _) in reference::histories(RuleSet::Dobutsu).into_iter().filter(|(_, solved)| solved.value == 0) {
        let [first, again] = [(); 2].map(|()| {
            player.set_seed(7);
            let choice = player.choose(&game, Level::PERFECT, &Limits::new());
            player.evaluate(&game, &Limits::new().probes(2000));
            choice
        });
        assert_eq!(first, again, "{game:?}");
    }
}

/// The second player has twice declined to take the lion, so the lion draws by stepping into the attack once more.
#[test]
fn the_search_sees_a_draw_by_a_move_that_hangs_the_lion() {
    let game = game("2g/1gL/le1/3 w e2c 3 moves 3c3b 1b1c 3b3c 1c1b 3c3b 1b1c", RuleSet::Dobutsu);
    let mut player = player_in(tables());
    player.set_uses_tables(false);
    for (game, expected) in
        [(&Game::new(game.position()), Assessment::Proven(Value::Win(3))), (&game, Assessment::Estimate(0))]
    {
        let choices = player.evaluate(game, &Limits::new().depth(6));
        assert_eq!(choices.iter().find(|choice| choice.mv.to_string() == "3b3c").unwrap().assessment, expected);
    }
}

/// Returns the move of an opponent who repeats an earlier position whenever that does not lose the lion, and otherwise
/// plays one of the three best moves at random.
fn shuffling_move(table: &Tablebase, game: &Game, rng: &mut impl rand::Rng) -> Move {
    let moves = table.probe_moves(game.position()).unwrap();
    let seen = |mv: Move| game.occurrences(game.position().play(mv).unwrap());
    let back: Vec<_> = moves.iter().filter(|&&(mv, value)| value > Value::Loss(2) && seen(mv) > 0).collect();
    back.choose(rng).copied().or(moves[..moves.len().min(3)].choose(rng)).unwrap().0
}

/// After its first proof the winner has almost no time, so it must reuse what it has already proven.
#[test]
fn each_announced_win_comes_no_later_than_announced() {
    let mut rng = rng(5);
    let mut announced = 0;
    for &rules in RuleSet::ALL {
        let table = table(rules);
        let mut winner = player_in(tables());
        let won = reference::histories(rules).into_iter().filter(|(_, solved)| solved.value > 0);
        for (mut game, _) in won.take(rounds(100) as usize) {
            let side = game.position().turn();
            let mut limits = Limits::new().probes(3000);
            let mut latest = None;
            while game.outcome().is_none() {
                if game.position().turn() != side {
                    game.play(shuffling_move(&table, &game, &mut rng)).unwrap();
                    continue;
                }
                let choice = winner.choose(&game, Level::PERFECT, &limits).unwrap();
                assert!(latest.is_none() || choice.assessment.proven().is_some(), "the proof is lost in {game:?}");
                if let Some(Value::Win(plies)) = choice.assessment.proven() {
                    let end = game.moves().len() + usize::from(plies);
                    latest = Some(end.min(latest.unwrap_or(end)));
                    limits = Limits::new().time(Duration::ZERO);
                }
                game.play(choice.mv).unwrap();
            }
            if let Some(latest) = latest {
                assert!(game.outcome().unwrap().winner() == Some(side) && game.moves().len() <= latest, "{game:?}");
                announced += 1;
            }
        }
    }
    assert!(announced > 50);
}
