//! What the reader has to say about a file. Every text in it is safe to print.

use thiserror::Error;

use super::reading::Cures;
use crate::notation::text::MAX_LINE_BYTES;
use crate::notation::text::{Encoding, Flaw};
use crate::notation::{Echo, MoveError, ParseError, Rows};
use crate::record::input_limits::{MAX_BRACKET_DEPTH, MAX_COMMENT_BYTES, MAX_GAME_PLIES};
use crate::record::write::usi::FORMAT_VERSION;
use crate::record::{Contradiction, GameResult, RecordFormat};

/// What is wrong with a game or doubtful in it, and where.
#[derive(Debug, Error)]
#[error("line {line}: {cause}{cures}")]
pub(crate) struct Fault {
    pub(super) line: usize,
    pub(super) cause: Cause,
    pub(super) cures: Cures,
}

#[derive(Debug, Error)]
pub(super) enum Cause {
    #[error("ply {ply}: {} move '{}': {error}", .error.adjective(), Echo::short(.text))]
    Move { ply: usize, text: String, error: MoveError },
    #[error(transparent)]
    Notation(#[from] ParseError),
    #[error("'{}' is no move: a comment begins with {comment_mark}", Echo::short(.text))]
    Stray { text: String, comment_mark: char },
    #[error("'{}' is shaped like a move, but its line does not begin with one: if that is a title, put # before it", Echo::short(.0))]
    MoveInText(String),
    #[error("move number {found} follows number {previous}: a line is missing, repeated or out of place")]
    Numbering { previous: u64, found: u64 },
    #[error("the first move number is {0}: moves or the start may be missing")]
    FirstNumber(u64),
    #[error("a comment or a side line is opened and never closed")]
    Unclosed,
    #[error("a bracket is closed that was never opened")]
    Unopened,
    #[error("side lines may be nested at most {MAX_BRACKET_DEPTH} deep")]
    TooDeep,
    #[error("a game may have at most {MAX_GAME_PLIES} plies, those of its side lines included")]
    GameTooLong,
    #[error("a game may have at most {MAX_COMMENT_BYTES} bytes of comments")]
    TooManyComments,
    #[error("{}", Flaw::TooLong)]
    LineTooLong,
    #[error("a game in JSON may have at most {MAX_LINE_BYTES} bytes")]
    JsonTooLong,
    #[error("bad JSON: {}", Echo::long(&.0.to_string()))]
    Json(#[from] serde_json::Error),
    #[error("this game is from a later release; this one reads format {FORMAT_VERSION}")]
    LaterFormat,
    #[error("a game in JSON needs the field moves, as a string or a list of strings")]
    NoMoves,
    #[error("this row has moves or a position, but not in the columns for them")]
    OtherColumn,
    #[error("the side line replaces no move of a game")]
    NoBranch,
    #[error("'{}' stands in a header, where moves are not read", Echo::short(.0))]
    MovesInHeader(String),

    // The rest are only ever warnings.
    #[error("a side line is left out from here on: {0}")]
    SideLine(Box<Self>),
    #[error("move number {0} does not fit its place in a side line")]
    SideNumber(u64),
    #[error(
        "ambiguous rows: the moves are legal with row 1 at either end, and were not read from the {}; \
         choose with --rows top or --rows bottom",
        .0.name()
    )]
    Rows(Rows),
    #[error(
        "this line was read as {}, but may be {}; to settle that, number the moves in turn or begin each game with startpos",
        if *.is_new { "a new game" } else { "more of the game above" },
        if *.is_new { "more of the game above" } else { "a game of its own" }
    )]
    Boundary { is_new: bool },
    #[error("the record gives the result as {} and then as {}", .0.score(), .1.map_or("*", GameResult::score))]
    Results(GameResult, Option<GameResult>),
    #[error(transparent)]
    Contradiction(#[from] Contradiction),
    #[error("the record says that the game has {stated} plies, but it has {found}")]
    Length { stated: u64, found: usize },
    #[error("{0}: a line may be missing")]
    Incomplete(&'static str),
}

impl Cause {
    pub(super) fn at(self, line: usize) -> Fault {
        Fault { line, cause: self, cures: Cures::default() }
    }

    pub(super) fn unexpected(what: &'static str, token: &str, expected: &'static str) -> Self {
        ParseError::unexpected(what, token, expected).into()
    }
}

/// How often something was met in a file, and where first.
#[derive(Debug, Default)]
pub(super) struct Skips {
    count: usize,
    pub(super) first: Option<(usize, String)>,
}

impl Skips {
    pub(super) fn add(&mut self, line: usize, text: &str) {
        self.count += 1;
        self.first.get_or_insert_with(|| (line, Echo::short(text.trim()).to_string()));
    }

    /// A sentence about these, which are called `one` or `many`.
    fn sentence(&self, one: &str, many: &str) -> Option<String> {
        let (line, text) = self.first.as_ref()?;
        let text = if text.is_empty() { String::new() } else { format!(": '{text}'") };
        Some(match self.count {
            1 => format!("skipped 1 {one}, on line {line}{text}"),
            count => format!("skipped {count} {many}, the first on line {line}{text}"),
        })
    }
}

/// What a file has beside its games' main lines, and what was guessed of it.
#[derive(Debug, Default)]
pub(crate) struct Skipped {
    pub(super) guessed_encoding: Option<&'static Encoding>,
    pub(super) first_damaged: Option<usize>,
    pub(super) titles: Skips,
    pub(super) cells: Skips,
    pub(super) results: Skips,
    /// The comments that belong to no game.
    pub(super) remarks: Skips,
    /// These three are kept with their games, but not every use of a game has a place for them.
    pub(super) side_lines: Skips,
    pub(super) comments: Skips,
    pub(super) marks: Skips,
}

impl Skipped {
    /// A sentence for each guess, and for each kind of thing that is lost when the games are `written` so, or judged.
    pub(crate) fn notes(&self, written: Option<RecordFormat>) -> impl Iterator<Item = String> + use<> {
        let is_bare = written == Some(RecordFormat::Usi);
        let notes = [
            self.guessed_encoding.map(|encoding| {
                format!(
                    "the text is not Unicode, and was read as {}; `analyze --encoding` names another",
                    encoding.name()
                )
            }),
            self.first_damaged.map(|line| format!("some characters cannot be read, the first on line {line}")),
            self.titles.sentence("line of text", "lines of text"),
            self.cells.sentence("cell of another column", "cells of other columns"),
            self.results.sentence("result that is not 1-0, 0-1 or 1/2-1/2", "results that are not 1-0, 0-1 or 1/2-1/2"),
            self.remarks
                .sentence("comment outside the games", "comments outside the games")
                .filter(|_| written.is_some()),
            self.side_lines.sentence("side line", "side lines").filter(|_| is_bare || written.is_none()),
            self.comments.sentence("comment", "comments").filter(|_| is_bare),
            self.marks.sentence("mark", "marks").filter(|_| is_bare),
        ];
        notes.into_iter().flatten()
    }
}
