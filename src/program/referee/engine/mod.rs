//! A USI or UCI engine that runs as a child process.

mod error;
mod handshake;

use std::io;
use std::time::Duration;

pub(crate) use self::error::{Failure, NoAnswer, SetupError};
use super::clock::GameClock;
use super::config::EngineConfig;
use super::process::{EXIT_GRACE, EngineLog, ExitReport, Process, ReceiveError};
use super::reason::{Reason, parse_answer};
use crate::notation::Escaped;
use crate::platform::control::StopToken;
use crate::rules::{Color, Game, Move};

/// The line with which an engine answered a command.
pub(crate) struct Reply {
    /// The words of the line. There is at least one.
    pub(crate) words: Vec<String>,
    /// The time from the command to this line. It is zero if the line arrived before the command was sent.
    pub(crate) took: Duration,
}

/// A running engine. Dropping it sends `quit`, and then kills the process if it does not exit.
pub(crate) struct Engine {
    pub(crate) config: EngineConfig,
    pub(crate) process: Process,
    /// The name that the engine sent in `id name`, if any, with control characters escaped.
    pub(crate) id_name: Option<String>,
    /// Warnings from the handshake that the engine may be set up wrongly. Each lacks its subject, as in "has no option
    /// UCI_Variant", because the caller puts "the engine" or "engine 1" in front.
    pub(crate) warnings: Vec<String>,
    /// Whether [`Engine::kill`] has been called. The engine is then restarted before its next game.
    is_killed: bool,
}

impl Engine {
    /// Starts the process without sending it anything. After `stop` is triggered, every wait for an answer fails.
    pub(crate) fn spawn(config: &EngineConfig, log: EngineLog, stop: StopToken) -> io::Result<Self> {
        let process = Process::spawn(&config.command, config.folder.as_deref(), log, stop)?;
        Ok(Self { config: config.clone(), process, id_name: None, warnings: Vec::new(), is_killed: false })
    }

    /// Starts the process, and sets the engine's options and rule set.
    pub(crate) fn start(config: &EngineConfig, log: EngineLog, stop: StopToken) -> Result<Self, Failure> {
        let mut engine =
            Self::spawn(config, log, stop).map_err(|error| Failure { cause: error.into(), exit_report: None })?;
        engine.handshake().map_err(|cause| Failure { cause, exit_report: engine.kill() })?;
        Ok(engine)
    }

    /// Returns the name that the user gave, or else the name from `id name`, or else the program's name. Control
    /// characters are escaped.
    pub(crate) fn name(&self) -> String {
        let given = self.config.name.as_deref().map(|name| Escaped::long(name).to_string());
        given
            .or_else(|| self.id_name.clone())
            .unwrap_or_else(|| Escaped::short(&self.config.command.program).to_string())
    }

    /// Sends `line` without waiting for an answer.
    pub(crate) fn send(&self, line: &str) {
        self.process.send(line);
    }

    /// Sends `line`, and waits for a reply whose first word is `expected`. Calls `on_other_line` with the words of each
    /// other line that arrives in the meantime.
    pub(crate) fn ask(
        &self,
        line: &str,
        expected: &str,
        timeout: Duration,
        mut on_other_line: impl FnMut(&[&str]),
    ) -> Result<Reply, ReceiveError> {
        let mut stopwatch = self.process.send(line);
        loop {
            let (line, took) = self.process.receive(&mut stopwatch, timeout)?;
            let words: Vec<_> = line.split_whitespace().collect();
            if words.first().is_some_and(|first| first.eq_ignore_ascii_case(expected)) {
                return Ok(Reply { words: words.into_iter().map(str::to_owned).collect(), took });
            }
            on_other_line(&words);
        }
    }

    /// Like [`Engine::ask`], for `usi`, `uci` and `isready`. After an error the engine must be killed.
    fn ask_ready(&self, command: &str, expected: &str, mut on_other_line: impl FnMut(&[&str])) -> Result<(), NoAnswer> {
        let mut last_line = None;
        let reply = self.ask(command, expected, self.config.ready_timeout, |words| {
            if !words.is_empty() {
                last_line = Some(Escaped::short(&words.join(" ")).to_string());
            }
            on_other_line(words);
        });
        reply.map(drop).map_err(|error| {
            let answered_after_quit =
                error == ReceiveError::Timeout && self.ask("quit", expected, EXIT_GRACE, |_| {}).is_ok();
            NoAnswer { command: command.to_owned(), error, last_line, answered_after_quit }
        })
    }

