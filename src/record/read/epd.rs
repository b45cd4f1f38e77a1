//! EPD: a FEN and its operations, as fairyground and Fairy-Stockfish's books have them.

use nom::branch::alt;
use nom::bytes::complete::{is_not, take_till, take_till1, take_while};
use nom::character::complete::char;
use nom::combinator::{all_consuming, recognize, verify};
use nom::multi::{many0_count, many1};
use nom::sequence::{delimited, preceded, terminated};
use nom::{IResult, Parser};

use super::draft::Heading;
use super::file::File;
use super::line::{is_board, variant};
use super::shape::has_moves;
use super::tokens::normalized;
use crate::notation::{Notation, PositionText};
use crate::rules::Color;

const USUAL: [&str; 13] = ["variant", "id", "bm", "am", "sm", "pv", "ce", "dm", "acd", "c0", "hmvc", "fmvn", "result"];

/// A FEN, and each operation's name and operands.
type Epd<'a> = (&'a str, Vec<(&'a str, &'a str)>);

fn parse(line: &str) -> Option<Epd<'_>> {
    let counter = verify(word, |word: &str| word == "-" || word.bytes().all(|byte| byte.is_ascii_digit()));
    let fen = recognize((verify(word, is_board), space, word, many0_count((space, counter))));
    let gap = || take_while(|c: char| c.is_whitespace() || c == ';');
    let parsed: IResult<_, Epd> =
        all_consuming((terminated(fen, gap()), many1(terminated(operation, gap())))).parse(line.trim());
    // A spreadsheet's row with semicolons has the same shape, but none of the usual names.
    let is_default = |&(name, _): &(&str, &str)| USUAL.iter().any(|usual| usual.eq_ignore_ascii_case(name));
    let is_fen = |fen: &str| fen.contains('[') || fen.split_whitespace().skip(2).take(2).eq(["-", "-"]);
    parsed.ok().map(|(_, epd)| epd).filter(|(fen, operations)| is_fen(fen) && operations.iter().any(is_default))
}

fn operation(input: &str) -> IResult<&str, (&str, &str)> {
    // The comments `c0` to `c9` have operands in quotes, which tells them from a chick's move.
    let is_operation = |&(name, operands): &(&str, &str)| {
        !name.eq_ignore_ascii_case("moves") && (operands.starts_with('"') || !has_moves(name))
    };
    let quoted = delimited(char('"'), take_till(|c| c == '"'), char('"'));
    let operands = recognize(many0_count(alt((quoted, is_not("\";")))));
    verify((word, preceded(space, operands)), is_operation).parse(input)
}

fn word(input: &str) -> IResult<&str, &str> {
    take_till1(|c: char| c.is_whitespace() || c == ';').parse(input)
}

fn space(input: &str) -> IResult<&str, &str> {
    take_while(char::is_whitespace).parse(input)
}

pub(super) fn is_epd(line: &str) -> bool {
    line.contains(';') && parse(&normalized(line)).is_some()
}

/// Reads the next line of `file` as a position. Operations such as `bm` and `pv` are opinions, not moves that were played.
pub(super) fn read(file: &mut File) {
    let Some(next) = file.source.next() else { return };
    let line = next.number;
    let text = normalized(next.text());
    let Some((fen, operations)) = parse(&text) else { return };
    let mut heading = Heading::default();
    heading.start = heading.accept(line, PositionText::parse(fen, Notation::Uci));
    for (name, operands) in operations {
        let value = operands.trim().trim_matches(['"', '“', '”']);
        match name.to_ascii_lowercase().as_str() {
            "variant" => heading.rules = heading.accept(line, variant(value)),
            "first_player" => heading.headers.set_player(Color::First, value),
            "second_player" => heading.headers.set_player(Color::Second, value),
            "result" => heading.headers.result = file.result(value, line),
            _ => {}
        }
    }
    let draft = file.draft(heading, line);
    file.hand_in(Some(draft));
}
