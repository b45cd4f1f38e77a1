//! Positions and lists of moves, as people type them and as the protocols, `play` and `match` write them.
//!
//! This reader takes every line that belongs to no stricter format, so it alone must find where games begin.

use nom::character::complete::one_of;
use nom::{IResult, Parser};

use super::comments::{Stripped, Syntax};
use super::draft::{Draft, Heading};
use super::fault::{Cause, Fault};
use super::file::File;
use super::line::{LineKind, Start};
use super::shape::{first_move, has_moves, holds_moves, outside_brackets, resembles_move};
use super::source::{Line, Source};
use super::tokens::{EndWord, Token};
use super::{kif, table};
use crate::rules::Color;

/// A line with this many moves is one turn of a longer game.
const ONE_TURN: usize = 2;

/// Reads the next line of `file`, and more for as long as `goes_on` says.
pub(super) fn read(file: &mut File, goes_on: fn(&mut Source) -> bool, begins_block: fn(&str) -> bool) {
    let mut list = List::default();
    while let Some(line) = file.source.next() {
        if kif::side_line(line.text()).is_some() {
            let draft = list.game.unwrap_or_else(|| Draft::failed(Cause::NoBranch.at(line.number)));
            file.source.unread(&line, line.text());
            return kif::read_moves(file, draft, begins_block);
        } else if !file.take_remark(&line) {
            list.take(&line, file);
        }
        if !goes_on(&mut file.source) {
            break;
        }
    }
    list.close(file);
}

#[derive(Default)]
struct List {
    game: Option<Draft>,
    /// Whether a blank line or a title has come since the last move.
    after_gap: bool,
    /// Whether two lines of moves have ever followed each other without a gap.
    has_joined_lines: bool,
    /// Whether a line could ever only go on with the game above it.
    spans_lines: bool,
    /// Whether a line could ever only begin a game, with nothing to show that but its moves.
    has_bare_break: bool,
    /// The first line of the game under way that could as well begin another.
    doubtful_line: Option<usize>,
    has_protocol: bool,
    /// A line since the last move that is neither a move nor a comment.
    stray: Option<Fault>,
}

impl List {
    fn take(&mut self, line: &Line, file: &mut File) {
        let number = line.number;
        let stripped = Stripped::read(line, Syntax::Plain, &mut file.source);
        let text = without_bullet(&stripped.text);
        match LineKind::of(text.strip_prefix("* ").unwrap_or(text)) {
            LineKind::Variant(rules) => {
                self.close(file);
                match rules {
                    Ok(rules) => file.named_rules = Some(rules),
                    Err(error) => self.game = Some(Draft::failed(Cause::from(error).at(number))),
                }
            }
            LineKind::Start(Start { position, has_fixed_rows, moves }) => {
                self.close(file);
                self.has_protocol |= has_fixed_rows;
                let tokens = stripped.tokens_of(moves);
                let mut heading = Heading { has_fixed_rows, ..Heading::of_moves(&tokens) };
                heading.start = heading.accept(number, position);
                self.game = Some(file.draft(heading, number));
                self.play(&tokens, number, file);
            }
            LineKind::Answer if !self.has_protocol => self.take_words(&stripped.tokens_of(text), line, file),
            LineKind::Protocol | LineKind::Answer => {
                self.has_protocol = true;
                if has_moves(text) {
                    file.skipped.titles.add(number, text);
                }
            }
            LineKind::Other if line.is_blank() => self.after_gap = true,
            LineKind::Other => self.take_words(&without_star(stripped.tokens_of(text)), line, file),
        }
    }

    /// Takes a line of moves, of comments or of text.
    fn take_words(&mut self, tokens: &[Token], line: &Line, file: &mut File) {
        let outside = outside_brackets(tokens);
        let moves: Vec<_> = outside.iter().filter_map(Token::word).collect();
        let game = self.game.as_ref().filter(|draft| !draft.has_ended);
        // Under the last move and with the next number, it is a move however it is spelled.
        let has_next_number = matches!((tokens.first(), game), (Some(&Token::Number(number, Some(_))), Some(draft))
            if !self.after_gap && draft.numbering.count > 0 && draft.numbering.fits(draft.plies() as u64, number));
        if self.game.as_ref().is_some_and(Draft::is_in_side_line) {
            self.play(tokens, line.number, file);
        } else if let Some(word) = first_move(tokens)
            && matches!(tokens[0], Token::Word(first) if !resembles_move(first) && first != word)
            && (self.after_gap || game.is_none())
        {
            // It may be a title, which must not cost the game below it.
            self.close(file);
            file.hand_in(Some(Draft::failed(Cause::MoveInText(word.to_owned()).at(line.number))));
        } else if holds_moves(tokens) || has_next_number && !moves.is_empty() {
            if !moves.is_empty() {
                self.place(&outside, &moves, line.number, file);
            }
            self.play(tokens, line.number, file);
        } else if moves.is_empty() && tokens.iter().any(|token| matches!(token, Token::Open | Token::Unclosed)) {
            self.play(tokens, line.number, file);
        } else if tokens.iter().all(|token| matches!(token, Token::Comment(_))) {
            for &token in tokens {
                match (token, self.game.as_mut().filter(|_| !self.after_gap)) {
                    (_, Some(draft)) => file.play(draft, &[token], line.number),
                    (Token::Comment(text), None) => file.keep_comment(text, line.number),
                    _ => {}
                }
            }
        } else {
            if !table::is_preamble(line.text()) {
                file.skipped.titles.add(line.number, line.text());
            }
            self.after_gap = true;
            self.stray = Some(Cause::Stray { text: line.text().trim().to_owned(), comment_mark: '#' }.at(line.number));
        }
    }

