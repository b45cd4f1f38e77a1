//! Tests of our own protocol commands for GUIs, such as `state`, `puzzle` and `export`. They cover what the replayed
//! examples from the manual do not.

use std::collections::HashSet;

use serde_json::{Value, json};
use zlapmy_lwa::{Notation, RuleSet};

use crate::support::program::{Run, pipe, run_in};
use crate::support::reference::rows;

/// Returns the parsed JSON of each output line that starts with `word`, such as the line `state {…}`.
fn replies(run: &Run, word: &str) -> Vec<Value> {
    run.after(&format!("{word} ")).iter().map(|reply| serde_json::from_str(reply).unwrap()).collect()
}

#[test]
fn state_lists_the_moves_of_the_rules_core() {
    for &rules in RuleSet::ALL {
        for (dialect, notation) in [("usi", Notation::Usi), ("uci", Notation::Uci)] {
            let rows = rows(rules, "perft");
            let script: String =
                rows.iter().map(|(position, _)| format!(" ; position sfen {position} ; state")).collect();
            let states = replies(&pipe(&format!("{dialect} ; setoption name Variant value {rules}{script}")), "state");
            assert_eq!(states.len(), rows.len());
            for (state, (position, counts)) in states.iter().zip(rows) {
                let moves: Vec<_> = position.legal_moves().iter().map(|&mv| notation.move_text(mv)).collect();
                assert_eq!(
                    (&state["moves"], moves.len().to_string()),
                    (&json!(moves), counts[0].clone()),
                    "{position}"
                );
                assert_eq!(
                    (&state["sfen"], state["result"].is_null()),
                    (&json!(position.to_string()), !moves.is_empty())
                );
            }
        }
    }
}

#[test]
fn puzzles_without_a_seed_never_repeat_and_mix_their_themes() {
    let series = format!("setoption name Seed value 5{}", " ; puzzle grade 1".repeat(300));
    let puzzles = replies(&pipe(&format!("{series} ; {series}")), "puzzle");
    let (first, again) = puzzles.split_at(300);
    let different: HashSet<_> = first.iter().map(|puzzle| puzzle["sfen"].as_str()).collect();
    let captures = first.iter().filter(|puzzle| puzzle["theme"] == "capture").count();
    assert!(different.len() == 300 && captures == 150 && first == again, "{captures}");
    let shown: String =
        first.iter().map(|puzzle| format!("position sfen {} ; state ; ", puzzle["sfen"].as_str().unwrap())).collect();
    assert_eq!(replies(&pipe(&shown), "state").iter().filter(|state| state["in_check"] == false).count(), 300);
}

#[test]
fn each_theme_has_puzzles_at_its_listed_grades_and_pose_recreates_them() {
    let themes = replies(&pipe("ladder"), "ladder")[0]["themes"].as_array().unwrap().clone();
    for (rules, entry) in RuleSet::ALL.iter().flat_map(|rules| themes.iter().map(move |entry| (rules, entry))) {
        let [theme, kind] = ["theme", "kind"].map(|name| entry[name].as_str().unwrap());
        let grades = entry["grades"][0].as_u64().unwrap()..=entry["grades"][1].as_u64().unwrap();
        let variant = format!("setoption name Variant value {rules}");
        let asked: String =
            grades.clone().map(|grade| format!(" ; puzzle theme {theme} grade {grade} seed 1")).collect();
        let puzzles = replies(&pipe(&format!("{variant}{asked}")), "puzzle");
        let found: Vec<_> =
            puzzles.iter().map(|puzzle| json!([puzzle["theme"], puzzle["kind"], puzzle["grade"]])).collect();
        assert_eq!(found, Vec::from_iter(grades.map(|grade| json!([theme, kind, grade]))), "{rules}");
        let posed =
            |puzzle: &Value| format!(" ; position sfen {} ; pose kind {kind}", puzzle["sfen"].as_str().unwrap());
        assert_eq!(
            replies(&pipe(&format!("{variant}{}", String::from_iter(puzzles.iter().map(posed)))), "puzzle"),
            puzzles
        );
    }
}

