//! The reasons why a game can end, and the parser for an engine's `bestmove` answer.

use std::fmt::{self, Display};

use super::protocol::Protocol;
use crate::notation::{Escaped, MoveText};
use crate::rules::{Ending, IllegalMove, Move, Position};

/// Why a game ended.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Reason {
    /// The rules ended the game.
    Rule(Ending),
    /// The game reached the maximum number of plies, and is a draw.
    MoveLimit,
    Resignation,
    /// The engine reported that it has no legal move, although it has one. This counts as a resignation.
    NoMove,
    Timeout,
    Crash,
    LineTooLong,
    /// The `answer` after `bestmove` is not a move in the protocol's notation. `error` is the parser's message.
    Unreadable {
        answer: String,
        error: String,
    },
    /// The `answer` after `bestmove` is a move that breaks a `rule`.
    Illegal {
        answer: String,
        rule: IllegalMove,
    },
    /// The engine sent two `bestmove` lines for one `go`. The second line was taken as the answer to the next `go`, and
    /// its move was illegal in that position.
    SecondAnswer,
}

/// Writes a short name such as `illegal move`. The alternate form, `{:#}`, adds what was wrong with the answer.
impl Display for Reason {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Rule(ending) => return ending.fmt(f),
            Self::MoveLimit => "move limit",
            Self::NoMove if f.alternate() => "resignation: it found no move",
            Self::Resignation | Self::NoMove => "resignation",
            Self::Timeout => "timeout",
            Self::Crash => "crash",
            Self::LineTooLong => "line too long",
            Self::Unreadable { .. } | Self::Illegal { .. } | Self::SecondAnswer => "illegal move",
        })?;
        let separator = if matches!(self, Self::Illegal { .. }) { " " } else { ": " };
        self.detail().filter(|_| f.alternate()).map_or(Ok(()), |detail| write!(f, "{separator}{detail}"))
    }
}

impl Reason {
    /// Returns what was wrong with an illegal move, or `None` for any other reason.
    pub(crate) fn detail(&self) -> Option<String> {
        match self {
            Self::Unreadable { error, .. } => Some(error.clone()),
            Self::Illegal { answer, rule } => Some(format!("'{answer}': {rule}")),
            Self::SecondAnswer => Some("it sent bestmove more than once for one go".to_owned()),
            _ => None,
        }
    }

    /// Returns whether the loser lost by a technical failure, and not by the rules or by resigning.
    pub(crate) fn is_forfeit(&self) -> bool {
        !matches!(self, Self::Rule(_) | Self::MoveLimit | Self::Resignation | Self::NoMove)
    }
}

/// Parses the word after `bestmove` as a legal move in `position`. The error is the reason why the engine loses.
pub(crate) fn parse_answer(text: &str, position: Position, protocol: Protocol) -> Result<Move, Reason> {
    if text.eq_ignore_ascii_case("resign") {
        return Err(Reason::Resignation);
    } else if protocol == Protocol::Uci && text == "(none)" {
        return Err(Reason::NoMove);
    }
    let answer = || Escaped::short(text).to_string();
    let parsed = MoveText::parse(text, protocol.notation())
        .map_err(|error| Reason::Unreadable { answer: answer(), error: error.to_string() })?;
    parsed.resolve(position).map_err(|rule| Reason::Illegal { answer: answer(), rule })
}