    /// Announces a new game, and waits until the engine is ready.
    pub(crate) fn new_game(&self) -> Result<(), NoAnswer> {
        self.send(&format!("{}newgame", self.config.protocol));
        self.ask_ready("isready", "readyok", |_| {})
    }

    /// Like [`Engine::new_game`], but first restarts the engine if it was killed or has failed since its last game.
    ///
    /// If the restart is due to a failure, calls `on_restart` with that failure.
    pub(super) fn prepare(&mut self, on_restart: impl FnOnce(Failure)) -> Result<(), Failure> {
        let new_game = |engine: &mut Self| {
            engine.new_game().map_err(|error| Failure { cause: error.into(), exit_report: engine.kill() })
        };
        if !self.is_killed {
            match new_game(self) {
                Err(failure) if !self.process.stop.is_stopped() => on_restart(failure),
                result => return result,
            }
        }
        *self = Self::start(&self.config, self.process.log.clone(), self.process.stop.clone())?;
        new_game(self)
    }

    /// Returns the engine's clock at the start of a game.
    pub(super) fn new_clock(&self) -> GameClock {
        GameClock::new(&self.config.limits, self.config.protocol.advances_increment())
    }

    /// Asks for a move in `game`, and charges the time to the engine's clock. `clocks` is indexed by colour.
    ///
    /// Returns a legal move, or the reason why the engine loses. Returns `None` if the run is stopped first.
    pub(super) fn request_move(
        &self,
        game: &Game,
        opening_plies: usize,
        clocks: &mut [GameClock; 2],
    ) -> Option<Result<Move, Reason>> {
        let EngineConfig { protocol, limits, .. } = self.config;
        let turn = game.position().turn();
        let go = protocol.go(&limits, clocks.map(|clock| clock.left), turn);
        let clock = &mut clocks[turn.index()];
        let timeout = clock.timeout();
        self.send(&protocol.position(game));
        // A USI engine that finds no legal move answers `resign`. Only its `info` lines distinguish that from a
        // voluntary resignation.
        let mut found_no_move = false;
        let reply = self.ask(&go, "bestmove", timeout, |words| {
            found_no_move |=
                matches!(words, ["info", "depth", "0", "score", "mate", "0", ..] | ["info", "string", "error:", ..]);
        });
        let Reply { words, took } = match reply {
            Ok(reply) => reply,
            Err(ReceiveError::Timeout) => return Some(Err(Reason::Timeout)),
            Err(ReceiveError::Exited) => return Some(Err(Reason::Crash)),
            Err(ReceiveError::LineTooLong) => return Some(Err(Reason::LineTooLong)),
            Err(ReceiveError::Interrupted) => return None,
        };
        clock.charge(took);
        let text = words.get(1).map_or("", String::as_str);
        // An illegal move may really be a duplicate answer to the previous `go`. Such a move is legal in the position
        // of the previous `go`. In addition, either it arrived before this `go` was sent, or another `bestmove` follows
        // it.
        let is_second_answer = || {
            let previous = game.positions()[opening_plies..].iter().rev().nth(2);
            let wait = timeout.min(self.config.ready_timeout);
            previous.is_some_and(|&previous| parse_answer(text, previous, protocol).is_ok())
                && (took.is_zero() || self.ask("isready", "bestmove", wait, |_| {}).is_ok())
        };
        Some(match parse_answer(text, game.position(), protocol) {
            Err(Reason::Resignation) if found_no_move => Err(Reason::NoMove),
            Err(Reason::Illegal { .. }) if is_second_answer() => Err(Reason::SecondAnswer),
            answer => answer,
        })
    }

    /// Sends the result of the game in which the engine played `side`. A `winner` of `None` is a draw.
    pub(super) fn game_over(&self, side: Color, winner: Option<Color>) {
        if let Some(line) = self.config.protocol.game_over(side, winner) {
            self.send(&line);
        }
    }

    /// Kills the process. Returns its exit status and the end of its stderr, or `None` if there is neither.
    pub(super) fn kill(&mut self) -> Option<ExitReport> {
        self.is_killed = true;
        self.process.kill()
    }
}

impl Drop for Engine {
    fn drop(&mut self) {
        if !self.is_killed {
            self.send("quit");
            self.process.wait_for_exit();
            self.kill();
        }
    }
}
