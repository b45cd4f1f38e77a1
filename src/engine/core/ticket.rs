//! Tickets: the shared handles through which requests are stopped.

use std::sync::atomic::{AtomicBool, Ordering};

use crate::platform::Instant;
use crate::platform::control::Control;

/// What a stopped search does with its result.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum StopRequest {
    /// The search answers with the best result that it has found so far.
    Answer,
    /// The search's result and its remaining reports are discarded.
    Cancel,
}

/// The stop token and the deadlines of one request. The ticket is created when the command arrives, so that `stop` also
/// reaches a request that is still queued.
#[derive(Debug)]
pub(crate) struct Ticket {
    pub(crate) control: Control,
    /// When the request's command arrived.
    pub(crate) issued: Instant,
    is_cancelled: AtomicBool,
}

impl Ticket {
    pub(super) fn new(control: Control, issued: Instant) -> Self {
        Self { control, issued, is_cancelled: AtomicBool::new(false) }
    }

    pub(crate) fn stop(&self, request: StopRequest) {
        self.is_cancelled.fetch_or(request == StopRequest::Cancel, Ordering::Relaxed);
        self.control.token.stop();
    }

    pub(super) fn is_cancelled(&self) -> bool {
        self.is_cancelled.load(Ordering::Relaxed)
    }
}
