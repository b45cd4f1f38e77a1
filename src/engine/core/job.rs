//! Jobs and their answers. A job is slow work, such as a search, which the engine hands to its driver (the event loop)
//! to run.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;
use std::time::Duration;

use super::coaching::{CoachAnswer, CoachWork};
use super::perft::{Divide, Perft};
use super::refusal::Refusal;
use super::ticket::Ticket;
use crate::platform::control::Step;
use crate::player::Task;
use crate::rules::{Game, Position};
use crate::search::{Assessment, Line, Report};

/// The result of a job.
#[derive(Debug)]
pub(crate) enum Answer {
    /// The chosen move and its continuation, or `None` if the engine had no position to search.
    Line(Option<Line>),
    /// The perft counts, or `None` if the count was stopped.
    Counts(Option<Divide>),
    /// The coach's answer, or the reason why the coach could not give one.
    Coach(Result<Box<CoachAnswer>, Refusal>),
}

/// A callback that receives a search's reports, which become `info` lines.
type Progress<'a> = &'a mut dyn FnMut(Report);

/// A closure that owns a job's state, and does one step of the work on each call.
type Stepper = Box<dyn FnMut(&Ticket, Progress) -> Step<Answer> + Send + Sync>;

/// A search, a perft or a coach command. It owns all that it needs, so it can run on any thread.
pub(crate) struct Job {
    ticket: Arc<Ticket>,
    stepper: Stepper,
    /// Makes a substitute answer, for use if the job is cancelled or panics.
    fallback: Box<dyn Fn() -> Answer + Send + Sync>,
}

impl Job {
    /// Returns a job that chooses a move in `game`. If it panics, it answers with the first legal move.
    pub(super) fn search(mut task: Task, game: Arc<Game>, ticket: Arc<Ticket>) -> Self {
        let position = game.position();
        let fallback = move || {
            let moves = position.legal_moves().into_iter().take(1).collect();
            Answer::Line(Some(Line { assessment: Assessment::Estimate(0), moves }))
        };
        let stepper: Stepper = Box::new(move |ticket, progress| {
            task.step(&game, &ticket.control, progress).map(|report| {
                log::debug!("{report}");
                let chosen = report.lines.first().cloned();
                progress(report);
                Answer::Line(chosen)
            })
        });
        Self { ticket, stepper, fallback: Box::new(fallback) }
    }

    /// Returns a job that counts the move sequences of `depth` plies from `position`.
    pub(super) fn perft(position: Position, depth: u8, ticket: Arc<Ticket>) -> Self {
        /// A perft ignores `stop` and `quit` for this long after its command arrived. Scripts often pipe in `go perft`
        /// and `quit` together, and still expect the count.
        const GRACE_PERIOD: Duration = Duration::from_millis(250);
        let mut perft = Perft::new(position, depth);
        let is_stoppable = depth > Perft::PART_DEPTH + 1;
        let stepper: Stepper = Box::new(move |Ticket { control, issued, .. }, _| {
            if is_stoppable && control.must_stop() && control.clock.now() > *issued + GRACE_PERIOD {
                return Step::Done(Answer::Counts(None));
            }
            Step::done_if(perft.step()).map(|divide| Answer::Counts(Some(divide)))
        });
        Self { ticket, stepper, fallback: Box::new(|| Answer::Counts(None)) }
    }

    /// Returns a job that asks the coach about `game`.
    pub(super) fn coach(mut work: CoachWork, game: Arc<Game>, ticket: Arc<Ticket>) -> Self {
        let stepper: Stepper = Box::new(move |ticket, _| {
            work.step(&game, &ticket.control).map(|answer| Answer::Coach(answer.map(Box::new)))
        });
        Self { ticket, stepper, fallback: Box::new(|| Answer::Coach(Err(Refusal::CoachFailed))) }
    }

    /// Returns the ticket that holds the job's stop token and deadlines.
    pub(crate) fn ticket(&self) -> Arc<Ticket> {
        Arc::clone(&self.ticket)
    }

    /// Does one step of the work. A search passes each of its reports to `progress`, including the final one.
    ///
    /// A panic is caught and turned into an answer, because the host (the GUI or script) is waiting for a reply.
    pub(crate) fn step(&mut self, progress: Progress) -> Step<Answer> {
        if self.ticket.is_cancelled() {
            return Step::Done((self.fallback)());
        }
        catch_unwind(AssertUnwindSafe(|| (self.stepper)(&self.ticket, progress)))
            .unwrap_or_else(|_| Step::Done((self.fallback)()))
    }
}
