//! Keeps solves and caches within the memory that the process may use. Running out would kill the process, whether by a
//! failed allocation or by a container's memory limit.

use std::io;
use std::sync::LazyLock;
use std::sync::atomic::{AtomicUsize, Ordering};

use super::index::{Index, SOLVED_PAIRS};
use crate::platform;

const MEGABYTE: usize = 1_000_000;

/// Returns the peak memory of a solve in bytes. The constants come from measurements.
fn memory_needed(index: &Index, threads: usize) -> usize {
    const BASE: usize = 12 * MEGABYTE;
    const PER_PLACEMENT: usize = 138;
    /// The memory for one thread's scratch buffers and for the symbol counts that it collects for compression.
    const PER_THREAD: usize = 2 * MEGABYTE;
    BASE + PER_PLACEMENT * SOLVED_PAIRS * index.placements() + PER_THREAD * threads
}

/// Returns the virtual address space that a solve needs, in bytes.
fn address_space(index: &Index, threads: usize) -> usize {
    /// Extra address space, because each large array is allocated with spare bytes so that its start can be aligned.
    const SLACK: usize = 32 * MEGABYTE;
    /// The address space of each thread after the first: its stack, and the heap that the GNU C library reserves for
    /// it. [`memory_needed`] already covers the first thread.
    const PER_THREAD: usize = if cfg!(all(target_os = "linux", target_env = "gnu")) { 66 << 20 } else { 0 };
    memory_needed(index, threads) + SLACK + PER_THREAD * (threads - 1)
}

/// Returns the largest number of threads, up to `wanted`, with which a solve fits in memory. If even one thread does
/// not fit, the error says how much memory is needed.
pub(super) fn threads_that_fit(index: &Index, wanted: usize) -> io::Result<usize> {
    let limit = platform::memory_limit().unwrap_or(usize::MAX);
    if limit < memory_needed(index, 1) {
        return Err(refusal(index, &format!("this process's control group allows {} MB", limit / MEGABYTE)));
    }
    let fits = |&threads: &usize| {
        memory_needed(index, threads) <= limit && platform::has_address_space(address_space(index, threads))
    };
    (1..=wanted).rev().find(fits).ok_or_else(|| no_address_space(index))
}

/// Returns the error for a solve that lacks address space. A solve can run out of address space even after
/// `threads_that_fit` has accepted it, if other threads use up the space in the meantime.
pub(super) fn no_address_space(index: &Index) -> io::Error {
    let megabytes = address_space(index, 1).div_ceil(MEGABYTE);
    refusal(index, &format!("the system refuses it {megabytes} MB more of address space"))
}

fn refusal(index: &Index, cause: &str) -> io::Error {
    let message = format!("a solve needs {} MB of memory, and {cause}", memory_needed(index, 1).div_ceil(MEGABYTE));
    io::Error::new(io::ErrorKind::OutOfMemory, message)
}

/// A share of the memory that all caches of decoded values in this process may use together. Dropping the share returns
/// it to the budget.
pub(super) struct CacheShare(usize);

/// The sum of the bytes of all [`CacheShare`]s.
static CACHED_BYTES: AtomicUsize = AtomicUsize::new(0);

impl CacheShare {
    /// Takes a share of `bytes`. Returns `None` if that would leave too little memory for the rest of the process.
    pub(super) fn take(bytes: usize) -> Option<Self> {
        /// The memory that caches leave free. It is enough for an open table, a search and the solve of another table.
        const KEPT_FREE: usize = 256 * MEGABYTE;
        static BUDGET: LazyLock<usize> = LazyLock::new(|| {
            platform::memory_limit().map_or(platform::MAX_CACHE_BYTES, |limit| limit.saturating_sub(KEPT_FREE) / 2)
        });
        let total = CACHED_BYTES.fetch_add(bytes, Ordering::Relaxed) + bytes;
        let share = Self(bytes);
        (total <= *BUDGET && platform::has_address_space(KEPT_FREE)).then_some(share)
    }
}

impl Drop for CacheShare {
    fn drop(&mut self) {
        CACHED_BYTES.fetch_sub(self.0, Ordering::Relaxed);
    }
}
