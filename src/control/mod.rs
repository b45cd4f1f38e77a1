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
    /// Work that gains little, such as planning traps, ends here.
    pub(crate) spare: Instant,
    /// No new iteration starts after this, and work that can end at any moment does.
    pub(crate) soft: Instant,
    /// The search is cut off here.
    pub(crate) hard: Instant,
}

impl Deadlines {
    pub(crate) fn at(end: Instant) -> Self {
        Self { spare: end, soft: end, hard: end }
    }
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

    pub(crate) fn has_no_time_to_spare(&self) -> bool {
        self.deadlines().is_some_and(|deadlines| self.clock.now() >= deadlines.spare)
    }

    pub(crate) fn is_past_soft_deadline(&self) -> bool {
        self.deadlines().is_some_and(|deadlines| self.clock.now() >= deadlines.soft)
    }

    /// Whether the search has had the time that it was meant to have.
    pub(crate) fn should_stop(&self) -> bool {
        self.token.is_stopped() || self.is_past_soft_deadline()
    }

    /// Whether the search must end now.
    pub(crate) fn must_stop(&self) -> bool {
        self.token.is_stopped() || self.deadlines().is_some_and(|deadlines| self.clock.now() >= deadlines.hard)
    }

    /// Sleeps until `is_ready` holds or the search [should stop](Control::should_stop). What makes it hold must wake `sleepers`.
    pub(crate) fn wait(&self, sleepers: &Sleepers, is_ready: impl Fn() -> bool) {
        loop {
            sleepers.enlist();
            self.token.sleepers().enlist();
            match self.deadlines() {
                _ if is_ready() || self.should_stop() => return,
                Some(deadlines) => self.clock.park_until(deadlines.soft),
                None => thread::park(),
            }
        }
    }
}