#[test]
fn import_reads_what_export_writes() {
    let name = "Ala \"]\n{ $x }";
    for format in ["pgn", "kif", "usi"] {
        let game = "setoption name Variant value dobutsu ; position sfen gle/3/1C1/ELG w - 1 moves 2a2b 2c2b";
        let text =
            &replies(&pipe(&format!("{game} ; export {format} {}", json!({"first": name}))), "export")[0]["text"];
        let run = pipe(&format!("import {text} ; state"));
        let imported = &replies(&run, "import")[0];
        let fields = json!(["variant", "moves", "first", "result"].map(|field| &imported[field]));
        assert_eq!(fields, json!(["dobutsu", ["2a2b", "2c2b"], name.replace('\n', " "), "1-0"]), "{format}");
        assert_eq!(replies(&run, "state")[0]["reason"], "capture");
    }
}

#[test]
fn the_coach_waits_for_a_table_that_is_being_built() {
    let cache = tempfile::tempdir().unwrap();
    let run = run_in(cache.path(), &[], "position sfen 1l1/1c1/1C1/ELG w - 1 moves 2a3a\nreview\n");
    assert_eq!(replies(&run, "review")[0]["second"]["exact"], true, "{run:?}");
}

#[test]
fn coach_commands_are_answered_before_a_following_quit() {
    let run = pipe("position startpos moves 2c2b 3a3b ; review ; puzzle plies 5 ; hint ; quit");
    assert_eq!(["review", "puzzle", "hint"].map(|word| replies(&run, word).len()), [1; 3], "{run:?}");
}

#[test]
fn the_seed_option_repeats_puzzles() {
    let puzzles = || replies(&pipe("setoption name Seed value 5 ; puzzle grade 2 ; puzzle grade 2"), "puzzle");
    let first = puzzles();
    assert!(first == puzzles() && first[0] != first[1]);
}

#[test]
fn a_game_too_long_to_review_is_refused() {
    let run = pipe(&format!("position startpos moves{} ; review", " 1d1c 3a3b 1c1d 3b3a".repeat(251)));
    assert!(run.out.contains("error: a game to review may have at most 1000 plies"), "{run:?}");
}

#[test]
fn shogi_letters_change_every_move_and_position_in_a_reply_and_nothing_else() {
    let game = "position startpos moves 2c2b 1a2b C*2c C*1b 2c2b 2a2b E*3c";
    let script = format!(
        "{game} ; state ; values ; hint ; judge C*2c ; review ; export usi ; annotate pgn ; go perft 1 ; lessons ; \
         puzzle plies 5 seed 1 ; position sfen 1ge/1c1/lEG/2L b C 1 ; pose"
    );
    let output = |letters: &str| pipe(&format!("setoption name Piece_Letters value {letters} ; {script}")).out;
    let (animals, shogi) = (output("animals"), output("shogi"));
    assert!(animals.contains("C*") && !animals.contains("error"), "{animals}");
    assert!(!["G*", "E*", "C*"].iter().any(|drop| shogi.contains(drop)), "{shogi}");

    let merged = |text: &str| text.to_uppercase().replace(['L', 'G', 'E', 'C', 'K', 'R', 'B', 'P'], "?");
    let sorted = |text: &str| {
        // The keys of a JSON object are sorted, so their order depends on the letters.
        let mut characters: Vec<_> = merged(text).chars().collect();
        characters.sort_unstable();
        characters
    };
    assert!(sorted(&animals) == sorted(&shogi), "{animals}\n{shogi}");
    let boards: Vec<_> = shogi.split("\"sfen\":\"").skip(1).filter_map(|rest| rest.split(' ').next()).collect();
    assert!(boards.len() > 10 && boards.iter().all(|board| board.contains('K')), "{boards:?}");
}
