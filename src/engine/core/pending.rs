//! The state of a request, such as a `go`, from the time the engine accepts it until its answer is sent.

use std::sync::Arc;

use super::job::{Answer, Job};
use super::request::RequestKind;
use super::ticket::Ticket;
use super::time::{Clocks, Timing};
use crate::platform::Instant;
use crate::rules::Position;
use crate::search::Limits;

/// The progress of a pending request.
pub(super) enum Stage {
    /// The driver has not taken the job yet.
    Waiting(Job),
    /// The driver is running the job.
    Running,
    /// The job has finished. After `go infinite` or `go ponder`, its answer is held until `stop` or `ponderhit`.
    Answered(Answer),
}

/// A search, a perft or a coach command whose answer the host has not received yet.
pub(super) struct Pending {
    pub(super) kind: RequestKind,
    pub(super) stage: Stage,
    pub(super) ticket: Arc<Ticket>,
    /// The request's time limits. The job does not read them. It reads the deadlines that are computed from them and
    /// stored in `ticket`.
    pub(super) timing: Timing,
    /// Whether the search is limited by a depth or a node count. Such a search needs no time limit.
    pub(super) has_depth_or_nodes: bool,
    /// The position that is searched. Its side to move decides which player's clock applies.
    pub(super) position: Position,
    /// When the request's time began to run. That is when the request arrived or, if it had to wait, when the previous
    /// request was answered.
    pub(super) started: Instant,
}

impl Pending {
    /// Returns whether the request runs until the host sends `stop` or `ponderhit`.
    pub(super) fn is_endless(&self) -> bool {
        self.timing.is_endless() && !self.ticket.control.token.is_stopped()
    }

    /// Returns whether the answer is sent as soon as it is ready, without waiting for `stop` or `ponderhit`. That is
    /// true of every search that ends on its own, and also of `go mate infinite`.
    pub(super) fn is_awaited(&self) -> bool {
        !self.is_endless() || self.kind == RequestKind::ForcedWin && !self.timing.ponder
    }

    /// Returns whether the answer is ready and may be passed to the host.
    pub(super) fn is_due(&self) -> bool {
        matches!(self.stage, Stage::Answered(_)) && self.is_awaited()
    }

    /// Sets the ticket's deadlines, counted from `start`. An endless request, or a request without a time limit, gets
    /// no deadlines.
    pub(super) fn start_clock(&self, start: Instant) {
        if let Some(deadlines) = self.timing.deadlines(self.position, start) {
            self.ticket.control.set_deadlines(deadlines);
        }
    }

    /// Turns pondering into an ordinary search, whose time starts to run at the instant `at`. If `clocks` is `Some`, it
    /// replaces the clock times that the `go` command gave.
    pub(super) fn ponderhit(&mut self, clocks: Option<Clocks>, at: Instant) {
        self.timing.ponder = false;
        self.timing.clocks = clocks.or(self.timing.clocks);
        if self.timing.clocks.is_none() && !self.timing.infinite && !self.has_depth_or_nodes {
            self.timing.move_time.get_or_insert(Limits::DEFAULT_TIME);
        }
        self.start_clock(at.max(self.started));
    }

    /// Turns an infinite search into one that ends within [`Limits::DEFAULT_TIME`] from `now`.
    pub(super) fn make_finite(&mut self, now: Instant) {
        self.timing.infinite = false;
        self.timing.limit_move_time(Limits::DEFAULT_TIME);
        self.start_clock(now);
    }
}
