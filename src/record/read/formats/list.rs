//! Parses positions and plain lists of moves. People type this format, and it also appears in protocol logs and in the
//! output of `play` and `match`.
//!
//! This format has no headers, so the parser has to work out from the moves where each game begins.

use super::{Block, Parser};
use crate::record::read::builder::{GameBuilder, Header};
use crate::record::read::collector::{Collector, Skipped};
use crate::record::read::diagnostic::{Diagnostic, DiagnosticKind};
use crate::record::read::syntax::shape::{first_move, outside_brackets, resembles_move};
use crate::record::read::syntax::{Ending, Field, Line, LineKind, Start, Token, has_moves, holds_moves};
use crate::rules::Color;

/// The number of plies in one turn. A line with no more moves than this is probably part of a longer game.
const ONE_TURN: usize = 2;

#[derive(Default)]
pub(super) struct List {
    /// Whether a blank line or a title has come since the last move.
    after_gap: bool,
    /// Whether the last line of moves ended with a score or `*`. A blank line then completes the game.
    after_score: bool,
    /// Whether any game so far has had moves on two adjacent lines, with no blank line between them.
    has_adjacent_lines: bool,
    /// Whether any game so far has certainly spanned several lines: one of its later lines could not have begun a new
    /// game.
    has_multiline_game: bool,
    /// Whether any game so far has begun without a move number, a title or a blank line to separate it from the
    /// previous game.
    has_unmarked_game: bool,
    /// The number of the first line that was added to the current game, but could also have begun a new game.
    ambiguous_line: Option<usize>,
    /// Whether a USI or UCI command has been seen. If so, the text is a protocol log, and `bestmove 2c2b` is an
    /// engine's reply instead of a move of the game.
    has_protocol: bool,
    /// The error for a line after the last move that is neither moves nor a comment. The error is reported only if the
    /// game continues after that line.
    stray_text: Option<Diagnostic>,
}

impl Parser for List {
    fn advance(&mut self, block: &mut Block, collector: &mut Collector) -> bool {
        let Some(line) = block.next() else {
            self.warn_if_ambiguous(collector);
            return false;
        };
        if line.is_blank() {
            self.after_gap = true;
            if std::mem::take(&mut self.after_score) {
                self.finish_game(collector);
            }
        } else if !collector.take_file_comment(&line) {
            self.add_line(&line, collector);
            if let Some(game) = collector.game.as_mut().filter(|_| line.ends_variations) {
                game.variations.close_all().unwrap_or_else(|error| game.fail(error));
            }
        }
        true
    }
}

impl List {
    fn add_line(&mut self, line: &Line, collector: &mut Collector) {
        let (movetext, number) = (&line.movetext, line.number);
        let text = without_bullet(&movetext.text);
        match LineKind::of(text.strip_prefix("* ").unwrap_or(text)) {
            LineKind::Variant(rules) => {
                self.finish_game(collector);
                match rules {
                    Ok(rules) => collector.file_rules = Some(rules),
                    Err(error) => collector.begin_failed_game(Diagnostic::bad_text(number, error)),
                }
            }
            LineKind::Start(Start { position, has_fixed_rows, moves }) => {
                self.finish_game(collector);
                self.has_protocol |= has_fixed_rows;
                let tokens = movetext.tokens_of(moves);
                let mut header = Header { has_fixed_rows, ..Header::of_moves(&tokens) };
                header.start = header.accept(number, position);
                collector.begin_game(header, number);
                self.play(&tokens, number, collector);
            }
            LineKind::Answer if !self.has_protocol => self.add_words(&movetext.tokens_of(text), line, collector),
            LineKind::Protocol | LineKind::Answer => {
                self.has_protocol = true;
                if has_moves(text) {
                    collector.skip(Skipped::Text, number, text);
                }
            }
            LineKind::Other => self.add_words(&without_star(movetext.tokens_of(text)), line, collector),
        }
    }

