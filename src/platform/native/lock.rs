//! A file lock for building a table. If several processes need the same table at once, only one of them builds it.
//!
//! The building process keeps updating the lock file's modification time. The updates stop if that process is
//! suspended, for example by Ctrl-Z. The waiting processes then compete for a second lock file, so that again only one
//! of them builds.

use std::fs::{self, File, TryLockError};
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};
use std::{io, thread};

use crate::platform::control::StopToken;

/// The process that holds the lock counts as stalled if the lock file is unchanged for this many polls in a row. The
/// limit is not a time, because both processes might be suspended and resumed together, and that pause must not count
/// as a stall.
const MAX_IDLE_POLLS: u32 = 150;
const POLL_INTERVAL: Duration = Duration::from_millis(20);
/// How many lock files are tried. If all their holders are stalled, the table is built without a lock.
const MAX_LOCKS: u32 = 4;

/// A lock that this process holds. The system releases it when this value is dropped or the process dies.
pub(crate) struct BuildLock {
    file: File,
    /// Whether this locks the table's first lock file. A later lock file is used only if the process that holds the
    /// first one has stalled.
    pub(super) is_primary: bool,
}

impl BuildLock {
    /// Waits for the lock to build the table at `path`. Calls `on_stall` with each lock file whose holder has stalled.
    ///
    /// Returns `None` if `stop` ends the wait, if locking fails in that folder, or if every lock's holder has stalled.
    pub(crate) fn acquire(path: &Path, stop: &StopToken, on_stall: &mut dyn FnMut(PathBuf)) -> Option<Self> {
        fs::create_dir_all(path.parent()?).ok()?;
        for number in 1..=MAX_LOCKS {
            let is_primary = number == 1;
            let path = path.with_extension(if is_primary { "lock".to_owned() } else { format!("lock{number}") });
            match wait_for(&path, stop).inspect_err(|error| log::warn!("no lock for the build: {error}")).ok()? {
                Some(file) => return Some(Self { file, is_primary }),
                None => on_stall(path),
            }
        }
        None
    }

    /// Updates the lock file's modification time, to show waiting processes that the build is making progress.
    pub(crate) fn touch(&self) {
        // The error is ignored: at worst, a waiting process builds the table too.
        let _ = self.file.set_modified(SystemTime::now());
    }
}

/// Waits for the lock on the file at `path`, and returns the locked file. Returns `None` if the lock's holder stops
/// making progress.
fn wait_for(path: &Path, stop: &StopToken) -> io::Result<Option<File>> {
    let file = File::options().read(true).write(true).create(true).truncate(false).open(path)?;
    let touched = || path.metadata().and_then(|file| file.modified()).ok();
    let mut last_touch = touched();
    let mut idle_polls = 0;
    while idle_polls < MAX_IDLE_POLLS {
        // The lock is polled, because a blocking call could not be interrupted by `stop`.
        match file.try_lock() {
            Ok(()) => return Ok(Some(file)),
            Err(TryLockError::Error(error)) => return Err(error),
            Err(TryLockError::WouldBlock) if stop.is_stopped() => return Err(io::ErrorKind::Interrupted.into()),
            Err(TryLockError::WouldBlock) => thread::sleep(POLL_INTERVAL),
        }
        let touch = touched();
        idle_polls = if touch == last_touch { idle_polls + 1 } else { 0 };
        last_touch = touch;
    }
    Ok(None)
}
