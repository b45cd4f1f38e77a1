//! The type for all errors, warnings and notes that arise while a file of games is read.

use std::fmt::Display;

use serde::Serialize;

use crate::notation::{Escaped, MoveError, ParseError, Rows};
use crate::rules::{Animal, Color, IllegalMove, RuleSet, SetupError};

/// The category of a [`Diagnostic`]. The command `import` reports its name in snake case, such as `illegal_move`. The
/// manual describes each category.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum DiagnosticKind {
    IllegalMove,
    AmbiguousMove,
    NoMove,
    StrayMove,
    Lions,
    TooManyAnimals,
    BadText,
    Bracket,
    Limit,
    LaterFormat,
    Numbering,
    SideLine,
    Rows,
    Boundary,
    Players,
    Result,
    Incomplete,
    Encoding,
    DamagedText,
    Skipped,
}

/// An error, a warning or a note about a file. `Display` writes an English message. The other fields let a GUI write
/// its own message, and are `None` or empty where they do not apply. All the text is safe to print in a terminal.
#[derive(Debug, thiserror::Error)]
#[error("{message}")]
pub(crate) struct Diagnostic {
    pub(crate) kind: DiagnosticKind,
    /// The number of the line in the file, from 1.
    pub(crate) line: usize,
    pub(super) message: String,
    /// A short quotation from the file, or the name of an encoding.
    pub(crate) text: Option<String>,
    /// The rule that an illegal move breaks.
    pub(crate) rule: Option<IllegalMove>,
    /// For an error about a position: the player who has no lion, or more than one.
    pub(crate) side: Option<Color>,
    /// For an error about a position: the kind of animal that occurs too many times.
    pub(crate) animal: Option<Animal>,
    /// Other ways to read the game that would make more of its moves legal.
    pub(crate) suggestions: Vec<Suggestion>,
}

/// Other settings with which to read the moves of a game. A field that is `None` or false leaves its setting unchanged.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Suggestion {
    pub(crate) rows: Option<Rows>,
    pub(crate) rules: Option<RuleSet>,
    /// Whether to exchange `左` (left) and `右` (right) in Japanese moves.
    pub(crate) swaps_left_and_right: bool,
}

impl Diagnostic {
    /// Creates an error or a warning whose message is the line number followed by `cause`, as in `line 3: CAUSE`.
    pub(super) fn new(kind: DiagnosticKind, line: usize, cause: impl Display) -> Self {
        Self::note(kind, line, format!("line {line}: {cause}"))
    }

    /// Creates a note whose message is exactly `message`.
    pub(super) fn note(kind: DiagnosticKind, line: usize, message: String) -> Self {
        Self { kind, line, message, text: None, rule: None, side: None, animal: None, suggestions: Vec::new() }
    }

    /// Creates an error or a warning whose message quotes `text` and continues with `cause`.
    pub(super) fn about(kind: DiagnosticKind, line: usize, text: &str, cause: &str) -> Self {
        Self::new(kind, line, format_args!("'{}' {cause}", Escaped::short(text))).with_text(text)
    }

    pub(super) fn with_text(self, text: &str) -> Self {
        Self { text: Some(Escaped::short(text).to_string()), ..self }
    }

    /// Creates the error for the word `text`, which is not a legal move at ply number `ply`.
    pub(super) fn bad_move(line: usize, ply: usize, text: &str, error: &MoveError) -> Self {
        let (kind, rule) = match *error {
            MoveError::Malformed => (DiagnosticKind::NoMove, None),
            MoveError::Ambiguous(_) => (DiagnosticKind::AmbiguousMove, None),
            MoveError::Illegal(rule) => (DiagnosticKind::IllegalMove, Some(rule)),
            _ => (DiagnosticKind::IllegalMove, None),
        };
        let cause = format!("ply {ply}: {} move '{}': {error}", error.adjective(), Escaped::short(text));
        Self { rule, ..Self::new(kind, line, cause).with_text(text) }
    }

    /// Creates the error for a position, a rule set or another value that cannot be parsed.
    pub(super) fn bad_text(line: usize, error: ParseError) -> Self {
        let new = |kind| Self::new(kind, line, &error);
        match &error {
            ParseError::Setup(SetupError::Lions { color, .. }) => {
                Self { side: Some(*color), ..new(DiagnosticKind::Lions) }
            }
            ParseError::Setup(SetupError::TooMany { piece, .. }) => {
                Self { animal: Some(piece.animal()), ..new(DiagnosticKind::TooManyAnimals) }
            }
            ParseError::Malformed { token, .. } => Self { text: Some(token.clone()), ..new(DiagnosticKind::BadText) },
            _ => new(DiagnosticKind::BadText),
        }
    }

    /// Creates an error with the message `bad <what> '<text>': expected <expected>`.
    pub(super) fn unexpected(line: usize, what: &'static str, text: &str, expected: &'static str) -> Self {
        Self::bad_text(line, ParseError::unexpected(what, text, expected))
    }

    /// Creates a warning that a line of the record seems to be missing. `evidence` says why.
    pub(super) fn incomplete(line: usize, evidence: &str) -> Self {
        Self::new(DiagnosticKind::Incomplete, line, format_args!("{evidence}: a line may be missing"))
    }

    /// Creates the error for a bracket or a brace that is never closed.
    pub(super) fn unclosed(line: usize) -> Self {
        Self::new(DiagnosticKind::Bracket, line, "a comment or a side line is opened and never closed")
    }

    /// Creates the error or warning for a variation whose starting point is not in the game.
    pub(super) fn no_branch(line: usize) -> Self {
        Self::new(DiagnosticKind::StrayMove, line, "the side line replaces no move of a game")
    }
}