    /// Handles a line of moves, of comments or of other text.
    fn add_words(&mut self, tokens: &[Token], line: &Line, collector: &mut Collector) {
        let outside = outside_brackets(tokens);
        let moves: Vec<_> = outside.iter().filter_map(Token::word).collect();
        let game = collector.game.as_ref().filter(|game| !game.has_ended);
        // A line counts as moves if it directly follows the last move and begins with the expected move number. This
        // holds even if its moves are misspelled.
        let has_next_number = matches!((tokens.first(), game), (Some(&Token::Number(number, Some(_))), Some(game))
            if !self.after_gap && game.numbering.count > 0 && game.numbering.fits(game.plies() as u64, number));
        if collector.game.as_ref().is_some_and(GameBuilder::is_in_variation) {
            self.play(tokens, line.number, collector);
        } else if (self.after_gap || game.is_none())
            && let Some(word) = first_move(tokens)
            && matches!(tokens[0], Token::Word(first) if !resembles_move(first) && first != word)
        {
            // The line may be a title, so it gets an error of its own and does not affect the game below it.
            let cause =
                "is shaped like a move, but its line does not begin with one: if that is a title, put # before it";
            self.finish_game(collector);
            collector.refuse(Diagnostic::about(DiagnosticKind::StrayMove, line.number, word, cause));
        } else if !moves.is_empty() && (has_next_number || holds_moves(tokens)) {
            self.choose_game(&outside, &moves, line.number, collector);
            self.play(tokens, line.number, collector);
        } else if moves.is_empty()
            && (holds_moves(tokens) || tokens.iter().any(|it| matches!(it, Token::Open | Token::Unclosed)))
        {
            self.play(tokens, line.number, collector);
        } else if tokens.iter().all(|token| matches!(token, Token::Comment(_))) {
            // After a blank line or a title, a comment belongs to the moves below it. The current game is removed from
            // the collector for a moment, so that the collector stores the comment for the next moves.
            let game = collector.game.take_if(|_| self.after_gap);
            collector.play(tokens, line.number);
            collector.game = collector.game.take().or(game);
        } else {
            // Two kinds of line are skipped without a note to the user: the line `sep=;` that Excel uses, and the
            // header of a CSV file with a single column.
            let text = line.text.trim().trim_matches('"');
            if !text.starts_with("sep=") && !Field::named(text).holds_game() {
                collector.skip(Skipped::Text, line.number, &line.text);
            }
            self.after_gap = true;
            let cause = "is no move: a comment begins with #";
            self.stray_text = Some(Diagnostic::about(DiagnosticKind::NoMove, line.number, line.text.trim(), cause));
        }
    }

    /// Decides whether a line of `moves` continues the current game or begins a new game. In the second case, finishes
    /// the current game. Adds a warning if both readings are plausible. `tokens` are the line's tokens outside any
    /// variation.
    fn choose_game(&mut self, tokens: &[Token], moves: &[&str], line: usize, collector: &mut Collector) {
        let Some(game) = collector.game.as_ref().filter(|game| !game.has_ended) else {
            return self.finish_game(collector);
        };
        let (number, plies, is_over) = (tokens[0].number(), game.plies(), game.is_over_on_board());
        let legal_as_new = collector.count_legal_in_new_game(tokens, moves);
        let legal_as_more = game.count_legal(moves);
        // Some files have a blank line after every turn, so a blank line alone does not always separate games.
        let is_clear_break =
            self.stray_text.is_some() || self.after_gap && (moves.len() > ONE_TURN || self.has_adjacent_lines);
        let is_new = match (number, game.game()) {
            (Some(1), Some(_)) if tokens[0] == Token::Number(1, Some(Color::Second)) && plies == 1 => false,
            (Some(1), current) => plies > 0 || current.is_none() && legal_as_new > 0,
            (_, None) => legal_as_new == moves.len() && (moves.len() > ONE_TURN || is_clear_break),
            (Some(_), _) => false,
            _ if legal_as_new == legal_as_more => legal_as_new > 0 && is_clear_break && plies > 0,
            _ => legal_as_new > legal_as_more && (legal_as_new > 1 || self.after_gap || is_over),
        };

        // A move number normally shows whether a new game begins. The exception is a line `1.` directly after the first
        // turn, which may be a typo for `2.`.
        let is_unsettled = number.is_none() || is_new && plies == ONE_TURN && legal_as_more == moves.len();
        let is_guess = is_unsettled && plies > 0 && !is_over && game.game().is_some() && self.stray_text.is_none();
        let both_fit = is_guess && legal_as_new == moves.len() && legal_as_more == moves.len();
        if is_new {
            let is_unmarked = is_guess && !self.after_gap;
            self.has_unmarked_game |= is_unmarked && number.is_none();
            self.finish_game(collector);
            // The new game is only a guess if nothing separates it from the previous game, in a file whose games span
            // several lines. The two could be one game with a line missing.
            if is_unmarked && (number.is_some() || self.has_multiline_game)
                || number.is_none() && both_fit && !self.has_adjacent_lines
            {
                collector.next_header.warnings.push(ambiguous_boundary(line, NEW_GAME, SAME_GAME));
            }
        } else if let Some(game) = collector.game.as_mut().filter(|_| plies > 0) {
            self.stray_text.take().into_iter().for_each(|error| game.fail(error));
            self.has_adjacent_lines |= !self.after_gap;
            self.has_multiline_game |= !both_fit;
            self.ambiguous_line = self.ambiguous_line.or(both_fit.then_some(line));
        }
    }

