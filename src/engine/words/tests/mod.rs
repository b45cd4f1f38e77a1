//! Tests that every language has exactly the messages that the code uses, and that they format correctly. [`truth`]
//! defines when each claim is true.

mod games;
mod oracle;
mod regressions;
mod truth;

use std::cmp::Ordering;
use std::collections::{BTreeSet, HashMap};

use super::language::names_in;
use super::typing::word_lists;
use super::{Claim, Language, MoveParts, Squares, Words};
use crate::coach::Verdict;
use crate::notation::text::plain;
use crate::rules::{Animal, Color, Ending, Position, RuleSet, Square, Value};
use crate::search::Assessment;

/// The ids of the messages that every language needs, but that are not sentences.
const SETTINGS: [&str; 4] = ["sentence_gap", "default_squares", "named_move", "book_move"];

/// The ids of all labels. A label is a message that states no fact about a particular game, such as a prompt, so
/// [`truth`] does not check it. A new message that does state such a fact belongs in `claims.rs`, not in this list.
/// Some labels describe the rules of the game, and those rules are tested in `tests/suite/rules.rs`.
const LABELS: &str = "animal gait goal hands polish_bans other_endings dots listed_drops \
    title your_hand computers_hand type_briefly type_in_full type_commands your_move \
    you_played computer_played which_move legal_moves not_understood hint hint_again nothing_to_undo ask_review \
    ask_retry review_title retry_task retry_nothing retry_solution ask_next_mistake ask_game try_again record_title \
    record_rescued solving puzzle_title puzzle_solution puzzle_score ask_next analyze_game analyze_players \
    analyze_no_table analyze_side analyze_unnamed analyze_column_ply analyze_column_side analyze_column_move \
    analyze_column_value analyze_column_best analyze_column_verdict analyze_column_best_moves analyze_stated_win \
    analyze_stated_draw analyze_review analyze_column_games analyze_column_moves analyze_column_chances \
    analyze_column_blunders analyze_column_rate analyze_column_player analyze_nameless analyze_blunder_note \
    analyze_estimate_note note_on_game note_for board_is_open board_no_browser board_other_port \
    sheet_title sheet_answers sheet_instruction sheet_find_better sheet_rules course_chapter";

/// How many sets of sample arguments are tried. Round `n` passes `n` for every numeric argument, and the numbers must
/// reach 22 to cover every Polish plural rule.
const ROUNDS: usize = 25;

/// A type that provides a different sample argument for each test round.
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
    Color: Color::ALL;
    Ordering: [Ordering::Less, Ordering::Equal, Ordering::Greater];
    Ending: [Ending::Capture, Ending::Try, Ending::NoLegalMove, Ending::Repetition, Ending::BothTries];
    Verdict: Verdict::ALL;
    String: ["text".to_owned()];
    Assessment: [Assessment::Exact(Value::Draw)];
    Vec<usize>: [vec![1], vec![2, 3]];
    Vec<MoveParts>: [vec![MoveParts::sample(1)]];
    MoveParts: moves_of_each_kind();
}

/// Returns sample moves: steps, captures, a promotion and a drop. The first move must end on 3a, because a test
/// searches the sentences for the text "3a".
fn moves_of_each_kind() -> Vec<MoveParts> {
    let position = Position::from_sfen("1el/GCg/1L+C/3 b E 1", RuleSet::Dobutsu).unwrap();
    let moves = ["3b3a", "2b2a+", "1c1b", "E*3a", "2c2d", "2c1b", "1c1d"];
    moves.map(|text| MoveParts::of(position, position.parse_move(text).unwrap())).to_vec()
}

impl Words {
    /// Returns the id and the text of every sentence, formatted with sample arguments. `round` selects which sample
    /// values are used.
    fn samples(self, round: usize) -> Vec<(&'static str, String)> {
        let claims = Claim::samples(round).into_iter().map(|(name, claim)| (name, self.say(&claim)));
        claims.chain(self.label_samples(round)).collect()
    }

    fn label_samples(self, round: usize) -> Vec<(&'static str, String)> {
        [self.note_samples(round), self.terminal_samples(round), self.board_samples(round), self.sheet_samples(round)]
            .concat()
    }
}

fn all_samples(language: Language) -> impl Iterator<Item = (&'static str, String)> {
    let settings = Squares::ALL.map(|squares| Words { squares, ..language.into() });
    settings.into_iter().flat_map(|words| (0..ROUNDS).flat_map(move |round| words.samples(round)))
}

#[test]
fn each_catalogue_has_exactly_the_listed_sentences() {
    let sentences = Words::default().samples(0).into_iter().map(|(name, _)| name).chain(SETTINGS);
    let listed: BTreeSet<_> = sentences.map(str::to_owned).chain(word_lists().map(|(id, _)| id)).collect();
    for language in Language::ALL {
        let [source, _] = language.sources();
        // A language may have further messages, which its other messages include.
        let is_part = |name: &&str| !listed.contains(*name) && source.contains(&format!("{{ {name} }}"));
        let found: BTreeSet<_> = names_in(source).filter(|name| !is_part(name)).map(str::to_owned).collect();
        assert_eq!(found.symmetric_difference(&listed).collect::<Vec<_>>(), [""; 0], "{language:?}");
    }
}

