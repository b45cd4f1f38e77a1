//! The marks that annotators put after a move, such as `?` and `±`.

use std::fmt::{self, Display};

/// An annotator's mark on a move, stored as its number in PGN (a *numeric annotation glyph*). `Display` writes the
/// mark's symbol, such as `??`. If the mark has no symbol, `Display` writes its number, such as `$32`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Mark(u8);

/// The symbols of the marks, each with its number in PGN. Parsing takes the first match, so `!!` must come before `!`.
/// If a mark has several symbols, the first is used for writing.
const SYMBOLS: [(&str, u8); 24] = [
    ("!!", 3),
    ("??", 4),
    ("!?", 5),
    ("?!", 6),
    ("!", 1),
    ("?", 2),
    ("□", 7),
    ("∞", 13),
    ("+=", 14),
    ("+/=", 14),
    ("⩲", 14),
    ("=+", 15),
    ("=/+", 15),
    ("⩱", 15),
    ("±", 16),
    ("+/-", 16),
    ("∓", 17),
    ("-/+", 17),
    ("+-", 18),
    ("-+", 19),
    ("=/∞", 44),
    ("=∞", 44),
    ("=", 10),
    ("N", 146),
];

impl Mark {
    pub(crate) const GOOD: Self = Self(1);
    pub(crate) const MISTAKE: Self = Self(2);
    pub(crate) const BLUNDER: Self = Self(4);

    /// Parses a word that consists only of marks, such as `!?` or `?±`. Returns `None` for any other word, and for a
    /// long row of symbols such as `=====`, which is a decoration.
    pub(crate) fn all_in(mut word: &str) -> Option<Vec<Self>> {
        const MAX_MARKS: usize = 3;
        let mut marks = Vec::new();
        while marks.len() < MAX_MARKS && !word.is_empty() {
            let (number, rest) = match word.strip_prefix('$') {
                Some(digits) => {
                    let rest = digits.trim_start_matches(|c: char| c.is_ascii_digit());
                    (digits[..digits.len() - rest.len()].parse().ok()?, rest)
                }
                None => SYMBOLS.iter().find_map(|&(symbol, number)| Some((number, word.strip_prefix(symbol)?)))?,
            };
            marks.push(Self(number));
            word = rest;
        }
        (word.is_empty() && !marks.is_empty()).then_some(marks)
    }

    /// Returns whether PGN allows this mark's symbol directly after a move, as in `Cxb3!?`. Other marks are written as
    /// numbers, such as `$16`.
    pub(super) fn is_suffix(self) -> bool {
        (1..=6).contains(&self.0)
    }

    pub(super) fn numeric_text(self) -> String {
        format!("${}", self.0)
    }
}

impl Display for Mark {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match SYMBOLS.iter().find(|&&(_, number)| number == self.0) {
            Some((symbol, _)) => f.write_str(symbol),
            None => f.write_str(&self.numeric_text()),
        }
    }
}
