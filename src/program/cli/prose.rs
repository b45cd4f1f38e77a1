//! Prints paragraphs, game reviews and columns of text, for a terminal of 80 columns.

use std::fmt::{self, Alignment, Display};
use std::io::{self, Write};

use textwrap::Options;
use textwrap::core::display_width;

use crate::coach::Review;
use crate::engine::words::Words;

/// The maximum line length. It is 79 and not 80, because some terminals add a line break after a line that fills the
/// last column.
pub(super) const WIDTH: usize = 79;

/// A text that is padded to the width in its format string, as in `{:>7}`, by the columns that it takes in a terminal.
/// A plain string is padded by its number of characters, but a Japanese character takes two columns.
pub(super) struct Padded<T>(pub(super) T);

impl<T: AsRef<str>> Display for Padded<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let text = self.0.as_ref();
        let spaces = f.width().unwrap_or(0).saturating_sub(display_width(text));
        let left = match f.align() {
            Some(Alignment::Right) => spaces,
            Some(Alignment::Center) => spaces / 2,
            _ => 0,
        };
        write!(f, "{:left$}{text}{:right$}", "", "", right = spaces - left)
    }
}

pub(super) fn write_paragraph(out: &mut dyn Write, text: &str) -> io::Result<()> {
    // Long words are not split, so that the user can copy a file path in one piece.
    writeln!(out, "{}", textwrap::fill(text, Options::new(WIDTH).break_words(false)))
}

/// Prints `title`, a bullet for each mistake in `review`, and the coach's praise if there is any.
pub(super) fn write_review(out: &mut dyn Write, title: &str, review: &Review, words: Words) -> io::Result<()> {
    writeln!(out)?;
    write_paragraph(out, title)?;
    let item = Options::new(WIDTH).initial_indent("- ").subsequent_indent("  ");
    words.review_mistakes_in_full(review).try_for_each(|remark| writeln!(out, "{}", textwrap::fill(&remark, &item)))?;
    review.praise.map_or(Ok(()), |praise| write_paragraph(out, &words.praise(praise)))
}
