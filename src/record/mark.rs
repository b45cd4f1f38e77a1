//! The marks that annotators put after a move, such as `?` and `±`.

use std::fmt::{self, Display};

/// A mark, by the number that PGN gives it: a *numeric annotation glyph*. `Display` writes its symbol, or `$32`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Mark(u8);

/// A symbol comes before any that it begins with. Of those for one mark, the first is the one that is written.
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

    /// The marks that `word` consists of, if it does. A long row of symbols is a decoration.
    pub(crate) fn all_in(mut word: &str) -> Option<Vec<Self>> {
        const MOST: usize = 3;
        let mut marks = Vec::new();
        while marks.len() < MOST && !word.is_empty() {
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

    /// Whether PGN lets it follow a move without a space. Any other is written there as its number.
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
