//! The small `nom` parsers that USI, UCI and XBoard share.
//!
//! A parser returns `nom::Err::Error` if its keyword does not match, so that `alt` tries the next alternative. It
//! returns `nom::Err::Failure` for a bad value after the keyword, which ends the parsing and is reported to the host.

use std::ops::RangeInclusive;
use std::time::Duration;

use nom::bytes::complete::{take_till, take_while};
use nom::character::complete::i128 as integer;
use nom::combinator::{all_consuming, opt, recognize, verify};
use nom::multi::many0_count;
use nom::sequence::{preceded, terminated};
use nom::{IResult, Parser};

use super::error::{CommandError, Expected};
use crate::engine::input_limits::MAX_CLOCK_MILLISECONDS;

pub(super) type Parsed<'a, T> = IResult<&'a str, T, CommandError>;

/// Shorthand for a `nom` parser that reads a `T` from command text and fails with a [`CommandError`].
pub(super) trait Grammar<'a, T>: Parser<&'a str, Output = T, Error = CommandError> {}

impl<'a, T, P: Parser<&'a str, Output = T, Error = CommandError>> Grammar<'a, T> for P {}

/// Parses the next word, or returns an empty string at the end of the line. Any Unicode white space separates words.
pub(super) fn token(input: &str) -> Parsed<'_, &str> {
    preceded(take_while(char::is_whitespace), take_till(char::is_whitespace)).parse(input)
}

/// Parses the next word. Unlike [`token`], this parser fails if the line has no word left.
pub(super) fn word(input: &str) -> Parsed<'_, &str> {
    verify(token, |word: &str| !word.is_empty()).parse(input)
}

/// Matches `name` as a whole word, ignoring letter case.
pub(super) fn keyword<'a>(name: &'static str) -> impl Grammar<'a, &'a str> {
    verify(token, move |word: &str| word.eq_ignore_ascii_case(name))
}

/// Matches any of `names` as a whole word, ignoring letter case.
pub(super) fn any_keyword<'a>(names: &'static [&'static str]) -> impl Grammar<'a, &'a str> {
    verify(token, move |word: &str| names.iter().any(|name| word.eq_ignore_ascii_case(name)))
}

/// Parses the text before the keyword `end`, and consumes that keyword. If the keyword is absent, this parses the rest
/// of the line.
pub(super) fn text_until<'a>(end: &'static str) -> impl Grammar<'a, &'a str> {
    let other = verify(word, move |word: &str| !word.eq_ignore_ascii_case(end));
    terminated(recognize(many0_count(other)), opt(keyword(end))).map(str::trim)
}

/// Runs `parser`, and converts its output with `check`. An error from `check` fails the whole command, so no other
/// alternative is tried.
pub(super) fn checked<'a, T, U, E: Into<CommandError>>(
    mut parser: impl Grammar<'a, T>,
    mut check: impl FnMut(T) -> Result<U, E>,
) -> impl Grammar<'a, U> {
    move |input| {
        let (rest, output) = parser.parse(input)?;
        Ok((rest, check(output).map_err(|error| nom::Err::Failure(error.into()))?))
    }
}

/// Runs `parser`. If it fails on a bad value, this still succeeds, with the error as its output. This is for commands
/// that have an effect even when they are invalid: a bad `position` discards the current game.
pub(super) fn attempt<'a, T>(mut parser: impl Grammar<'a, T>) -> impl Grammar<'a, Result<T, CommandError>> {
    move |input| match parser.parse(input) {
        Err(nom::Err::Failure(error)) => Ok(("", Err(error))),
        parsed => parsed.map(|(rest, output)| (rest, Ok(output))),
    }
}

/// Parses the next word with `parser`, which must consume the whole word. `what` and `expected` go into the error
/// message, which reads "bad value 'WORD' for WHAT: expected EXPECTED".
pub(super) fn value_of<'a, T>(what: &'a str, expected: Expected, parser: impl Grammar<'a, T>) -> impl Grammar<'a, T> {
    let mut whole = all_consuming(parser);
    checked(token, move |token| {
        whole.parse(token).map(|(_, value)| value).map_err(|_| CommandError::bad_value(what, token, expected))
    })
}

/// Parses a whole number in `range`. `what` names the value in the error message.
pub(super) fn number<'a, T>(what: &'a str, range: RangeInclusive<T>) -> impl Grammar<'a, T>
where
    T: Copy + PartialOrd + Into<i128> + TryFrom<i128>,
{
    let expected = Expected::Number { min: (*range.start()).into(), max: (*range.end()).into() };
    value_of(what, expected, integer.map_opt(move |number| T::try_from(number).ok().filter(|n| range.contains(n))))
}

pub(super) fn milliseconds(what: &str) -> impl Grammar<'_, Duration> {
    time(what, "milliseconds", 1)
}

pub(super) fn centiseconds(what: &str) -> impl Grammar<'_, Duration> {
    time(what, "centiseconds", 10)
}

/// Parses a time that is given as a whole number of some unit. `unit` is the unit's name, and `milliseconds` is its
/// length. A negative time counts as zero, because some hosts send negative times.
fn time<'a>(what: &'a str, unit: &'static str, milliseconds: u64) -> impl Grammar<'a, Duration> {
    let max = MAX_CLOCK_MILLISECONDS / milliseconds;
    let count = verify(integer, move |&count| count <= max.into());
    value_of(what, Expected::Time { unit, max }, count)
        .map(move |count| Duration::from_millis(count.max(0) as u64 * milliseconds))
}
