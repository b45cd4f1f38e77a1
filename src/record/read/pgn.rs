//! PGN, as pychess, fairyground, Cute Chess and XBoard write it.

use super::comments::{Stripped, Syntax};
use super::draft::{Draft, Heading};
use super::fault::Cause;
use super::file::File;
use super::json;
use super::line::{LineKind, variant};
use super::shape::{has_moves, holds_moves, outside_brackets};
use super::source::Line;
use super::tags::{Tag, tag};
use super::tokens::{Token, normalized};
use crate::notation::{Notation, PositionText};
use crate::record::game_record::Forfeit;
use crate::rules::Color;

/// More than any writer has.
const MAX_TAGS: usize = 200;

/// Reads the games that begin at the next line of `file`, up to a line that `begins_block` of another format.
pub(super) fn read(file: &mut File, begins_block: fn(&str) -> bool) {
    let mut pgn = Pgn::default();
    while !json::begins_below(&mut file.source)
        && let Some(line) = file.source.next()
    {
        if let Some((rest, tag)) = tag(line.text().trim_end()).ok().filter(|_| !line.is_too_long) {
            file.source.unread(&line, &line.text()[line.text().trim_end().len() - rest.len()..]);
            pgn.take_tag(tag, line.number, file);
        } else if line.is_blank() {
            pgn.after_gap = true;
            pgn.tags_before_gap = pgn.tags.len();
        } else if line.start == 0 && !pgn.owns(&line, begins_block) {
            file.source.unread(&line, line.text());
            break;
        } else if line.start > 0 || !file.take_remark(&line) {
            pgn.take_movetext(&line, file);
        }
    }
    pgn.close(file);
}

#[derive(Default)]
struct Pgn {
    /// Those of a game that has no move yet, with their lines.
    tags: Vec<(usize, String, String)>,
    /// How many of them came before the last empty line.
    tags_before_gap: usize,
    game: Option<Draft>,
    after_gap: bool,
}

impl Pgn {
    /// Whether `line`, which is no tag, belongs to the game. That may lack its result, and then a title ends it.
    fn owns(&self, line: &Line, begins_block: fn(&str) -> bool) -> bool {
        let text = line.text().trim_start();
        let before_comment = text.split(['{', ';']).next().unwrap_or_default();
        let game = self.game.as_ref();
        if line.is_too_long || json::begins_line(text) {
            false
        } else if game.is_some_and(|draft| draft.has_ended && !draft.is_in_side_line()) {
            before_comment.is_empty() && !self.after_gap
        } else {
            let is_after_moves =
                self.after_gap && game.is_some_and(|draft| draft.plies() > 0 && !draft.is_in_side_line());
            let is_foreign = begins_block(before_comment)
                || matches!(LineKind::of(&normalized(before_comment)), LineKind::Variant(_) | LineKind::Start(_))
                || is_after_moves && is_title(&Stripped::of(text, Syntax::Pgn).tokens());
            !is_foreign
        }
    }

    fn take_tag(&mut self, Tag { name, value }: Tag, line: usize, file: &mut File) {
        file.hand_in(self.game.take());
        self.after_gap = false;
        // Games without moves are told apart by a tag that comes again.
        let earlier = self.find(name);
        let parts_games = ["Event", "FEN", "SFEN"].iter().any(|known| known.eq_ignore_ascii_case(name));
        if let Some(place) = earlier.filter(|&place| place < self.tags_before_gap || parts_games) {
            let next_tags =
                self.tags.split_off(if place < self.tags_before_gap { self.tags_before_gap } else { self.tags.len() });
            self.close(file);
            self.tags = next_tags;
        } else if let Some(place) = earlier {
            let (line, name, _) = self.tags.remove(place);
            file.skipped.titles.add(line, &name);
        }
        if self.tags.len() < MAX_TAGS || parts_games || name.eq_ignore_ascii_case("Variant") {
            self.tags.push((line, name.to_owned(), value));
        } else {
            file.skipped.titles.add(line, name);
        }
    }

    fn find(&self, name: &str) -> Option<usize> {
        self.tags.iter().position(|(_, known, _)| known.eq_ignore_ascii_case(name))
    }

    fn take_movetext(&mut self, line: &Line, file: &mut File) {
        let stripped = Stripped::read(line, Syntax::Pgn, &mut file.source);
        let tokens = stripped.tokens();
        let is_comment = tokens.iter().all(|token| matches!(token, Token::Comment(_)));
        // A position needs no moves, so this may be the title of the next one.
        let is_next_title = self.after_gap && self.find("FEN").is_some() && is_title(&tokens);
        let is_aside = !self.tags.is_empty()
            && !is_comment
            && !has_moves(&stripped.text.replace('(', " "))
            && outside_brackets(&tokens).iter().all(|token| matches!(token, Token::Mark(_) | Token::Comment(_)));
        let is_protocol = match LineKind::of(&stripped.text) {
            LineKind::Answer => !holds_moves(&tokens),
            kind => matches!(kind, LineKind::Protocol),
        };
        if is_next_title || is_aside || is_protocol {
            return file.skipped.titles.add(line.number, line.text());
        }
        self.after_gap = false;
        if !self.tags.is_empty() && !is_comment {
            self.game = Some(self.open(line.number, file));
        }
        file.feed(&mut self.game, &tokens, line.number, |_| Heading { has_fixed_rows: true, ..Heading::default() });
    }

    /// The game that the tags describe, whose moves begin on `line`.
    fn open(&mut self, line: usize, file: &mut File) -> Draft {
        let mut heading = Heading { has_fixed_rows: true, ..Heading::default() };
        self.tags_before_gap = 0;
        self.tags.drain(..).for_each(|(line, name, value)| read_tag(&mut heading, line, &name, &value, file));
        if heading.start.is_none() && heading.headers.tag("SetUp") == Some("1") {
            heading.warnings.push(Cause::Incomplete("the tag SetUp has no tag FEN beside it").at(line));
        }
        file.draft(heading, line)
    }

    fn close(&mut self, file: &mut File) {
        if let Some(&(line, ..)) = self.tags.last() {
            let has_result = self.find("Result").is_some();
            let mut draft = self.open(line, file);
            if has_result {
                draft.warn(Cause::Incomplete("neither moves nor a result follow the tags").at(line));
            }
            self.game = Some(draft);
        }
        file.hand_in(self.game.take());
    }
}

fn is_title(tokens: &[Token]) -> bool {
    matches!(tokens, [Token::Word(_), ..] | [Token::End(..), Token::Word(_), ..]) && !holds_moves(tokens)
}

fn read_tag(heading: &mut Heading, line: usize, name: &str, value: &str, file: &mut File) {
    match name.to_ascii_lowercase().as_str() {
        "variant" => heading.rules = heading.accept(line, variant(value)),
        "fen" => heading.start = heading.accept(line, PositionText::parse(&normalized(value), Notation::Uci)),
        "sfen" => heading.start = heading.accept(line, PositionText::parse(&normalized(value), Notation::Usi)),
        "white" | "sente" => heading.headers.set_player(Color::First, value),
        "black" | "gote" => heading.headers.set_player(Color::Second, value),
        "result" => heading.headers.result = file.result(value, line),
        "termination" if value.eq_ignore_ascii_case("time forfeit") => {
            heading.headers.forfeit = Some(Forfeit::Timeout);
        }
        _ => heading.headers.set_tag(name, value),
    }
}
