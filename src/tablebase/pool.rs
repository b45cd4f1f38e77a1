//! Shares a solve's work among threads, and keeps account of how far it could be shared.

use std::sync::{Mutex, PoisonError};
use std::time::Duration;
use std::{fmt, io};

use rayon::prelude::*;

use crate::platform::control::Instant;

/// Runs rounds of independent jobs. A pool of one thread is the caller's own thread, and spawns nothing.
pub(super) struct Pool {
    threads: usize,
    started: Instant,
    timings: Mutex<Timings>,
}

#[derive(Clone, Copy, Default)]
struct Timings {
    in_rounds: Duration,
    all_jobs: Duration,
    longest_jobs: Duration,
}

impl Pool {
    /// Does `work` with a pool of so many `threads`, unless the system refuses them.
    pub(super) fn run<T: Send>(threads: usize, work: impl FnOnce(&Self) -> T + Send) -> io::Result<T> {
        let pool = &Self { threads, started: Instant::now(), timings: Mutex::default() };
        if threads == 1 {
            return Ok(work(pool));
        }
        let workers = rayon::ThreadPoolBuilder::new().num_threads(threads).build().map_err(io::Error::other)?;
        Ok(workers.install(|| work(pool)))
    }

    pub(super) fn threads(&self) -> usize {
        self.threads
    }

    /// The number of the thread that asks, from 0.
    pub(super) fn current_thread(&self) -> usize {
        if self.threads == 1 { 0 } else { rayon::current_thread_index().unwrap_or(0) }
    }

    /// The results of two jobs that differ in kind.
    pub(super) fn join<A: Send, B: Send>(&self, a: impl FnOnce() -> A + Send, b: impl FnOnce() -> B + Send) -> (A, B) {
        if self.threads == 1 { (a(), b()) } else { rayon::join(a, b) }
    }

    /// The results of `work` on each of `jobs`. A thread keeps to a stretch of its own until that runs out, which
    /// suits the cache where neighbouring jobs read the same memory.
    pub(super) fn map<J: Send, R: Send>(
        &self,
        jobs: impl IntoIterator<Item = J>,
        work: impl Fn(J) -> R + Sync,
    ) -> Vec<R> {
        let slots: Vec<_> = jobs.into_iter().map(|job| Mutex::new((Some(job), None))).collect();
        self.round(slots.len(), &|number| {
            let (job, result) = &mut *slots[number].lock().unwrap_or_else(PoisonError::into_inner);
            *result = job.take().map(&work);
        });
        slots.into_iter().filter_map(|slot| slot.into_inner().ok()?.1).collect()
    }

    /// Calls `job` with each number below `count`.
    ///
    /// It is not generic, since each use of rayon's iterators takes the compiler seconds.
    fn round(&self, count: usize, job: &(dyn Fn(usize) + Sync)) {
        let started = Instant::now();
        let timed = |number| {
            let started = Instant::now();
            job(number);
            started.elapsed()
        };
        let times: Vec<_> = match self.threads {
            1 => (0..count).map(timed).collect(),
            _ => (0..count).into_par_iter().with_max_len(1).map(timed).collect(),
        };
        let mut timings = self.timings.lock().unwrap_or_else(PoisonError::into_inner);
        timings.in_rounds += started.elapsed();
        timings.all_jobs += times.iter().sum();
        timings.longest_jobs += times.into_iter().max().unwrap_or_default();
    }
}

/// The work so far, and its critical path: the longest job of each round, and all that lies between the rounds.
impl fmt::Display for Pool {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let timings = *self.timings.lock().unwrap_or_else(PoisonError::into_inner);
        let serial = self.started.elapsed().saturating_sub(timings.in_rounds);
        let [work, path] = [timings.all_jobs, timings.longest_jobs].map(|time| (serial + time).as_millis());
        write!(
            f,
            "{work} ms of work, with a critical path of {path} ms, {} ms of it between rounds",
            serial.as_millis()
        )
    }
}
