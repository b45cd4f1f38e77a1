//! A running engine, as its host sees it.

use std::fmt::{self, Display};
use std::io;
use std::time::Duration;

use super::config::Entrant;
use super::process::{EngineError, MOMENT, Postmortem, Process, Transcript};
use super::protocol::Protocol;
use crate::notation::Echo;
use crate::platform::control::StopToken;

/// The line that an engine was asked for.
pub(crate) struct AwaitedLine {
    /// Never empty.
    pub(crate) words: Vec<String>,
    pub(crate) took: Duration,
}

/// A command that needs no thought, and yet got no answer.
#[derive(Debug, thiserror::Error)]
pub(crate) struct Silence {
    pub(crate) command: String,
    pub(crate) error: EngineError,
    /// Of what it said instead. Safe to print.
    last_line: Option<String>,
    /// Whether the answer came once the engine was told to leave, as it does if it has waited in a buffer.
    pub(crate) answered_on_leaving: bool,
}

impl Display for Silence {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.error {
            EngineError::Stalled => write!(f, "no answer to '{}' in time", self.command)?,
            error => write!(f, "no answer to '{}': {error}", self.command)?,
        }
        self.last_line.as_ref().map_or(Ok(()), |line| write!(f, " (its last line was '{line}')"))
    }
}

/// A running engine.
pub(crate) struct RunningEngine {
    process: Process,
    pub(super) protocol: Protocol,
    /// How long it may take over a command that needs no thought.
    ready_timeout: Duration,
    /// The one it was entered with; or else its own, or its program's until it has given one. Safe to print.
    pub(crate) name: String,
    /// The name that it has given itself, if any.
    pub(super) own_name: String,
}

impl RunningEngine {
    /// Starts the program, and says nothing to it yet. Once `stop` is stopped, no answer is waited for.
    pub(crate) fn spawn(
        entrant: &Entrant,
        ready_timeout: Duration,
        transcript: Transcript,
        stop: StopToken,
    ) -> io::Result<Self> {
        let process = Process::spawn(&entrant.command, transcript, stop)?;
        let name = entrant.name.as_deref().map_or(Echo::short(&entrant.command.program), Echo::long).to_string();
        Ok(Self { process, protocol: entrant.protocol, ready_timeout, name, own_name: String::new() })
    }

    pub(crate) fn new_game(&self) -> Result<(), Silence> {
        self.send(&format!("{}newgame", self.protocol));
        self.prompt("isready", "readyok", |_| {})
    }

    pub(crate) fn send(&self, line: &str) {
        self.process.send(line);
    }

    /// Sends `line`, and waits for a line that begins with `awaited`. `overhear` gets the words of the others.
    pub(crate) fn ask(
        &self,
        line: &str,
        awaited: &str,
        patience: Duration,
        mut overhear: impl FnMut(&[&str]),
    ) -> Result<AwaitedLine, EngineError> {
        let mut watch = self.process.send(line);
        loop {
            let (line, took) = self.process.receive(&mut watch, patience)?;
            let words: Vec<_> = line.split_whitespace().collect();
            if words.first().is_some_and(|first| first.eq_ignore_ascii_case(awaited)) {
                return Ok(AwaitedLine { words: words.into_iter().map(str::to_owned).collect(), took });
            }
            overhear(&words);
        }
    }

    /// As [`RunningEngine::ask`], for a `command` that needs no thought. After a failure the engine is of no more use.
    pub(super) fn prompt(
        &self,
        command: &str,
        awaited: &str,
        mut overhear: impl FnMut(&[&str]),
    ) -> Result<(), Silence> {
        let mut last_line = None;
        let answer = self.ask(command, awaited, self.ready_timeout, |words| {
            if !words.is_empty() {
                last_line = Some(Echo::short(&words.join(" ")).to_string());
            }
            overhear(words);
        });
        answer.map(drop).map_err(|error| {
            let answered_on_leaving =
                error == EngineError::Stalled && self.ask("quit", awaited, MOMENT, |_| {}).is_ok();
            Silence { command: command.to_owned(), error, last_line, answered_on_leaving }
        })
    }

    /// Gives the engine a moment to leave by itself.
    pub(super) fn quit(self) {
        self.send("quit");
        self.process.linger();
        self.end();
    }

    /// Ends the engine at once, and returns its exit status and last words, if there are any.
    pub(super) fn end(self) -> Option<Postmortem> {
        self.process.end()
    }

    pub(crate) fn process_id(&self) -> u32 {
        self.process.id()
    }
}
