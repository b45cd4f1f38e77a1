//! Shares a solve's work among threads, and keeps account of how far it could be shared.

use std::fmt;
use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use rayon::prelude::*;

use crate::control::Instant;

/// Runs rounds of independent jobs on the current thread pool.
pub(super) struct Pool {
    started: Instant,
    account: Mutex<Account>,
}

#[derive(Clone, Copy, Default)]
struct Account {
    in_rounds: Duration,
    all_jobs: Duration,
    longest_jobs: Duration,
}

impl Pool {
    pub(super) fn new() -> Self {
        Self { started: Instant::now(), account: Mutex::default() }
    }

    /// The results of `work` on each of `jobs`. A thread keeps to a stretch of its own until that runs out, which
    /// suits the cache where neighbouring jobs read the same memory.
    pub(super) fn map<J: Send, R: Send>(
        &self,
        jobs: impl IntoIterator<Item = J>,
        work: impl Fn(J) -> R + Sync,
    ) -> Vec<R> {
        let (jobs, started) = (Vec::from_iter(jobs), Instant::now());
        let timed = |job| {
            let started = Instant::now();
            (work(job), started.elapsed())
        };
        let (results, times): (Vec<_>, Vec<_>) = jobs.into_par_iter().with_max_len(1).map(timed).unzip();
        let mut account = self.account.lock().unwrap_or_else(PoisonError::into_inner);
        account.in_rounds += started.elapsed();
        account.all_jobs += times.iter().sum();
        account.longest_jobs += times.into_iter().max().unwrap_or_default();
        results
    }
}

/// The work so far, and its critical path: the longest job of each round, and all that lies between the rounds.
impl fmt::Display for Pool {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let account = *self.account.lock().unwrap_or_else(PoisonError::into_inner);
        let serial = self.started.elapsed().saturating_sub(account.in_rounds);
        let [work, path] = [account.all_jobs, account.longest_jobs].map(|time| (serial + time).as_millis());
        write!(
            f,
            "{work} ms of work, with a critical path of {path} ms, {} ms of it between rounds",
            serial.as_millis()
        )
    }
}
