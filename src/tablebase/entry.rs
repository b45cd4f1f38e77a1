//! The registry's entry for one table: its status, and the permit that lets only one thread load it.
//!
//! *Loading* a table means opening its file or, if there is no usable file, building the table.

use std::io;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError};

use super::cache::TableCache;
use super::error::TableError;
use super::event::{TableEvent, TableListener};
use super::key::TableKey;
use super::solver::Solver;
use super::table::Tablebase;
use crate::platform;
use crate::platform::control::{StopToken, WaitList};

/// The stage that the loading of a table has reached.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum TableStatus {
    /// The table is not in memory, and no thread is loading it.
    Missing,
    /// The table's file is being read and checked, which takes milliseconds.
    Opening,
    /// The table is being solved. The number is the fraction done, from 0 to 1.
    Building(f32),
    Ready,
    /// The table could not be built. The failure is remembered, so that the engine does not retry the build on every
    /// move.
    Failed,
}

impl TableStatus {
    /// Returns whether the table is being opened or built.
    pub(crate) fn is_loading(self) -> bool {
        matches!(self, Self::Opening | Self::Building(_))
    }
}

/// The state of one table, shared between threads. The first thread that needs the table loads it, and later threads
/// wait for the result.
pub(crate) struct TableEntry {
    pub(crate) key: TableKey,
    cache: Arc<TableCache>,
    table: OnceLock<Arc<Tablebase>>,
    status: Mutex<TableStatus>,
    /// Whether [`TableEntry::open_if_stored`] has found the file unusable, and so need not read it again.
    has_bad_file: AtomicBool,
    /// The threads to wake when the status changes.
    pub(crate) wait_list: WaitList,
    /// Stops a background build of this table when the build becomes unnecessary: either a finished table was passed to
    /// `TableEntry::insert`, or the registry of tables was dropped.
    pub(super) background_stop: StopToken,
}

impl TableEntry {
    pub(super) fn new(key: TableKey, cache: Arc<TableCache>) -> Self {
        Self {
            key,
            cache,
            table: OnceLock::new(),
            status: Mutex::new(TableStatus::Missing),
            has_bad_file: AtomicBool::new(false),
            wait_list: WaitList::default(),
            background_stop: StopToken::new(),
        }
    }

    /// Returns the table, or `None` if it is not ready.
    pub(crate) fn table(&self) -> Option<&Arc<Tablebase>> {
        self.table.get()
    }

    pub(crate) fn status(&self) -> TableStatus {
        // Every request asks for the status several times, so threads must not compete for the lock once the table is
        // ready.
        if self.table().is_some() { TableStatus::Ready } else { *self.lock_status() }
    }

    /// Stores `table` and marks the entry as ready. If the entry already has a table, it keeps that table.
    pub(super) fn insert(&self, table: Tablebase) {
        self.table.get_or_init(|| Arc::new(table));
        self.change_status(|_| Some(TableStatus::Ready));
        self.background_stop.stop();
    }

    /// Changes the status from `Failed` to `Missing`, so that the next request for the table tries to load it again.
    pub(super) fn clear_failure(&self) {
        self.change_status(|status| (status == TableStatus::Failed).then_some(TableStatus::Missing));
    }

    /// Opens the table if its file is in the cache folder, and never builds it. If the file is damaged, this method
    /// reports nothing and does not read the file again. A later [`TableEntry::load`] reports the damage.
    pub(crate) fn open_if_stored(&self) {
        if self.status() == TableStatus::Missing && !self.has_bad_file.load(Ordering::Relaxed) {
            match self.cache.open(self.key) {
                Ok(Some(table)) => self.insert(table),
                Ok(None) => {}
                Err(_) => self.has_bad_file.store(true, Ordering::Relaxed),
            }
        }
    }

    /// Opens or builds the table on this thread, or waits for another thread that is already doing so. Returns `None`
    /// if the other thread fails, or if an earlier attempt has failed.
    pub(crate) fn load(
        self: &Arc<Self>,
        stop: &StopToken,
        listener: TableListener,
    ) -> Result<Option<&Arc<Tablebase>>, TableError> {
        loop {
            if let Some(mut permit) = self.take_load_permit() {
                permit.try_run(stop, listener)?;
            }
            if matches!(self.status(), TableStatus::Ready | TableStatus::Failed) {
                return Ok(self.table());
            }
            self.wait_list.register();
            stop.wait_list().register();
            if stop.is_stopped() {
                return Err(TableError::Stopped);
            } else if self.status().is_loading() {
                std::thread::park();
            }
        }
    }

    /// Returns the event that announces the start of a build of this table.
    pub(crate) fn building(&self) -> TableEvent {
        TableEvent::Building { rules: self.key.rules, material: self.key.material, path: self.cache.path(self.key) }
    }

    /// Returns the permit to load the table, or `None` if the table is already loading, is ready or has failed.
    pub(crate) fn take_load_permit(self: &Arc<Self>) -> Option<LoadPermit> {
        let is_first = self.change_status(|status| (status == TableStatus::Missing).then_some(TableStatus::Opening));
        is_first.then(|| LoadPermit { entry: Arc::clone(self), was_stopped: false })
    }

