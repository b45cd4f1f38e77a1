//! Every catalogue has every sentence, and nothing else.

use std::cmp::Ordering;
use std::collections::BTreeSet;

use super::language::names_in;
use super::{Language, Words};
use crate::coach::Verdict;
use crate::rules::{Animal, Color, Ending, HandPiece, Move, Square};

/// Enough for each Polish plural, up to the one for 22.
const ROUNDS: usize = 25;

/// An argument that differs from round to round.
pub(super) trait Sample {
    fn sample(round: usize) -> Self;
}

macro_rules! samples {
    ($($kind:ty: $values:expr;)*) => {$(
        impl Sample for $kind {
            fn sample(round: usize) -> Self {
                $values.into_iter().cycle().nth(round).unwrap()
            }
        }
    )*};
}

samples! {
    &str: ["text"];
    usize: 0..ROUNDS;
    Animal: Animal::ALL;
    Square: Square::all();
    Move: Square::all().map(|to| Move::Drop { piece: HandPiece::Chick, to });
    Color: Color::ALL;
    Ordering: [Ordering::Less, Ordering::Equal, Ordering::Greater];
    Ending: [Ending::Capture, Ending::Try, Ending::NoLegalMove, Ending::Repetition, Ending::BothTries];
    Verdict: [Verdict::Best, Verdict::Good, Verdict::Blunder];
}

impl Words {
    /// Every sentence by its name, with the samples of this `round` as its arguments.
    fn samples(self, round: usize) -> Vec<(&'static str, String)> {
        [self.engine_samples(round), self.terminal_samples(round), self.board_samples(round)].concat()
    }
}

fn all_samples(language: Language) -> impl Iterator<Item = (&'static str, String)> {
    (0..ROUNDS).flat_map(move |round| Words { hides_squares: round % 2 == 1, ..language.into() }.samples(round))
}

#[test]
fn each_catalogue_has_exactly_the_listed_sentences() {
    let sentences = Words::default().samples(0).into_iter().map(|(name, _)| name.to_owned());
    let listed: BTreeSet<_> = sentences.chain(Animal::ALL.map(|animal| animal.to_string())).collect();
    for language in Language::ALL {
        let found: BTreeSet<_> = names_in(language.sources()[0]).map(str::to_owned).collect();
        assert_eq!(found.symmetric_difference(&listed).collect::<Vec<_>>(), [""; 0], "{language:?}");
    }
}

#[test]
fn each_sentence_is_one_whole_line() {
    for (name, text) in Language::ALL.into_iter().flat_map(all_samples) {
        assert!(!text.is_empty() && !text.contains(['{', '\n']) && !text.contains("  "), "{name}: {text}");
    }
}

#[test]
fn no_sentence_is_left_in_english() {
    let same = all_samples(Language::English).zip(all_samples(Language::Polish)).filter(|(one, other)| one == other);
    assert_eq!(same.collect::<Vec<_>>(), []);
}

#[test]
fn a_child_hears_no_jargon() {
    let jargon = ["ply", "plies", "horizon", "blunder", "zugzwang", "sfen", "półruch", "horyzont"];
    for (name, text) in
        Language::ALL.into_iter().flat_map(all_samples).filter(|(name, _)| !name.starts_with("analyze_"))
    {
        let text = text.to_lowercase();
        let mut words = text.split(|c: char| !c.is_alphabetic());
        assert!(!words.any(|word| jargon.iter().any(|jargon| word.starts_with(jargon))), "{name}: {text}");
    }
}

#[test]
fn polish_has_its_cases_and_plurals() {
    let words = Words::from(Language::Polish);
    let square = Square::from_index(4);
    assert_eq!(words.did_capture(Animal::Giraffe, Animal::Lion, square), "Twoja żyrafa złapała lwa na 2b.");
    assert_eq!(words.do_capture(Animal::Elephant, Animal::Hen, square), "złapać kurę na 2b słoniem");
    for (solved, form) in [(1, "1 zagadkę"), (2, "2 zagadki"), (5, "5 zagadek"), (12, "12 zagadek"), (22, "22 zagadki")]
    {
        assert_eq!(words.puzzle_score(solved, 30), format!("Udało ci się rozwiązać {form} z 30."));
    }
}

#[test]
fn a_name_stays_text() {
    assert_eq!(Words::default().analyze_players("{ $second }", "{ lion }"), "{ $second } (first) v { lion } (second)");
}

#[test]
fn with_squares_off_only_a_terminals_sentences_name_one() {
    for language in Language::ALL {
        let samples = Words { hides_squares: true, ..language.into() }.samples(0);
        let naming = samples.into_iter().filter(|(_, text)| text.contains("3a")).map(|(name, _)| name);
        let coachs =
            naming.filter(|name| !["listed_", "analyze_", "retry_"].iter().any(|start| name.starts_with(start)));
        assert_eq!(coachs.collect::<Vec<_>>(), [""; 0]);
    }
}
