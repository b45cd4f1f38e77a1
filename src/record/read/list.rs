//! Positions and lists of moves, as people type them and as the protocols, `play` and `match` write them.
//!
//! This reader takes every line that belongs to no stricter format, so it alone must find where games begin.

use nom::character::complete::one_of;
use nom::{IResult, Parser};

use super::comments::{Comments, Stripped, Syntax};
use super::context::Context;
use super::draft::{Draft, Heading};
use super::fault::{Cause, Fault};
use super::line::{LineKind, Start};
use super::remarks::read_remark;
use super::source::Line;
use super::tokens::{Token, holds_moves, normalized, tokens};
use crate::notation::WrittenMove;

/// A line with this many moves is one turn of a longer game.
const ONE_TURN: usize = 2;

#[derive(Default)]
pub(super) struct ListReader {
    comments: Comments,
    draft: Option<Draft>,
    /// Whether a blank line or a title has come since the last move.
    after_gap: bool,
    /// Whether two lines of moves have ever followed each other without a gap.
    has_joined_lines: bool,
    /// The number of the last line of moves, if it began with one.
    last_number: Option<u64>,
    /// A line since the last move that is neither a move nor a comment.
    stray: Option<Fault>,
}

impl ListReader {
    /// Whether the next line is comment, whatever it looks like.
    pub(super) fn is_in_comment(&self) -> bool {
        self.comments.are_sure_to_close()
    }

    pub(super) fn take(&mut self, line: &Line, context: &mut Context) {
        let number = line.number;
        let text = normalized(&line.text);
        if !self.comments.are_open() {
            read_remark(&line.text, &mut context.heading.particulars);
        } else if !self.is_in_comment() && matches!(LineKind::of(&text), LineKind::Start(_)) {
            self.finish(context);
        }
        let Stripped { kept, fault, .. } = self.comments.strip(&text, number, Syntax::Plain, context);
        match LineKind::of(without_bullet(&kept)) {
            // An unclosed bracket has swallowed them.
            LineKind::Blank | LineKind::Text if fault.is_some() && holds_moves(&tokens(&text)) => self.fail(fault),
            LineKind::Blank => self.after_gap |= text.trim().is_empty(),
            LineKind::Protocol => {}
            LineKind::Text => self.take_text(&kept, number, context),
            LineKind::Variant(rules) => {
                self.close(context);
                match rules {
                    Ok(rules) => context.named_rules = Some(rules),
                    Err(error) => self.draft = Some(Draft::failed(Cause::from(error).at(number))),
                }
            }
            LineKind::Start(Start { position, has_fixed_rows, moves }) => {
                self.close(context);
                let mut heading = Heading { has_fixed_rows, ..heading_of(&moves) };
                heading.start = heading.accept(number, position);
                self.draft = Some(context.draft(heading));
                self.play(&moves, number, fault, context);
            }
            LineKind::Moves(tokens) => self.take_moves(&tokens, number, fault, context),
        }
    }

    /// Ends the game under way, before another format or the end of the file.
    pub(super) fn finish(&mut self, context: &mut Context) {
        let fault = self.comments.abandon();
        self.fail(fault);
        self.close(context);
    }

    fn fail(&mut self, fault: Option<Fault>) {
        match (&mut self.draft, fault) {
            (Some(draft), Some(fault)) => draft.fail(fault),
            (None, Some(fault)) => self.draft = Some(Draft::failed(fault)),
            (_, None) => {}
        }
    }

    fn close(&mut self, context: &mut Context) {
        self.last_number = None;
        context.hand_in(self.draft.take());
    }

    fn take_text(&mut self, text: &str, line: usize, context: &mut Context) {
        let words = tokens(text);
        // Under the last move and with the next number, it is a move however it is spelled.
        let has_next_number =
            self.last_number.and_then(|last| last.checked_add(1)).map(Token::Number) == words.first().copied();
        if has_next_number
            && !self.after_gap
            && words.len() > 1
            && text.split_whitespace().next().is_some_and(|number| number.contains(['.', ')']))
        {
            return self.play(&words, line, None, context);
        }
        context.skipped.titles.add(line, text);
        self.take_title(text, line);
    }

