//! Tells what one line of a record is, without playing any move.

use nom::bytes::complete::take_till;
use nom::character::complete::{alphanumeric1, char, digit1, one_of, satisfy};
use nom::combinator::{eof, recognize, rest};
use nom::multi::many1_count;
use nom::sequence::{preceded, terminated};
use nom::{IResult, Parser, branch::alt};
use serde::Deserialize;

use crate::notation::{Notation, ParseError, PositionText, San};
use crate::rules::Square;

/// A game as `match --json` writes it.
#[derive(Deserialize)]
pub(super) struct JsonLine {
    pub(super) format: Option<u32>,
    pub(super) variant: Option<String>,
    pub(super) start: Option<String>,
    pub(super) moves: Option<Vec<String>>,
    pub(super) summary: Option<serde::de::IgnoredAny>,
}

/// Whether `line` is meant as a JSON object, rather than as a comment in braces.
pub(super) fn is_json(line: &str) -> bool {
    line.trim_start().strip_prefix('{').is_some_and(|rest| rest.trim_start().starts_with('"'))
}

/// Whether `line` names tab-separated columns, of which the first holds positions.
pub(super) fn is_table_header(line: &str) -> bool {
    let names_positions = |first: &str| ["sfen", "fen"].iter().any(|name| first.trim().eq_ignore_ascii_case(name));
    line.split_once('\t').is_some_and(|(first, others)| names_positions(first) && !others.contains('/'))
}

/// The name and the value of a PGN tag.
pub(super) fn tag(line: &str) -> Option<(&str, &str)> {
    let name = preceded((char('['), take_till(|c: char| !c.is_whitespace())), alphanumeric1);
    let parsed: IResult<_, _> =
        (name, preceded((take_till(|c: char| !c.is_whitespace()), char('"')), rest)).parse(line.trim());
    let (_, (name, value)) = parsed.ok()?;
    Some((name, value.rsplit_once('"')?.0))
}

/// A word of the moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Token<'a> {
    Move(&'a str),
    Number(&'a str),
    /// `1-0`, `0-1`, `1/2-1/2` or `*`.
    Result,
}

/// A line without its comments.
pub(super) enum LineKind<'a> {
    Blank,
    /// Names the rule set of the games that follow.
    Variant(&'a str),
    /// Begins a game.
    Start(Result<PositionText, ParseError>, Vec<Token<'a>>),
    Moves(Vec<Token<'a>>),
    /// A command or a reply that says nothing about the game.
    Protocol,
    /// A title, or anything else.
    Text,
}

impl<'a> LineKind<'a> {
    pub(super) fn of(line: &'a str, is_pgn: bool) -> Self {
        let is_separator = |c: char| c.is_whitespace() || matches!(c, ',' | ';' | '"');
        let words: Vec<_> = line.split(is_separator).filter(|word| !word.is_empty()).collect();
        let Some(first) = words.first() else { return Self::Blank };
        let says =
            |place: usize, keyword: &str| words.get(place).is_some_and(|word| word.eq_ignore_ascii_case(keyword));
        let after_position = usize::from(says(0, "position"));
        match first.to_ascii_lowercase().trim_end_matches(':') {
            "variant" if words.len() == 2 => Self::Variant(words[1]),
            "setoption" if words.len() == 5 && words[2].to_ascii_lowercase().ends_with("variant") => {
                Self::Variant(words[4])
            }
            "setoption" | "go" | "info" | "bestmove" | "checkmate" | "isready" | "readyok" | "stop" => Self::Protocol,
            _ if says(after_position, "startpos") => {
                Self::Start(Ok(PositionText::start()), tokens(&words[after_position + 1..]))
            }
            "sfen" | "fen" | "position" | "setboard"
                if words.len() > 1 && words.iter().take(3).any(|word| word.contains('/')) =>
            {
                let kind = words[after_position].to_ascii_lowercase();
                let skipped = words.iter().take_while(|word| !word.contains('/')).count();
                start(&words[skipped..], kind.starts_with("fen") || kind == "setboard")
            }
            "position"
                if says(0, "position")
                    && (words.len() == 2 && !words[1].contains(char::is_numeric) || says(2, "moves")) =>
            {
                Self::Start(Err(ParseError::unexpected("start", words[1], "startpos, or sfen and an SFEN")), Vec::new())
            }
            _ if is_board(first) => start(&words, false),
            _ => match tokens(&words) {
                tokens if is_pgn || holds_moves(&tokens) => Self::Moves(tokens),
                _ => Self::Text,
            },
        }
    }
}

/// Whether `word` is meant as a board, be it well spelled or not. A date has no lion.
fn is_board(word: &str) -> bool {
    word.matches('/').count() >= 2
        && word.len() < 40
        && word.contains(['l', 'L', 'k', 'K'])
        && !word.contains([':', '.'])
}

fn start<'a>(words: &[&'a str], is_fen: bool) -> LineKind<'a> {
    // The board, the side, an SFEN's hands, then only dashes and counters.
    let is_tail = |word: &&&str| **word == "-" || word.bytes().all(|byte| byte.is_ascii_digit());
    let has_hands =
        !is_fen && !words[0].contains('[') && words.get(2).is_some_and(|word| !word.eq_ignore_ascii_case("moves"));
    let fixed = words.len().min(2 + usize::from(has_hands));
    let (fields, moves) = words.split_at(fixed + words[fixed..].iter().take_while(is_tail).count());
    let text = fields.join(" ");
    LineKind::Start(
        if is_fen { PositionText::parse(&text, Notation::Uci) } else { PositionText::parse_either(&text) },
        tokens(moves),
    )
}