    /// Ends the game under way if the line with these `tokens` and `moves` begins another. Warns where either may be so.
    fn place(&mut self, tokens: &[Token], moves: &[&str], line: usize, file: &mut File) {
        let Some(draft) = self.game.as_mut().filter(|draft| !draft.has_ended) else { return self.close(file) };
        let number = tokens[0].number();
        let has_moves = draft.plies() > 0;
        let is_over = draft.game().is_some_and(|game| game.position().outcome().is_some());
        let from_start = file.trial(Heading::of_moves(tokens), line).playable(moves);
        let going_on = draft.playable(moves);
        // Where both readings fit, only a clear break counts: some files have a blank line after every line.
        let is_clear_break =
            self.stray.is_some() || self.after_gap && (moves.len() > ONE_TURN || self.has_joined_lines);
        let is_new = match (number, draft.game()) {
            (Some(1), Some(_)) if tokens[0] == Token::Number(1, Some(Color::Second)) && draft.plies() == 1 => false,
            (Some(1), game) => has_moves || game.is_none() && from_start > 0,
            (_, None) => from_start == moves.len() && (moves.len() > ONE_TURN || is_clear_break),
            (Some(_), _) => false,
            _ if from_start == going_on => from_start > 0 && is_clear_break && has_moves,
            _ => from_start > going_on && (from_start > 1 || self.after_gap || is_over),
        };

        // A second turn 1 may be a slip for turn 2.
        let is_unsettled = number.is_none() || is_new && draft.plies() == ONE_TURN && going_on == moves.len();
        let is_guess = is_unsettled && has_moves && !is_over && draft.game().is_some() && self.stray.is_none();
        let both_fit = is_guess && from_start == moves.len() && going_on == moves.len();
        if is_new {
            self.has_bare_break |= is_guess && !self.after_gap && number.is_none();
            self.close(file);
            // Where games span lines, one that breaks off with nothing to show it may have lost a line.
            let is_doubtful = match number {
                Some(_) => is_guess && !self.after_gap,
                None => is_guess && !self.after_gap && self.spans_lines || both_fit && !self.has_joined_lines,
            };
            if is_doubtful {
                file.heading.warnings.push(Cause::Boundary { is_new }.at(line));
            }
        } else if has_moves {
            self.stray.take().into_iter().for_each(|stray| draft.fail(stray));
            self.has_joined_lines |= !self.after_gap;
            self.spans_lines |= !both_fit;
            self.doubtful_line = self.doubtful_line.or(both_fit.then_some(line));
        }
    }

    fn play(&mut self, tokens: &[Token], line: usize, file: &mut File) {
        /// How far the closing bracket of a side line may be.
        const MAX_LINES: usize = 100;
        self.after_gap = false;
        self.stray = None;
        if let Some(draft) = self.game.as_mut().filter(|draft| !draft.has_ended) {
            draft.take(Token::Comment(std::mem::take(&mut file.heading.comment).text()), line);
        }
        file.feed(&mut self.game, tokens, line, Heading::of_moves);
        if let Some(draft) = self.game.as_mut().filter(|draft| draft.is_in_side_line())
            && !file.source.ahead().take(MAX_LINES).any(|line| line.text().contains(')'))
        {
            draft.variations.close_all().unwrap_or_else(|fault| draft.fail(fault));
        }
    }

    fn close(&mut self, file: &mut File) {
        let may_be_game_per_line = self.has_bare_break || !self.spans_lines;
        if let (Some(draft), Some(line)) = (&mut self.game, self.doubtful_line.take().filter(|_| may_be_game_per_line))
        {
            draft.warn(Cause::Boundary { is_new: false }.at(line));
        }
        file.hand_in(self.game.take());
    }
}

/// `line` without the mark of a list's item or of a quotation. A star stays, since it may end a game instead.
fn without_bullet(line: &str) -> &str {
    let bullet: IResult<_, _> = (one_of("-+>•·・"), one_of(" \t")).parse(line.trim_start());
    bullet.map_or(line, |(rest, _)| rest)
}

/// `tokens` without a star that comes before a turn's moves, and so is a bullet.
fn without_star(mut tokens: Vec<Token>) -> Vec<Token> {
    let first_move = tokens.iter().position(|token| token.word().is_some()).unwrap_or(0);
    let star = tokens[..first_move].iter().position(|token| matches!(token, Token::End(EndWord::Unfinished, _)));
    if let Some(star) = star.filter(|_| outside_brackets(&tokens).iter().filter_map(Token::word).count() <= ONE_TURN) {
        tokens.remove(star);
    }
    tokens
}