#[test]
fn no_typed_word_has_two_meanings() {
    let mut meanings = HashMap::new();
    for (id, meaning) in word_lists() {
        for word in Language::ALL.into_iter().flat_map(|language| language.typed_words(&id)) {
            assert_eq!(*meanings.entry(plain(&word)).or_insert(meaning), meaning, "{word}");
        }
    }
}

#[test]
fn a_childs_japanese_has_no_kanji_outside_the_notation_of_moves() {
    let for_adults = ["analyze_", "note_on_game", "record_", "board_", "solving"];
    let samples = all_samples(Language::Japanese).filter(|(name, _)| !for_adults.iter().any(|it| name.starts_with(it)));
    for (name, text) in samples {
        let is_kanji = |c: char| ('\u{4e00}'..='\u{9fff}').contains(&c) && !"左右上寄引成打".contains(c);
        assert!(!text.contains(is_kanji) && !text.contains(['.', '!', '?']), "{name}: {text}");
    }
}

#[test]
fn japanese_writes_moves_as_the_books_do_and_puts_no_space_between_sentences() {
    let words = Words::from(Language::Japanese);
    for (sfen, mv, expected) in [
        ("gle/1c1/1C1/ELG b - 1", "2c2b", "▲B2ひよこ"),
        ("l2/1Ce/G1G/2L b C 1", "2b2a+", "▲B1ひよこ成"),
        ("l2/1Ce/G1G/2L b C 1", "C*3d", "▲A4ひよこ打"),
        ("l2/1Ce/G1G/2L b C 1", "3c2c", "▲B3きりん左"),
        ("l2/g1g/3/2L w - 1", "3b2b", "△B2きりん右"),
        ("lg1/g2/3/2L w - 1", "2a2b", "△B2きりん上"),
        ("lg1/g2/3/2L w - 1", "3b2b", "△B2きりん寄"),
        ("l2/1E1/3/1EL b - 1", "2b3c", "▲A3ぞう引"),
    ] {
        let position = Position::from_sfen(sfen, RuleSet::Dobutsu).unwrap();
        assert_eq!(words.move_text(MoveParts::of(position, position.parse_move(mv).unwrap())), expected);
    }
    assert_eq!(words.tell(&[Claim::PuzzleSolved, Claim::WellDoneHere]), "できた！おみごと！");
}

#[test]
fn with_the_books_squares_no_sentence_has_a_square_of_the_protocol() {
    for language in Language::ALL {
        let words = Words { squares: Squares::Books, ..language.into() };
        for (name, text) in (0..ROUNDS).flat_map(|round| words.samples(round)) {
            assert!(!Square::all().any(|square| text.contains(&square.to_string())), "{name}: {text}");
        }
    }
}

#[test]
fn a_new_sentence_is_a_claim_with_its_check_or_a_known_label() {
    let labels: BTreeSet<_> = Words::default().label_samples(0).into_iter().map(|(name, _)| name).collect();
    assert_eq!(labels.symmetric_difference(&LABELS.split(' ').collect()).collect::<Vec<_>>(), [&""; 0]);
}

#[test]
fn each_sentence_is_one_whole_line() {
    for (name, text) in Language::ALL.into_iter().flat_map(all_samples) {
        assert!(!text.is_empty() && !text.contains(['{', '\n']) && !text.contains("  "), "{name}: {text}");
    }
}

#[test]
fn no_sentence_is_left_in_english() {
    for language in Language::ALL.into_iter().filter(|&language| language != Language::English) {
        let same = all_samples(Language::English).zip(all_samples(language)).filter(|(one, other)| one == other);
        assert_eq!(same.collect::<Vec<_>>(), [], "{language:?}");
    }
}

#[test]
fn sentences_for_children_have_no_jargon() {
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
    let capture = MoveParts::sample(2);
    assert_eq!(words.say(&Claim::Did { played: capture }), "Twoja kura złapała żyrafę przeciwnika na polu 1b.");
    assert_eq!(
        words.say(&Claim::AllowedWin { reply: MoveParts::sample(5), moves: 3 }),
        "Teraz przeciwnik może złapać lwem twoją żyrafę na polu 1b i wygrać w 3 ruchach."
    );
    for (solved, form) in [(1, "1 zagadkę"), (2, "2 zagadki"), (5, "5 zagadek"), (12, "12 zagadek"), (22, "22 zagadki")]
    {
        assert_eq!(words.puzzle_score(solved, 30), format!("Udało ci się rozwiązać {form} z 30."));
    }
}

#[test]
fn fluent_syntax_in_a_name_is_not_interpreted() {
    assert_eq!(Words::default().analyze_players("{ $second }", "{ lion }"), "{ $second } (first) v { lion } (second)");
}

#[test]
fn with_squares_off_only_terminal_sentences_name_a_square() {
    for language in Language::ALL {
        let samples = Words { squares: Squares::Off, ..language.into() }.samples(0);
        let naming = samples.into_iter().filter(|(_, text)| text.contains("3a")).map(|(name, _)| name);
        let from_coach =
            naming.filter(|name| !["listed", "analyze_", "retry_"].iter().any(|start| name.starts_with(start)));
        assert_eq!(from_coach.collect::<Vec<_>>(), [""; 0]);
    }
}
