//! Tests of the moves, scores and variations that the engine reports when it uses the tablebase.

use zlapmy_lwa::{Color, Ending, Game, Notation, RuleSet};

use crate::support::engine::{Answer, Engine, Info, WITH_AND_WITHOUT_TABLE};
use crate::support::reference;

fn ask(engine: &mut Engine, game: &Game, limits: &str) -> Answer {
    engine.ask(&format!("position sfen {} moves {} ; go {limits}", game.start(), Notation::Usi.line_text(game.moves())))
}

#[test]
fn multipv_gives_every_exact_value_with_its_line_to_the_end() {
    for &rules in RuleSet::ALL {
        let mut engine = Engine::new();
        engine.send(&format!("setoption name USI_Variant value {rules} ; setoption name MultiPV value 64"));
        for solved in reference::solved(rules, "values").iter().step_by(4) {
            let answer = ask(&mut engine, &Game::new(solved.position), "");
            let values: Vec<_> = answer.report().iter().map(|info| info.mate().unwrap_or(0)).collect();
            assert_eq!(
                values,
                solved.moves.iter().map(|(_, value)| *value).collect::<Vec<_>>(),
                "{:?}",
                solved.position
            );
            assert_eq!(solved.value_of(&answer.best), solved.value);
            for (info, value) in answer.report().into_iter().zip(values) {
                let end = info.play_out(Game::new(solved.position));
                assert!(info.number("tbhits") > 0 && value == solved.value_of(info.pv()[0]));
                assert_eq!(end.outcome().map(|outcome| outcome.winner().is_some()), Some(value != 0), "{info:?}");
                assert!(value == 0 || end.moves().len() == value.unsigned_abs() as usize, "{info:?}");
            }
        }
    }
}

#[test]
fn scores_claim_only_what_is_proven_and_only_drawn_lines_end_in_repetition() {
    let mut unproven = 0;
    for (&rules, preamble) in
        RuleSet::ALL.iter().flat_map(|rules| WITH_AND_WITHOUT_TABLE.map(|preamble| (rules, preamble)))
    {
        let mut engine = Engine::new();
        engine.send(&format!("{preamble} ; setoption name USI_Variant value {rules} ; isready"));
        for ((game, solved), lines) in reference::histories(rules).into_iter().zip([1, 3].into_iter().cycle()) {
            engine.send(&format!("setoption name MultiPV value {lines}"));
            for limits in ["btime 0 wtime 0", "movetime 14 nodes 20000"] {
                let answer = ask(&mut engine, &game, limits);
                for info in answer.lines.iter().filter(|line| line.starts_with("info depth")).map(|line| Info(line)) {
                    let ending = info.play_out(game.clone()).outcome().map(|outcome| outcome.ending());
                    let value = if info.number("multipv") == 1 { solved.value } else { solved.value_of(info.pv()[0]) };
                    let is_true = match (info.mate(), info.number("tbhits") > 0) {
                        (Some(plies), _) => plies * value > 0 && value.abs() <= plies.abs(),
                        (None, true) if info.number("cp") == 0 => value == 0,
                        (None, true) => info.number("cp").abs() > 19_000,
                        (None, false) => true,
                    };
                    let claims_draw = info.mate().is_none() && info.number("cp") == 0;
                    assert!(is_true && (claims_draw || ending != Some(Ending::Repetition)), "{info:?} in {game:?}");
                    unproven += usize::from(info.mate().is_none() && info.number("cp").abs() > 19_000);
                }
            }
        }
    }
    assert!(unproven > 20);
}

#[test]
fn go_mate_names_only_a_win_that_the_history_allows() {
    let rules = RuleSet::Dobutsu;
    let mut engine = Engine::new();
    let text = "1lc/g1c/2E/GeL b - 1 moves 1c2d 2a2b E*2c 3b3a 3d3c 2b2a 3c3d 2a2b 3d3c 2b2a";
    engine.send(&format!("setoption name USI_Variant value {rules} ; position sfen {text} ; go mate infinite"));
    let answer = engine.until(|line| line.starts_with("checkmate ")).pop().unwrap();
    let end = Info(&answer.replace("checkmate", "pv")).play_out(reference::game(text, rules));
    assert_eq!(end.outcome().and_then(|outcome| outcome.winner()), Some(Color::First), "{answer}");
}
