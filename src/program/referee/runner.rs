//! Runs games and test positions on several worker threads at the same time. A `Schedule` decides which ones to run.

use std::path::PathBuf;
use std::sync::{Mutex, mpsc};
use std::thread;

use super::config::EngineConfig;
use super::engine::Engine;
use super::game::Seat;
use super::process::EngineLog;
use super::worker::{Assignment, Event, RunError, Worker};
use crate::platform::control::StopToken;
use crate::player::Player;
use crate::tablebase::Tablebases;

/// Decides what is played, and counts the results.
pub(crate) trait Schedule {
    /// Returns the next assignment, or `None` once every assignment has been given out.
    fn next_assignment(&mut self) -> Option<Assignment>;

    /// Receives an event from a worker. Returns the events that this call has added to the results, which are ready to
    /// be shown. A schedule may hold a game back: it then returns [`Event::Waiting`], and the game from a later call.
    fn record(&mut self, event: Event) -> Vec<Event>;

    /// Returns whether no more results are needed. Any assignments that are still running are then dropped.
    fn is_complete(&self) -> bool;
}

/// The settings of a [`Runner`].
pub(crate) struct RunnerConfig {
    /// The engines in command-line order: two for `match`, and one for `rate`.
    pub(crate) engines: Vec<EngineConfig>,
    /// The number of workers, which is the number of games that are played at the same time.
    pub(crate) concurrency: usize,
    /// A game is declared a draw after this many plies, not counting the prescribed opening moves.
    pub(crate) max_plies: usize,
    /// The folder for the engines' logs. `None` means that no logs are written.
    pub(crate) log_folder: Option<PathBuf>,
    /// The tablebases for all of the openings. They are loaded in advance, because building one during a game would
    /// take CPU time from the engines. With `None`, `match` does not count blunders. `rate` cannot run without them.
    pub(crate) tables: Option<Tablebases>,
    /// Triggering this token drops the running games and ends the run.
    pub(crate) stop: StopToken,
}

/// Workers whose engines have all started and are ready to play.
pub(crate) struct Runner {
    /// There is at least one worker.
    workers: Vec<Worker>,
    stop: StopToken,
}

impl Runner {
    /// Starts the engines of all workers. They start one at a time and before any game, so that a starting engine does
    /// not compete for the CPU with a game or with another starting engine.
    pub(crate) fn start(config: &RunnerConfig) -> Result<Self, RunError> {
        let RunnerConfig { engines, concurrency, max_plies, log_folder, tables, stop } = config;
        let start_worker = |number: usize| {
            let start_engine = |(seat, engine): (Seat, &EngineConfig)| {
                // Each engine process has its own log. Engine 1 logs to `engine1.log` in the first worker, to
                // `engine1-2.log` in the second worker, and so on. With only one engine, `engine1` becomes `engine`.
                let digit = if engines.len() > 1 { seat.to_string() } else { String::new() };
                let suffix = if number > 1 { format!("-{number}") } else { String::new() };
                let log =
                    log_folder.as_ref().map(|folder| EngineLog::open(folder, &format!("engine{digit}{suffix}.log")));
                Engine::start(engine, log.transpose()?.unwrap_or_default(), stop.clone())
                    .map_err(|failure| RunError::Engine(seat, failure))
            };
            let engines = Seat::ALL.into_iter().zip(engines).map(start_engine).collect::<Result<_, _>>()?;
            let player = tables.clone().map(Player::with_tables).transpose().map_err(RunError::System)?;
            Ok(Worker { engines, player, max_plies: *max_plies, stop: stop.clone() })
        };
        let workers = (1..=(*concurrency).max(1)).map(start_worker).collect::<Result<_, RunError>>()?;
        Ok(Self { workers, stop: stop.clone() })
    }

    /// Returns the first worker's engines, in command-line order.
    pub(crate) fn engines(&self) -> &[Engine] {
        &self.workers[0].engines
    }

    /// Runs `schedule` until it is complete, the run is stopped, or an error occurs. All engines have exited on return.
    ///
    /// Calls `on_event` on this thread with each event, after the schedule has counted it.
    pub(crate) fn run<S: Schedule, E: From<RunError>>(
        self,
        schedule: &mut S,
        mut on_event: impl FnMut(&S, Event) -> Result<(), E>,
    ) -> Result<(), E> {
        let Self { workers, stop } = self;
        let (assignment_sender, assignments) = mpsc::channel();
        let (event_sender, events) = mpsc::channel();
        let (assignments, stop) = (&Mutex::new(assignments), &stop);
        thread::scope(|scope| {
            let run = move || {
                // When no assignment is left, this sender is dropped, which makes each worker exit after its current
                // assignment. The loop over `events` ends when the last worker has exited.
                let mut assignment_sender = Some(assignment_sender);
                let mut send_assignment = |schedule: &mut S| match (schedule.next_assignment(), &assignment_sender) {
                    (Some(assignment), Some(sender)) => drop(sender.send(assignment)),
                    _ => assignment_sender = None,
                };
                for worker in workers {
                    let events = event_sender.clone();
                    thread::Builder::new()
                        .spawn_scoped(scope, move || work(worker, assignments, &events))
                        .map_err(RunError::System)?;
                    send_assignment(schedule);
                }
                drop(event_sender);
                for event in events {
                    let event = event?;
                    let frees_worker = !matches!(event, Event::Restart(..));
                    let counted = schedule.record(event);
                    // Send the next assignment before calling `on_event`, so that the worker does not sit idle while
                    // the output is written.
                    if frees_worker {
                        send_assignment(schedule);
                    }
                    counted.into_iter().try_for_each(|event| on_event(schedule, event))?;
                    if schedule.is_complete() {
                        break;
                    }
                }
                Ok(())
            };
            let result = run();
            stop.stop();
            result
        })
    }
}

/// Performs assignments until none is left, the run is stopped, or an error occurs.
fn work(
    mut worker: Worker,
    assignments: &Mutex<mpsc::Receiver<Assignment>>,
    events: &mpsc::Sender<Result<Event, RunError>>,
) {
    let next_assignment = || assignments.lock().ok()?.recv().ok();
    while !worker.stop.is_stopped()
        && let Some(assignment) = next_assignment()
    {
        // Sending fails only when the runner has already ended the run.
        if let Err(error) = worker.perform(assignment, |event| drop(events.send(Ok(event)))) {
            // Once the run is stopped, every wait for an engine fails. That is not the engine's fault, so the error is
            // not reported.
            if !worker.stop.is_stopped() {
                drop(events.send(Err(error)));
            }
            return;
        }
    }
}
