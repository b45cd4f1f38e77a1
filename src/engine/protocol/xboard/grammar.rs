//! Parses a line into an XBoard command.

use std::num::NonZeroU32;
use std::time::Duration;

use nom::Parser;
use nom::branch::alt;
use nom::bytes::complete::take_till;
use nom::character::complete::{char, digit1};
use nom::combinator::{opt, peek, rest};
use nom::number::complete::double;
use nom::sequence::{preceded, separated_pair, terminated};

use super::highlight::Lifted;
use super::time_control::{Period, TimeSetting};
use crate::engine::core::{RequestKind, Setting, StopRequest};
use crate::engine::input_limits::MAX_CLOCK_MILLISECONDS;
use crate::engine::protocol::error::{CommandError, Expected};
use crate::engine::protocol::options;
use crate::engine::protocol::queue::{Interrupt, Queueing};
use crate::engine::protocol::tokens::{
    Grammar, Parsed, any_keyword, attempt, centiseconds, checked, keyword, number, token, value_of,
};
use crate::notation::text::Flaw;
use crate::notation::{Escaped, MoveText, Notation, ParseError, PositionText};
use crate::rules::RuleSet;
use crate::search::MAX_DEPTH;

#[derive(Debug)]
pub(in crate::engine::protocol) enum XboardCommand {
    Protover,
    New,
    Variant(RuleSet),
    SetBoard(Result<PositionText, CommandError>),
    UserMove(MoveText),
    /// A `usermove` command whose argument cannot be parsed as a move. The fields are that argument and the parse
    /// error.
    BadMove(String, ParseError),
    /// Takes back this many plies.
    Undo(usize),
    Force,
    Go,
    PlayOther,
    Analyze,
    Hint,
    /// The user has picked up a piece with the mouse. The engine replies with the squares to highlight.
    Lift(Lifted),
    /// The command `accepted highlight`. A host that supports highlighting squares is taken to be XBoard itself or a
    /// similar GUI.
    AcceptedHighlight,
    Ping(String),
    Post(bool),
    Set(Setting),
    Time(TimeSetting),
    MoveNow,
    /// A command that is accepted but has no effect in this engine, such as `random` or `otim`.
    Ignore,
}

impl XboardCommand {
    pub(in crate::engine::protocol) fn interrupt(&self) -> Option<Interrupt> {
        match self {
            Self::New | Self::Force | Self::Analyze => Some(Interrupt::StopLatest(StopRequest::Cancel)),
            Self::MoveNow => Some(Interrupt::StopLatest(StopRequest::Answer)),
            _ => None,
        }
    }

    pub(in crate::engine::protocol) fn queueing(&self) -> Queueing {
        match self {
            Self::Post(_) | Self::MoveNow | Self::Ignore => Queueing::Immediate,
            Self::Go | Self::UserMove(_) => Queueing::Search(RequestKind::Move),
            // `force` and `?` stop the latest search, so a hint must not become the latest search. Otherwise they would
            // stop only the hint, and the search for the engine's own move would continue.
            Self::Hint => Queueing::AuxiliarySearch,
            _ => Queueing::InOrder,
        }
    }

    /// Returns the command to execute when its line has a `flaw`: the line was too long, or was not valid text. Most
    /// commands become an error, but a `setboard` still discards the current game.
    pub(in crate::engine::protocol) fn with_flaw(self, flaw: Flaw) -> Result<Self, CommandError> {
        match self {
            Self::SetBoard(_) => Ok(Self::SetBoard(Err(flaw.into()))),
            // Invalid or cut-off text is harmless here, because the engine never reads these commands' arguments, such
            // as the comment after `result` or the player's name after `name`.
            Self::Force | Self::Ignore => Ok(self),
            _ => Err(flaw.into()),
        }
    }
}

pub(in crate::engine::protocol) fn command(input: &str) -> Parsed<'_, XboardCommand> {
    /// The commands that the engine ignores. `draw` offers a draw, and ignoring it declines the offer. The other
    /// commands only give information.
    const IGNORED: &[&str] = &[
        "accepted", "rejected", "random", "computer", "name", "rating", "ics", "draw", "white", "black", "bk", ".",
        "lift", "put", "hover",
    ];
    alt((
        game_command,
        mode_command,
        setting.map(XboardCommand::Set),
        time_setting.map(XboardCommand::Time),
        keyword("?").map(|_| XboardCommand::MoveNow),
        preceded(keyword("otim"), centiseconds("otim")).map(|_| XboardCommand::Ignore),
        any_keyword(IGNORED).map(|_| XboardCommand::Ignore),
    ))
    .parse(input)
}

