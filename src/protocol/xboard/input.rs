//! From a line to commands.

use super::{Mode, Xboard};
use crate::engine::{Command, GameText, Go, Purpose, Refusal, Setting, Signal, Subject, Topic};
use crate::lines::Flaw;
use crate::notation::{Echo, MoveText, Notation, PositionText};
use crate::protocol::words::{Unit, keyword, split_word, time, unknown_command};

const ABORT: Command = Command::Signal(Signal::Abort);

impl Xboard {
    /// The commands for a line that begins with `word`.
    pub(crate) fn decode(&mut self, word: &str, rest: &str, flaw: Option<Flaw>) -> Vec<Command> {
        let name = keyword(word);
        let commands = match flaw {
            Some(flaw) if name == "setboard" => Ok(self.change(Command::Refuse(Refusal::of_position(flaw)))),
            // A name or a comment in another encoding does no harm, since it is not read.
            Some(flaw) if !matches!(name.as_str(), "name" | "result") => Err(flaw.to_string()),
            _ => self.commands(&name, word, rest),
        };
        commands.unwrap_or_else(|message| vec![Command::Refuse(Refusal::of(&name, message))])
    }

    fn commands(&mut self, name: &str, word: &str, rest: &str) -> Result<Vec<Command>, String> {
        let (argument, _) = split_word(rest);
        let start = || Command::Position(GameText::from(PositionText::start()));
        let set = |name, value| Setting::parse(name, value).map(|setting| vec![Command::Set(setting)]);
        Ok(match name {
            "protover" => vec![Command::Say(Topic::Identity)],
            "new" => {
                self.control.new_game();
                if self.mode == Mode::Forced {
                    self.mode = Mode::Playing;
                }
                [vec![ABORT, Command::NewGame], self.change(start())].concat()
            }
            "variant" => [set("Variant", argument)?, vec![Command::Say(Topic::Variant)], self.change(start())].concat(),
            "setboard" => self.change(match PositionText::parse(rest, Notation::Uci) {
                Ok(start) => Command::Position(GameText::from(start)),
                Err(error) => Command::Refuse(Refusal::of_position(error)),
            }),
            "usermove" => vec![self.user_move(argument)],
            "undo" => self.change(Command::Undo(1)),
            "remove" => self.change(Command::Undo(2)),
            "force" | "result" | "exit" => self.enter(Mode::Forced, vec![ABORT]),
            "go" => self.enter(Mode::Playing, vec![Command::Go(Box::new(self.control.search()))]),
            "playother" => self.enter(Mode::Playing, Vec::new()),
            "analyze" => self.enter(Mode::Analysing, vec![ABORT, Command::Go(analysis())]),
            "?" if self.mode == Mode::Analysing => Vec::new(),
            "?" => vec![Command::Signal(Signal::Stop)],
            "hint" => self.change(Command::Go(Box::new(Go::hint()))),
            "ping" => vec![Command::Ping(Echo::short(argument).to_string())],
            "hard" | "easy" => vec![Command::Set(Setting::Ponder(name == "hard"))],
            "memory" => set("Hash", argument)?,
            "cores" => set("Threads", argument)?,
            "option" => {
                let (name, value) = rest.split_once('=').unwrap_or((rest, ""));
                self.change(Command::Set(Setting::parse(name.trim(), value)?))
            }
            "d" => vec![Command::Show],
            "help" => vec![Command::Say(Topic::Help)],
            "quit" => vec![Command::Signal(Signal::Quit)],
            _ if MoveText::parse(word, Notation::Uci).is_ok() => vec![self.user_move(word)],
            _ => self.remember(name, word, rest).map(|()| Vec::new())?,
        })
    }

    /// Takes the commands that the engine need not hear of.
    fn remember(&mut self, name: &str, word: &str, rest: &str) -> Result<(), String> {
        let (argument, _) = split_word(rest);
        match name {
            "level" => self.control.set_level(rest)?,
            "st" => self.control.set_per_move(argument)?,
            "sd" => self.control.set_depth(argument)?,
            "time" => self.control.set_remaining(argument)?,
            "otim" => drop(time(name, argument, Unit::Centiseconds)?),
            "post" | "nopost" => self.shows_thinking = name == "post",
            // A draw offer is declined by silence; the rest only inform.
            "xboard" | "accepted" | "rejected" | "random" | "computer" | "name" | "rating" | "ics" | "draw"
            | "white" | "black" | "bk" | "." | "lift" | "put" | "hover" => {}
            _ => return Err(unknown_command(word)),
        }
        Ok(())
    }

    fn enter(&mut self, mode: Mode, commands: Vec<Command>) -> Vec<Command> {
        self.mode = mode;
        commands
    }

    /// `command`, and a fresh analysis after it if one is running.
    fn change(&self, command: Command) -> Vec<Command> {
        match self.mode {
            Mode::Analysing => vec![ABORT, command, Command::Go(analysis())],
            Mode::Playing | Mode::Forced => vec![command],
        }
    }

    fn user_move(&self, token: &str) -> Command {
        let then = match self.mode {
            Mode::Playing => Some(Box::new(self.control.search())),
            Mode::Analysing => Some(analysis()),
            Mode::Forced => None,
        };
        match MoveText::parse(token, Notation::Uci) {
            Ok(typed) => Command::Move(typed, then),
            Err(error) => Command::Refuse(Refusal {
                subject: Subject::Move(Echo::short(token).to_string()),
                message: error.to_string(),
            }),
        }
    }
}

fn analysis() -> Box<Go> {
    Box::new(Go::endless(Purpose::Analyse))
}
