//! The platform code for operating systems with threads and files: Linux, Windows and macOS.

mod files;
mod lock;
mod memory;

use std::sync::mpsc;
use std::time::Duration;
use std::{io, thread};

pub(crate) use self::files::{default_table_folder, peek_file, read_file, store_file};
pub(crate) use self::lock::BuildLock;
pub(crate) use self::memory::{Block, has_address_space, memory_limit};

/// Returns a random seed, which differs on each call and in each run of the program.
pub(crate) fn random_seed() -> u64 {
    rand::random()
}

/// Runs `work` on a new, detached thread.
pub(crate) fn in_background(name: &str, work: impl FnOnce() + Send + 'static) -> io::Result<()> {
    thread::Builder::new().name(name.to_owned()).spawn(work).map(drop)
}

/// Calls `lead` on the current thread. Meanwhile, for each number in `helpers`, a new thread calls `assist` with that
/// number.
///
/// Returns the result of `lead` once all threads have finished. If a thread cannot be spawned, the work continues with
/// fewer helpers.
pub(crate) fn with_helpers<T>(
    helpers: impl Iterator<Item = usize>,
    assist: &(dyn Fn(usize) + Sync),
    lead: impl FnOnce() -> T,
) -> T {
    thread::scope(|scope| {
        let (starting, all_started) = mpsc::channel::<()>();
        for helper in helpers {
            let starting = starting.clone();
            let start = move || {
                drop(starting);
                assist(helper);
            };
            if let Err(error) = thread::Builder::new().spawn_scoped(scope, start) {
                log::warn!("going on without helper thread {helper}: {error}");
                break;
            }
        }
        // The scheduler may put a new thread on this thread's core, where it would wait for milliseconds. So this
        // thread sleeps until all new threads have started, for at most 1 ms. It then wakes up on an idle core.
        drop(starting);
        let _ = all_started.recv_timeout(Duration::from_millis(1));
        lead()
    })
}
