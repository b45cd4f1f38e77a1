//! Tests of the search. They run the real executable with the tablebase switched off.

use zlapmy_lwa::{Game, Position, RuleSet};

use crate::support::engine::Engine;
use crate::support::program::{run, table};
use crate::support::{random_position, reference, rng, rounds};

#[test]
fn short_wins_and_losses_get_their_exact_score_and_a_best_move() {
    for &rules in RuleSet::ALL {
        let mut engine = Engine::searching(rules);
        for solved in reference::solved(rules, "values").iter().filter(|solved| (1..=9).contains(&solved.value.abs())) {
            let answer = engine.ask(&format!("position sfen {} ; go nodes 500000", solved.position));
            let info = answer.report()[0];
            assert_eq!(
                (info.mate(), solved.value_of(&answer.best)),
                (Some(solved.value), solved.value),
                "{:?}",
                solved.position
            );
            let end = info.play_out(Game::new(solved.position));
            assert!(end.outcome().is_some() && end.moves().len() == solved.value.unsigned_abs() as usize, "{info:?}");
        }
    }
}

#[test]
fn the_shortest_proof_is_found_whatever_the_hash_table_holds() {
    for &rules in RuleSet::ALL {
        let table = table(rules);
        let mut engine = Engine::searching(rules);
        let mut rng = rng(4);
        let near = |position: &Position| (3..=9).contains(&table.probe(*position).unwrap().signed_plies().abs());
        for position in
            std::iter::repeat_with(|| random_position(rules, &mut rng)).filter(near).take(rounds(500) as usize)
        {
            // Search a position one move later first, so that the hash table holds entries from a different root.
            let neighbour = position.play(position.legal_moves()[0]).unwrap();
            engine.send(&format!("position sfen {neighbour} ; go nodes 20000"));
            engine.answer();
            let answer = engine.ask(&format!("position sfen {position} ; go nodes 1000000"));
            assert_eq!(answer.report()[0].mate(), Some(table.probe(position).unwrap().signed_plies()), "{position:?}");
        }
    }
}

#[test]
fn every_mate_score_is_a_proof_and_every_line_is_legal() {
    for (&rules, threads) in RuleSet::ALL.iter().zip([1, 2]) {
        let mut engine = Engine::searching(rules);
        let mut proofs = 0;
        engine.send(&format!("setoption name MultiPV value 4 ; setoption name Threads value {threads}"));
        for solved in reference::solved(rules, "values") {
            let answer = engine.ask(&format!("position sfen {} ; go nodes 20000", solved.position));
            let report = answer.report();
            assert_eq!(report.len(), solved.moves.len().min(4));
            assert_eq!(
                (Some(&answer.best.as_str()), answer.ponder.as_deref()),
                (report[0].pv().first(), report[0].pv().get(1).copied())
            );
            for info in answer.lines.iter().map(|line| crate::support::engine::Info(line)) {
                let end = info.play_out(Game::new(solved.position));
                let value = solved.value_of(info.pv()[0]);
                assert!(info.pv().len() > 1 || end.outcome().is_some(), "{info:?}");
                if let Some(plies) = info.mate() {
                    assert!(
                        plies.signum() == value.signum() && plies.abs() >= value.abs(),
                        "{:?}: {info:?}",
                        solved.position
                    );
                    proofs += 1;
                }
            }
        }
        assert!(proofs > 3000, "only {proofs} proofs were checked");
    }
}

#[test]
fn few_critical_positions_are_misplayed() {
    for &rules in RuleSet::ALL {
        let mut engine = Engine::searching(rules);
        engine.send("setoption name Seed value 1");
        let misplays = |solved: &&reference::Solved| {
            let answer = engine.ask(&format!("position sfen {} ; go nodes 50000", solved.position));
            solved.value_of(&answer.best).signum() < solved.value.signum()
        };
        let errors = reference::solved(rules, "critical").iter().filter(misplays).count();
        assert!(errors <= 20, "{errors} of 500 under {rules}");
    }
}

/// A refactoring must not change these node counts. A commit that changes the search on purpose updates the counts here
/// and states them in its message.
#[test]
fn bench_node_counts_are_unchanged() {
    let nodes = |variant| run(&["bench", "--variant", variant], "").after("Nodes searched: ").concat();
    assert_eq!([nodes("zlapmylwa"), nodes("dobutsu")], ["1645164", "1865428"]);
}
