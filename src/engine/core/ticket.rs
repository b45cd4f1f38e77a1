//! The ticket by which a search is stopped.

use std::sync::atomic::{AtomicBool, Ordering};

use crate::platform::control::{Control, Instant};

/// How a search is to end.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum StopRequest {
    /// It answers with what it has.
    Answer,
    /// Nothing more is heard of it.
    Cancel,
}

/// A search from the moment that it is asked for, so that a stop reaches it even before its turn has come.
#[derive(Debug)]
pub(crate) struct Ticket {
    pub(crate) control: Control,
    /// When its command arrived.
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
