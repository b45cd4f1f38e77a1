//! Paragraphs for a terminal of 80 columns.

use std::io::{self, Write};

use textwrap::Options;

use crate::coach::Review;
use crate::engine::words::Words;

/// Some terminals break a line that fills the last column.
pub(super) const WIDTH: usize = 79;

pub(super) fn write_paragraph(out: &mut dyn Write, text: &str) -> io::Result<()> {
    // A path must stay whole, to be copied.
    writeln!(out, "{}", textwrap::fill(text, Options::new(WIDTH).break_words(false)))
}

pub(super) fn write_review(out: &mut dyn Write, title: &str, review: &Review, words: Words) -> io::Result<()> {
    writeln!(out)?;
    write_paragraph(out, title)?;
    let item = Options::new(WIDTH).initial_indent("- ").subsequent_indent("  ");
    words.review_mistakes_in_full(review).try_for_each(|remark| writeln!(out, "{}", textwrap::fill(&remark, &item)))?;
    review.praise.map_or(Ok(()), |praise| write_paragraph(out, &words.praise(praise)))
}
