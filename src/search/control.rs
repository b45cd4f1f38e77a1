//! The only thing that reaches a running search.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Instant;

/// When a search must end.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Deadlines {
    /// No new iteration starts after this.
    pub(crate) soft: Instant,
    /// The search is cut off here.
    pub(crate) hard: Instant,
}

/// A stop flag and deadlines. A search that ponders gets its deadlines while it runs.
#[derive(Debug, Default)]
pub(crate) struct Control {
    stopped: AtomicBool,
    deadlines: OnceLock<Deadlines>,
}

impl Control {
    pub(crate) fn stop(&self) {
        self.stopped.store(true, Ordering::Relaxed);
    }

    /// Sets the deadlines, unless there are some already.
    pub(crate) fn limit(&self, deadlines: Deadlines) {
        self.deadlines.get_or_init(|| deadlines);
    }

    pub(crate) fn deadlines(&self) -> Option<Deadlines> {
        self.deadlines.get().copied()
    }

    /// Whether the hard deadline has passed.
    pub(crate) fn is_out_of_time(&self) -> bool {
        self.deadlines().is_some_and(|deadlines| Instant::now() >= deadlines.hard)
    }

    /// Whether the search must end now.
    pub(crate) fn must_stop(&self) -> bool {
        self.stopped.load(Ordering::Relaxed) || self.is_out_of_time()
    }

    /// Whether the search has had the time that it was meant to have.
    pub(crate) fn should_stop(&self) -> bool {
        self.must_stop() || self.deadlines().is_some_and(|deadlines| Instant::now() >= deadlines.soft)
    }
}
