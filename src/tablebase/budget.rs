//! Whether a solve fits, known before it starts: a failed allocation would end the process, and so would a
//! container's limit.

use std::io;

use super::index::{Index, SOLVED_PAIRS};
use crate::platform;

const MEGABYTE: usize = 1_000_000;

/// The most memory that a solve takes, from measured peaks.
fn memory_needed(index: &Index, threads: usize) -> usize {
    const BASE: usize = 12 * MEGABYTE;
    const PER_PLACEMENT: usize = 138;
    /// Its working space and its counts of symbols.
    const PER_THREAD: usize = 2 * MEGABYTE;
    BASE + PER_PLACEMENT * SOLVED_PAIRS * index.placements() + PER_THREAD * threads
}

/// The address space that a solve takes.
fn address_space(index: &Index, threads: usize) -> usize {
    /// Each large array is mapped with room to align it.
    const SLACK: usize = 32 * MEGABYTE;
    /// A stack, and the heap that the GNU C library sets aside. The first thread's is counted in the need.
    const PER_THREAD: usize = if cfg!(all(target_os = "linux", target_env = "gnu")) { 66 << 20 } else { 0 };
    memory_needed(index, threads) + SLACK + PER_THREAD * (threads - 1)
}

/// The most threads, up to `wanted`, with which a solve fits. If it cannot, the error says how much it needs.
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

/// Why a solve cannot map its arrays. Other threads may take the space between the check and the start.
pub(super) fn no_address_space(index: &Index) -> io::Error {
    let megabytes = address_space(index, 1).div_ceil(MEGABYTE);
    refusal(index, &format!("the system refuses it {megabytes} MB more of address space"))
}

fn refusal(index: &Index, cause: &str) -> io::Error {
    let message = format!("a solve needs {} MB of memory, and {cause}", memory_needed(index, 1).div_ceil(MEGABYTE));
    io::Error::new(io::ErrorKind::OutOfMemory, message)
}
