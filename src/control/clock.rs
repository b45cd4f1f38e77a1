//! The source of time, and sleeping until something happens.

use std::fmt::Debug;
use std::sync::{Mutex, PoisonError};
use std::thread::{self, Thread};
use std::time::Instant;

/// What deadlines are measured on. Tests put in one that they move by hand.
pub(crate) trait Clock: Debug + Sync {
    fn now(&self) -> Instant;

    /// Parks this thread until `deadline` at the latest.
    fn park_until(&self, deadline: Instant);
}

#[derive(Debug)]
pub(crate) struct SystemClock;

impl Clock for SystemClock {
    fn now(&self) -> Instant {
        Instant::now()
    }

    fn park_until(&self, deadline: Instant) {
        thread::park_timeout(deadline.saturating_duration_since(Instant::now()));
    }
}

/// The threads to unpark when something changes. Unlike with a `Condvar`, a thread can wait for several things.
///
/// A thread enlists before it looks at the thing and parks, so it misses no change.
#[derive(Debug, Default)]
pub(crate) struct Sleepers(Mutex<Vec<Thread>>);

impl Sleepers {
    pub(crate) fn enlist(&self) {
        let (mut threads, current) = (self.0.lock().unwrap_or_else(PoisonError::into_inner), thread::current());
        if threads.iter().all(|thread| thread.id() != current.id()) {
            threads.push(current);
        }
    }

    pub(crate) fn wake(&self) {
        self.0.lock().unwrap_or_else(PoisonError::into_inner).drain(..).for_each(|thread| thread.unpark());
    }
}
