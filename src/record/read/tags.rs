//! PGN's tags.

use nom::branch::alt;
use nom::bytes::complete::take_while_m_n;
use nom::character::complete::{char, one_of, space0, space1};
use nom::combinator::{rest, value, verify};
use nom::sequence::{preceded, separated_pair};
use nom::{IResult, Parser};

/// A name in brackets with its value.
pub(super) struct Tag<'a> {
    pub(super) name: &'a str,
    pub(super) value: String,
}

pub(super) fn begins_with_tag(text: &str) -> bool {
    quoted_name(text).is_ok() || unquoted(text.trim_end()).is_ok()
}

/// The tag that `input` begins with, which must not end in a space.
pub(super) fn tag(input: &str) -> IResult<&str, Tag<'_>> {
    let Ok((input, (name, closing))) = quoted_name(input) else { return unquoted(input) };
    let (rest, value) = quoted_value(input, closing);
    Ok((rest, Tag { name, value }))
}

fn name(input: &str) -> IResult<&str, &str> {
    /// The standard's limit.
    const LONGEST: usize = 255;
    let name = take_while_m_n(1, LONGEST, |c: char| c.is_ascii_alphanumeric() || c == '_');
    (space0, char('['), space0, name).map(|(.., name)| name).parse(input)
}

/// The name, and the quotes that may close its value. A word processor curls them.
fn quoted_name(input: &str) -> IResult<&str, (&str, &'static str)> {
    let closing = alt((value("\"", char('"')), value("\"“”", one_of("“”„"))));
    separated_pair(name, space0, closing).parse(input)
}

/// What follows the tag, and its value: up to the quote before the bracket, since not every writer escapes the others.
fn quoted_value<'a>(input: &'a str, closing: &str) -> (&'a str, String) {
    let mut value = String::new();
    let mut chars = input.chars();
    while let Some(c) = chars.next() {
        let after = chars.as_str();
        match c {
            // A path that ends in a backslash, unescaped, is not taken for an escaped quote.
            '\\' if after.starts_with(['\\', '"']) && after != "\"]" => value.extend(chars.next()),
            _ if closing.contains(c) && (after.is_empty() || after.trim_start().starts_with(']')) => {
                return (after.trim_start().trim_start_matches(']'), value);
            }
            _ => value.push(c),
        }
    }
    ("", value.trim_end_matches(']').to_owned())
}

/// A tag that was typed without its quotes. Only those that change the game are told from other text in brackets.
fn unquoted(input: &str) -> IResult<&str, Tag<'_>> {
    let matters = |name: &str| ["Variant", "FEN", "SFEN"].iter().any(|known| known.eq_ignore_ascii_case(name));
    (verify(name, matters), preceded(space1, rest))
        .map(|(name, value): (_, &str)| Tag {
            name,
            value: value.trim_end().trim_end_matches(']').trim_matches('\'').to_owned(),
        })
        .parse(input)
}
