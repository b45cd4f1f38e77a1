//! The host's side of USI.

use std::io;
use std::time::Duration;

use super::command::CommandLine;
use super::process::{EngineError, Process, Remains};
use crate::control::StopToken;
use crate::notation::Echo;
use crate::rules::RuleSet;

/// How long an engine may take over `usi` or `isready`.
const HANDSHAKE: Duration = Duration::from_secs(5);

/// An engine's command line and options.
#[derive(Clone, Debug)]
pub(crate) struct Entrant {
    pub(crate) command: CommandLine,
    pub(crate) options: Vec<(String, String)>,
}

/// The line that an engine was asked for.
pub(crate) struct Answer {
    /// Never empty.
    pub(crate) words: Vec<String>,
    pub(crate) took: Duration,
}

/// A running engine.
pub(crate) struct Engine {
    process: Process,
    /// Its own name, or its program's until it has given one. Safe to print.
    pub(crate) name: String,
}

impl Engine {
    pub(crate) fn spawn(entrant: &Entrant, stop: StopToken) -> io::Result<Self> {
        let process = Process::spawn(&entrant.command, stop)?;
        Ok(Self { process, name: Echo::short(&entrant.command.program).to_string() })
    }

    /// Shakes hands and sets the options. `warn` hears what suggests that the engine is set up wrongly.
    pub(crate) fn introduce(
        &mut self,
        entrant: &Entrant,
        rules: RuleSet,
        warn: &dyn Fn(String),
    ) -> Result<(), EngineError> {
        let (mut name, mut knows_rules) = (None, true);
        self.ask("usi", "usiok", HANDSHAKE, |words| match words {
            ["id", "name", rest @ ..] => name = Some(Echo::short(&rest.join(" ")).to_string()),
            ["option", "name", "USI_Variant" | "UCI_Variant", rest @ ..] => {
                knows_rules = rest.contains(&rules.to_string().as_str())
            }
            _ => {}
        })?;
        self.name = name.unwrap_or_else(|| self.name.clone());
        if !knows_rules {
            warn(format!("{} does not offer the variant {rules}; see --variant", self.name));
        }
        self.send(&format!("setoption name USI_Variant value {rules}"));
        for (name, value) in &entrant.options {
            self.send(&format!("setoption name {name} value {value}"));
        }
        self.ask("isready", "readyok", HANDSHAKE, |words| {
            if matches!(words, ["info", "string", "error:", ..] | ["No", "such", "option:", ..]) {
                warn(format!("{} says: {}", self.name, Echo::long(&words.join(" "))));
            }
        })?;
        Ok(())
    }

    pub(crate) fn new_game(&self) -> Result<(), EngineError> {
        self.send("usinewgame");
        self.ask("isready", "readyok", HANDSHAKE, |_| {}).map(drop)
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
    ) -> Result<Answer, EngineError> {
        let mut watch = self.process.send(line);
        loop {
            let (line, took) = self.process.receive(&mut watch, patience)?;
            let words: Vec<_> = line.split_whitespace().collect();
            if words.first().is_some_and(|first| first.eq_ignore_ascii_case(awaited)) {
                return Ok(Answer { words: words.into_iter().map(str::to_owned).collect(), took });
            }
            overhear(&words);
        }
    }

    /// Gives the engine a moment to leave by itself.
    pub(crate) fn quit(self) {
        self.send("quit");
        self.process.linger();
        self.end();
    }

    /// Ends the engine at once, and returns its remains if it has left any.
    pub(super) fn end(self) -> Option<Remains> {
        self.process.end()
    }

    #[cfg(feature = "lab")]
    pub(crate) fn process_id(&self) -> u32 {
        self.process.id()
    }
}
