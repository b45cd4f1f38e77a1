//! An engine that is kept ready for one game after another. One that has failed is started afresh.

use std::time::Duration;

use super::config::Entrant;
use super::engine::RunningEngine;
use super::event::Failure;
use super::handshake::{Doubt, Unready};
use super::process::{Postmortem, Source, Transcript, TranscriptError};
use crate::platform::control::StopToken;
use crate::rules::RuleSet;

/// All that it takes to start an engine.
pub(super) struct Launcher<'a> {
    pub(super) entrant: &'a Entrant,
    pub(super) rules: RuleSet,
    pub(super) ready_timeout: Duration,
    pub(super) stop: &'a StopToken,
    pub(super) transcript: Transcript,
}

impl Launcher<'_> {
    fn start(&self) -> Result<(RunningEngine, Vec<Doubt>), Failure> {
        let spawned =
            RunningEngine::spawn(self.entrant, self.ready_timeout, self.transcript.clone(), self.stop.clone());
        let mut engine = spawned.map_err(|error| Failure { cause: error.into(), postmortem: None })?;
        match engine.introduce(self.entrant, self.rules) {
            Ok(doubts) => Ok((engine, doubts)),
            Err(cause) => Err(failure(engine, cause)),
        }
    }
}

/// What an engine's first start has shown.
pub(crate) struct Introduction {
    /// Empty if it gives none.
    pub(crate) own_name: String,
    pub(crate) doubts: Vec<Doubt>,
}

/// Dropping it has the engine quit.
pub(super) struct Contestant<'a> {
    launcher: Launcher<'a>,
    /// `None` while it plays, and after it has failed.
    idle: Option<RunningEngine>,
    pub(super) introduction: Introduction,
}

impl<'a> Contestant<'a> {
    pub(super) fn start(launcher: Launcher<'a>) -> Result<Self, Failure> {
        let (engine, doubts) = launcher.start()?;
        let introduction = Introduction { own_name: engine.own_name.clone(), doubts };
        Ok(Self { launcher, idle: Some(engine), introduction })
    }

    /// Takes the engine out, ready for a new game that has this `title` in the log.
    ///
    /// If it has failed since its last game, `on_restart` hears how, and it is started again.
    pub(super) fn take(&mut self, title: &str, on_restart: impl FnOnce(Failure)) -> Result<RunningEngine, Failure> {
        self.launcher.transcript.write(Source::Referee, title);
        match self.idle.take().map(new_game) {
            Some(Ok(engine)) => return Ok(engine),
            Some(Err(failure)) if self.launcher.stop.is_stopped() => return Err(failure),
            Some(Err(failure)) => on_restart(failure),
            None => {}
        }
        new_game(self.launcher.start()?.0)
    }

    /// Takes `engine` back after a game. If it has `forfeited`, it may be in any state, so it is ended.
    pub(super) fn put_back(&mut self, engine: RunningEngine, forfeited: bool) -> Option<Postmortem> {
        if forfeited {
            return engine.end();
        }
        self.idle = Some(engine);
        None
    }

    /// Whether the log is whole so far.
    pub(super) fn check_log(&self) -> Result<(), TranscriptError> {
        self.launcher.transcript.check()
    }
}

impl Drop for Contestant<'_> {
    fn drop(&mut self) {
        if let Some(engine) = self.idle.take() {
            engine.quit();
        }
    }
}

fn new_game(engine: RunningEngine) -> Result<RunningEngine, Failure> {
    match engine.new_game() {
        Ok(()) => Ok(engine),
        Err(silence) => Err(failure(engine, silence.into())),
    }
}

/// Ends an `engine` that has not got ready.
fn failure(engine: RunningEngine, cause: Unready) -> Failure {
    Failure { cause, postmortem: engine.end() }
}
