//! Links to the analysis boards and editors of lishogi and pychess.

use nom::branch::alt;
use nom::bytes::complete::{tag_no_case, take_till, take_till1};
use nom::character::complete::char;
use nom::combinator::opt;
use nom::sequence::preceded;
use nom::{IResult, Parser};
use percent_encoding::percent_decode_str;

use super::draft::{Draft, Heading};
use super::fault::Cause;
use super::file::File;
use super::line::variant;
use super::shape::has_moves;
use super::tokens::Token;
use crate::notation::{Notation, PositionText};

/// The parts of `HOST/analysis/VARIANT/SFEN?QUERY#PLY`.
struct Link<'a> {
    variant: &'a str,
    sfen: Option<&'a str>,
    query: &'a str,
}

impl<'a> Link<'a> {
    /// A link that holds a position or moves. One to a game on a site holds neither.
    fn parse(word: &'a str) -> Option<Self> {
        // A spreadsheet's cells may stand before it.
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

    fn draft(&self, line: usize, file: &mut File) -> Draft {
        // A plus is a hen or a promotion, never a space.
        let decoded = |text| percent_decode_str(text).decode_utf8_lossy().replace('_', " ");
        let sfen = self
            .sfen
            .or(self.parameter("sfen"))
            .map(|sfen| PositionText::parse_either(decoded(sfen).trim_end_matches('/')));
        // pychess has a dot for the plus.
        let fen = self.parameter("fen").map(|fen| PositionText::parse(&decoded(fen).replace('.', "+"), Notation::Uci));
        let mut heading = Heading { has_fixed_rows: true, ..Heading::default() };
        heading.rules = heading.accept(line, variant(&decoded(self.variant)));
        heading.start = heading.accept(line, sfen.or(fen).unwrap_or(Ok(PositionText::start())));
        let mut draft = file.draft(heading, line);
        let moves = decoded(self.parameter("moves").unwrap_or_default());
        moves.split([' ', ',']).filter(|text| !text.is_empty()).for_each(|text| draft.take(Token::Word(text), line));
        draft
    }
}

/// The words of `line` up to any comment, without what mail and Markdown put around a link.
fn words(line: &str) -> impl Iterator<Item = &str> {
    let words = line
        .split_whitespace()
        .take_while(|word| !word.starts_with(['#', '%', '{', '*']) && !word.starts_with("//") || *word == "*");
    let parts = words.flat_map(|word| word.split(['<', '>', '(', ')', '"', '|']));
    parts.filter(|part| !part.is_empty()).map(|part| part.trim_end_matches(['.', ',', ';']))
}

pub(super) fn has_link(line: &str) -> bool {
    line.contains('/') && words(line).any(|word| Link::parse(word).is_some())
}

/// Reads each link of the next line of `file` as a game.
pub(super) fn read(file: &mut File) {
    let Some(line) = file.source.next() else { return };
    let mut others = Vec::new();
    for word in words(line.text()) {
        let draft = Link::parse(word).map(|link| link.draft(line.number, file));
        others.extend(draft.is_none().then_some(word));
        file.hand_in(draft);
    }
    let others = others.join(" ");
    if has_moves(&others) {
        let cause = Cause::unexpected("text beside a link", &others, "moves on a line of their own, or in a comment");
        file.hand_in(Some(Draft::failed(cause.at(line.number))));
    } else if !others.is_empty() {
        file.skipped.titles.add(line.number, line.text());
    }
}
