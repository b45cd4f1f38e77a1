//! What the reader has to say about a file. Every text in it is safe to print.

use thiserror::Error;

use crate::limits::{BRACKET_DEPTH, GAME_PLIES, LINE_BYTES};
use crate::notation::{Echo, MoveError, ParseError, Rows};
use crate::record::write::usi::FORMAT_VERSION;
use crate::rules::RuleSet;
use crate::text::Flaw;

/// What is wrong with a game, and where.
#[derive(Debug, Error)]
#[error("line {line}: {cause}{}", .alternative.map(|alternative| format!("; {alternative}")).unwrap_or_default())]
pub(crate) struct Fault {
    line: usize,
    pub(super) cause: Cause,
    pub(super) alternative: Option<Alternative>,
}

#[derive(Debug, Error)]
pub(super) enum Cause {
    #[error("ply {ply}: {} move '{}': {error}", .error.adjective(), Echo::short(.text))]
    Move { ply: usize, text: String, error: MoveError },
    #[error(transparent)]
    Notation(#[from] ParseError),
    #[error("'{}' is no move: a comment begins with {comment_mark}", Echo::short(.text))]
    Stray { text: String, comment_mark: char },
    #[error("move number {found} follows number {previous}: a line is missing or out of place")]
    Numbering { previous: u64, found: u64 },
    #[error("a comment or a side line is opened and never closed")]
    Unclosed,
    #[error("brackets may be nested at most {BRACKET_DEPTH} deep")]
    TooDeep,
    #[error("a game may have at most {GAME_PLIES} plies")]
    GameTooLong,
    #[error("{}", Flaw::TooLong)]
    LineTooLong,
    #[error("a game in JSON may have at most {LINE_BYTES} bytes")]
    JsonTooLong,
    #[error("bad JSON: {}", Echo::long(&.0.to_string()))]
    Json(#[from] serde_json::Error),
    #[error("this game is from a later release; this one reads format {FORMAT_VERSION}")]
    LaterFormat,
    #[error("a game in JSON needs the field moves")]
    NoMoves,
}

impl Cause {
    pub(super) fn at(self, line: usize) -> Fault {
        Fault { line, cause: self, alternative: None }
    }

    pub(super) fn unexpected(what: &'static str, token: &str, expected: &'static str) -> Self {
        ParseError::unexpected(what, token, expected).into()
    }
}

/// Another way to read a game, in which all its moves are legal.
#[derive(Clone, Copy, Debug, Error)]
pub(super) enum Alternative {
    #[error("the game is legal with row 1 at the {end}: to read it so, add --rows {end}", end = .0.name())]
    Rows(Rows),
    #[error("the game is legal with --variant {0}")]
    Rules(RuleSet),
    #[error("the game is legal with 左 and 右 swapped, as one app writes them: swap them in the file")]
    Flanks,
}

/// A game that is legal with its rows counted from either end, and is not the same game both ways.
#[derive(Debug, Error)]
#[error(
    "line {line}: ambiguous rows: the moves are legal with row 1 at either end, and were not read from the {}; \
     choose with --rows top or --rows bottom",
    .other.name()
)]
pub(crate) struct Doubt {
    pub(super) line: usize,
    pub(super) other: Rows,
}

/// How often something was passed over in a file, and where first.
#[derive(Debug, Default)]
pub(super) struct Skips {
    count: usize,
    first: Option<(usize, String)>,
}

impl Skips {
    pub(super) fn add(&mut self, line: usize, text: &str) {
        self.count += 1;
        self.first.get_or_insert_with(|| (line, Echo::short(text.trim()).to_string()));
    }

    /// A sentence about these, which are called `one` or `many`.
    fn sentence(&self, one: &str, many: &str) -> Option<String> {
        self.first.as_ref().map(|(line, text)| match self.count {
            1 => format!("skipped 1 {one}, on line {line}: '{text}'"),
            count => format!("skipped {count} {many}, the first on line {line}: '{text}'"),
        })
    }
}

/// What a file has beside its games.
#[derive(Debug, Default)]
pub(super) struct Skipped {
    pub(super) titles: Skips,
    pub(super) side_lines: Skips,
    pub(super) cells: Skips,
    pub(super) comments: Skips,
    pub(super) results: Skips,
}

impl Skipped {
    /// A sentence for each kind that might have held moves or a result.
    pub(super) fn notes(&self) -> impl Iterator<Item = String> {
        let notes = [
            self.titles.sentence("line of text", "lines of text"),
            self.side_lines.sentence("side line", "side lines"),
            self.cells.sentence("cell of another column", "cells of other columns"),
            self.results.sentence("result that is not 1-0, 0-1 or 1/2-1/2", "results that are not 1-0, 0-1 or 1/2-1/2"),
        ];
        notes.into_iter().flatten()
    }

    /// A sentence on the comments, which matter only where the games are written anew.
    pub(super) fn comments_note(&self) -> Option<String> {
        self.comments.sentence("comment", "comments")
    }
}
