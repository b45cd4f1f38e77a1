//! What a person types, read as generously as it can be without guessing.

use super::language::Language;
use crate::notation::{Notation, San, animal_letter};
use crate::rules::{Animal, IllegalMove, Move, Position};

/// The meaning of one line.
#[derive(Debug, PartialEq, Eq)]
pub(super) enum Typed {
    Nothing,
    Move(Move),
    Ambiguous(Vec<Move>),
    Illegal(IllegalMove),
    Moves,
    Hint,
    Undo,
    Board,
    Help,
    Quit,
    Unknown,
}

impl Typed {
    /// Reads `line`, typed in `position`. The words of both languages always work.
    pub(super) fn read(line: &str, position: Position) -> Self {
        let line = plain(line);
        match line.trim() {
            "" => Self::Nothing,
            "moves" | "legal" | "list" | "ruchy" => Self::Moves,
            "hint" | "podpowiedz" => Self::Hint,
            "undo" | "back" | "cofnij" => Self::Undo,
            "board" | "d" | "plansza" => Self::Board,
            "help" | "?" | "pomoc" => Self::Help,
            "quit" | "exit" | "q" | "resign" | "koniec" => Self::Quit,
            text => Self::read_move(&compact(text), position),
        }
    }

    /// Tries the squares as the board shows them, then letter first, and then as UCI has them.
    fn read_move(token: &str, position: Position) -> Self {
        let readings = match San::parse(token, Notation::Usi).filter(|_| !ends_in_digit(token)) {
            Some(san) => [Some(san), None],
            None => [San::parse(&digits_first(token), Notation::Usi), San::parse(token, Notation::Uci)],
        };
        let results: Vec<_> = readings.into_iter().flatten().map(|san| san.resolve_freely(position)).collect();
        let mut moves: Vec<_> = results.iter().flatten().flatten().copied().collect();
        moves.sort_unstable();
        moves.dedup();
        match (&moves[..], results.first()) {
            (&[only], _) => Self::Move(only),
            ([_, ..], _) => Self::Ambiguous(moves),
            ([], Some(&Err(reason))) => Self::Illegal(reason),
            ([], _) => Self::Unknown,
        }
    }
}

/// `text` in small letters, without Polish diacritics.
fn plain(text: &str) -> String {
    let bare =
        |c| "ąćęłńóśźż".chars().zip("acelnoszz".chars()).find(|&(marked, _)| marked == c).map_or(c, |(_, bare)| bare);
    text.to_lowercase().chars().map(bare).collect()
}

/// Joins the words of a move into one token, with a capital letter for an animal's name.
fn compact(text: &str) -> String {
    let (mut animal, mut joint, mut squares) = ("", "", String::new());
    for word in text.split(|c: char| c.is_whitespace() || ",.>→:".contains(c)) {
        match (word, named_animal(word)) {
            (_, Some(named)) if animal.is_empty() => animal = animal_letter(named),
            ("put" | "drop" | "postaw" | "wstaw", _) => joint = "*",
            ("to" | "on" | "from" | "na" | "do" | "z", _) => {}
            _ => squares += word,
        }
    }
    [animal, joint, &squares].concat()
}

/// The animal that `word` names, in whatever case Polish grammar has put it.
fn named_animal(word: &str) -> Option<Animal> {
    let stem = |language: Language, animal| plain(language.animal(animal)).trim_end_matches('a').to_owned();
    let is_named = |&animal: &Animal| Language::ALL.iter().any(|&language| word.starts_with(&stem(language, animal)));
    // The chick comes before the hen, whose Polish stem begins its name.
    Animal::ALL.into_iter().find(is_named).or(word.starts_with("lw").then_some(Animal::Lion))
}

fn ends_in_digit(token: &str) -> bool {
    token.trim_end_matches('+').ends_with(|c: char| c.is_ascii_digit())
}

/// Turns each `c2` into `2c`.
fn digits_first(token: &str) -> String {
    let mut chars: Vec<char> = token.chars().collect();
    for place in 1..chars.len() {
        if chars[place].is_ascii_digit() && chars[place - 1].is_ascii_lowercase() {
            chars.swap(place - 1, place);
        }
    }
    chars.into_iter().collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::RuleSet;

    fn read(sfen: &str, line: &str) -> String {
        format!("{:?}", Typed::read(line, Position::from_sfen(sfen, RuleSet::ZlapmyLwa).unwrap()))
    }

    #[test]
    fn many_spellings_name_one_move() {
        for line in [
            "2c2b",
            " 2C 2B ",
            "2c-2b",
            "2cx2b",
            "2c -> 2b",
            "c2b2",
            "b2b3",
            "chick to 2b",
            "Kurczakiem na 2b",
            "C2b",
            "2b",
        ] {
            assert_eq!(read("gle/1c1/1C1/ELG b - 1", line), "Move(2c2b)", "{line}");
        }
        for line in ["C*1b", "c*1b", "c @ 1b", "put chick 1b", "postaw kurczaka na 1b", "chick 1b", "*1b"] {
            assert_eq!(read("gl1/1e1/3/ELG b Cc 1", line), "Move(C*1b)", "{line}");
        }
        assert_eq!(read("gle/1c1/1C1/ELG b - 1", "ŻYRAFA 1c"), "Move(1d1c)");
        assert_eq!(read("l2/2C/3/L2 b - 1", "1b1a"), "Move(1b1a+)");
    }

    #[test]
    fn what_is_no_single_move_says_why() {
        assert_eq!(read("gle/1c1/1C1/ELG b - 1", "1c"), "Ambiguous([2d1c, 1d1c])");
        assert_eq!(read("gl1/1e1/3/ELG b Cc 1", "lew 1c"), "Illegal(LionIntoAttack)");
        assert_eq!(read("gl1/1e1/3/ELG b Cc 1", "chick 1a"), "Illegal(ChickOnFarRank)");
        assert_eq!(read("gl1/1e1/3/ELG b Cc 1", "hello"), "Unknown");
    }
}
