//! The small parsers that the dialects share.

use std::ops::RangeInclusive;
use std::time::Duration;

use nom::bytes::complete::{take_till, take_while};
use nom::character::complete::{digit1, one_of};
use nom::combinator::{all_consuming, opt};
use nom::sequence::preceded;
use nom::{IResult, Parser};

use crate::limits::CLOCK_MILLISECONDS;
use crate::notation::Echo;

/// The next word, which is empty at the end of the line. Any Unicode white space separates words.
fn word(input: &str) -> IResult<&str, &str> {
    preceded(take_while(char::is_whitespace), take_till(char::is_whitespace)).parse(input)
}

/// The first word of `text`, and what follows it.
pub(super) fn split_word(text: &str) -> (&str, &str) {
    word(text).map_or(("", ""), |(rest, word)| (word, rest))
}

/// Splits `text` round the first word that is `separator`, in any letter case.
pub(super) fn split_at_word<'a>(text: &'a str, separator: &str) -> (&'a str, &'a str) {
    let mut rest = text;
    loop {
        match split_word(rest) {
            ("", _) => return (text, ""),
            (word, after) if word.eq_ignore_ascii_case(separator) => return (&text[..text.len() - rest.len()], after),
            (_, after) => rest = after,
        }
    }
}

/// `word` as it is compared with keywords, and safe to show.
pub(super) fn keyword(word: &str) -> String {
    Echo::short(word).to_string().to_ascii_lowercase()
}

/// A whole number. One too large for 64 bits stays too large.
fn integer(input: &str) -> IResult<&str, i128> {
    let magnitude = digit1.map(|digits: &str| digits.parse::<u64>().map_or(i128::MAX, i128::from));
    (opt(one_of("+-")), magnitude)
        .map(|(sign, magnitude)| if sign == Some('-') { -magnitude } else { magnitude })
        .parse(input)
}

/// The message for a `token` that is no good as the value of `what`.
pub(super) fn bad_value(what: &str, token: &str, expected: &str) -> String {
    if token.is_empty() {
        format!("missing value for {what}: expected {expected}")
    } else {
        format!("bad value '{}' for {what}: expected {expected}", Echo::short(token))
    }
}

/// The number in `token`, which is the value of `what` and must lie in `range`.
pub(super) fn number<T>(what: &str, token: &str, range: RangeInclusive<T>) -> Result<T, String>
where
    T: TryFrom<i128> + PartialOrd + std::fmt::Display,
{
    let parsed = all_consuming(integer).parse(token).ok().and_then(|(_, number)| T::try_from(number).ok());
    let expected = || format!("a whole number from {} to {}", range.start(), range.end());
    parsed.filter(|number| range.contains(number)).ok_or_else(|| bad_value(what, token, &expected()))
}

/// A unit in which hosts give times.
#[derive(Clone, Copy)]
pub(super) enum Unit {
    Milliseconds = 1,
    Centiseconds = 10,
}

/// The time in `token`, which is the value of `what`. Hosts do send negative times, which count as zero.
pub(super) fn time(what: &str, token: &str, unit: Unit) -> Result<Duration, String> {
    let (most, name) = match unit {
        Unit::Milliseconds => (CLOCK_MILLISECONDS, "milliseconds"),
        Unit::Centiseconds => (CLOCK_MILLISECONDS / 10, "centiseconds"),
    };
    match all_consuming(integer).parse(token) {
        Ok((_, count)) if count <= most.into() => Ok(Duration::from_millis(count.max(0) as u64 * unit as u64)),
        _ => Err(bad_value(what, token, &format!("a whole number of {name}, at most {most}"))),
    }
}

pub(super) fn unknown_command(word: &str) -> String {
    format!("unknown command '{}': 'help' lists the commands", Echo::short(word))
}
