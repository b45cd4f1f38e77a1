//! Parses a line into a [`Command`], in the protocol that the host has selected.

use nom::Parser;
use nom::branch::alt;
use nom::combinator::verify;

use super::Dialect;
use super::error::CommandError;
use super::queue::{Interrupt, Queueing};
use super::tokens::{Grammar, Parsed, keyword, token, word};
use super::usi_uci::gui::{self, GuiCommand};
use super::usi_uci::{self, UsiCommand};
use super::xboard::{self, XboardCommand};
use crate::notation::text::InputLine;
use crate::notation::{Escaped, Letters};

/// One parsed line of the host's input.
#[derive(Debug)]
pub(super) enum Command {
    Handshake(Dialect),
    Help,
    /// The command `d`, which prints the current position.
    Show,
    Quit,
    Blank,
    /// A line that could not be parsed: its first word, and the error to report.
    Invalid(String, CommandError),
    /// A USI command, or the equivalent UCI command.
    Usi(UsiCommand),
    Gui(GuiCommand),
    Xboard(XboardCommand),
}

impl Command {
    /// Returns the set of piece letters that a USI command uses last, or `None` if the command has no piece letter.
    pub(super) fn letters(&self) -> Option<Letters> {
        match self {
            Self::Usi(command) => command.letters(),
            Self::Gui(command) => command.letters(),
            _ => None,
        }
    }

    pub(super) fn interrupt(&self) -> Option<Interrupt> {
        match self {
            Self::Quit => Some(Interrupt::Quit),
            Self::Usi(command) => command.interrupt(),
            Self::Xboard(command) => command.interrupt(),
            _ => None,
        }
    }

    pub(super) fn queueing(&self) -> Queueing {
        match self {
            Self::Quit | Self::Blank => Queueing::Immediate,
            Self::Handshake(_) | Self::Help | Self::Show | Self::Invalid(..) => Queueing::InOrder,
            Self::Usi(command) => command.queueing(),
            Self::Gui(command) => command.queueing(),
            Self::Xboard(command) => command.queueing(),
        }
    }
}

/// Parses one host's lines. The first `usi`, `uci` or `xboard` command selects the protocol. Until then, lines are
/// parsed as USI.
#[derive(Default)]
pub(super) struct CommandReader {
    picked: Option<Dialect>,
}

impl CommandReader {
    pub(super) fn read(&mut self, line: &InputLine) -> Command {
        self.parse(line).unwrap_or_else(|error| {
            let first_word = token(&line.text).map_or("", |(_, word)| word);
            let name = Escaped::short(first_word).to_string();
            match error {
                CommandError::NoMatch if name.is_empty() => Command::Blank,
                CommandError::NoMatch => {
                    Command::Invalid(name.to_ascii_lowercase(), CommandError::UnknownCommand(name))
                }
                error => Command::Invalid(name.to_ascii_lowercase(), error),
            }
        })
    }

    fn parse(&mut self, line: &InputLine) -> Result<Command, CommandError> {
        let dialect = self.picked.unwrap_or_default();
        let parsed = match dialect {
            Dialect::Xboard => {
                alt((standard_command, own_command, xboard::command.map(Command::Xboard))).parse(&line.text)
            }
            Dialect::Usi | Dialect::Uci => {
                let of_dialect = (|input| usi_uci::command(dialect.notation(), input)).map(Command::Usi);
                let standard = alt((standard_command, of_dialect));
                // Unknown words are skipped before a standard command, but not before one of our own commands for GUIs.
                // Otherwise a misspelt line such as `positon startpos move 2c2b` would be read as the command `move
                // 2c2b`.
                let for_gui = (|input| gui::command(dialect.notation(), input)).map(Command::Gui);
                alt((own_command, for_gui, after_unknown_words(standard))).parse(&line.text)
            }
        };
        let command = parsed.map(|(_, command)| command).map_err(into_command_error);
        match (command, line.flaw) {
            (Ok(Command::Usi(command)), Some(flaw)) => command.with_flaw(flaw).map(Command::Usi),
            (Ok(Command::Xboard(command)), Some(flaw)) => command.with_flaw(flaw).map(Command::Xboard),
            (_, Some(flaw)) => Err(flaw.into()),
            (Ok(Command::Handshake(late)), None) => match *self.picked.get_or_insert(late) {
                first if first == late => Ok(Command::Handshake(first)),
                first => Err(CommandError::SecondDialect { first, late }),
            },
            (command, None) => command,
        }
    }
}

/// Parses the commands that are recognised in every protocol: `quit`, and the handshakes `usi`, `uci` and `xboard`.
fn standard_command(input: &str) -> Parsed<'_, Command> {
    alt((
        keyword("usi").map(|_| Command::Handshake(Dialect::Usi)),
        keyword("uci").map(|_| Command::Handshake(Dialect::Uci)),
        keyword("xboard").map(|_| Command::Handshake(Dialect::Xboard)),
        keyword("quit").map(|_| Command::Quit),
    ))
    .parse(input)
}

/// Parses `help` and `d`, which this engine adds to every protocol.
fn own_command(input: &str) -> Parsed<'_, Command> {
    alt((keyword("help").map(|_| Command::Help), keyword("d").map(|_| Command::Show))).parse(input)
}

/// Returns a parser that skips unknown words until `command` matches, as USI and UCI require. For example, `foo
/// isready` is read as `isready`.
///
/// Skipping stops at a word that begins with `#`, so that the comment `# then quit` does not quit. It also stops at the
/// word `name`, so that the arguments of a misspelt `setoption name …` are not executed as a command.
fn after_unknown_words<'a>(mut command: impl Grammar<'a, Command>) -> impl Grammar<'a, Command> {
    let mut unknown = verify(word, |word: &str| !word.starts_with('#') && !word.eq_ignore_ascii_case("name"));
    move |mut input| loop {
        match command.parse(input) {
            Err(nom::Err::Error(_)) => (input, _) = unknown.parse(input)?,
            parsed => return parsed,
        }
    }
}

fn into_command_error(error: nom::Err<CommandError>) -> CommandError {
    match error {
        nom::Err::Error(error) | nom::Err::Failure(error) => error,
        nom::Err::Incomplete(_) => CommandError::NoMatch,
    }
}
