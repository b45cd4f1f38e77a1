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

    /// Whether the search must end now.
    pub(crate) fn must_stop(&self) -> bool {
        self.is_past(|deadlines| deadlines.hard)
    }

    /// Whether the search has had the time that it was meant to have.
    pub(crate) fn should_stop(&self) -> bool {
        self.is_past(|deadlines| deadlines.soft)
    }

    fn is_past(&self, deadline: fn(Deadlines) -> Instant) -> bool {
        self.stopped.load(Ordering::Relaxed) || self.deadlines().is_some_and(|all| Instant::now() >= deadline(all))
    }
}
