//! An operating system with threads and files: Linux, Windows or macOS.

mod files;
mod lock;
mod memory;

use std::sync::mpsc;
use std::time::Duration;
use std::{io, thread};

pub(crate) use self::files::{default_table_folder, peek_file, read_file, store_file};
pub(crate) use self::lock::BuildLock;
pub(crate) use self::memory::{Block, has_address_space, memory_limit};

/// A number that differs on each call, and on each run.
pub(crate) fn random_seed() -> u64 {
    rand::random()
}

/// Does `work` on a thread of its own, which nobody waits for.
pub(crate) fn in_background(name: &str, work: impl FnOnce() + Send + 'static) -> io::Result<()> {
    thread::Builder::new().name(name.to_owned()).spawn(work).map(drop)
}

/// Calls `lead` on this thread, while a thread for each of `helpers` calls `assist` with its number.
///
/// It returns when all have ended. If the system refuses a thread, the work goes on with fewer.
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
        // A new thread may be queued behind this one for milliseconds. Sleeping lets it run, and waking
        // takes this one to an idle core.
        drop(starting);
        let _ = all_started.recv_timeout(Duration::from_millis(1));
        lead()
    })
}
