//! A clock that stands still until a test moves it.

use std::sync::Mutex;
use std::sync::atomic::{AtomicU64, Ordering};
use std::thread;
use std::time::{Duration, Instant};

use crate::platform::control::{Clock, WaitList};

#[derive(Debug)]
pub(super) struct ManualClock {
    /// The current time, and the step by which each call of `now` advances it. The step is zero until
    /// [`ManualClock::run_freely`] is called.
    state: Mutex<(Instant, Duration)>,
    wait_list: WaitList,
    reads: AtomicU64,
    parked: AtomicU64,
}

impl ManualClock {
    pub(super) fn new() -> &'static Self {
        let state = Mutex::new((Instant::now(), Duration::ZERO));
        let [reads, parked] = Default::default();
        Box::leak(Box::new(Self { state, wait_list: WaitList::default(), reads, parked }))
    }

    pub(super) fn advance(&self, milliseconds: u64) {
        self.state.lock().unwrap().0 += Duration::from_millis(milliseconds);
        self.wait_list.wake();
    }

    /// Makes every later call of `now` advance the clock by a millisecond, so that every deadline is eventually
    /// reached.
    pub(super) fn run_freely(&self) {
        self.state.lock().unwrap().1 = Duration::from_millis(1);
        self.wait_list.wake();
    }

    /// Returns how many times `now` has been called. The count keeps growing while a search runs.
    pub(super) fn reads(&self) -> u64 {
        self.reads.load(Ordering::SeqCst)
    }

    /// Returns whether a thread is sleeping until a deadline that this clock has not reached yet.
    pub(super) fn has_sleeper(&self) -> bool {
        self.parked.load(Ordering::SeqCst) > 0
    }
}

impl Clock for ManualClock {
    fn now(&self) -> Instant {
        self.reads.fetch_add(1, Ordering::SeqCst);
        let (now, tick) = &mut *self.state.lock().unwrap();
        *now += *tick;
        *now
    }

    fn park_until(&self, deadline: Instant) {
        self.wait_list.register();
        let (now, tick) = *self.state.lock().unwrap();
        if now < deadline && tick.is_zero() {
            self.parked.fetch_add(1, Ordering::SeqCst);
            thread::park();
            self.parked.fetch_sub(1, Ordering::SeqCst);
        }
    }
}
