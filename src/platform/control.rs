//! How work is paced and ended: in steps, by a stop, or by deadlines on a clock.

use std::fmt::Debug;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, OnceLock, PoisonError};
use std::thread::{self, Thread};

/// The standard library's type, except in a browser, where that has no clock.
#[cfg(not(web_worker))]
pub(crate) use web_time::Instant;

#[cfg(web_worker)]
pub(crate) use super::target::host_clock::Instant;

/// What deadlines are measured on. A driver supplies it, and tests put in one that they move by hand.
pub(crate) trait Clock: Debug + Sync {
    fn now(&self) -> Instant;

    /// Parks this thread until `deadline` at the latest.
    fn park_until(&self, deadline: Instant);
}

/// The threads to unpark when something changes. Unlike with a `Condvar`, a thread can wait for several things.
///
/// A thread enlists before it looks at the thing and parks, so it misses no change.
#[derive(Debug, Default)]
pub(crate) struct Sleepers(Mutex<Vec<Thread>>);

impl Sleepers {
    pub(crate) fn enlist(&self) {
        let current = thread::current();
        let mut threads = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        if threads.iter().all(|thread| thread.id() != current.id()) {
            threads.push(current);
        }
    }

    pub(crate) fn wake(&self) {
        self.0.lock().unwrap_or_else(PoisonError::into_inner).drain(..).for_each(|thread| thread.unpark());
    }
}

/// Stops a search or a table's build from any thread. Its clones are one token, and it stays stopped.
///
/// ```
/// use zlapmy_lwa::{Game, Level, Limits, Player, Position, RuleSet, StopToken};
///
/// let (mut player, stop) = (Player::new()?, StopToken::new());
/// player.set_uses_tables(false);
/// let limits = Limits::new().depth(200).stop_token(stop.clone());
/// std::thread::spawn(move || stop.stop());
/// // A stopped search still has a move.
/// assert!(player.choose(&Game::new(Position::start(RuleSet::Dobutsu)), Level::PERFECT, &limits).is_some());
/// # Ok::<(), std::io::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct StopToken(Arc<Flag>);

#[derive(Debug, Default)]
struct Flag {
    is_set: AtomicBool,
    sleepers: Sleepers,
}

impl StopToken {
    /// A token that is not stopped.
    pub fn new() -> Self {
        Self::default()
    }

    /// Has the work that holds this token end as soon as it can.
    pub fn stop(&self) {
        self.0.is_set.store(true, Ordering::Relaxed);
        self.0.sleepers.wake();
    }

    /// Whether [`StopToken::stop`] was called.
    pub fn is_stopped(&self) -> bool {
        self.0.is_set.load(Ordering::Relaxed)
    }

    /// Those who are woken by a stop.
    pub(crate) fn sleepers(&self) -> &Sleepers {
        &self.0.sleepers
    }
}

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

/// What one step of some work has come to. Work is done in steps so that it never has to block its thread.
pub(crate) enum Step<T> {
    Done(T),
    /// There is more to do.
    Again,
    /// Nothing can be done for now.
    Sleep(Sleep),
}

impl<T> Step<T> {
    /// `Done` if there is a `result`, and else `Again`.
    pub(crate) fn done_if(result: Option<T>) -> Self {
        result.map_or(Self::Again, Self::Done)
    }

    pub(crate) fn map<U>(self, convert: impl FnOnce(T) -> U) -> Step<U> {
        match self {
            Self::Done(result) => Step::Done(convert(result)),
            Self::Again => Step::Again,
            Self::Sleep(sleep) => Step::Sleep(sleep),
        }
    }
}

/// Tells the caller to park its thread. The thread is already enlisted with everything that can wake it.
pub(crate) struct Sleep {
    /// When to go on even if nothing wakes the thread.
    pub(crate) until: Option<Instant>,
}

/// One search's stop token and deadlines. A search that ponders gets its deadlines while it runs.
#[derive(Debug)]
pub(crate) struct Control {
    pub(crate) token: StopToken,
    pub(crate) clock: &'static dyn Clock,
    /// Whether each [`Step`] must be short, because the thread has commands to hear between them.
    pub(crate) is_sliced: bool,
    deadlines: OnceLock<Deadlines>,
}

impl Control {
    pub(crate) fn new(token: StopToken, clock: &'static dyn Clock) -> Self {
        Self { token, clock, is_sliced: false, deadlines: OnceLock::new() }
    }

    /// Sets the deadlines, unless there are some already.
    pub(crate) fn set_deadlines(&self, deadlines: Deadlines) {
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

    /// How long the caller may park until the search [should stop](Control::should_stop), or `None` if it should already.
    pub(crate) fn next_sleep(&self) -> Option<Sleep> {
        self.token.sleepers().enlist();
        (!self.should_stop()).then(|| Sleep { until: self.deadlines().map(|deadlines| deadlines.soft) })
    }

    /// Takes one `step` after another on this thread until the work is done.
    pub(crate) fn run_to_end<T>(&self, mut step: impl FnMut() -> Step<T>) -> T {
        loop {
            match step() {
                Step::Done(result) => return result,
                Step::Again => {}
                Step::Sleep(Sleep { until: Some(deadline) }) => self.clock.park_until(deadline),
                Step::Sleep(Sleep { until: None }) => thread::park(),
            }
        }
    }
}
