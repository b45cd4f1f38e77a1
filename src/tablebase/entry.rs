//! One table of the registry: how far it has come, and who is loading it. To load a table is to open or to build it.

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
use crate::platform::control::{Sleepers, StopToken};

/// How far a table has come.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum TableStatus {
    /// Nobody is loading it.
    Missing,
    /// Its file is being read and checked, which takes milliseconds.
    Opening,
    /// It is being solved, and this share of that is done, from 0 to 1.
    Building(f32),
    Ready,
    /// It could not be built. This is remembered, so that a player does not try again on every move.
    Failed,
}

impl TableStatus {
    /// Whether somebody is loading the table.
    pub(crate) fn is_loading(self) -> bool {
        matches!(self, Self::Opening | Self::Building(_))
    }
}

/// The shared state of one table. The first who asks for it loads it, and the others wait for that.
pub(crate) struct TableEntry {
    pub(crate) key: TableKey,
    cache: Arc<TableCache>,
    table: OnceLock<Arc<Tablebase>>,
    status: Mutex<TableStatus>,
    /// Whether [`TableEntry::open_if_stored`] has read the file in vain.
    has_bad_file: AtomicBool,
    /// Those who are woken when the status changes.
    pub(crate) sleepers: Sleepers,
    /// Ends a build in the background that is no longer needed.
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
            sleepers: Sleepers::default(),
            background_stop: StopToken::new(),
        }
    }

    /// The table, if it is ready.
    pub(crate) fn table(&self) -> Option<&Arc<Tablebase>> {
        self.table.get()
    }

    pub(crate) fn status(&self) -> TableStatus {
        *self.lock_status()
    }

    /// Makes the entry ready with `table`, unless it is ready already.
    pub(super) fn insert(&self, table: Tablebase) {
        self.table.get_or_init(|| Arc::new(table));
        self.change_status(|_| Some(TableStatus::Ready));
        self.background_stop.stop();
    }

    /// Lets the next one who asks try again after a failure.
    pub(super) fn clear_failure(&self) {
        self.change_status(|status| (status == TableStatus::Failed).then_some(TableStatus::Missing));
    }

    /// Opens the table if the cache has it, and builds nothing. A bad file is read once, and left for a load to report.
    pub(crate) fn open_if_stored(&self) {
        if self.status() == TableStatus::Missing && !self.has_bad_file.load(Ordering::Relaxed) {
            match self.cache.open(self.key) {
                Ok(Some(table)) => self.insert(table),
                Ok(None) => {}
                Err(_) => self.has_bad_file.store(true, Ordering::Relaxed),
            }
        }
    }

    /// Opens or builds the table on this thread, or waits for whoever is doing so. `None` if that has failed before.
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
            self.sleepers.enlist();
            stop.sleepers().enlist();
            if stop.is_stopped() {
                return Err(TableError::Stopped);
            } else if self.status().is_loading() {
                std::thread::park();
            }
        }
    }

    /// The event with which a build of this table begins.
    pub(crate) fn building(&self) -> TableEvent {
        TableEvent::Building { rules: self.key.rules, material: self.key.material, path: self.cache.path(self.key) }
    }

    /// The right to load the table, if it is missing.
    pub(crate) fn take_load_permit(self: &Arc<Self>) -> Option<LoadPermit> {
        let is_first = self.change_status(|status| (status == TableStatus::Missing).then_some(TableStatus::Opening));
        is_first.then(|| LoadPermit { entry: Arc::clone(self), was_stopped: false })
    }

    /// Sets the status that `next` gives for the current one, if it gives any. Returns whether it did.
    fn change_status(&self, next: impl FnOnce(TableStatus) -> Option<TableStatus>) -> bool {
        let mut status = self.lock_status();
        let Some(next) = next(*status) else { return false };
        *status = next;
        self.sleepers.wake();
        true
    }

    fn lock_status(&self) -> MutexGuard<'_, TableStatus> {
        self.status.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// The right, and the duty, to load one table. Its entry counts as loading until this is dropped.
pub(crate) struct LoadPermit {
    entry: Arc<TableEntry>,
    was_stopped: bool,
}

/// Whatever has gone wrong, even a panic, nobody is left waiting.
impl Drop for LoadPermit {
    fn drop(&mut self) {
        let end = if self.was_stopped { TableStatus::Missing } else { TableStatus::Failed };
        self.entry.change_status(|status| status.is_loading().then_some(end));
    }
}

impl LoadPermit {
    /// Does [`LoadPermit::run`] on a thread of its own, which ends early if the table is no longer needed. If the system
    /// refuses the thread, the event that says so is returned.
    ///
    /// The thread has the usual priority. At a lower one, the searches of engines that wait for it would starve it.
    pub(crate) fn run_in_background(self, listener: impl FnMut(TableEvent) + Send + 'static) -> Result<(), TableEvent> {
        let key = self.entry.key;
        platform::in_background("table", move || self.run(listener))
            .map_err(|cause| TableEvent::failed(key, cause.into()))
    }

    /// Opens or builds the table. `listener` hears all that a user should, a failure too, but not each step of progress.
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

    /// Notes that this share of the build is `done`.
    pub(crate) fn set_progress(&self, done: f32) {
        self.entry.change_status(|status| status.is_loading().then_some(TableStatus::Building(done)));
    }

    /// Makes the entry ready with `table`.
    pub(crate) fn fulfil(&self, table: Tablebase) {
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
            // The event comes first, so that no answer by search is heard before its reason.
            listener(event);
            if let Some(done) = done {
                self.set_progress(done);
            }
        };
        let loaded = entry.cache.load_or_build(Solver::of(entry.key), stop, &mut on_event);
        self.was_stopped = matches!(loaded, Err(TableError::Stopped));
        loaded.map(|table| self.fulfil(table))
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