    /// Takes a line that may stand between games, but not inside one.
    pub(super) fn take_title(&mut self, text: &str, line: usize) {
        self.after_gap = true;
        self.stray = Some(Cause::Stray { text: text.trim().to_owned(), comment_mark: '#' }.at(line));
    }

    fn take_moves(&mut self, tokens: &[Token], line: usize, fault: Option<Fault>, context: &mut Context) {
        if tokens.iter().any(|token| token.move_text().is_some()) {
            if self.begins_game(tokens, context) {
                self.close(context);
            } else if let (Some(draft), Some(stray)) = (&mut self.draft, self.stray.take())
                && draft.has_moves()
            {
                draft.fail(stray);
            }
            self.has_joined_lines |= !self.after_gap && self.draft.as_ref().is_some_and(Draft::has_moves);
        }
        self.play(tokens, line, fault, context);
    }

    /// Whether a line of bare moves begins a game, rather than going on with the last one.
    fn begins_game(&self, tokens: &[Token], context: &Context) -> bool {
        let Some(draft) = &self.draft else { return true };
        let moves = tokens.iter().filter_map(Token::move_text).count();
        let from_start = || context.trial(heading_of(tokens)).playable(tokens).unwrap_or(0);
        let is_numbered_first = tokens.first() == Some(&Token::Number(1));
        // Where both readings fit, only a clear break counts: some files have a blank line after every line.
        let is_clear_break = self.stray.is_some() || self.after_gap && (moves > ONE_TURN || self.has_joined_lines);
        let Some(game) = draft.game() else {
            let from_start = from_start();
            return is_numbered_first && (from_start > 0 || draft.has_written_moves())
                || from_start == moves && (moves > ONE_TURN || is_clear_break);
        };
        match (tokens.first(), from_start(), draft.playable(tokens).unwrap_or(0)) {
            _ if is_numbered_first => draft.has_moves(),
            (Some(Token::Number(_)), ..) => false,
            (_, from_start, going_on) if from_start == going_on => {
                from_start > 0 && is_clear_break && draft.has_moves()
            }
            (_, from_start, going_on) => {
                from_start > going_on && (from_start > 1 || self.after_gap || game.position().outcome().is_some())
            }
        }
    }

    /// Plays `tokens`, whose line has `fault` in its comments.
    fn play(&mut self, tokens: &[Token], line: usize, mut fault: Option<Fault>, context: &mut Context) {
        self.after_gap = false;
        self.stray = None;
        for (place, &token) in tokens.iter().enumerate() {
            if self.draft.is_none() && token.move_text().is_some() {
                self.draft = Some(context.draft(heading_of(&tokens[place..])));
            }
            let Some(draft) = &mut self.draft else { continue };
            draft.take(token, line);
            if matches!(token, Token::End(_)) {
                self.fail(fault.take());
                self.close(context);
            }
        }
        self.fail(fault);
        if let (Some(&Token::Number(number)), Some(_)) = (tokens.first(), &self.draft) {
            self.last_number = Some(number);
        }
    }
}

/// What the spelling of its first moves says of a game.
pub(super) fn heading_of(moves: &[Token]) -> Heading {
    let is_japanese = moves.iter().find_map(Token::move_text).is_some_and(|text| WrittenMove(text).is_japanese());
    Heading { is_japanese, ..Heading::default() }
}

/// `line` without the mark of a list's item or of a quotation. Before more than a turn, a `*` ends the last game instead.
fn without_bullet(line: &str) -> &str {
    let bullet: IResult<_, _> = (one_of("*-+>•·・"), one_of(" \t")).parse(line.trim_start());
    let is_item =
        |mark, rest| mark != '*' || (1..=ONE_TURN).contains(&tokens(rest).iter().filter_map(Token::move_text).count());
    bullet.ok().filter(|&(rest, (mark, _))| is_item(mark, rest)).map_or(line, |(rest, _)| rest)
}
