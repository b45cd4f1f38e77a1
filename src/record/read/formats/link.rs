//! Parses links to the analysis boards and position editors of lishogi and pychess.

use nom::branch::alt;
use nom::bytes::complete::{tag_no_case, take_till, take_till1};
use nom::character::complete::char;
use nom::combinator::opt;
use nom::sequence::preceded;
use nom::{IResult, Parser};
use percent_encoding::percent_decode_str;

use crate::notation::{Notation, PositionText};
use crate::record::read::builder::Header;
use crate::record::read::collector::{Collector, Skipped};
use crate::record::read::diagnostic::Diagnostic;
use crate::record::read::syntax::{Line, Token, has_moves, parse_position, parse_rules};

/// The parts of a link of the form `HOST/analysis/VARIANT/SFEN?QUERY#PLY`.
struct Link<'a> {
    variant: &'a str,
    sfen: Option<&'a str>,
    query: &'a str,
}

impl<'a> Link<'a> {
    /// Parses a link that contains a position or moves. Returns `None` for any other link, such as a link to a game
    /// that is stored on a site.
    fn parse(word: &'a str) -> Option<Self> {
        // In a row of a spreadsheet, other cells may come before the link without a space.
        let word = &word[word.find("http").unwrap_or(0)..];
        let scheme = opt(alt((tag_no_case("https://"), tag_no_case("http://"))));
        let page = (scheme, take_till(|c| c == '/'), alt((tag_no_case("/analysis/"), tag_no_case("/editor/"))));
        let sfen = opt(preceded(char('/'), take_till1(|c| matches!(c, '?' | '#'))));
        let query = opt(preceded((opt(char('/')), char('?')), take_till(|c| c == '#')));
        let parsed: IResult<_, _> = (page, take_till1(|c| matches!(c, '/' | '?' | '#')), sfen, query).parse(word);
        let (_, (_, variant, sfen, query)) = parsed.ok()?;
        let link = Self { variant, sfen, query: query.unwrap_or_default() };
        (sfen.is_some() || ["moves", "sfen", "fen"].iter().any(|name| link.parameter(name).is_some())).then_some(link)
    }

    fn parameter(&self, name: &str) -> Option<&'a str> {
        let mut parameters = self.query.split('&').filter_map(|parameter| parameter.split_once('='));
        parameters
            .find(|(known, _)| known.trim_start_matches("amp;").eq_ignore_ascii_case(name))
            .map(|(_, value)| value)
    }

    fn add_game(&self, line: usize, collector: &mut Collector) {
        // In a link, lishogi and pychess write a space as `_`. A `+` means a hen or a promotion, so it is not decoded
        // as a space.
        let decoded = |text| percent_decode_str(text).decode_utf8_lossy().replace('_', " ");
        let sfen = self.sfen.or(self.parameter("sfen"));
        let sfen = sfen.map(|sfen| parse_position(decoded(sfen).trim_end_matches('/'), None));
        // In a link, pychess writes a hen as `.C` instead of `+C`.
        let fen = self.parameter("fen").map(|fen| parse_position(&decoded(fen).replace('.', "+"), Some(Notation::Uci)));
        let mut header = Header::with_fixed_rows();
        header.rules = header.accept(line, parse_rules(&decoded(self.variant)));
        header.start = header.accept(line, sfen.or(fen).unwrap_or(Ok(PositionText::start())));
        let game = collector.begin_game(header, line);
        let moves = decoded(self.parameter("moves").unwrap_or_default());
        moves.split([' ', ',']).filter(|text| !text.is_empty()).for_each(|text| game.add(Token::Word(text), line));
    }
}

/// Returns the words of `line` that come before any comment. The brackets and quotes that e-mail and Markdown put
/// around links are removed.
fn words(line: &str) -> impl Iterator<Item = &str> {
    let words = line.split_whitespace().take_while(|word| !begins_comment(word));
    let parts = words.flat_map(|word| word.split(['<', '>', '(', ')', '"', '|']));
    parts.filter(|part| !part.is_empty()).map(|part| part.trim_end_matches(['.', ',', ';']))
}

fn begins_comment(word: &str) -> bool {
    word != "*" && (word.starts_with(['#', '%', '{', '*']) || word.starts_with("//"))
}

pub(crate) fn begins(line: &str) -> bool {
    line.contains('/') && words(line).any(|word| Link::parse(word).is_some())
}

/// Reads each link in `line` as a game.
pub(super) fn parse(line: &Line, collector: &mut Collector) {
    let mut others = Vec::new();
    for word in words(&line.text) {
        match Link::parse(word) {
            Some(link) => link.add_game(line.number, collector),
            None => others.push(word),
        }
    }
    let others = others.join(" ");
    if has_moves(&others) {
        let expected = "moves on a line of their own, or in a comment";
        collector.refuse(Diagnostic::unexpected(line.number, "text beside a link", &others, expected));
    } else if !others.is_empty() || line.text.split_whitespace().any(begins_comment) {
        collector.skip(Skipped::Text, line.number, &line.text);
    }
}
