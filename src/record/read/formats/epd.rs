//! Parses EPD, which fairyground and Fairy-Stockfish's opening books use. A line is a FEN followed by operations, such
//! as `variant "dobutsu"; bm Cxb3;`.

use nom::branch::alt;
use nom::bytes::complete::{is_not, take_till, take_till1, take_while};
use nom::character::complete::char;
use nom::combinator::{all_consuming, recognize, verify};
use nom::multi::{many0_count, many1};
use nom::sequence::{delimited, preceded, terminated};
use nom::{IResult, Parser};

use crate::notation::{Notation, PositionText};
use crate::record::read::builder::Header;
use crate::record::read::collector::{Collector, Skipped};
use crate::record::read::syntax::{Line, has_moves, is_board, normalized, parse_position, parse_rules};
use crate::rules::Color;

const COMMON_OPERATIONS: [&str; 13] =
    ["variant", "id", "bm", "am", "sm", "pv", "ce", "dm", "acd", "c0", "hmvc", "fmvn", "result"];

/// A parsed line of EPD: the FEN, and then the name and the operands of each operation, such as `bm` and `Cxb3`.
type Epd<'a> = (&'a str, Vec<(&'a str, &'a str)>);

fn split(line: &str) -> Option<Epd<'_>> {
    let counter = verify(word, |word: &str| word == "-" || word.bytes().all(|byte| byte.is_ascii_digit()));
    let fen = recognize((verify(word, is_board), space, word, many0_count((space, counter))));
    let gap = || take_while(|c: char| c.is_whitespace() || c == ';');
    let parsed: IResult<_, Epd> =
        all_consuming((terminated(fen, gap()), many1(terminated(operation, gap())))).parse(line.trim());
    // A CSV row with semicolons has the same syntax as EPD. So a line counts as EPD only if it has one of the
    // well-known operations, such as `bm`.
    let is_common = |&(name, _): &(&str, &str)| COMMON_OPERATIONS.iter().any(|known| known.eq_ignore_ascii_case(name));
    let is_fen = |fen| PositionText::notation_of(fen) == Notation::Uci;
    parsed.ok().map(|(_, epd)| epd).filter(|(fen, operations)| is_fen(fen) && operations.iter().any(is_common))
}

fn operation(input: &str) -> IResult<&str, (&str, &str)> {
    // The names of EPD's comment operations, `c0` to `c9`, look like a chick's move. They are recognised by their
    // operands, which are always in quotes.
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

pub(crate) fn begins(line: &str) -> bool {
    line.contains(';') && split(&normalized(line)).is_some()
}

/// Reads `line` as a position. The moves in operations such as `bm` (best move) are advice, so they are not played.
pub(super) fn parse(line: &Line, collector: &mut Collector) {
    let (text, line) = (normalized(&line.text), line.number);
    let Some((fen, operations)) = split(&text) else { return };
    let mut header = Header::default();
    header.start = header.accept(line, parse_position(fen, Some(Notation::Uci)));
    for (name, operands) in operations {
        let value = operands.trim().trim_matches(['"', '“', '”']);
        match name.to_ascii_lowercase().as_str() {
            "variant" => header.rules = header.accept(line, parse_rules(value)),
            "first_player" => header.headers.set_player(Color::First, value),
            "second_player" => header.headers.set_player(Color::Second, value),
            "result" => header.headers.result = collector.parse_result(value, line),
            _ => collector.skip(Skipped::Field, line, name),
        }
    }
    collector.begin_game(header, line);
}
