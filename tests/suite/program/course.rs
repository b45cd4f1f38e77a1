//! Tests of the course, through the `course` subcommand and the protocol command of that name.

use std::collections::{HashMap, HashSet};

use serde_json::Value as Json;
use zlapmy_lwa::{Color, Game, Position, RuleSet, Value};

use crate::support::program::{pipe, run, table};

fn lessons(rules: RuleSet) -> Vec<Json> {
    run(&["course", "--json", "--variant", &rules.to_string()], "").json()
}

fn position_of(sfen: &Json, rules: RuleSet) -> Position {
    Position::from_sfen(sfen.as_str().unwrap(), rules).unwrap()
}

/// Returns a text that a position shares with its mirror image.
fn either_image(position: Position) -> String {
    position.to_string().min(position.mirrored().to_string())
}

#[test]
fn each_position_is_taught_once_with_a_quickest_win_and_all_four_first_moves_are_answered() {
    for &rules in RuleSet::ALL {
        let (table, lessons) = (table(rules), lessons(rules));
        let mut chapters = HashMap::new();
        for lesson in &lessons {
            let position = position_of(&lesson["sfen"], rules);
            let after = position.play(position.parse_move(lesson["move"].as_str().unwrap()).unwrap()).unwrap();
            let Some(Value::Win(plies)) = table.probe(position) else { panic!("{lesson}") };
            assert_eq!((position.turn(), table.probe(after)), (Color::Second, Some(Value::Loss(plies - 1))));
            assert_eq!(chapters.insert(either_image(position), lesson["part"].as_u64().unwrap()), None, "{lesson}");
        }
        let start = Position::start(rules);
        assert!(start.legal_moves().iter().all(|&mv| chapters[&either_image(start.play(mv).unwrap())] == 1));
        assert!(lessons.len() == 1500 && lessons.is_sorted_by_key(|lesson| lesson["chapter"].as_u64()));
        assert!(lessons.chunk_by(|one, other| one["chapter"] == other["chapter"]).all(|chapter| chapter.len() <= 12));
    }
}

#[test]
fn each_chapter_is_a_record_whose_lines_keep_the_win_and_never_repeat() {
    for &rules in RuleSet::ALL {
        let (table, variant) = (table(rules), format!("setoption name USI_Variant value {rules}"));
        let course: Json = serde_json::from_str(pipe(&format!("{variant} ; course")).after("course ")[0]).unwrap();
        let chapters = course["chapters"].as_array().unwrap();
        let records = String::from_iter(chapters.iter().map(|chapter| chapter["record"].as_str().unwrap()));
        assert!(records == run(&["course", "--variant", &rules.to_string()], "").out);
        let imports = String::from_iter(chapters.iter().map(|chapter| format!("import {}\n", chapter["record"])));
        let imported = run(&[], imports);
        assert_eq!(imported.after("import ").len(), chapters.len());
        for (chapter, reply) in chapters.iter().zip(imported.after("import ")) {
            let reply: Json = serde_json::from_str(reply).unwrap();
            assert!(reply["warnings"] == Json::Array(Vec::new()) && reply["tags"]["PracticeSide"] == "second");
            let mut games = vec![Game::new(Position::start(rules))];
            let mut taught = HashSet::new();
            for node in &reply["tree"].as_array().unwrap()[1..] {
                let mut game = games[node["parent"].as_u64().unwrap() as usize].clone();
                let (before, text) = (game.position(), node["move"].as_str().unwrap());
                let earlier = game.positions().to_vec();
                game.play(before.parse_move(text).unwrap()).unwrap();
                assert!(!earlier.contains(&game.position()), "{}", chapter["name"]);
                if before.turn() == Color::Second {
                    assert!(matches!(table.probe(game.position()), Some(Value::Loss(_))), "{}", chapter["name"]);
                    taught.insert((before, text));
                }
                games.push(game);
            }
            for lesson in chapter["positions"].as_array().unwrap() {
                assert!(taught.contains(&(position_of(&lesson["sfen"], rules), lesson["move"].as_str().unwrap())));
            }
        }
    }
}

#[test]
fn the_course_is_the_same_on_every_machine() {
    let checksum = |rules: RuleSet| {
        let text = run(&["course", "--json", "--variant", &rules.to_string()], "").out;
        text.bytes().fold(0_u32, |sum, byte| sum.wrapping_mul(31).wrapping_add(byte.into()))
    };
    assert_eq!([RuleSet::ZlapmyLwa, RuleSet::Dobutsu].map(checksum), [3_693_165_266, 2_212_431_202]);
}
