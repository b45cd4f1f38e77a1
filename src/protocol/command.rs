//! From a line to a command, in whichever dialect the host has picked.

use std::fmt::{self, Display};

use nom::Parser;
use nom::branch::alt;
use nom::combinator::verify;

use super::error::CommandError;
use super::tokens::{Grammar, Parsed, keyword, token, word};
use super::usi_uci::gui;
use super::{usi_uci, xboard};
use crate::engine::StopRequest;
use crate::notation::{Echo, Notation};
use crate::text::InputLine;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Dialect {
    #[default]
    Usi,
    Uci,
    Xboard,
}

impl Dialect {
    pub(super) fn notation(self) -> Notation {
        if self == Self::Usi { Notation::Usi } else { Notation::Uci }
    }
}

/// The word that picks it.
impl Display for Dialect {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Usi => "usi",
            Self::Uci => "uci",
            Self::Xboard => "xboard",
        })
    }
}

/// The meaning of one line.
#[derive(Debug)]
pub(crate) enum Command {
    Handshake(Dialect),
    Help,
    Show,
    /// Nothing but a signal.
    Signal(Signal),
    /// A blank line, or a command that asks for nothing that this engine has.
    Ignore,
    /// A line that begins with this word was not understood.
    Refuse(String, CommandError),
    UsiOrUci(usi_uci::Command),
    Gui(gui::Command),
    Xboard(xboard::Command),
}

/// What a command does on arrival to the searches before it, be they running or waiting.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Signal {
    StopLatest(StopRequest),
    StopAll,
    /// As `StopAll`, and no more is read.
    Quit,
}

/// When a command is carried out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Turn {
    AtOnce,
    /// Once the searches before it have ended.
    InOrder,
    /// In order, and it is now the latest search.
    Search,
    /// In order, and it is stopped together with the latest search.
    SideSearch,
}

impl Command {
    pub(crate) fn signal(&self) -> Option<Signal> {
        match self {
            Self::Signal(signal) => Some(*signal),
            Self::Xboard(command) => command.signal(),
            _ => None,
        }
    }

    pub(crate) fn turn(&self) -> Turn {
        match self {
            Self::Signal(_) | Self::Ignore => Turn::AtOnce,
            Self::Handshake(_) | Self::Help | Self::Show | Self::Refuse(..) => Turn::InOrder,
            Self::UsiOrUci(command) => command.turn(),
            Self::Gui(command) => command.turn(),
            Self::Xboard(command) => command.turn(),
        }
    }
}

/// Reads one host's lines. The first of `usi`, `uci` or `xboard` picks the dialect; until then it is USI.
#[derive(Default)]
pub(crate) struct CommandReader {
    picked: Option<Dialect>,
}

impl CommandReader {
    pub(crate) fn read(&mut self, line: &InputLine) -> Command {
        self.parse(line).unwrap_or_else(|error| {
            let first_word = token(&line.text).map_or("", |(_, word)| word);
            let name = Echo::short(first_word).to_string();
            match error {
                CommandError::NoMatch if name.is_empty() => Command::Ignore,
                CommandError::NoMatch => Command::Refuse(name.to_ascii_lowercase(), CommandError::UnknownCommand(name)),
                error => Command::Refuse(name.to_ascii_lowercase(), error),
            }
        })
    }

    fn parse(&mut self, line: &InputLine) -> Result<Command, CommandError> {
        let dialect = self.picked.unwrap_or_default();
        let parsed = match dialect {
            Dialect::Xboard => alt((standard_command, own_command, xboard::command)).parse(&line.text),
            Dialect::Usi | Dialect::Uci => {
                let standard = alt((standard_command, |input| usi_uci::command(dialect.notation(), input)));
                // These must come first on their line, or a misspelt `position … move` would play a move.
                let for_gui = (|input| gui::command(dialect.notation(), input)).map(Command::Gui);
                alt((own_command, for_gui, after_unknown_words(standard))).parse(&line.text)
            }
        };
        let command = parsed.map(|(_, command)| command).map_err(unwrapped);
        match (command, line.flaw) {
            (Ok(Command::UsiOrUci(command)), Some(flaw)) => command.despite(flaw).map(Command::UsiOrUci),
            (Ok(Command::Xboard(command)), Some(flaw)) => command.despite(flaw).map(Command::Xboard),
            // A name in another encoding does no harm, since it is not read.
            (Ok(Command::Ignore), _) => Ok(Command::Ignore),
            (_, Some(flaw)) => Err(flaw.into()),
            (Ok(Command::Handshake(late)), None) => match *self.picked.get_or_insert(late) {
                first if first == late => Ok(Command::Handshake(first)),
                first => Err(CommandError::SecondDialect { first, late }),
            },
            (command, None) => command,
        }
    }
}

/// The commands that every dialect has.
fn standard_command(input: &str) -> Parsed<'_, Command> {
    alt((
        keyword("usi").map(|_| Command::Handshake(Dialect::Usi)),
        keyword("uci").map(|_| Command::Handshake(Dialect::Uci)),
        keyword("xboard").map(|_| Command::Handshake(Dialect::Xboard)),
        keyword("quit").map(|_| Command::Signal(Signal::Quit)),
    ))
    .parse(input)
}

/// The commands that this engine adds to every dialect.
fn own_command(input: &str) -> Parsed<'_, Command> {
    alt((keyword("help").map(|_| Command::Help), keyword("d").map(|_| Command::Show))).parse(input)
}

/// `command`, after any words that it does not know, as USI and UCI ask.
///
/// A script's comment hides no command, and nor does the text of a misspelt `setoption`.
fn after_unknown_words<'a>(mut command: impl Grammar<'a, Command>) -> impl Grammar<'a, Command> {
    let mut unknown = verify(word, |word: &str| !word.starts_with('#') && !word.eq_ignore_ascii_case("name"));
    move |mut input| loop {
        match command.parse(input) {
            Err(nom::Err::Error(_)) => (input, _) = unknown.parse(input)?,
            parsed => return parsed,
        }
    }
}

fn unwrapped(error: nom::Err<CommandError>) -> CommandError {
    match error {
        nom::Err::Error(error) | nom::Err::Failure(error) => error,
        nom::Err::Incomplete(_) => CommandError::NoMatch,
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::text::Lines;

    const WORDS: &str = "(go|position|setoption|name|value|sfen|fen|startpos|moves|depth|btime|mate|perft|ponderhit|level|\
        st|sd|time|option|setboard|usermove|ping|variant|memory|Hash|\
        move|undo|state|handicap|first|chick|values|squares|why|hint|review|judge|puzzle|export|import|lang|plies|grade|seed|game|rows|pgn|\"|\\{|\\}|gle/1c1/1C1/ELG|\\[|\\]|b|-|2c2b|b2b3|:|=|\\.|\
        -?[0-9]{1,45}|\\PC|[\\x00-\\x1f]| | | | | | ){0,14}";

    proptest! {
        #[test]
        fn no_line_panics_a_dialect_or_forges_a_reply(
            dialect in "usi|uci|xboard",
            bytes in prop_oneof![WORDS.prop_map(String::into_bytes), prop::collection::vec(any::<u8>(), 0..80)],
        ) {
            let mut reader = CommandReader::default();
            for line in Lines::new(&[dialect.as_bytes(), b"\n", &bytes].concat()[..]) {
                if let Command::Refuse(name, error) = reader.read(&line.unwrap()) {
                    let text = format!("{name}: {error}");
                    prop_assert!(!text.contains(char::is_control), "{text}");
                }
            }
        }
    }
}
