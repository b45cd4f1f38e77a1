//! Parses a PGN tag, such as `[White "Ala"]`.

use nom::branch::alt;
use nom::bytes::complete::take_while_m_n;
use nom::character::complete::{char, one_of, space0, space1};
use nom::combinator::{rest, value, verify};
use nom::sequence::{preceded, separated_pair};
use nom::{IResult, Parser};

pub(crate) fn begins_with_tag(text: &str) -> bool {
    quoted_name(text).is_ok() || unquoted(text).is_ok()
}

/// Parses the tag at the start of `input` into its name and its value.
pub(super) fn tag(input: &str) -> IResult<&str, (&str, String)> {
    let Ok((input, (name, closing))) = quoted_name(input) else { return unquoted(input) };
    let (rest, value) = quoted_value(input, closing);
    Ok((rest, (name, value)))
}

fn name(input: &str) -> IResult<&str, &str> {
    /// The maximum length of a tag's name in the PGN standard.
    const MAX_LEN: usize = 255;
    let name = take_while_m_n(1, MAX_LEN, |c: char| c.is_ascii_alphanumeric() || c == '_');
    (space0, char('['), space0, name).map(|(.., name)| name).parse(input)
}

/// Parses a tag up to its opening quote. Returns the name, and the quote characters that can close the value. Word
/// processors replace straight quotes with curly quotes, so those are accepted too.
fn quoted_name(input: &str) -> IResult<&str, (&str, &'static str)> {
    let closing = alt((value("\"", char('"')), value("\"“”", one_of("“”„"))));
    separated_pair(name, space0, closing).parse(input)
}

/// Returns the text after the tag, and the tag's value. The value ends only at a quote that is followed by `]` or by
/// the end of the line, because some programs do not escape the quotes inside a value.
fn quoted_value<'a>(input: &'a str, closing: &str) -> (&'a str, String) {
    let mut value = String::new();
    let mut chars = input.chars();
    while let Some(c) = chars.next() {
        let after = chars.as_str();
        match c {
            // In `[Site "C:\games\"]` the last backslash is part of the value, and does not escape the quote.
            '\\' if after.starts_with(['\\', '"']) && after.trim_end() != "\"]" => value.extend(chars.next()),
            _ if closing.contains(c) && matches!(after.trim_start().chars().next(), None | Some(']')) => {
                return (after.trim_start().trim_start_matches(']'), value);
            }
            _ => value.push(c),
        }
    }
    ("", value.trim_end().trim_end_matches(']').to_owned())
}

/// Parses a tag that was typed without quotes, such as `[Variant dobutsu]`. Only the tags that affect the moves are
/// accepted in this form, so that other text in square brackets is not mistaken for a tag.
fn unquoted(input: &str) -> IResult<&str, (&str, String)> {
    let matters = |name: &str| ["Variant", "FEN", "SFEN"].iter().any(|known| known.eq_ignore_ascii_case(name));
    (verify(name, matters), preceded(space1, rest))
        .map(|(name, value): (_, &str)| (name, value.trim_end().trim_end_matches(']').trim_matches('\'').to_owned()))
        .parse(input)
}
