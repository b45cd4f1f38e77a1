//! The errors of the protocol commands. Each message names what was wrong and what was expected.

use std::fmt::{self, Display};
use std::io;

use thiserror::Error;

use super::Dialect;
use crate::coach::PuzzleError;
use crate::engine::core::Refusal;
use crate::engine::drawing::DrawingError;
use crate::engine::input_limits::MAX_QUEUED_COMMANDS;
use crate::engine::words::{HandicapError, Language};
use crate::notation::text::Flaw;
use crate::notation::{Escaped, MoveText, ParseError};
use crate::rules::IllegalMove;

/// The reason why a command was refused. Any input that the error quotes has already been shortened and escaped, so the
/// error is safe to print.
#[derive(Debug, Error)]
pub(super) enum CommandError {
    /// A parser did not match the input, so the next alternative should be tried.
    #[error("the line is not understood")]
    NoMatch,
    #[error(transparent)]
    Flawed(#[from] Flaw),
    #[error("unknown command '{0}': 'help' lists the commands")]
    UnknownCommand(String),
    #[error("unknown limit '{name}' in go: expected one of {}", known.join(", "))]
    UnknownLimit { name: String, known: Vec<&'static str> },
    #[error("unknown option '{name}': expected one of {}", known.join(", "))]
    UnknownOption { name: String, known: Vec<&'static str> },
    #[error("unknown argument '{name}': expected one of {}", known.join(", "))]
    UnknownArgument { name: String, known: &'static [&'static str] },
    #[error("a puzzle is chosen by one of plies and grade, given once")]
    TwoPuzzleKinds,
    #[error("bad puzzle: {0}")]
    Puzzle(#[from] PuzzleError),
    #[error("bad handicap: {0}")]
    Handicap(HandicapError),
    #[error(transparent)]
    Drawing(#[from] DrawingError),
    #[error("in puzzle {0} of the sheet, {1}")]
    InSheet(usize, Box<CommandError>),
    #[error("bad JSON: {0}")]
    Json(String),
    #[error("cannot read the record: {0}")]
    Unreadable(#[from] io::Error),
    #[error("game {0}, {1}")]
    Record(usize, String),
    #[error("bad tree: node {0}: {1}")]
    Tree(usize, String),
    #[error("there is no game {wanted}: the text holds {games}, in KIF, PGN, JSON, positions or lists of moves")]
    NoSuchGame { wanted: usize, games: usize },
    #[error("missing value for {what}: expected {expected}")]
    MissingValue { what: String, expected: Expected },
    #[error("bad value '{token}' for {what}: expected {expected}")]
    BadValue { what: String, token: String, expected: Box<Expected> },
    #[error(transparent)]
    Notation(#[from] ParseError),
    #[error("at ply {ply}, {error}")]
    InGame { ply: usize, error: ParseError },
    #[error("in searchmoves, {0}")]
    InCandidates(ParseError),
    #[error("illegal move '{typed}' in searchmoves: {reason}")]
    IllegalCandidate { typed: MoveText, reason: IllegalMove },
    #[error("illegal move '{typed}': {reason}")]
    IllegalToJudge { typed: MoveText, reason: IllegalMove },
    #[error("'{late}' comes too late: '{first}' has picked the protocol, so start the engine again")]
    SecondDialect { first: Dialect, late: Dialect },
    #[error("over {MAX_QUEUED_COMMANDS} commands wait for a search: later ones are dropped until it ends")]
    QueueFull,
    #[error(transparent)]
    Engine(#[from] Refusal),
}

impl CommandError {
    pub(super) fn unknown_argument(token: &str, known: &'static [&'static str]) -> Self {
        Self::UnknownArgument { name: Escaped::short(token).to_string(), known }
    }

    /// Returns the error for a bad value. `token` is the text that was given, and `what` names the argument or option
    /// that it was given for. An empty `token` is reported as a missing value.
    pub(super) fn bad_value(what: &str, token: &str, expected: Expected) -> Self {
        let what = Escaped::short(what).to_string();
        match token {
            "" => Self::MissingValue { what, expected },
            _ => Self::BadValue { what, token: Escaped::short(token).to_string(), expected: Box::new(expected) },
        }
    }
}

impl nom::error::ParseError<&str> for CommandError {
    fn from_error_kind(_: &str, _: nom::error::ErrorKind) -> Self {
        Self::NoMatch
    }

    fn append(_: &str, _: nom::error::ErrorKind, other: Self) -> Self {
        other
    }
}

/// A description of the valid values, which follows the word "expected" in an error message.
#[derive(Clone, Copy, Debug)]
pub(super) enum Expected {
    Number { min: i128, max: i128 },
    Time { unit: &'static str, max: u64 },
    OddUpTo(u16),
    Language,
    Other(&'static str),
}

impl Display for Expected {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Number { min, max } => write!(f, "a whole number from {min} to {max}"),
            Self::Time { unit, max } => write!(f, "a whole number of {unit}, at most {max}"),
            Self::OddUpTo(max) => write!(f, "an odd number from 1 to {max}"),
            Self::Language => write!(f, "one of {}", Language::ALL.map(Language::code).join(", ")),
            Self::Other(description) => f.write_str(description),
        }
    }
}
