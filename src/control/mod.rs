//! The only thing that reaches work under way: a stop, and deadlines on a clock.

mod clock;
mod stop;

use std::sync::OnceLock;
use std::thread;
use std::time::Instant;

pub(crate) use self::clock::{Clock, Sleepers, SystemClock};
pub use self::stop::StopToken;

/// When a search must end.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Deadlines {
    /// No new iteration starts after this.
    pub(crate) soft: Instant,
    /// The search is cut off here.
    pub(crate) hard: Instant,
}

/// One search's stop token and deadlines. A search that ponders gets its deadlines while it runs.
#[derive(Debug)]
pub(crate) struct Control {
    pub(crate) token: StopToken,
    pub(crate) clock: &'static dyn Clock,
    deadlines: OnceLock<Deadlines>,
}

impl Default for Control {
    fn default() -> Self {
        Self::new(StopToken::new(), &SystemClock)
    }
}

impl Control {
    pub(crate) fn new(token: StopToken, clock: &'static dyn Clock) -> Self {
        Self { token, clock, deadlines: OnceLock::new() }
    }

    /// Sets the deadlines, unless there are some already.
    pub(crate) fn limit(&self, deadlines: Deadlines) {
        self.deadlines.get_or_init(|| deadlines);
        self.token.sleepers().wake();
    }

    pub(crate) fn deadlines(&self) -> Option<Deadlines> {
        self.deadlines.get().copied()
    }

    /// Whether the hard deadline has passed.
    pub(crate) fn is_out_of_time(&self) -> bool {
        self.deadlines().is_some_and(|deadlines| self.clock.now() >= deadlines.hard)
    }

    /// Whether the search must end now.
    pub(crate) fn must_stop(&self) -> bool {
        self.token.is_stopped() || self.is_out_of_time()
    }

    /// Whether the search has had the time that it was meant to have.
    pub(crate) fn should_stop(&self) -> bool {
        self.token.is_stopped() || self.deadlines().is_some_and(|deadlines| self.clock.now() >= deadlines.soft)
    }

    /// Sleeps until `is_ready` holds or the search must stop. What makes it hold must wake `sleepers`.
    pub(crate) fn wait(&self, sleepers: &Sleepers, is_ready: impl Fn() -> bool) {
        loop {
            sleepers.enlist();
            self.token.sleepers().enlist();
            match self.deadlines() {
                _ if is_ready() || self.must_stop() => return,
                Some(deadlines) => self.clock.park_until(deadlines.hard),
                None => thread::park(),
            }
        }
    }
}
