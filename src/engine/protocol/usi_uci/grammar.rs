//! Parses a line into a standard USI or UCI command.

use nom::Parser;
use nom::branch::alt;
use nom::combinator::rest;
use nom::sequence::preceded;

use super::go::{GoCommand, limits};
use crate::engine::core::{Refusal, Setting, StopRequest};
use crate::engine::protocol::error::CommandError;
use crate::engine::protocol::options;
use crate::engine::protocol::queue::{Interrupt, Queueing};
use crate::engine::protocol::tokens::{Grammar, Parsed, any_keyword, attempt, checked, keyword, text_until, token};
use crate::notation::text::Flaw;
use crate::notation::{GameText, Letters, MoveText, Notation, ParseError, PositionText};
use crate::record::input_limits::MAX_GAME_PLIES;

#[derive(Debug)]
pub(in crate::engine::protocol) enum UsiCommand {
    IsReady,
    NewGame,
    Set(Setting),
    Position(Result<GameText, CommandError>),
    Go(Box<GoCommand>),
    PonderHit(Box<GoCommand>),
    Stop,
    GameOver,
    /// A command that is accepted but has no effect in this engine: `debug` or `register`.
    Ignore,
}

impl UsiCommand {
    /// Returns the set of piece letters that the command uses last, or `None` if the command has no piece letter.
    pub(in crate::engine::protocol) fn letters(&self) -> Option<Letters> {
        match self {
            Self::Position(Ok(game)) => game.letters(),
            Self::Go(go) => MoveText::last_letters(&go.candidates),
            _ => None,
        }
    }

    pub(in crate::engine::protocol) fn interrupt(&self) -> Option<Interrupt> {
        match self {
            Self::Stop => Some(Interrupt::StopLatest(StopRequest::Answer)),
            Self::GameOver => Some(Interrupt::StopAll),
            _ => None,
        }
    }

    pub(in crate::engine::protocol) fn queueing(&self) -> Queueing {
        match self {
            Self::IsReady | Self::Stop | Self::GameOver | Self::Ignore => Queueing::Immediate,
            Self::Go(go) => Queueing::Search(go.request.kind),
            Self::NewGame | Self::Set(_) | Self::Position(_) | Self::PonderHit(_) => Queueing::InOrder,
        }
    }

    /// Returns the command to execute when its line has a `flaw`: the line was too long, or was not valid text.
    ///
    /// Most commands become an error. A `go` still runs, because the host waits for its answer, and a `position` still
    /// discards the current game.
    pub(in crate::engine::protocol) fn with_flaw(self, flaw: Flaw) -> Result<Self, CommandError> {
        match self {
            Self::Position(_) => Ok(Self::Position(Err(flaw.into()))),
            Self::Go(mut go) => {
                if flaw == Flaw::TooLong {
                    *go = go.without_limits();
                }
                go.errors = vec![flaw.into()];
                Ok(Self::Go(go))
            }
            // The arguments of an ignored command are never read, so a flaw in them is harmless. For example,
            // `register` may give a user's name that is not in UTF-8.
            Self::Ignore => Ok(self),
            _ => Err(flaw.into()),
        }
    }
}

pub(in crate::engine::protocol) fn command(notation: Notation, input: &str) -> Parsed<'_, UsiCommand> {
    alt((
        preceded(keyword("go"), limits(notation)).map(UsiCommand::Go),
        preceded(keyword("position"), attempt(game(notation))).map(UsiCommand::Position),
        preceded(keyword("ponderhit"), limits(notation)).map(UsiCommand::PonderHit),
        preceded(keyword("setoption"), setting).map(UsiCommand::Set),
        keyword("isready").map(|_| UsiCommand::IsReady),
        any_keyword(&["usinewgame", "ucinewgame"]).map(|_| UsiCommand::NewGame),
        keyword("stop").map(|_| UsiCommand::Stop),
        keyword("gameover").map(|_| UsiCommand::GameOver),
        any_keyword(&["debug", "register"]).map(|_| UsiCommand::Ignore),
    ))
    .parse(input)
}

/// Parses the arguments of `setoption`: `name NAME [value VALUE]`.
fn setting(input: &str) -> Parsed<'_, Setting> {
    alt((
        checked(preceded(keyword("name"), (text_until("value"), rest)), |(name, value)| options::setting(name, value)),
        unexpected("word after setoption", "name NAME value VALUE"),
    ))
    .parse(input)
}

/// Parses the arguments of `position`: `startpos`, `sfen SFEN` or `fen FEN`, optionally followed by `moves MOVE…`.
fn game<'a>(notation: Notation) -> impl Grammar<'a, GameText> {
    let startpos = |text: &str| match text.split_whitespace().next() {
        None => Ok(PositionText::start()),
        Some(extra) => Err(ParseError::unexpected("text after startpos", extra, "the word moves before any move")),
    };
    let expected =
        if notation == Notation::Usi { "startpos, or sfen and an SFEN" } else { "startpos, or fen and a FEN" };
    let start = alt((
        preceded(keyword("startpos"), checked(text_until("moves"), startpos)),
        preceded(keyword("sfen"), checked(text_until("moves"), |text| PositionText::parse(text, Notation::Usi))),
        preceded(keyword("fen"), checked(text_until("moves"), |text| PositionText::parse(text, Notation::Uci))),
        unexpected("start", expected),
    ));
    let mv = move |(ply, token)| match MoveText::parse(token, notation) {
        _ if ply > MAX_GAME_PLIES => Err(Refusal::GameTooLong.into()),
        parsed => parsed.map_err(|error| CommandError::InGame { ply, error }),
    };
    let moves = checked(rest, move |text: &'a str| (1..).zip(text.split_whitespace()).map(mv).collect());
    (start, moves).map(|(start, moves)| GameText { start, moves })
}

/// Returns a parser that always fails. Its error quotes the next word, where `what` names the part of the command and
/// `expected` describes the valid input. The parser serves as the last alternative of an `alt`.
fn unexpected<'a, T>(what: &'static str, expected: &'static str) -> impl Grammar<'a, T> {
    checked(token, move |token| Err(ParseError::unexpected(what, token, expected)))
}
