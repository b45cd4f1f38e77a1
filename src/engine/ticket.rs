//! A request for a search, and the ticket by which it is stopped.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use super::budget::Clocks;
use super::consult::Query;
use crate::control::Instant;
use crate::control::{Clock, Control, StopToken};
use crate::notation::MoveText;
use crate::search::PROOF_SPARE_DEPTH;

/// What a search looks for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Goal {
    /// A move at the level that is set.
    #[default]
    Move,
    /// The best move, whatever the level.
    Analysis,
    /// A forced win, which is named as soon as it is found.
    ForcedWin,
    /// The count of the move sequences of this length.
    Perft(u8),
    /// The coach's answer.
    Advice(Query),
}

/// A search and its limits. With no limit at all it gives the exact answer, or searches for a second.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Go {
    pub(crate) goal: Goal,
    pub(crate) clocks: Option<Clocks>,
    pub(crate) move_time: Option<Duration>,
    pub(crate) depth: Option<u8>,
    pub(crate) nodes: Option<u64>,
    /// It runs until it is stopped.
    pub(crate) infinite: bool,
    /// Its clock does not run, and it does not answer, before a ponder hit.
    pub(crate) ponder: bool,
    /// The moves to choose from; empty for all.
    pub(crate) only: Vec<MoveText>,
}

impl Go {
    pub(crate) fn limit_time(&mut self, time: Duration) {
        self.move_time = Some(self.move_time.map_or(time, |other| other.min(time)));
    }

    pub(crate) fn limit_depth(&mut self, depth: u8) {
        self.depth = Some(self.depth.map_or(depth, |other| other.min(depth)));
    }

    /// Searches only as deep as a win in so many `moves` calls for.
    pub(crate) fn limit_to_win_in(&mut self, moves: u8) {
        self.limit_depth(moves.saturating_mul(2).saturating_add(PROOF_SPARE_DEPTH));
    }

    /// Whether it waits for the host, rather than the host for it.
    pub(super) fn is_endless(&self) -> bool {
        (self.infinite || self.ponder) && !matches!(self.goal, Goal::Perft(_))
    }

    pub(super) fn has_no_limit(&self) -> bool {
        let has_time = self.clocks.is_some() || self.move_time.is_some();
        !has_time && self.depth.is_none() && self.nodes.is_none() && !self.is_endless()
    }
}

/// How a search is to end.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum StopRequest {
    Answer,
    /// Nothing more is heard of it.
    Cancel,
}

/// A search from the moment that it is asked for, so that a stop reaches it even before its turn has come.
#[derive(Debug)]
pub(crate) struct Ticket {
    pub(super) control: Control,
    pub(crate) issued: Instant,
    is_cancelled: AtomicBool,
}

impl Ticket {
    pub(crate) fn new(clock: &'static dyn Clock, issued: Instant) -> Arc<Self> {
        Arc::new(Self { control: Control::new(StopToken::new(), clock), issued, is_cancelled: AtomicBool::new(false) })
    }

    pub(crate) fn stop(&self, request: StopRequest) {
        self.is_cancelled.fetch_or(request == StopRequest::Cancel, Ordering::Relaxed);
        self.control.token.stop();
    }

    pub(super) fn is_cancelled(&self) -> bool {
        self.is_cancelled.load(Ordering::Relaxed)
    }
}
