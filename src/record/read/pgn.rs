//! PGN, as pychess, fairyground, Cute Chess and XBoard write it.

use super::comments::{Comments, Stripped, Syntax};
use super::context::Context;
use super::draft::{Draft, Heading};
use super::line::{LineKind, variant};
use super::reader::{Format, Reader};
use super::source::Line;
use super::tags::{Tag, begins_with_tag, tag};
use super::tokens::{Token, normalized, tokens};
use crate::notation::{Notation, PositionText};
use crate::record::game_record::Forfeit;
use crate::rules::Color;

/// More than any writer has.
const MOST_TAGS: usize = 200;

#[derive(Default)]
pub(super) struct PgnReader {
    /// Those of a game that has no move yet, with their lines.
    tags: Vec<(usize, String, String)>,
    /// How many of them came before the last empty line.
    tags_before_gap: usize,
    draft: Option<Draft>,
    comments: Comments,
    after_gap: bool,
}

impl Reader for PgnReader {
    fn wants(&self, line: &Line, format: Option<Format>) -> bool {
        if self.comments.are_sure_to_close() {
            return true;
        }
        match format {
            Some(format) => format == Format::Pgn,
            None if self.comments.are_open() => !matches!(LineKind::of(&line.text), LineKind::Start(_)),
            None if self.tags.is_empty() && self.draft.is_none() => false,
            // A game may lack its result, and then a title or another kind of record ends it.
            None => match LineKind::of(&normalized(&line.text)) {
                LineKind::Variant(_) | LineKind::Start(_) => false,
                _ => !(self.after_gap && self.draft.as_ref().is_some_and(Draft::has_moves) && is_title(&line.text)),
            },
        }
    }

    fn take(&mut self, line: &Line, context: &mut Context) {
        if !self.comments.are_sure_to_close() && begins_with_tag(&line.text) {
            self.abandon_comment(context);
        }
        let has_start = self.tags.iter().any(|(_, name, _)| name.eq_ignore_ascii_case("FEN"));
        if has_start && self.after_gap && !self.comments.are_open() && is_title(&line.text) {
            // A position needs no moves, so this may be the title of the next one.
            return context.skipped.titles.add(line.number, &line.text);
        }
        let mut rest = line.text.trim_end();
        self.after_gap = rest.is_empty();
        if self.after_gap {
            self.tags_before_gap = self.tags.len();
        }
        while !rest.is_empty() {
            rest = match tag(rest) {
                Ok((rest, tag)) if !self.comments.are_open() => {
                    self.take_tag(tag, line.number, context);
                    rest
                }
                _ => self.take_movetext(rest, line.number, context),
            };
        }
    }

    fn finish(&mut self, context: &mut Context) {
        self.abandon_comment(context);
        self.close(context);
    }
}

impl PgnReader {
    fn take_tag(&mut self, Tag { name, value }: Tag, line: usize, context: &mut Context) {
        if self.draft.is_some() {
            self.close(context);
        }
        // Games without moves are told apart by a tag that comes again.
        let earlier = self.tags.iter().position(|(_, known, _)| known.eq_ignore_ascii_case(name));
        let parts_games = ["Event", "FEN", "SFEN"].iter().any(|known| known.eq_ignore_ascii_case(name));
        let next_game = match earlier {
            Some(place) if place < self.tags_before_gap => Some(self.tags_before_gap),
            Some(_) if parts_games => Some(self.tags.len()),
            _ => None,
        };
        if let Some(place) = next_game {
            let next_tags = self.tags.split_off(place);
            self.close(context);
            self.tags = next_tags;
        } else if let Some(place) = earlier {
            self.tags.remove(place);
        }
        if self.tags.len() < MOST_TAGS || parts_games || name.eq_ignore_ascii_case("Variant") {
            self.tags.push((line, name.to_owned(), value));
        } else {
            context.skipped.titles.add(line, name);
        }
    }

    /// Returns the part of `text` from the next tag on.
    fn take_movetext<'a>(&mut self, text: &'a str, line: usize, context: &mut Context) -> &'a str {
        let Stripped { kept, rest, fault } = self.comments.strip(text, line, Syntax::Pgn, context);
        if let Some(fault) = fault {
            self.open(context).fail(fault);
        }
        let kept = normalized(&kept);
        let is_protocol = matches!(LineKind::of(&kept), LineKind::Protocol);
        for token in tokens(&kept).into_iter().filter(|_| !is_protocol) {
            let is_end = matches!(token, Token::End(_));
            // A result may follow a word such as `resign`.
            if !is_end || self.draft.is_some() || !self.tags.is_empty() {
                self.open(context).take(token, line);
            }
            if is_end {
                self.close(context);
            }
        }
        rest
    }

    /// The game that the tags describe.
    fn open(&mut self, context: &mut Context) -> &mut Draft {
        self.tags_before_gap = 0;
        self.draft.get_or_insert_with(|| {
            let mut heading = Heading { has_fixed_rows: true, ..Heading::default() };
            self.tags.drain(..).for_each(|(line, name, value)| read_tag(&mut heading, line, &name, &value, context));
            context.draft(heading)
        })
    }

    fn close(&mut self, context: &mut Context) {
        if !self.tags.is_empty() {
            self.open(context);
        }
        context.hand_in(self.draft.take());
    }

    fn abandon_comment(&mut self, context: &mut Context) {
        if let Some(fault) = self.comments.abandon() {
            self.open(context).fail(fault);
        }
    }
}

fn is_title(text: &str) -> bool {
    let before_comment = normalized(text.split(['{', '(', ';', '#', '%']).next().unwrap_or_default());
    let is_numbered = matches!(tokens(&before_comment).first(), Some(Token::Number(_)));
    matches!(LineKind::of(&before_comment), LineKind::Text) && !is_numbered && !begins_with_tag(text)
}

fn read_tag(heading: &mut Heading, line: usize, name: &str, value: &str, context: &mut Context) {
    match name.to_ascii_lowercase().as_str() {
        "variant" => heading.rules = heading.accept(line, variant(value)),
        "fen" => heading.start = heading.accept(line, PositionText::parse(&normalized(value), Notation::Uci)),
        "sfen" => heading.start = heading.accept(line, PositionText::parse(&normalized(value), Notation::Usi)),
        "white" | "sente" => heading.particulars.set_player(Color::First, value),
        "black" | "gote" => heading.particulars.set_player(Color::Second, value),
        "result" => heading.particulars.result = context.result(value, line),
        "termination" if value.eq_ignore_ascii_case("time forfeit") => {
            heading.particulars.forfeit = Some(Forfeit::Timeout);
        }
        _ => heading.particulars.set_tag(name, value),
    }
}
