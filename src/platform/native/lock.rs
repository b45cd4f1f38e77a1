//! The right to build a table, so that processes that start together build it once.
//!
//! The builder touches its lock file as it goes. One that stands still, say after Ctrl-Z, is passed by: those who
//! wait move on to the next lock, so again only one of them builds.

use std::fs::{self, File, TryLockError};
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};
use std::{io, thread};

use crate::platform::control::StopToken;

/// A builder is passed by once so many looks in a row have found no progress. Counting looks rather than time
/// forgives a builder that was suspended together with this process.
const MAX_IDLE_LOOKS: u32 = 150;
const LOOK_INTERVAL: Duration = Duration::from_millis(20);
/// After so many builders that stand still, a table is built without a lock.
const MAX_LOCKS: u32 = 4;

/// A held lock. The system releases it when it is dropped or the process dies.
pub(crate) struct BuildLock {
    file: File,
    /// Whether it is the table's usual lock, and not one past a builder that stands still.
    pub(super) is_first: bool,
}

impl BuildLock {
    /// Waits for the right to build the table at `path`. `on_stall` hears of each lock that is passed by.
    ///
    /// There is none if `stop` ends the wait, or if the folder has no locks.
    pub(crate) fn acquire(path: &Path, stop: &StopToken, on_stall: &mut dyn FnMut(PathBuf)) -> Option<Self> {
        fs::create_dir_all(path.parent()?).ok()?;
        for number in 1..=MAX_LOCKS {
            let is_first = number == 1;
            let path = path.with_extension(if is_first { "lock".to_owned() } else { format!("lock{number}") });
            match wait_for(&path, stop).inspect_err(|error| log::warn!("no lock for the build: {error}")).ok()? {
                Some(file) => return Some(Self { file, is_first }),
                None => on_stall(path),
            }
        }
        None
    }

    /// Shows those who wait that the build goes on.
    pub(crate) fn touch(&self) {
        // If this fails, the worst that follows is that they build the table too.
        let _ = self.file.set_modified(SystemTime::now());
    }
}

/// The file at `path`, locked; or `None` if its holder makes no progress.
fn wait_for(path: &Path, stop: &StopToken) -> io::Result<Option<File>> {
    let file = File::options().read(true).write(true).create(true).truncate(false).open(path)?;
    let touched = || path.metadata().and_then(|file| file.modified()).ok();
    let mut last_touch = touched();
    let mut idle_looks = 0;
    while idle_looks < MAX_IDLE_LOOKS {
        // Nothing could interrupt a call that waits for the lock, so it is tried again and again.
        match file.try_lock() {
            Ok(()) => return Ok(Some(file)),
            Err(TryLockError::Error(error)) => return Err(error),
            Err(TryLockError::WouldBlock) if stop.is_stopped() => return Err(io::ErrorKind::Interrupted.into()),
            Err(TryLockError::WouldBlock) => thread::sleep(LOOK_INTERVAL),
        }
        let touch = touched();
        idle_looks = if touch == last_touch { idle_looks + 1 } else { 0 };
        last_touch = touch;
    }
    Ok(None)
}
