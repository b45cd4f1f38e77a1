//! The folder in which tables are stored. [`TableCache::load_or_build`] gets a table from it.

use std::io;
use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::sync::{Mutex, MutexGuard, TryLockError};
use std::time::Duration;

use super::error::TableError;
use super::event::{TableEvent, TableListener};
use super::file::Reader;
use super::key::TableKey;
use super::solver::Solver;
use super::table::Tablebase;
use crate::platform::control::StopToken;
use crate::platform::{self, BuildLock};

/// A lock that is held during a solve. A solve takes well over 100 MB, so a process runs only one at a time.
static SOLVING: Mutex<()> = Mutex::new(());

/// The folder in which tables are kept between runs.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct TableCache {
    pub(crate) folder: PathBuf,
    /// Whether more threads may be started to read or to solve a table.
    pub(crate) may_spawn: bool,
}

/// Uses the user's default folder for tables, and allows more threads.
impl Default for TableCache {
    fn default() -> Self {
        Self { folder: platform::default_table_folder(), may_spawn: true }
    }
}

impl TableCache {
    pub(crate) fn path(&self, key: TableKey) -> PathBuf {
        self.folder.join(key.file_name())
    }

    /// Opens the stored table. Returns `None` if there is no file.
    pub(super) fn open(&self, key: TableKey) -> Result<Option<Tablebase>, TableError> {
        if !self.path(key).exists() {
            return Ok(None);
        }
        Tablebase::new(Reader::open(&self.path(key), self.may_spawn)?).check_key(key).map(Some)
    }

    /// Returns the stored table if its file is intact. Otherwise blocks until the table has been built, either by
    /// `solver` or by another process that shares the folder.
    pub(crate) fn load_or_build(
        &self,
        solver: Solver,
        stop: &StopToken,
        listener: TableListener,
    ) -> Result<Tablebase, TableError> {
        let key = solver.key();
        match self.open(key) {
            Ok(Some(table)) => return Ok(table),
            Ok(None) => {}
            Err(TableError::Io(cause)) if cause.kind() == io::ErrorKind::OutOfMemory => return Err(cause.into()),
            Err(cause) => listener(TableEvent::Damaged { path: self.path(key), cause }),
        }
        self.build(solver, stop, listener, || self.open(key).ok().flatten())
    }

    /// Takes the table's lock file, then builds and stores the table.
    ///
    /// Another process may have stored the table while this process waited for the lock. So `stored_meanwhile` is
    /// called after the wait, and if it returns a table, nothing is built.
    pub(crate) fn build(
        &self,
        solver: Solver,
        stop: &StopToken,
        listener: TableListener,
        stored_meanwhile: impl FnOnce() -> Option<Tablebase>,
    ) -> Result<Tablebase, TableError> {
        let TableKey { rules, material } = solver.key();
        let path = self.path(solver.key());
        listener(TableEvent::Building { rules, material, path: path.clone() });
        let lock = BuildLock::acquire(&path, stop, &mut |lock| listener(TableEvent::BuilderStalled { lock }));
        if let Some(table) = stored_meanwhile() {
            listener(TableEvent::Built { rules, material });
            return Ok(table);
        } else if stop.is_stopped() {
            return Err(TableError::Stopped);
        }
        let table = {
            let keep_lock = || {
                if let Some(lock) = &lock {
                    lock.touch();
                }
            };
            let _guard = wait_for_solver_lock(stop, keep_lock)?;
            let mut progress = |done| {
                keep_lock();
                listener(TableEvent::Progress(done));
            };
            let solver = if self.may_spawn { solver } else { solver.threads(NonZeroUsize::MIN) };
            solver.solve_until(stop, &mut progress)?
        };
        listener(match platform::store_file(&path, table.as_bytes(), lock.as_ref()) {
            Ok(()) => TableEvent::Built { rules, material },
            Err(cause) => TableEvent::NotStored { path, cause },
        });
        Ok(table)
    }
}

/// Waits until no other thread of this process is solving a table, and returns the lock. Calls `on_wait` every 10 ms
/// while it waits.
fn wait_for_solver_lock(stop: &StopToken, on_wait: impl Fn()) -> Result<MutexGuard<'static, ()>, TableError> {
    const INTERVAL: Duration = Duration::from_millis(10);
    loop {
        match SOLVING.try_lock() {
            Ok(guard) => return Ok(guard),
            Err(TryLockError::Poisoned(guard)) => return Ok(guard.into_inner()),
            Err(TryLockError::WouldBlock) if stop.is_stopped() => return Err(TableError::Stopped),
            Err(TryLockError::WouldBlock) => std::thread::sleep(INTERVAL),
        }
        on_wait();
    }
}
