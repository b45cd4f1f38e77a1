//! The event loop that the two single-threaded drivers, `embedded` and `worker`, share.
//!
//! The loop runs a job, such as a search, in *slices* of some tens of milliseconds, so that the caller can send `stop`
//! between two slices.

use std::num::NonZeroUsize;
use std::sync::Arc;

use crate::engine::core::{Engine, Event, Job, Resources};
use crate::engine::protocol::Server;
use crate::notation::text::Lines;
use crate::platform::control::{Clock, Step};
use crate::player::Player;
use crate::tablebase::{TableEntry, TableEvent};

/// Receives the output of a [`SlicedLoop`]. The modules `embedded` and `worker` each have an implementation.
pub(super) trait Outbox {
    /// Receives one line for the host.
    fn reply(&mut self, line: String);

    /// Receives a request for a tablebase that is not loaded yet. If the implementation does not load the table, the
    /// engine finds its moves by searching instead.
    fn want_table(&mut self, entry: Arc<TableEntry>);
}

/// A protocol server and its running job, both on the caller's thread.
pub(super) struct SlicedLoop<O> {
    pub(super) server: Server,
    pub(super) outbox: O,
    clock: &'static dyn Clock,
    job: Option<Job>,
}

impl<O: Outbox> SlicedLoop<O> {
    /// Creates an engine that has one search thread, and that works in short slices of time. Its other limits, such as
    /// the maximum hash size, come from `resources`.
    pub(super) fn new(player: Player, resources: Resources, outbox: O) -> Self {
        let engine = Engine::new(player, Resources { is_sliced: true, max_threads: NonZeroUsize::MIN, ..resources });
        Self { server: Server::new(engine), outbox, clock: resources.clock, job: None }
    }

    /// Passes each line of `commands` to the server. Commands that need no search or other slow work are answered
    /// before this returns.
    pub(super) fn send(&mut self, commands: &[u8]) {
        for line in Lines::new(commands).map_while(Result::ok) {
            self.server.receive(&line, self.clock.now());
            self.flush();
        }
    }

    /// Runs the current job for one short slice of time, and returns whether the job is done, can continue, or must
    /// sleep. Returns `None` if there is no job.
    pub(super) fn run_slice(&mut self) -> Option<Step<()>> {
        let engine = &mut self.server.engine;
        let step = self.job.as_mut()?.step(&mut |report| engine.handle(Event::Progress(report)));
        let step = step.map(|answer| {
            engine.handle(Event::Done(answer));
            self.job = None;
        });
        self.flush();
        Some(step)
    }

    /// Returns whether a job is running and has already used up the time that was allotted for the move.
    pub(super) fn is_job_out_of_time(&self) -> bool {
        self.job.as_ref().is_some_and(|job| job.ticket().control.is_past_soft_deadline())
    }

    /// Reports `event` to the host.
    pub(super) fn report(&mut self, event: TableEvent) {
        self.server.engine.handle(Event::Table(event));
        self.flush();
    }

    /// Passes the server's replies, and its requests for missing tables, to the outbox. Then takes the next job, if one
    /// is ready.
    pub(super) fn flush(&mut self) {
        while let Some(line) = self.server.next_reply() {
            self.outbox.reply(line);
        }
        while let Some(entry) = self.server.engine.next_wanted_table() {
            self.outbox.want_table(entry);
        }
        if let Some(job) = self.server.engine.next_job() {
            self.job = Some(job);
        }
    }
}
