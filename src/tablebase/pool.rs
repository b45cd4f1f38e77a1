//! The solver's thread pool, which also measures how well the work runs in parallel.

use std::sync::{Mutex, PoisonError};
use std::time::Duration;
use std::{fmt, io};

use rayon::prelude::*;

use crate::platform::Instant;

/// A thread pool that runs independent jobs in *rounds*: each call of [`Pool::map`] is one round. A pool of one thread
/// runs the jobs on the caller's thread, and starts no other.
pub(super) struct Pool {
    threads: usize,
    started: Instant,
    timings: Mutex<Timings>,
}

/// Times summed over all rounds (calls of [`Pool::map`]) so far.
#[derive(Clone, Copy, Default)]
struct Timings {
    /// The wall-clock time spent inside rounds.
    in_rounds: Duration,
    /// The running times of all jobs, added up.
    all_jobs: Duration,
    /// The running times of the longest job of each round, added up.
    longest_jobs: Duration,
}

impl Pool {
    /// Creates a pool with this number of `threads` and calls `work` with it. Fails if the threads cannot be started.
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

    /// Returns the index of the calling thread in the pool, from 0.
    pub(super) fn current_thread(&self) -> usize {
        if self.threads == 1 { 0 } else { rayon::current_thread_index().unwrap_or(0) }
    }

    /// Runs `a` and `b`, in parallel if the pool has several threads, and returns both results.
    pub(super) fn join<A: Send, B: Send>(&self, a: impl FnOnce() -> A + Send, b: impl FnOnce() -> B + Send) -> (A, B) {
        if self.threads == 1 { (a(), b()) } else { rayon::join(a, b) }
    }

    /// Calls `work` on each of `jobs` in parallel, and returns the results in order. Each thread takes consecutive jobs
    /// as long as it can, which helps the CPU cache when neighbouring jobs read the same memory.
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

    /// Calls `job` in parallel with each number below `count`, and records the times.
    ///
    /// This function is not generic, because each instantiation of rayon's iterators adds seconds of compile time.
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

/// Writes the total running time of all threads so far, and the critical path: the time that more threads could not
/// shorten. The critical path is the longest job of each round, plus the single-threaded time between rounds.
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
