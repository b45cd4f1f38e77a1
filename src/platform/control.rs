//! Controls long-running work such as a search: stop tokens, deadlines, and running the work in steps.

use std::fmt::Debug;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, OnceLock, PoisonError};
use std::thread::{self, Thread};

use super::Instant;

/// The source of time for deadlines. Programs use [`SystemClock`], and tests use a fake clock that they advance
/// manually.
pub(crate) trait Clock: Debug + Sync {
    fn now(&self) -> Instant;

    /// Parks the current thread until `deadline`, or until another thread unparks it.
    fn park_until(&self, deadline: Instant);
}

/// The [`Clock`] that measures real time.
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

/// A list of threads that are waiting for some state to change. It works like a `Condvar`, except that one thread can
/// wait on several lists at once.
///
/// A thread must call [`WaitList::register`] first, then check the state, and only then park. In that order it cannot
/// miss a change.
#[derive(Debug, Default)]
pub(crate) struct WaitList(Mutex<Vec<Thread>>);

impl WaitList {
    /// Registers the current thread, to be unparked by the next [`WaitList::wake`].
    pub(crate) fn register(&self) {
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

/// Stops a search or the build of a table, from any thread. All clones of a token share one flag, which cannot be
/// reset.
///
/// ```
/// use zlapmy_lwa::{Game, Level, Limits, Player, Position, RuleSet, StopToken};
///
/// let (mut player, stop) = (Player::new()?, StopToken::new());
/// player.set_uses_tables(false);
/// let limits = Limits::new().depth(200).stop_token(stop.clone());
/// std::thread::spawn(move || stop.stop());
/// // A stopped search still returns a move.
/// assert!(player.choose(&Game::new(Position::start(RuleSet::Dobutsu)), Level::PERFECT, &limits).is_some());
/// # Ok::<(), std::io::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct StopToken(Arc<Flag>);

#[derive(Debug, Default)]
struct Flag {
    is_set: AtomicBool,
    wait_list: WaitList,
}

impl StopToken {
    /// Creates a token that is not stopped.
    pub fn new() -> Self {
        Self::default()
    }

    /// Asks all work that uses this token to end as soon as possible.
    pub fn stop(&self) {
        self.0.is_set.store(true, Ordering::Relaxed);
        self.0.wait_list.wake();
    }

    /// Whether [`StopToken::stop`] was called.
    pub fn is_stopped(&self) -> bool {
        self.0.is_set.load(Ordering::Relaxed)
    }

    /// Returns the list of threads that [`StopToken::stop`] unparks.
    pub(crate) fn wait_list(&self) -> &WaitList {
        &self.0.wait_list
    }
}

/// The three deadlines of a search, from the earliest to the latest.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Deadlines {
    /// The deadline for optional work that gains little, such as choosing a move that sets a trap.
    pub(crate) spare: Instant,
    /// The normal deadline. After it, the search does not start another iteration. Other work stops at once, if it can
    /// be interrupted without losing its results.
    pub(crate) soft: Instant,
    /// The final deadline, at which the search is aborted even in the middle of an iteration.
    pub(crate) hard: Instant,
}

impl Deadlines {
    pub(crate) fn at(end: Instant) -> Self {
        Self { spare: end, soft: end, hard: end }
    }
}

/// The result of one step of a long computation. Work runs in steps so that the caller can do other things in between,
/// and the work itself never blocks the thread.
pub(crate) enum Step<T> {
    Done(T),
    /// The work is unfinished, and the next step can run at once.
    Again,
    /// The work is waiting, for example for a table or for a deadline.
    Sleep(Sleep),
}

impl<T> Step<T> {
    /// Returns `Done` if there is a `result`, and `Again` otherwise.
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

/// A request from unfinished work that the caller park its thread. The work has already registered the thread, so any
/// event that the work is waiting for will unpark it.
pub(crate) struct Sleep {
    /// When to resume if nothing has unparked the thread. `None` means no timeout.
    pub(crate) until: Option<Instant>,
}

/// The stop token and the deadlines of one search. A search that ponders (thinks on the opponent's time) starts without
/// deadlines, and gets them while it runs.
#[derive(Debug)]
pub(crate) struct Control {
    pub(crate) token: StopToken,
    pub(crate) clock: &'static dyn Clock,
    /// Whether each [`Step`] must be short, because the same thread has to handle commands between the steps.
    pub(crate) is_sliced: bool,
    deadlines: OnceLock<Deadlines>,
}

impl Control {
    pub(crate) fn new(token: StopToken, clock: &'static dyn Clock) -> Self {
        Self { token, clock, is_sliced: false, deadlines: OnceLock::new() }
    }

    /// Sets the deadlines and wakes the search. If deadlines are already set, they are kept.
    pub(crate) fn set_deadlines(&self, deadlines: Deadlines) {
        self.deadlines.get_or_init(|| deadlines);
        self.token.wait_list().wake();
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

    /// Returns whether the search was stopped or has passed its soft deadline.
    pub(crate) fn should_stop(&self) -> bool {
        self.token.is_stopped() || self.is_past_soft_deadline()
    }

    /// Returns whether the search was stopped or has passed its hard deadline.
    pub(crate) fn must_stop(&self) -> bool {
        self.token.is_stopped() || self.deadlines().is_some_and(|deadlines| self.clock.now() >= deadlines.hard)
    }

    /// Returns a request to sleep until the soft deadline, or `None` if the search [should stop](Control::should_stop)
    /// already. The calling thread is woken early if the token is stopped.
    pub(crate) fn next_sleep(&self) -> Option<Sleep> {
        self.token.wait_list().register();
        (!self.should_stop()).then(|| Sleep { until: self.deadlines().map(|deadlines| deadlines.soft) })
    }

    /// Calls `step` repeatedly until the work is done, and parks the current thread whenever a step asks to sleep.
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
