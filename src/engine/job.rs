//! The search thread, and the work that it is given.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::{Arc, mpsc};
use std::time::Duration;
use std::{io, thread};

use super::consult::{Advice, Consultation};
use super::refusal::Refusal;
use super::ticket::Ticket;
use crate::engine::Breakdown;
use crate::player::Task;
use crate::rules::Game;
use crate::search::{Assessment, Line, Report};
use crate::tablebase::TableEvent;

/// What the engine's threads have to tell it.
pub(crate) enum Event {
    Progress(Report),
    /// Exactly one for each job.
    Done(SearchResult),
    Table(TableEvent),
    /// A table that the engine has asked for is no longer pending.
    Loaded,
}

pub(crate) enum SearchResult {
    Lines(Report),
    /// A perft count, unless it was stopped.
    Count(Option<Breakdown>),
    Advice(Result<Box<Advice>, Refusal>),
}

pub(super) enum Work {
    Answer(Task),
    Count(u8),
    Consult(Consultation),
}

/// A self-contained piece of work.
pub(super) struct Job {
    pub(super) work: Work,
    pub(super) game: Arc<Game>,
    pub(super) ticket: Arc<Ticket>,
}

/// Starts the thread, which runs jobs in turn until their sender is dropped.
pub(super) fn spawn(post: impl Fn(Event) + Send + 'static) -> io::Result<mpsc::Sender<Job>> {
    let (jobs, inbox) = mpsc::channel::<Job>();
    thread::Builder::new().name("search".to_owned()).spawn(move || {
        for job in inbox {
            post(Event::Done(job.run(&mut |report| post(Event::Progress(report)))));
        }
    })?;
    Ok(jobs)
}

impl Job {
    fn run(self, progress: &mut dyn FnMut(Report)) -> SearchResult {
        /// A count and `quit` are often piped in together, and nearly every count takes less than this.
        const UNSTOPPABLE_COUNT: Duration = Duration::from_millis(250);
        let Self { work, game, ticket } = self;
        let control = &ticket.control;
        match work {
            Work::Count(depth) => {
                let give_up = || control.must_stop() && control.clock.now() > ticket.issued + UNSTOPPABLE_COUNT;
                SearchResult::Count(Breakdown::count(game.position(), depth, &give_up))
            }
            Work::Consult(consultation) => {
                let advice = catch_unwind(AssertUnwindSafe(|| consultation.run(&game, &control.token)));
                SearchResult::Advice(advice.unwrap_or(Err(Refusal::CoachFailed)).map(Box::new))
            }
            Work::Answer(task) => {
                // Even after a panic the host gets a legal move.
                let report = catch_unwind(AssertUnwindSafe(|| task.run(&game, control, progress)));
                SearchResult::Lines(report.unwrap_or_else(|_| {
                    let moves = game.position().legal_moves().into_iter().take(1).collect();
                    Report { lines: vec![Line { assessment: Assessment::Estimate(0), moves }], ..Report::default() }
                }))
            }
        }
    }
}
