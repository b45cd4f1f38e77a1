//! A request from the moment that the engine takes it until its answer is passed on.

use std::sync::Arc;

use super::job::{Answer, Job};
use super::ticket::Ticket;
use crate::platform::control::Instant;
use crate::rules::Position;
use crate::search::{Clocks, Limits};

/// How far a request has come.
pub(super) enum Stage {
    /// No driver has taken its job yet.
    Waiting(Job),
    Running,
    /// The answer is there, but the host may not want it yet.
    Answered(Answer),
}

/// A search, a perft or a question to the coach that has not been answered yet.
pub(super) struct Pending {
    pub(super) stage: Stage,
    pub(super) ticket: Arc<Ticket>,
    /// The limits that give it its deadlines. They change when it stops being endless.
    pub(super) limits: Limits,
    pub(super) position: Position,
    /// When its turn came.
    pub(super) started: Instant,
    /// Whether it looks for a forced win, which the host wants to hear of even during `go infinite`.
    pub(super) seeks_win: bool,
}

impl Pending {
    /// Whether it goes on until the host says otherwise.
    pub(super) fn is_endless(&self) -> bool {
        self.limits.is_endless() && !self.ticket.control.token.is_stopped()
    }

    /// Whether the host wants the answer as soon as there is one.
    pub(super) fn is_awaited(&self) -> bool {
        !self.is_endless() || self.seeks_win && !self.limits.ponder
    }

    /// Whether it has its answer, and the host wants that.
    pub(super) fn is_due(&self) -> bool {
        matches!(self.stage, Stage::Answered(_)) && self.is_awaited()
    }

    /// Gives it its deadlines, counted from `start`, if its time runs.
    pub(super) fn start_clock(&self, start: Instant) {
        if let Some(deadlines) = self.limits.deadlines(self.position, start) {
            self.ticket.control.set_deadlines(deadlines);
        }
    }

    /// Turns pondering into a search on the clock, which runs from `at`.
    pub(super) fn ponderhit(&mut self, clocks: Option<Clocks>, at: Instant) {
        self.limits.ponder = false;
        self.limits.clocks = clocks.or(self.limits.clocks);
        if self.limits.has_no_limit() {
            self.limits.time = Some(Limits::DEFAULT_TIME);
        }
        self.start_clock(at.max(self.started));
    }

    /// Gives a search that was to go on for ever the time of a search without limits, from `now`.
    pub(super) fn make_finite(&mut self, now: Instant) {
        self.limits.infinite = false;
        self.limits.time = Some(self.limits.time.map_or(Limits::DEFAULT_TIME, |time| time.min(Limits::DEFAULT_TIME)));
        self.start_clock(now);
    }
}