/// Parses the commands that change the game.
fn game_command(input: &str) -> Parsed<'_, XboardCommand> {
    let fen = checked(rest, |text| PositionText::parse(text, Notation::Uci));
    let user_move = token.map(|token| match MoveText::parse(token, Notation::Uci) {
        Ok(typed) => XboardCommand::UserMove(typed),
        Err(error) => XboardCommand::BadMove(Escaped::short(token).to_string(), error),
    });
    alt((
        preceded(keyword("usermove"), user_move),
        token.map_opt(|token| MoveText::parse(token, Notation::Uci).ok()).map(XboardCommand::UserMove),
        keyword("new").map(|_| XboardCommand::New),
        preceded(keyword("variant"), checked(token, str::parse)).map(XboardCommand::Variant),
        preceded(keyword("setboard"), attempt(fen)).map(XboardCommand::SetBoard),
        keyword("undo").map(|_| XboardCommand::Undo(1)),
        keyword("remove").map(|_| XboardCommand::Undo(2)),
    ))
    .parse(input)
}

/// Parses the commands that set the engine's mode or ask it for a reply, such as `force`, `go` and `ping`.
fn mode_command(input: &str) -> Parsed<'_, XboardCommand> {
    alt((
        keyword("protover").map(|_| XboardCommand::Protover),
        any_keyword(&["force", "result", "exit"]).map(|_| XboardCommand::Force),
        keyword("go").map(|_| XboardCommand::Go),
        keyword("playother").map(|_| XboardCommand::PlayOther),
        keyword("analyze").map(|_| XboardCommand::Analyze),
        preceded(keyword("lift"), token.map_opt(Lifted::at)).map(XboardCommand::Lift),
        (keyword("accepted"), keyword("highlight")).map(|_| XboardCommand::AcceptedHighlight),
        keyword("hint").map(|_| XboardCommand::Hint),
        preceded(keyword("ping"), token).map(|token| XboardCommand::Ping(Escaped::short(token).to_string())),
        keyword("post").map(|_| XboardCommand::Post(true)),
        keyword("nopost").map(|_| XboardCommand::Post(false)),
    ))
    .parse(input)
}

fn setting(input: &str) -> Parsed<'_, Setting> {
    let name_and_value = separated_pair(take_till(|c| c == '='), opt(char('=')), rest);
    alt((
        keyword("hard").map(|_| Setting::Ponder(true)),
        keyword("easy").map(|_| Setting::Ponder(false)),
        preceded(keyword("memory"), checked(token, |value| options::setting("Hash", value))),
        preceded(keyword("cores"), checked(token, |value| options::setting("Threads", value))),
        preceded(keyword("option"), checked(name_and_value, |(name, value)| options::setting(name, value))),
    ))
    .parse(input)
}

fn time_setting(input: &str) -> Parsed<'_, TimeSetting> {
    alt((
        preceded(keyword("level"), level).map(TimeSetting::Level),
        preceded(keyword("st"), seconds("st", "seconds, such as 1 or 0.5", decimal)).map(TimeSetting::PerMove),
        preceded(keyword("sd"), number("sd", 0..=MAX_DEPTH)).map(TimeSetting::Depth),
        preceded(keyword("time"), centiseconds("time")).map(TimeSetting::Remaining),
    ))
    .parse(input)
}

/// Parses the arguments of `level`: `MOVES MINUTES[:SECONDS] INCREMENT`. Text directly after the time, such as the `+5`
/// in `25+5`, is ignored, as the XBoard specification requires.
fn level(input: &str) -> Parsed<'_, Period> {
    let minutes =
        (decimal, opt(preceded(char(':'), decimal))).map(|(minutes, seconds)| 60.0 * minutes + seconds.unwrap_or(0.0));
    (
        number("the moves of level", 0..=u32::MAX).map(NonZeroU32::new),
        seconds("the time of level", "minutes, such as 5 or 0:30", terminated(minutes, rest)),
        seconds("the increment of level", "seconds, such as 0 or 0.5", decimal),
    )
        .map(|(moves, time, increment)| Period { moves, time, increment })
        .parse(input)
}

fn decimal(input: &str) -> Parsed<'_, f64> {
    preceded(peek(digit1), double).parse(input)
}

/// Parses the next word with the parser `count`, whose output is a number of seconds. Returns that number as a
/// duration.
fn seconds<'a>(what: &'a str, expected: &'static str, count: impl Grammar<'a, f64>) -> impl Grammar<'a, Duration> {
    let time = |count| {
        Duration::try_from_secs_f64(count).ok().filter(|time| time.as_millis() <= MAX_CLOCK_MILLISECONDS.into())
    };
    value_of(what, Expected::Other(expected), count.map_opt(time))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn times_keep_their_fractions() {
        for (text, time, increment) in [
            ("40 5 0", 300_000, 0),
            ("0 0.5 0.25", 30_000, 250),
            ("0 1:30 12", 90_000, 12_000),
            ("40 25+5 0", 1_500_000, 0),
        ] {
            let (_, level) = level(text).unwrap();
            assert_eq!((level.time.as_millis(), level.increment.as_millis()), (time, increment), "{text}");
        }
        assert!(matches!(time_setting("st 1.5"), Ok((_, TimeSetting::PerMove(time))) if time.as_millis() == 1500));
    }
}
