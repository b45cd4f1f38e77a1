//! Reading a square, however its columns and rows are labelled.

use nom::character::complete::anychar;
use nom::combinator::map_opt;
use nom::{IResult, Parser};

use super::Notation;
use crate::rules::Square;

/// The labels of the columns from the left, and of the rows from the top. Letters may have either case.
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

/// What only records have.
impl Labels {
    /// Japanese books', in which `A1` is the top left.
    pub(super) const BOOK: Self = Self { columns: ['a', 'b', 'c'], rows: ['1', '2', '3', '4'] };
    /// Shogi's two digits, in which `31` is the top left.
    pub(super) const NUMERALS: Self = Self { columns: ['3', '2', '1'], rows: ['1', '2', '3', '4'] };
    /// KIF's, in which `3一` is the top left.
    pub(super) const KANJI: Self = Self { columns: ['3', '2', '1'], rows: super::KANJI_NUMBERS };
}

impl Labels {
    pub(super) fn column(self) -> impl Fn(&str) -> IResult<&str, usize> {
        move |input| place(input, &self.columns)
    }

    pub(super) fn row(self) -> impl Fn(&str) -> IResult<&str, usize> {
        move |input| place(input, &self.rows)
    }

    pub(super) fn square(self) -> impl Fn(&str) -> IResult<&str, Square> {
        move |input| map_opt((self.column(), self.row()), |(column, row)| Square::new(column, row)).parse(input)
    }
}

/// The place of one character among `labels`.
fn place<'a>(input: &'a str, labels: &[char]) -> IResult<&'a str, usize> {
    map_opt(anychar, |found| labels.iter().position(|label| label.eq_ignore_ascii_case(&found))).parse(input)
}
