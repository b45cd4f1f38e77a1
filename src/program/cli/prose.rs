//! Prints paragraphs and game reviews, wrapped for a terminal of 80 columns.

use std::io::{self, Write};

use textwrap::Options;

use crate::coach::Review;
use crate::engine::words::Words;

/// The maximum line length. It is 79 and not 80, because some terminals add a line break after a line that fills the
/// last column.
pub(super) const WIDTH: usize = 79;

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
