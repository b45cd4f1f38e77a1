//! Receives headers and moves from the parsers, and collects the finished games.

use std::collections::VecDeque;

use strum::EnumCount;

use super::builder::{Defaults, Entry, GameBuilder, Header, legal_prefix};
use super::diagnostic::{Diagnostic, DiagnosticKind};
use super::syntax::{Line, Token, stated_result};
use crate::notation::Escaped;
use crate::record::GameResult;
use crate::record::input_limits::MAX_COMMENT_BYTES;
use crate::record::write::usi::read_comment;
use crate::rules::RuleSet;

/// The kinds of text that can be skipped. Each kind is counted, and is reported to the user after the file has been
/// read.
#[derive(Clone, Copy, EnumCount)]
pub(super) enum Skipped {
    /// A line that is not part of any game, such as a title.
    Text,
    /// A cell in a CSV column that we do not read.
    Cell,
    /// A result that cannot be parsed.
    Result,
    /// A comment that belongs to no game. It is reported only if the games are converted.
    FileComment,
    /// A field of JSON, an operation of EPD or a game's number in CSV, which no record keeps. It is reported only
    /// if the games are converted.
    Field,
    /// A variation. It is stored with its game, so it is reported only if the caller uses just the main lines.
    Variation,
}

/// What the caller does with the games that are read.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Usage {
    /// Only the main line of each game is used, for example to analyse it.
    MainLines,
    /// Each game is kept whole, to be written in some format.
    Conversion,
}

/// The state that is shared by all the parsers that read parts of one file.
pub(super) struct Collector {
    defaults: Defaults,
    /// The rule set from the latest line such as `Variant: dobutsu`. It applies to all the games after that line.
    pub(super) file_rules: Option<RuleSet>,
    /// What is known about the next game before it begins, for example from the line `# First: Ala`.
    pub(super) next_header: Header,
    /// The game that is being read.
    pub(super) game: Option<GameBuilder>,
    /// The complete games that the iterator has not returned yet.
    pub(super) finished: VecDeque<Entry>,
    /// For each kind of [`Skipped`] text that has occurred: the count, and the line and text of the first occurrence.
    skipped: [Option<(usize, usize, String)>; Skipped::COUNT],
}

impl Collector {
    pub(super) fn new(defaults: Defaults) -> Self {
        let (next_header, finished, skipped) = Default::default();
        Self { defaults, file_rules: None, next_header, game: None, finished, skipped }
    }

    /// Finishes the current game, and begins a game with `header` at `line`.
    pub(super) fn begin_game(&mut self, header: Header, line: usize) -> &mut GameBuilder {
        self.finish_game();
        if header.start.is_some() {
            self.finish_position();
        }
        if header.headers.contradicts(&self.next_header.headers) {
            let cause = "the lines above this game name other players or another result; its own header was used";
            self.next_header.warnings.push(Diagnostic::new(DiagnosticKind::Skipped, line, cause));
        }
        let mut header = header.or(std::mem::take(&mut self.next_header));
        header.rules = header.rules.or(self.file_rules);
        self.game.insert(GameBuilder::new(header, &self.defaults, line))
    }

    /// Finishes the current game, and begins a new game that has already failed with `error`.
    pub(super) fn begin_failed_game(&mut self, error: Diagnostic) {
        self.finish_game();
        self.game = Some(GameBuilder::new(Header { error: Some(error), ..Header::default() }, &self.defaults, 0));
    }

    /// Adds an entry that has only `error`, for a game that cannot be read at all.
    pub(super) fn refuse(&mut self, error: Diagnostic) {
        self.begin_failed_game(error);
        self.finish_game();
    }

    pub(super) fn finish_game(&mut self) {
        self.finished.extend(self.game.take().map(GameBuilder::finish));
    }

    /// If `next_header` describes a position that has no moves after it, adds that position as a game without moves.
    pub(super) fn finish_position(&mut self) {
        if let Some(line) = self.next_header.position_line.take() {
            self.begin_game(Header::default(), line);
            self.finish_game();
        }
    }

    pub(super) fn finish_file(&mut self) {
        self.finish_position();
        let Header { comment, comment_line, .. } = std::mem::take(&mut self.next_header);
        comment.lines().last().into_iter().for_each(|text| self.skip(Skipped::FileComment, comment_line, text));
    }

    /// Supposes that the line with these `tokens` begins a new game, and returns how many of its `moves` could then be
    /// played before one is illegal.
    pub(super) fn count_legal_in_new_game(&self, tokens: &[Token], moves: &[&str]) -> usize {
        let game = Header { rules: self.file_rules, ..Header::of_moves(tokens) }.new_game(&self.defaults);
        legal_prefix(&game, moves.iter().copied(), self.defaults.rows).count()
    }