    /// Calls `next` with the current status. If `next` returns a new status, stores it and wakes the waiting threads.
    /// Returns whether a new status was stored.
    fn change_status(&self, next: impl FnOnce(TableStatus) -> Option<TableStatus>) -> bool {
        let mut status = self.lock_status();
        let Some(next) = next(*status) else { return false };
        *status = next;
        self.wait_list.wake();
        true
    }

    fn lock_status(&self) -> MutexGuard<'_, TableStatus> {
        self.status.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// Exclusive permission to load one table. Other threads wait for the permit's holder until it supplies the table or
/// drops the permit.
pub(crate) struct LoadPermit {
    entry: Arc<TableEntry>,
    was_stopped: bool,
}

/// Wakes the waiting threads if the load ended without a table, even by a panic. The table's status becomes `Missing`
/// if the load was stopped on request, and `Failed` otherwise.
impl Drop for LoadPermit {
    fn drop(&mut self) {
        let end = if self.was_stopped { TableStatus::Missing } else { TableStatus::Failed };
        self.entry.change_status(|status| status.is_loading().then_some(end));
    }
}

impl LoadPermit {
    /// Calls [`LoadPermit::run`] on a new thread, which ends early if the table stops being needed. If the thread
    /// cannot be started, the error is a [`TableEvent::Failed`] for the caller to report.
    ///
    /// The thread has normal priority. Engines run searches while they wait for the table, and those searches would
    /// starve a thread of lower priority.
    pub(crate) fn run_in_background(self, listener: impl FnMut(TableEvent) + Send + 'static) -> Result<(), TableEvent> {
        let key = self.entry.key;
        platform::in_background("table", move || self.run(listener))
            .map_err(|cause| TableEvent::failed(key, cause.into()))
    }

    /// Opens or builds the table. `listener` receives the events that a user should see, including a failure, but no
    /// [`TableEvent::Progress`].
    pub(crate) fn run(mut self, mut listener: impl FnMut(TableEvent) + Send) {
        let mut report = |event| match event {
            TableEvent::Progress(_) => {}
            event => listener(event),
        };
        let background_stop = self.entry.background_stop.clone();
        let loaded = catch_unwind(AssertUnwindSafe(|| self.try_run(&background_stop, &mut report)));
        match loaded.unwrap_or_else(|_| Err(io::Error::other("the solver has a bug").into())) {
            Ok(()) | Err(TableError::Stopped) => {}
            Err(cause) => report(TableEvent::failed(self.entry.key, cause)),
        }
    }

    /// Records the fraction of the build that is `done`, from 0 to 1.
    pub(crate) fn set_progress(&self, done: f32) {
        self.entry.change_status(|status| status.is_loading().then_some(TableStatus::Building(done)));
    }

    /// Stores the loaded `table` in the entry, and marks the entry as ready.
    pub(crate) fn complete(&self, table: Tablebase) {
        self.entry.insert(table);
    }

    fn try_run(&mut self, stop: &StopToken, listener: TableListener) -> Result<(), TableError> {
        let entry = &self.entry;
        let mut on_event = |event| {
            let done = match event {
                TableEvent::Building { .. } => Some(0.0),
                TableEvent::Progress(done) => Some(done),
                _ => None,
            };
            // Send the event before changing the status. Once the status is `Building`, a waiting engine may search for
            // a move and print it. The message that the table is being built should come before that move.
            listener(event);
            if let Some(done) = done {
                self.set_progress(done);
            }
        };
        let loaded = entry.cache.load_or_build(Solver::of(entry.key), stop, &mut on_event);
        self.was_stopped = matches!(loaded, Err(TableError::Stopped));
        loaded.map(|table| self.complete(table))
    }
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;
    use crate::rules::{Position, RuleSet};

    fn small_entry(folder: &tempfile::TempDir) -> Arc<TableEntry> {
        let key = TableKey::of(Position::from_sfen("1l1/3/1C1/1L1 b - 1", RuleSet::Dobutsu).unwrap());
        Arc::new(TableEntry::new(key, Arc::new(TableCache { folder: folder.path().to_owned(), may_spawn: true })))
    }

    #[test]
    fn open_if_stored_reads_a_damaged_file_once_but_load_reads_it_again() {
        let folder = tempfile::tempdir().unwrap();
        let entry = small_entry(&folder);
        let path = entry.cache.path(entry.key);
        fs::write(&path, "no table").unwrap();
        entry.open_if_stored();
        fs::write(&path, Solver::of(entry.key).solve(drop).unwrap().as_bytes()).unwrap();
        entry.open_if_stored();
        assert_eq!(entry.status(), TableStatus::Missing);

        assert!(entry.load(&StopToken::new(), &mut |event| panic!("{event}")).unwrap().is_some());
        assert_eq!(entry.status(), TableStatus::Ready);
    }

    #[test]
    fn there_is_one_load_permit_and_a_failure_lasts_until_it_is_cleared() {
        let folder = tempfile::tempdir().unwrap();
        let entry = small_entry(&folder);
        let permit = entry.take_load_permit().unwrap();
        assert!(entry.take_load_permit().is_none());
        std::thread::scope(|scope| {
            let waiting = scope.spawn(|| entry.load(&StopToken::new(), &mut drop).unwrap().is_some());
            drop(permit);
            assert!(!waiting.join().unwrap());
        });
        assert_eq!(entry.status(), TableStatus::Failed);

        entry.clear_failure();
        assert!(entry.load(&StopToken::new(), &mut drop).unwrap().is_some());
    }
}
