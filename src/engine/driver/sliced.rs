//! The loop of the two drivers that have only one thread: `embedded` and `worker`.
//!
//! It runs a job in *slices* of some tens of milliseconds, so that the caller can send `stop` between two slices.

use std::num::NonZeroUsize;
use std::sync::Arc;

use crate::engine::core::{Engine, Event, Job, Resources};
use crate::engine::protocol::Server;
use crate::notation::text::Lines;
use crate::platform::control::{Clock, Step};
use crate::player::Player;
use crate::tablebase::{TableEntry, TableEvent};

/// Receives the output of a [`SlicedLoop`]. Each of the two drivers implements it in its own way.
pub(super) trait Outbox {
    /// Receives one line for the host.
    fn reply(&mut self, line: String);

    /// Receives a missing table that the engine needs. The driver must load it, or leave the engine to search.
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
    /// Creates an engine that works in slices and has one search thread. Its other caps come from `resources`.
    pub(super) fn new(player: Player, resources: Resources, outbox: O) -> Self {
        let engine = Engine::new(player, Resources { is_sliced: true, max_threads: NonZeroUsize::MIN, ..resources });
        Self { server: Server::new(engine), outbox, clock: resources.clock, job: None }
    }

    /// Passes each line of `commands` to the server. Commands that need no job are answered before this returns.
    pub(super) fn send(&mut self, commands: &[u8]) {
        for line in Lines::new(commands).map_while(Result::ok) {
            self.server.receive(&line, self.clock.now());
            self.flush();
        }
    }

    /// Runs one slice of the current job and returns how it ended. Returns `None` if there is no job.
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

    /// Returns whether there is a job that has used up the time for its move.
    pub(super) fn is_job_out_of_time(&self) -> bool {
        self.job.as_ref().is_some_and(|job| job.ticket().control.is_past_soft_deadline())
    }

    /// Reports `event` to the host.
    pub(super) fn report(&mut self, event: TableEvent) {
        self.server.engine.handle(Event::Table(event));
        self.flush();
    }

    /// Moves the server's replies and wanted tables to the outbox, and takes the next job if one is ready.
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