    /// Adds `tokens` to the current game. If there is no current game, a comment is kept for the next game.
    pub(super) fn play(&mut self, tokens: &[Token], line: usize) {
        for &token in tokens {
            if token == Token::Open {
                self.skip(Skipped::Variation, line, "");
            }
            match (&mut self.game, token) {
                (Some(game), _) => game.add(token, line),
                (None, Token::Comment(text)) => self.comment_on_next_game(text, line),
                (None, Token::End(_, text)) if text != "*" => self.skip(Skipped::Text, line, text),
                (None, _) => {}
            }
        }
    }

    /// Like [`Collector::play`], but a move begins a new game if there is no current game or the current game has
    /// ended. The callback `header` creates the new game's header from the remaining tokens.
    pub(super) fn play_games(&mut self, tokens: &[Token], line: usize, header: fn(&[Token]) -> Header) {
        let last_word = tokens.iter().rposition(|token| matches!(token, Token::Word(_) | Token::Unclosed));
        for (index, &token) in tokens.iter().enumerate() {
            let leads_to_move = matches!(token, Token::Word(_) | Token::Number(..) | Token::Open | Token::Unclosed);
            let follows_end = |game: &GameBuilder| game.has_ended && token != Token::Open && !game.is_in_variation();
            if leads_to_move && Some(index) <= last_word && self.game.as_ref().is_none_or(follows_end) {
                self.begin_game(header(&tokens[index..]), line);
            }
            self.play(&[token], line);
        }
    }

    /// Stores a comment, to be attached when the next moves are read.
    fn comment_on_next_game(&mut self, text: &str, line: usize) {
        if self.next_header.comment.text().len() <= MAX_COMMENT_BYTES {
            self.next_header.comment.add_line(text);
            self.next_header.comment_line = line;
        }
    }

    /// Returns whether the whole `line` is a comment, such as `# text`. Our own record format gives the players and the
    /// result of the next game in such lines, so those values are stored. Any other comment is counted as skipped.
    pub(super) fn take_file_comment(&mut self, line: &Line) -> bool {
        let text = line.text.trim();
        if line.is_file_comment() && read_comment(text, &mut self.next_header.headers, stated_result).is_none() {
            self.skip(Skipped::FileComment, line.number, text);
        }
        line.is_file_comment()
    }

    /// Parses the result in a PGN tag or a CSV cell. An unreadable result is counted as skipped, so that the user gets
    /// a note. This happens, for example, when a spreadsheet has turned `1-0` into a date.
    pub(super) fn parse_result(&mut self, text: &str, line: usize) -> Option<GameResult> {
        let result = stated_result(text);
        if result.is_none() && !matches!(text.trim(), "" | "*" | "?" | "-") {
            self.skip(Skipped::Result, line, text);
        }
        result
    }

    /// Counts `text` as skipped. The counts are reported to the user after the file has been read.
    pub(super) fn skip(&mut self, kind: Skipped, line: usize, text: &str) {
        self.skipped[kind as usize].get_or_insert_with(|| (0, line, Escaped::short(text.trim()).to_string())).0 += 1;
    }

    /// Returns a note for each kind of skipped text. `usage` decides which kinds are lost to the caller.
    pub(super) fn notes(&self, usage: Usage) -> impl Iterator<Item = Diagnostic> {
        let is_converted = usage == Usage::Conversion;
        let kinds = [
            (Skipped::Text, "line of text", "lines of text", true),
            (Skipped::Cell, "cell of another column", "cells of other columns", true),
            (
                Skipped::Result,
                "result that is not 1-0, 0-1 or 1/2-1/2",
                "results that are not 1-0, 0-1 or 1/2-1/2",
                true,
            ),
            (Skipped::FileComment, "comment outside the games", "comments outside the games", is_converted),
            (Skipped::Field, "field that is not kept", "fields that are not kept", is_converted),
            (Skipped::Variation, "side line", "side lines", !is_converted),
        ];
        kinds.into_iter().filter_map(|(kind, singular, plural, is_lost)| {
            let (count, line, text) = self.skipped[kind as usize].clone().filter(|_| is_lost)?;
            let quotation = if text.is_empty() { String::new() } else { format!(": '{text}'") };
            let message = match count {
                1 => format!("skipped 1 {singular}, on line {line}{quotation}"),
                _ => format!("skipped {count} {plural}, the first on line {line}{quotation}"),
            };
            Some(Diagnostic { text: Some(text), ..Diagnostic::note(DiagnosticKind::Skipped, line, message) })
        })
    }
}
