//! Starts the engines for `match` or `rate`. While they play, saves the games, and shows warnings and progress on
//! stderr.

use anyhow::{Context, Result};
use indicatif::ProgressBar;
use unicode_normalization::UnicodeNormalization;

use super::diagnostics::Diagnostics;
use super::pgn::PgnOutput;
use crate::player::Level;
use crate::program::cli::common::{print_to_stderr, progress_bar};
use crate::program::cli::signals::on_signal;
use crate::program::referee::{Event, FinishedGame, RunError, Runner, RunnerConfig, Schedule, Seat};
use crate::rules::{Color, Game};

/// The length of the progress bar, in steps.
const BAR_STEPS: u16 = 1000;

pub(in crate::program::cli) struct Reporter<'a> {
    config: &'a RunnerConfig,
    pgn: Option<PgnOutput>,
    /// The progress bar. Other output must be written inside `bar.suspend`, so that the bar does not overwrite it.
    pub(in crate::program::cli) bar: ProgressBar,
    /// The engines' names as all output shows them, in command-line order. No two players have the same name.
    pub(in crate::program::cli) names: Vec<String>,
    /// What has gone wrong with each engine, in command-line order.
    pub(in crate::program::cli) diagnostics: Vec<Diagnostics<'a>>,
}

impl<'a> Reporter<'a> {
    /// Starts the engines, and shows the warnings from their handshakes. From here on, Ctrl-C stops the run.
    pub(in crate::program::cli) fn start(config: &'a RunnerConfig, pgn: Option<PgnOutput>) -> Result<(Self, Runner)> {
        let stop = config.stop.clone();
        on_signal(move |_| stop.stop()).context("cannot catch Ctrl-C")?;
        let is_match = config.engines.len() > 1;
        let engines = Seat::ALL.into_iter().zip(&config.engines);
        let diagnostics = engines.map(|(seat, engine)| Diagnostics::new(engine, is_match.then_some(seat))).collect();
        let mut reporter = Self { config, pgn, bar: progress_bar(BAR_STEPS.into()), names: Vec::new(), diagnostics };

        let started = Runner::start(config);
        anyhow::ensure!(!config.stop.is_stopped(), "interrupted while the engines were starting");
        let runner = started.map_err(|error| reporter.explain(error.into()))?;
        for (index, engine) in runner.engines().iter().enumerate() {
            reporter.diagnostics[index].on_start(engine).iter().for_each(|warning| reporter.warn(warning));
        }
        reporter.names = distinct_names(runner.engines().iter().map(|engine| engine.name()).collect());
        Ok((reporter, runner))
    }

    /// Runs `schedule`. For each event, saves any finished game to the PGN file, prints any warnings, and then calls
    /// `show`.
    pub(in crate::program::cli) fn run<S: Schedule>(
        &mut self,
        runner: Runner,
        schedule: &mut S,
        mut show: impl FnMut(&Self, &S, &Event) -> Result<()>,
    ) -> Result<()> {
        let result = runner.run(schedule, |schedule, event| {
            let mut saved = Ok(());
            if let Event::Game(game) | Event::Waiting(game) = &event {
                let names = self.player_names(game);
                match (&mut self.pgn, &event) {
                    (Some(pgn), Event::Game(_)) => saved = pgn.append(game, &names, &self.config.engines),
                    (Some(pgn), _) => pgn.append_waiting(game, &names, &self.config.engines),
                    (None, _) => {}
                }
            }
            self.diagnose(&event).iter().for_each(|warning| self.warn(warning));
            // A failure to save is reported only after `show`, so that the game still reaches stdout.
            show(self, schedule, &event).and(saved)
        });
        self.bar.finish_and_clear();
        result.map_err(|error| self.explain(error))
    }

    /// Records any failure in `event`, and returns the warnings to show for it.
    pub(in crate::program::cli) fn diagnose(&mut self, event: &Event) -> Vec<String> {
        match event {
            Event::Restart(seat, failure) => self.diagnostics[seat.index()].on_restart(failure).into_iter().collect(),
            Event::Game(game) => {
                let loser = game.loser().and_then(|seat| self.diagnostics.get_mut(seat.index()));
                let title = format!("game {}", game.index + 1);
                loser.map_or(Vec::new(), |loser| loser.on_loss(&title, &game.game, &game.reason, &game.exit_report))
            }
            Event::Waiting(_) => Vec::new(),
            Event::Answer(answer) => answer.judgement.as_ref().err().map_or(Vec::new(), |reason| {
                let title = format!("position {}", answer.index + 1);
                self.diagnostics[0].on_loss(&title, &Game::new(answer.position), reason, &answer.exit_report)
            }),
        }
    }

    /// Returns the names of the first and the second player of `game`.
    pub(in crate::program::cli) fn player_names(&self, game: &FinishedGame) -> [String; 2] {
        Color::ALL.map(|side| match (game.seat(side), game.level) {
            (Seat::Two, Some(level)) => level_name(level),
            (seat, _) => self.names[seat.index()].clone(),
        })
    }

    /// Updates the progress bar. `done` is from 0 to 1.
    pub(in crate::program::cli) fn show_progress(&self, done: f64, message: String) {
        self.bar.set_message(message);
        self.bar.set_position((done * f64::from(BAR_STEPS)) as u64);
    }

    pub(in crate::program::cli) fn warn(&self, warning: &str) {
        self.bar.suspend(|| print_to_stderr(&format!("warning: {warning}")));
    }

    /// Adds advice to an error about an engine that cannot be started. Returns any other error unchanged.
    fn explain(&self, error: anyhow::Error) -> anyhow::Error {
        match error.downcast_ref() {
            Some(RunError::Engine(seat, failure)) => self.diagnostics[seat.index()].start_error(failure),
            _ => error,
        }
    }
}

fn level_name(level: Level) -> String {
    format!("Level {level}")
}

/// Returns whether two names are equal apart from white space and Unicode normalization. `analyze --summary` could
/// count two such names as one player.
pub(in crate::program::cli) fn is_same_name(one: &str, other: &str) -> bool {
    let normalized = |name: &str| Vec::from_iter(name.split_whitespace().map(|word| word.nfc().collect::<String>()));
    normalized(one) == normalized(other)
}

/// Makes the players' names distinct. Two engines with the same name get the suffixes ` (1)` and ` (2)`. A single
/// engine gets ` (1)` if it is named like one of its built-in opponents, such as `Level 3`.
fn distinct_names(names: Vec<String>) -> Vec<String> {
    let opponents = match &names[..] {
        [_, second] => vec![second.clone()],
        _ => (0..=Level::PERFECT.number()).map(|number| level_name(Level::clamped(number.into()))).collect(),
    };
    if !opponents.iter().any(|opponent| is_same_name(opponent, &names[0])) {
        return names;
    }
    Seat::ALL.into_iter().zip(names).map(|(seat, name)| format!("{name} ({seat})")).collect()
}
