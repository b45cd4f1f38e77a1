//! EPD: a FEN and its operations, as fairyground and Fairy-Stockfish's books have them.

use nom::branch::alt;
use nom::bytes::complete::{is_not, take_till, take_while};
use nom::character::complete::{char, satisfy, space0, space1};
use nom::combinator::{all_consuming, eof, peek, recognize, verify};
use nom::multi::{many0_count, many1};
use nom::sequence::{delimited, preceded, terminated};
use nom::{IResult, Parser};

use super::desk::Desk;
use super::draft::Heading;
use super::line::{is_board, variant};
use super::tokens::{holds_moves, stated_result, tokens};
use crate::notation::{Notation, PositionText};
use crate::rules::Color;

/// A FEN, and each operation's name and operands.
type Epd<'a> = (&'a str, Vec<(&'a str, &'a str)>);

fn parse(line: &str) -> Option<Epd<'_>> {
    let word = || is_not(" \t;");
    let counter = verify(word(), |word: &str| word == "-" || word.bytes().all(|byte| byte.is_ascii_digit()));
    let fen = recognize((verify(word(), is_board), space1, word(), many0_count((space1, counter))));
    let gap = || take_while(|c: char| c.is_whitespace() || c == ';');
    let parsed: IResult<_, Epd> =
        all_consuming((terminated(fen, gap()), many1(terminated(operation, gap())))).parse(line.trim());
    // An SFEN with a name in a second cell is no EPD, which has hands in brackets or two dashes.
    let is_fen = |fen: &str| fen.contains('[') || fen.split_whitespace().skip(2).take(2).eq(["-", "-"]);
    parsed.ok().map(|(_, epd)| epd).filter(|(fen, _)| line.contains(';') && is_fen(fen))
}

fn operation(input: &str) -> IResult<&str, (&str, &str)> {
    let name =
        recognize((satisfy(|c| c.is_ascii_alphabetic()), take_while(|c: char| c.is_ascii_alphanumeric() || c == '_')));
    // The comments `c0` to `c9` have operands in quotes, which tells them from a chick's move.
    let is_operation = |&(name, operands): &(&str, &str)| {
        !name.eq_ignore_ascii_case("moves") && (operands.starts_with('"') || !holds_moves(&tokens(name)))
    };
    let quoted = delimited(char('"'), take_till(|c| c == '"'), char('"'));
    let operands = recognize(many0_count(alt((quoted, is_not("\";")))));
    let name = terminated(name, peek(alt((space1, recognize(char(';')), eof))));
    verify((name, preceded(space0, operands)), is_operation).parse(input)
}

pub(super) fn is_epd(line: &str) -> bool {
    line.contains(';') && parse(line).is_some()
}

/// Reads a line as a position. Operations such as `bm` and `pv` are opinions, not moves that were played.
pub(super) fn read(text: &str, line: usize, desk: &mut Desk) {
    let Some((fen, operations)) = parse(text) else { return };
    let mut heading = Heading::default();
    heading.start = heading.accept(line, PositionText::parse(fen, Notation::Uci));
    for (name, operands) in operations {
        let value = operands.trim().trim_matches('"');
        match name.to_ascii_lowercase().as_str() {
            "variant" => heading.rules = heading.accept(line, variant(value)),
            "first_player" => heading.particulars.set_player(Color::First, value),
            "second_player" => heading.particulars.set_player(Color::Second, value),
            "result" => heading.particulars.result = stated_result(value),
            _ => {}
        }
    }
    let draft = desk.draft(heading);
    desk.hand_in(Some(draft));
}
