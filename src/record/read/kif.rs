//! KIF as lishogi writes it, and Japanese moves under any of its headers.

use nom::bytes::complete::{take_till1, take_while1};
use nom::character::complete::{char, one_of};
use nom::combinator::{all_consuming, opt, rest};
use nom::{IResult, Parser};

use super::context::Context;
use super::diagram::{Diagram, handicap_start, is_drawing};
use super::draft::{Draft, Heading};
use super::fault::{Cause, Fault};
use super::line::{LineKind, variant};
use super::reader::{Format, Reader};
use super::source::Line;
use super::tokens::{Token, normalized, tokens};
use crate::notation::{PositionText, WrittenMove};
use crate::rules::Color;

/// What a line of KIF is.
enum KifLine<'a> {
    /// The value is as it was written.
    Header(Key, &'a str),
    Drawing,
    Turn(Color),
    /// `手数----指手----`, above the moves.
    Rule,
    SideLine,
    Comment,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Key {
    Handicap,
    Rules,
    Player(Color),
    Hand(Color),
    /// With its name in PGN.
    Tag(&'static str),
    Other,
}

impl<'a> KifLine<'a> {
    fn of(line: &'a str) -> Option<Self> {
        let line = line.trim();
        let header: IResult<_, _> = (take_till1(|c| matches!(c, '：' | ':')), one_of("：:"), rest).parse(line);
        Some(match (line, header) {
            _ if line.starts_with(['*', '＊', '#', '&']) => Self::Comment,
            _ if line.starts_with("手数") && line.contains("指手") => Self::Rule,
            _ if is_drawing(line) => Self::Drawing,
            ("先手番" | "下手番", _) => Self::Turn(Color::First),
            ("後手番" | "上手番", _) => Self::Turn(Color::Second),
            (_, Ok((_, ("変化", ..)))) => Self::SideLine,
            (_, Ok((_, (key, _, value)))) => Self::Header(Key::named(key.trim())?, value.trim()),
            _ => return None,
        })
    }
}

impl Key {
    fn named(name: &str) -> Option<Self> {
        Some(match name {
            "手合割" => Self::Handicap,
            "ルール" => Self::Rules,
            "先手" | "下手" => Self::Player(Color::First),
            "後手" | "上手" => Self::Player(Color::Second),
            "先手の持駒" | "下手の持駒" => Self::Hand(Color::First),
            "後手の持駒" | "上手の持駒" => Self::Hand(Color::Second),
            "棋戦" => Self::Tag("Event"),
            "場所" => Self::Tag("Site"),
            "開始日時" | "対局日" => Self::Tag("Date"),
            "終了日時" | "持ち時間" | "秒読み" | "消費時間" | "戦型" | "表題" | "備考" | "先手のチーム"
            | "後手のチーム" => Self::Other,
            _ => return None,
        })
    }
}

/// Whether `line` can only be KIF's: a header, or a first move with its origin.
pub(super) fn is_kif(line: &str) -> bool {
    !line.is_ascii()
        && match KifLine::of(line) {
            Some(kind) => !matches!(kind, KifLine::Comment),
            None if !line.trim_start().starts_with(['1', '１']) => false,
            None => matches!(tokens(&normalized(line))[..], [Token::Number(1), Token::Move(text), ..]
                if text.ends_with(')') && WrittenMove(text).is_japanese()),
        }
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Part {
    #[default]
    Headers,
    MainLine,
    Ended,
    SideLines,
}

/// Reads one game.
#[derive(Default)]
pub(super) struct KifReader {
    part: Part,
    heading: Heading,
    keys: Vec<Key>,
    /// The value of `手合割`, with its line.
    handicap: Option<(usize, String)>,
    diagram: Diagram,
    draft: Option<Draft>,
    last_number: Option<u64>,
    /// A line since the last move that is neither a move nor a comment.
    stray: Option<Fault>,
}

impl Reader for KifReader {
    fn wants(&self, line: &Line, format: Option<Format>) -> bool {
        match KifLine::of(&line.text) {
            Some(KifLine::SideLine) => true,
            Some(KifLine::Comment) if self.part == Part::Headers => true,
            // A bullet under a title belongs to the next record, as do the comments of `play` and `match`.
            Some(KifLine::Comment) => {
                self.stray.is_none() && !line.text.starts_with("# zlapmy-lwa") && !line.text.starts_with("# Game")
            }
            Some(KifLine::Header(key, _)) => {
                self.part == Part::Headers && (key == Key::Other || !self.keys.contains(&key))
            }
            Some(_) => self.part == Part::Headers,
            None => format.is_none_or(|format| format == Format::Kif) && self.wants_moves(&without_time(&line.text)),
        }
    }

    fn take(&mut self, line: &Line, context: &mut Context) {
        let number = line.number;
        match KifLine::of(&line.text) {
            Some(KifLine::Header(key, value)) => self.take_header(key, value, number),
            Some(KifLine::Drawing) => _ = self.heading.accept(number, self.diagram.draw(&line.text, number)),
            Some(KifLine::Turn(color)) => self.diagram.turn = Some(color),
            Some(KifLine::Rule) => {
                self.stray = None;
                self.open(context);
            }
            Some(KifLine::SideLine) => {
                context.skipped.side_lines.add(number, &line.text);
                self.part = Part::SideLines;
                self.last_number = None;
            }
            Some(KifLine::Comment) if line.text.trim_start().starts_with(['*', '＊']) => {
                context.skipped.comments.add(number, &line.text)
            }
            Some(KifLine::Comment) => {}
            None => self.take_moves(&without_time(&line.text), number, context),
        }
    }

    fn finish(&mut self, context: &mut Context) {
        if self.draft.is_some() {
            return context.hand_in(self.draft.take());
        }
        // Moves in another notation may follow these headers.
        let has_start = self.handicap.is_some() || self.diagram.is_begun();
        context.heading = self.complete_heading();
        context.heading_is_game = has_start || context.heading.fault.is_some();
    }
}

impl KifReader {
    /// Whether a line that is no header belongs to this game.
    fn wants_moves(&self, text: &str) -> bool {
        let words = match LineKind::of(text) {
            LineKind::Blank | LineKind::Text => return true,
            LineKind::Moves(words) => words,
            _ => return false,
        };
        let Some(first_move) = words.iter().find_map(Token::move_text) else { return true };
        let number = words.first().and_then(Token::number);
        let is_japanese = !first_move.is_ascii();
        match (self.part, self.last_number) {
            (Part::Headers, _) => is_japanese,
            (Part::MainLine, None) if !self.draft.as_ref().is_some_and(Draft::has_moves) => true,
            (_, Some(last)) => number.is_some_and(|number| number > 1 && (self.part != Part::Ended || number > last)),
            (Part::MainLine, None) => {
                let is_over =
                    self.draft.as_ref().and_then(Draft::game).is_some_and(|game| game.position().outcome().is_some());
                is_japanese && number != Some(1) && !is_over
            }
            (Part::SideLines, None) => is_japanese,
            (Part::Ended, None) => false,
        }
    }

    fn take_header(&mut self, key: Key, value: &str, line: usize) {
        if !self.keys.contains(&key) {
            self.keys.push(key);
        }
        let heading = &mut self.heading;
        match key {
            Key::Handicap => self.handicap = Some((line, normalized(value).into_owned())),
            Key::Rules => heading.rules = variant(value).ok().or(heading.rules),
            Key::Player(color) => heading.particulars.set_player(color, value),
            Key::Hand(color) => _ = heading.accept(line, self.diagram.hold(color, value, line)),
            Key::Tag("Date") => {
                let day = value.split_whitespace().next().unwrap_or_default();
                heading.particulars.set_tag("Date", &day.replace('/', "."));
            }
            Key::Tag(name) => heading.particulars.set_tag(name, value),
            Key::Other => {}
        }
    }

    fn take_moves(&mut self, text: &str, line: usize, context: &mut Context) {
        let words = tokens(text);
        let number = words.first().and_then(Token::number);
        let is_ply = number.is_some() && self.part != Part::Headers && words.len() > 1;
        if !is_ply && !matches!(LineKind::of(text), LineKind::Moves(_)) {
            if !words.is_empty() {
                context.skipped.titles.add(line, text);
                self.stray = Some(Cause::Stray { text: text.trim().to_owned(), comment_mark: '*' }.at(line));
            }
            return;
        }
        let previous = self.last_number;
        // A book numbers turns or plies, several on a line, where KIF has one ply.
        let last_on_line = words.iter().rev().find_map(Token::number);
        self.last_number = last_on_line.or(previous);
        if self.part == Part::SideLines {
            return;
        }
        let has_move = words.iter().any(|word| word.move_text().is_some());
        let has_ended = self.part == Part::Ended;
        let stray = self.stray.take().filter(|_| has_move);
        let draft = self.open(context);
        if let Some(stray) = stray.filter(|_| draft.has_moves()) {
            draft.fail(stray);
        }
        if let (Some(previous), Some(found), [_, _]) = (previous, number, &words[..])
            && previous.checked_add(1) != Some(found)
        {
            draft.fail(Cause::Numbering { previous, found }.at(line));
        }
        words.iter().for_each(|&word| draft.take(word, line));
        let ends = words.iter().any(|word| matches!(word, Token::End(_)));
        self.part = if ends || has_ended && !has_move { Part::Ended } else { Part::MainLine };
    }

    fn open(&mut self, context: &mut Context) -> &mut Draft {
        let draft = self.draft.take().unwrap_or_else(|| {
            self.part = Part::MainLine;
            context.draft(Heading { is_japanese: true, ..self.complete_heading() })
        });
        self.draft.insert(draft)
    }

    fn complete_heading(&mut self) -> Heading {
        let mut heading = std::mem::take(&mut self.heading);
        let drawn = self.diagram.position().and_then(|(line, position)| heading.accept(line, position));
        let mut named = None;
        if let Some((line, name)) = &self.handicap {
            heading.rules = heading.rules.or(variant(name).ok());
            // lishogi's analysis board says 平手, an even game, whichever game it is.
            let is_even = name.is_empty() || name == "平手" || variant(name).is_ok();
            if !self.diagram.is_begun() {
                named = if is_even {
                    Some(PositionText::start())
                } else {
                    heading.accept(*line, handicap_start(name)).map(Into::into)
                };
            }
        }
        heading.is_japanese = self.handicap.is_some() || self.diagram.is_begun();
        heading.start = drawn.map(Into::into).or(named);
        heading
    }
}

/// A [`normalized`] line of moves, without `(00:03/00:00:03)` and the `+` that marks a branch.
fn without_time(line: &str) -> String {
    let line = normalized(line);
    let is_time = |text: &str| {
        let time = take_while1(|c: char| c.is_ascii_digit() || matches!(c, ':' | '/' | '.' | ' '));
        let parsed: IResult<_, _> = all_consuming((time, char(')'), opt(char('+')))).parse(text.trim_end());
        parsed.is_ok_and(|(_, (time, ..))| time.contains(':'))
    };
    match line.rsplit_once('(') {
        Some((before, after)) if is_time(after) => before.to_owned(),
        // Only in lishogi's `ひよこ-21+` is it part of the move.
        _ if line.contains(['-', 'x']) => line.into_owned(),
        _ => line.trim_end().trim_end_matches('+').to_owned(),
    }
}
