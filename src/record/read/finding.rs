//! Faults, warnings and notes as plain facts, for a host that tells them in words of its own.

use serde::Serialize;

use super::fault::{Cause, Fault, Skipped, Skips};
use super::reading::Change;
use crate::notation::{Echo, MoveError, ParseError};
use crate::rules::{Animal, Color, IllegalMove, SetupError};

/// What is wrong or doubtful, in as many kinds as a person needs. `protocol.md` describes each.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum FindingKind {
    IllegalMove,
    AmbiguousMove,
    NoMove,
    StrayMove,
    Lions,
    TooManyAnimals,
    #[default]
    BadText,
    Bracket,
    Limit,
    LaterFormat,
    Numbering,
    SideLine,
    Rows,
    Boundary,
    Result,
    Incomplete,
    Encoding,
    DamagedText,
    Skipped,
}

/// One thing that the reader has to say. It has those facts that apply to its kind.
#[derive(Debug, Default)]
pub(crate) struct Finding {
    pub(crate) kind: FindingKind,
    pub(crate) line: Option<usize>,
    /// The words of the file that it is about, or the name of an encoding. They are short, and safe to print.
    pub(crate) text: Option<String>,
    /// The rule that a move breaks.
    pub(crate) rule: Option<IllegalMove>,
    pub(crate) side: Option<Color>,
    pub(crate) animal: Option<Animal>,
    /// Other readings that would get further.
    pub(crate) cures: Vec<Change>,
}

impl Finding {
    fn new(kind: FindingKind) -> Self {
        Self { kind, ..Self::default() }
    }

    fn about(kind: FindingKind, text: &str) -> Self {
        Self { kind, text: Some(Echo::short(text).to_string()), ..Self::default() }
    }

    fn of(cause: &Cause) -> Self {
        use FindingKind as Kind;
        match cause {
            Cause::Move { text, error, .. } => match *error {
                MoveError::Malformed | MoveError::Tanakas => Self::about(Kind::NoMove, text),
                MoveError::Ambiguous(_) => Self::about(Kind::AmbiguousMove, text),
                MoveError::Illegal(rule) => Self { rule: Some(rule), ..Self::about(Kind::IllegalMove, text) },
                _ => Self::about(Kind::IllegalMove, text),
            },
            Cause::Stray { text, .. } => Self::about(Kind::NoMove, text),
            Cause::MoveInText(text) | Cause::MovesInHeader(text) => Self::about(Kind::StrayMove, text),
            Cause::OtherColumn | Cause::NoBranch => Self::new(Kind::StrayMove),
            &Cause::Notation(ParseError::Setup(SetupError::Lions { color, .. })) => {
                Self { side: Some(color), ..Self::new(Kind::Lions) }
            }
            Cause::Notation(ParseError::Setup(SetupError::TooMany { piece, .. })) => {
                Self { animal: Some(piece.animal()), ..Self::new(Kind::TooManyAnimals) }
            }
            Cause::Notation(ParseError::Malformed { token, .. }) => {
                Self { text: Some(token.clone()), ..Self::new(Kind::BadText) }
            }
            Cause::Notation(_) | Cause::Json(_) | Cause::NoMoves => Self::new(Kind::BadText),
            Cause::Unclosed | Cause::Unopened => Self::new(Kind::Bracket),
            Cause::TooDeep | Cause::GameTooLong | Cause::TooManyComments | Cause::LineTooLong | Cause::JsonTooLong => {
                Self::new(Kind::Limit)
            }
            Cause::LaterFormat => Self::new(Kind::LaterFormat),
            Cause::Numbering { .. } | Cause::FirstNumber(_) | Cause::SideNumber(_) => Self::new(Kind::Numbering),
            Cause::SideLine(cause) => Self { text: Self::of(cause).text, ..Self::new(Kind::SideLine) },
            &Cause::Rows(rows) => {
                Self { cures: vec![Change { rows: Some(rows), ..Change::default() }], ..Self::new(Kind::Rows) }
            }
            Cause::Boundary { .. } => Self::new(Kind::Boundary),
            Cause::Results(..) | Cause::Contradiction(_) => Self::new(Kind::Result),
            Cause::Length { .. } | Cause::Incomplete(_) => Self::new(Kind::Incomplete),
        }
    }
}

impl Fault {
    pub(crate) fn finding(&self) -> Finding {
        let mut finding = Finding::of(&self.cause);
        finding.line = Some(self.line);
        finding.cures.extend(&self.cures.changes);
        finding
    }
}

impl Skipped {
    /// What was guessed of a file, and what none of its games has kept.
    pub(crate) fn findings(&self) -> impl Iterator<Item = Finding> {
        let skipped = |skips: &Skips| {
            let (line, text) = skips.first.as_ref()?;
            Some(Finding { line: Some(*line), text: Some(text.clone()), ..Finding::new(FindingKind::Skipped) })
        };
        let guessed = self.guessed_encoding.map(|encoding| Finding::about(FindingKind::Encoding, encoding.name()));
        let damaged =
            self.first_damaged.map(|line| Finding { line: Some(line), ..Finding::new(FindingKind::DamagedText) });
        let skips = [&self.titles, &self.cells, &self.results, &self.remarks].map(skipped);
        [guessed, damaged].into_iter().chain(skips).flatten()
    }
}