fn tokens<'a>(words: &[&'a str]) -> Vec<Token<'a>> {
    let mut tokens = Vec::new();
    for &word in words {
        let number: IResult<_, _> = terminated(digit1, alt((recognize(many1_count(one_of(".):…"))), eof))).parse(word);
        match number {
            _ if matches!(word, "1-0" | "0-1" | "1/2-1/2" | "½-½" | "*") => tokens.push(Token::Result),
            _ if word.trim_end_matches(':').eq_ignore_ascii_case("moves")
                || word.starts_with('$')
                || word.trim_matches('.').is_empty() => {}
            Ok(("", number)) => tokens.push(Token::Number(number)),
            Ok((joined, number)) => tokens.extend([Token::Number(number), Token::Move(joined)]),
            Err(_) => tokens.push(Token::Move(word)),
        }
    }
    tokens
}

/// Whether a line is meant as moves: it has one, even a mistyped one, or is nothing but moves and numbers.
fn holds_moves(tokens: &[Token]) -> bool {
    let is_san = |text| [Notation::Usi, Notation::Uci].into_iter().any(|notation| San::parse(text, notation).is_some());
    let texts = || tokens.iter().filter_map(|token| if let Token::Move(text) = token { Some(*text) } else { None });
    texts().any(has_shape_of_move)
        || matches!(tokens, [Token::Move(word)] if begins_with_square(word))
        || tokens.contains(&Token::Result) && tokens.len() == 1
        || texts().next().is_some() && texts().all(is_san)
}

/// Whether a short word begins as a step does.
fn begins_with_square(word: &str) -> bool {
    word.len() <= 5 && word.get(..2).is_some_and(|start| start.parse::<Square>().is_ok())
}

fn has_shape_of_move(text: &str) -> bool {
    let (letter, digit) = (|| satisfy(|c| c.is_ascii_alphabetic()), || satisfy(|c| c.is_ascii_digit()));
    let shape: IResult<_, _> = alt((
        recognize((digit(), letter(), digit(), letter())),
        recognize((letter(), digit(), letter(), digit())),
        recognize((letter(), one_of("*@"), alphanumeric1)),
    ))
    .parse(text);
    shape.is_ok_and(|(rest, _)| rest.len() <= 2)
}