    fn play(&mut self, tokens: &[Token], line: usize, collector: &mut Collector) {
        (self.after_gap, self.stray_text) = (false, None);
        if let Some(game) = collector.game.as_mut().filter(|game| !game.has_ended) {
            let comment = std::mem::take(&mut collector.next_header.comment);
            comment.lines().for_each(|text| game.add(Token::Comment(text), line));
        }
        collector.play_games(tokens, line, Header::of_moves);
        self.after_score = collector.game.as_ref().is_some_and(|game| game.has_ended && !game.is_in_variation())
            && tokens
                .iter()
                .any(|token| matches!(token, Token::End(_, text) if !text.starts_with(char::is_alphabetic)));
    }

    /// Adds a warning if a line that was read as part of the current game could also be a game of its own. The warning
    /// is given only if the file may have one game on each line.
    fn warn_if_ambiguous(&mut self, collector: &mut Collector) {
        let line = self.ambiguous_line.take().filter(|_| self.has_unmarked_game || !self.has_multiline_game);
        if let (Some(game), Some(line)) = (&mut collector.game, line) {
            game.warn(ambiguous_boundary(line, SAME_GAME, "a game of its own"));
        }
    }

    fn finish_game(&mut self, collector: &mut Collector) {
        self.warn_if_ambiguous(collector);
        collector.finish_game();
    }
}

const NEW_GAME: &str = "a new game";
const SAME_GAME: &str = "more of the game above";

fn ambiguous_boundary(line: usize, chosen: &str, other: &str) -> Diagnostic {
    let fix = "to settle that, number the moves in turn or begin each game with startpos";
    Diagnostic::new(
        DiagnosticKind::Boundary,
        line,
        format_args!("this line was read as {chosen}, but may be {other}; {fix}"),
    )
}

/// Removes a bullet, or the `>` of a quoted e-mail, from the start of `line`. A `*` is not removed, because it may be
/// PGN's sign for the end of a game.
fn without_bullet(line: &str) -> &str {
    let rest = line.trim_start().strip_prefix(['-', '+', '>', '•', '·', '・']);
    rest.and_then(|rest| rest.strip_prefix([' ', '\t'])).unwrap_or(line)
}

/// Removes a `*` that is a bullet and not PGN's sign for the end of a game. It counts as a bullet if it comes before
/// the first move of a line that has at most two moves.
fn without_star(mut tokens: Vec<Token>) -> Vec<Token> {
    let first_move = tokens.iter().position(|token| token.word().is_some()).unwrap_or(0);
    let star = tokens[..first_move].iter().position(|token| matches!(token, Token::End(Ending::Unfinished, _)));
    if let Some(star) = star.filter(|_| outside_brackets(&tokens).iter().filter_map(Token::word).count() <= ONE_TURN) {
        tokens.remove(star);
    }
    tokens
}
