//! Property tests of positions and their notation, on random inputs. `docs/development.md` explains how to run more
//! cases.

use proptest::prelude::*;
use proptest::strategy::ValueTree;
use proptest::test_runner::TestRunner;
use zlapmy_lwa::{Notation, Position, RuleSet};

use crate::support::{random_position, rng};

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: proptest::test_runner::RngSeed::Fixed(1), ..ProptestConfig::default() })]

    #[test]
    fn print_then_parse_gives_the_value_back(seed: u64, rules in prop::sample::select(RuleSet::ALL)) {
        let position = random_position(rules, &mut rng(seed));
        prop_assert_eq!(Position::from_sfen(&position.to_string(), rules), Ok(position));
        prop_assert_eq!(Position::from_fen(&Notation::Uci.position_text(position), rules), Ok(position));
        for mv in position.legal_moves() {
            prop_assert_eq!(position.parse_move(&mv.to_string()), Ok(mv));
            prop_assert_eq!(position.parse_move(&Notation::Uci.move_text(mv)), Ok(mv));
        }
    }

    #[test]
    fn the_symmetries_undo_themselves_and_keep_the_counts(seed: u64, rules in prop::sample::select(RuleSet::ALL)) {
        let position = random_position(rules, &mut rng(seed));
        prop_assert_eq!((position.mirrored().mirrored(), position.colors_swapped().colors_swapped()), (position, position));
        prop_assert_eq!([position.mirrored().perft(3), position.colors_swapped().perft(3)], [position.perft(3); 2]);
    }

    #[test]
    fn any_text_is_a_position_or_a_printable_error(text in nearly_a_position()) {
        check_parsing(&text);
    }
}

/// Generates a valid SFEN or FEN, and replaces up to two of its characters with random text.
fn nearly_a_position() -> impl Strategy<Value = String> {
    let edit = (any::<prop::sample::Index>(), "([glecGLEC+123bw/\\[\\] -]|\\PC|\u{1b}){0,2}");
    let notation = prop::sample::select(&[Notation::Usi, Notation::Uci]);
    (any::<u64>(), notation, prop::collection::vec(edit, 0..=2)).prop_map(|(seed, notation, edits)| {
        let text = notation.position_text(random_position(RuleSet::Dobutsu, &mut rng(seed)));
        let mut parts: Vec<_> = text.chars().map(String::from).collect();
        for (index, replacement) in edits {
            *index.get_mut(&mut parts) = replacement;
        }
        parts.concat()
    })
}

/// Parses `text` as an SFEN and as a FEN. Asserts that each result is a position that survives a round trip, or an
/// error without control codes. Returns whether either parse succeeded.
fn check_parsing(text: &str) -> bool {
    let results = [Position::from_sfen(text, RuleSet::Dobutsu), Position::from_fen(text, RuleSet::Dobutsu)];
    for result in &results {
        match result {
            Ok(position) => assert_eq!(Position::from_sfen(&position.to_string(), RuleSet::Dobutsu), Ok(*position)),
            Err(error) => assert!(!error.to_string().contains(char::is_control), "{error}"),
        }
    }
    results.iter().any(Result::is_ok)
}

#[test]
fn the_random_texts_are_often_positions_and_often_not() {
    let mut runner = TestRunner::deterministic();
    let positions = (0..300).filter(|_| check_parsing(&nearly_a_position().new_tree(&mut runner).unwrap().current()));
    assert!((75..225).contains(&positions.count()));
}
