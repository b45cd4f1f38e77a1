//! A piece of work that the engine hands to its driver, and the answer that comes back.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;
use std::time::Duration;

use super::consult::{Advice, Consultation};
use super::perft::{Divide, Perft};
use super::refusal::Refusal;
use super::ticket::Ticket;
use crate::platform::control::Step;
use crate::player::Task;
use crate::rules::Game;
use crate::search::{Assessment, Line, Report};

/// What a search looks for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Goal {
    /// A move at the level that is set.
    Move,
    /// The best move, whatever the level.
    Analysis,
    /// A forced win, which is named as soon as it is found.
    ForcedWin,
}

impl Goal {
    pub(super) fn answer(self, line: Option<Line>) -> Answer {
        if self == Self::ForcedWin { Answer::ForcedWin(line) } else { Answer::Move(line) }
    }
}

/// The one answer to a job.
#[derive(Debug)]
pub(crate) enum Answer {
    /// The line of the chosen move. There is none where there was no position.
    Move(Option<Line>),
    /// The best line, which may or may not be a forced win.
    ForcedWin(Option<Line>),
    /// The count, unless it was stopped.
    Perft(Option<Divide>),
    Advice(Result<Box<Advice>, Refusal>),
}

/// A job's own state.
pub(super) enum Work {
    Search(Goal, Box<Task>),
    Perft { perft: Perft, is_stoppable: bool },
    Consult(Box<Consultation>),
}

/// A self-contained piece of work, which may be done on any thread.
pub(crate) struct Job {
    pub(super) work: Work,
    pub(super) game: Arc<Game>,
    pub(super) ticket: Arc<Ticket>,
}

impl Job {
    /// What stops the job, and holds its deadlines.
    pub(crate) fn ticket(&self) -> Arc<Ticket> {
        Arc::clone(&self.ticket)
    }

    /// Does some of the work. `progress` hears each report of a search, the last one too.
    ///
    /// Even a panic ends in an answer, since the host is waiting for one.
    pub(crate) fn step(&mut self, progress: &mut dyn FnMut(Report)) -> Step<Answer> {
        if self.ticket.is_cancelled() {
            return Step::Done(self.last_resort());
        }
        catch_unwind(AssertUnwindSafe(|| self.try_step(progress))).unwrap_or_else(|_| Step::Done(self.last_resort()))
    }

    fn try_step(&mut self, progress: &mut dyn FnMut(Report)) -> Step<Answer> {
        /// A count and `quit` are often piped in together, and nearly every count takes less than this.
        const UNSTOPPABLE_COUNT: Duration = Duration::from_millis(250);
        let Self { work, game, ticket } = self;
        let control = &ticket.control;
        match work {
            Work::Search(goal, task) => task.step(game, control, progress).map(|report| {
                log::debug!("{report}");
                let chosen = report.lines.first().cloned();
                progress(report);
                goal.answer(chosen)
            }),
            Work::Perft { perft, is_stoppable } => {
                if *is_stoppable && control.must_stop() && control.clock.now() > ticket.issued + UNSTOPPABLE_COUNT {
                    return Step::Done(Answer::Perft(None));
                }
                Step::done_if(perft.step()).map(|divide| Answer::Perft(Some(divide)))
            }
            Work::Consult(consultation) => {
                consultation.step(game, control).map(|advice| Answer::Advice(advice.map(Box::new)))
            }
        }
    }

    /// An answer that takes no work. For a search it is a legal move.
    fn last_resort(&self) -> Answer {
        match self.work {
            Work::Search(goal, _) => {
                let moves = self.game.position().legal_moves().into_iter().take(1).collect();
                goal.answer(Some(Line { assessment: Assessment::Estimate(0), moves }))
            }
            Work::Perft { .. } => Answer::Perft(None),
            Work::Consult(_) => Answer::Advice(Err(Refusal::CoachFailed)),
        }
    }
}
