//! Parsers for the name of a square. Each notation has its own labels for the columns and rows.

use nom::character::complete::anychar;
use nom::combinator::map_opt;
use nom::{IResult, Parser};

use super::Notation;
use crate::rules::Square;

/// The labels of the columns and of the rows in the game's books, in which the top left square is `A1`.
pub(crate) const BOOK_LABELS: ([char; Square::COLUMNS], [char; Square::ROWS]) = (['A', 'B', 'C'], ['1', '2', '3', '4']);

/// The labels of the columns from left to right, and of the rows from top to bottom. Letter case is ignored.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Labels {
    columns: [char; Square::COLUMNS],
    rows: [char; Square::ROWS],
}

impl From<Notation> for Labels {
    fn from(notation: Notation) -> Self {
        let (columns, rows) = notation.labels();
        Self { columns, rows }
    }
}

/// The labels that occur only in saved games, and not in the protocols.
impl Labels {
    pub(super) const BOOK: Self = Self { columns: BOOK_LABELS.0, rows: BOOK_LABELS.1 };
    /// The two-digit labels of shogi: the top left square is `31`.
    pub(super) const NUMERALS: Self = Self { columns: ['3', '2', '1'], rows: ['1', '2', '3', '4'] };
    /// The labels of KIF files: the top left square is `3一`.
    pub(super) const KANJI: Self = Self { columns: ['3', '2', '1'], rows: super::KANJI_NUMBERS };
}

impl Labels {
    pub(super) fn column(self) -> impl Fn(&str) -> IResult<&str, usize> {
        move |input| label_index(input, &self.columns)
    }

    pub(super) fn row(self) -> impl Fn(&str) -> IResult<&str, usize> {
        move |input| label_index(input, &self.rows)
    }

    pub(super) fn square(self) -> impl Fn(&str) -> IResult<&str, Square> {
        move |input| map_opt((self.column(), self.row()), |(column, row)| Square::new(column, row)).parse(input)
    }

    /// Returns whether `text` has a column label directly followed by a row label, as every move in these labels does.
    pub(super) fn occur_in(self, text: &str) -> bool {
        let is_in = |labels: &[char], found: char| labels.iter().any(|label| label.eq_ignore_ascii_case(&found));
        text.chars()
            .zip(text.chars().skip(1))
            .any(|(column, row)| is_in(&self.columns, column) && is_in(&self.rows, row))
    }
}

/// Parses one character, and returns its index in `labels`.
fn label_index<'a>(input: &'a str, labels: &[char]) -> IResult<&'a str, usize> {
    map_opt(anychar, |found| labels.iter().position(|label| label.eq_ignore_ascii_case(&found))).parse(input)
}
