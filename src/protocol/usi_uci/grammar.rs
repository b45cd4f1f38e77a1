//! From a line to a command.

use nom::Parser;
use nom::branch::alt;
use nom::combinator::rest;
use nom::sequence::preceded;

use super::go::{GoLine, limits};
use crate::engine::{Go, Refusal, Setting, StopRequest};
use crate::limits::GAME_PLIES;
use crate::notation::{MoveText, Notation, ParseError, PositionText};
use crate::protocol::tokens::{Grammar, Parsed, any_keyword, attempt, checked, keyword, text_until, token};
use crate::protocol::{self, CommandError, Signal, Turn, options};
use crate::text::Flaw;

/// A start and moves, as they were typed.
type GameText = (PositionText, Vec<MoveText>);

#[derive(Debug)]
pub(crate) enum Command {
    IsReady,
    NewGame,
    Set(Setting),
    Position(Result<GameText, CommandError>),
    Go(Box<GoLine>),
    PonderHit(Box<GoLine>),
}

impl Command {
    pub(crate) fn turn(&self) -> Turn {
        match self {
            Self::IsReady => Turn::AtOnce,
            Self::Go(_) => Turn::Search,
            _ => Turn::InOrder,
        }
    }

    /// What is left of a command whose line has a `flaw`. The host still waits for the answer to a `go`.
    pub(crate) fn despite(self, flaw: Flaw) -> Result<Self, CommandError> {
        match self {
            Self::Position(_) => Ok(Self::Position(Err(flaw.into()))),
            Self::Go(mut limits) => {
                if flaw == Flaw::TooLong {
                    limits.go = Go::default();
                }
                limits.faults = vec![flaw.into()];
                Ok(Self::Go(limits))
            }
            _ => Err(flaw.into()),
        }
    }
}

pub(crate) fn command(notation: Notation, input: &str) -> Parsed<'_, protocol::Command> {
    let own = alt((
        preceded(keyword("go"), limits(notation)).map(Command::Go),
        preceded(keyword("position"), attempt(game(notation))).map(Command::Position),
        preceded(keyword("ponderhit"), limits(notation)).map(Command::PonderHit),
        preceded(keyword("setoption"), setting).map(Command::Set),
        keyword("isready").map(|_| Command::IsReady),
        any_keyword(&["usinewgame", "ucinewgame"]).map(|_| Command::NewGame),
    ));
    alt((
        own.map(protocol::Command::UsiOrUci),
        keyword("stop").map(|_| protocol::Command::Signal(Signal::StopLatest(StopRequest::Answer))),
        keyword("gameover").map(|_| protocol::Command::Signal(Signal::StopAll)),
        any_keyword(&["debug", "register"]).map(|_| protocol::Command::Ignore),
    ))
    .parse(input)
}

/// `name NAME [value VALUE]`.
fn setting(input: &str) -> Parsed<'_, Setting> {
    alt((
        checked(preceded(keyword("name"), (text_until("value"), rest)), |(name, value)| options::setting(name, value)),
        unexpected("word after setoption", "name NAME value VALUE"),
    ))
    .parse(input)
}

/// `START [moves MOVE…]`.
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
        _ if ply > GAME_PLIES => Err(Refusal::GameTooLong.into()),
        parsed => parsed.map_err(|error| CommandError::InGame { ply, error }),
    };
    (start, checked(rest, move |text: &'a str| (1..).zip(text.split_whitespace()).map(mv).collect()))
}

/// The last alternative: whatever comes next is a bad `what`.
fn unexpected<'a, T>(what: &'static str, expected: &'static str) -> impl Grammar<'a, T> {
    checked(token, move |token| Err(ParseError::unexpected(what, token, expected)))
}
