//! The tables on the user's machine, and the one way to get one: [`TableCache::load_or_build`].
//!
//! Three names are ours: the table, its `.lock` and its `.part`. Whoever holds the lock may write the part
//! and rename it into place. So engines build once, and a killed build leaves only a part that the next replaces.

mod event;
mod lock;

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::PathBuf;
use std::sync::Mutex;

use etcetera::BaseStrategy;

pub use self::event::TableEvent;
use super::file::VERSION;
use super::{Solver, TableError, Tablebase};
use crate::control::StopToken;
use crate::rules::RuleSet;

/// Hears the steps on the way to a table.
pub(crate) type TableListener<'a> = &'a mut (dyn FnMut(TableEvent) + Send);

/// A solve takes hundreds of megabytes, so a process runs one at a time.
static SOLVING: Mutex<()> = Mutex::new(());

/// A folder of tables.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct TableCache {
    pub(crate) folder: PathBuf,
}

/// The folder that the environment names, or else one in the platform's cache folder.
impl Default for TableCache {
    fn default() -> Self {
        let named = std::env::var_os("ZLAPMY_LWA_CACHE").filter(|folder| !folder.is_empty()).map(PathBuf::from);
        let standard = || {
            let cache = etcetera::base_strategy::choose_native_strategy().map(|folders| folders.cache_dir());
            cache.unwrap_or_else(|_| std::env::temp_dir()).join(env!("CARGO_PKG_NAME"))
        };
        Self { folder: named.unwrap_or_else(standard) }
    }
}

impl TableCache {
    pub(crate) fn path(&self, rules: RuleSet) -> PathBuf {
        self.folder.join(format!("{rules}-v{VERSION}.tb"))
    }

    /// The stored table, or `None` if there is no file.
    pub(crate) fn open(&self, rules: RuleSet) -> Result<Option<Tablebase>, TableError> {
        if !self.path(rules).exists() {
            return Ok(None);
        }
        match Tablebase::open(self.path(rules))? {
            table if table.rules() == rules => Ok(Some(table)),
            table => Err(TableError::OtherRules(table.rules())),
        }
    }

    /// The stored table if it is intact, or else the one that `solver` or another process builds. It blocks.
    pub(crate) fn load_or_build(
        &self,
        solver: Solver,
        stop: &StopToken,
        listener: TableListener,
    ) -> Result<Tablebase, TableError> {
        let rules = solver.rules();
        match self.open(rules) {
            Ok(Some(table)) => return Ok(table),
            Ok(None) => {}
            Err(cause) => listener(TableEvent::Damaged { path: self.path(rules), cause }),
        }
        self.build(solver, stop, listener, || self.open(rules).ok().flatten())
    }

    /// Builds and stores the table, unless `stored_meanwhile` has one when this process's turn comes.
    pub(crate) fn build(
        &self,
        solver: Solver,
        stop: &StopToken,
        listener: TableListener,
        stored_meanwhile: impl FnOnce() -> Option<Tablebase>,
    ) -> Result<Tablebase, TableError> {
        let (rules, path) = (solver.rules(), self.path(solver.rules()));
        listener(TableEvent::Building { rules, path: path.clone() });
        let lock = fs::create_dir_all(&self.folder).and_then(|()| lock::acquire(&path.with_extension("lock"), stop));
        if let Some(table) = stored_meanwhile() {
            listener(TableEvent::Built { rules });
            return Ok(table);
        }
        let table = {
            let _turn = SOLVING.lock();
            solver.solve_until(stop, &mut |done| listener(TableEvent::Progress(done)))?
        };
        if let Err(cause) = lock.and_then(|_held| self.store(&table)) {
            listener(TableEvent::NotStored { path, cause });
            return Ok(table);
        }
        listener(TableEvent::Built { rules });
        // The mapped file is shared with other engines, where the table in memory is private.
        Ok(self.open(rules).ok().flatten().unwrap_or(table))
    }

    fn store(&self, table: &Tablebase) -> io::Result<()> {
        // A write past this limit does not fail: it ends the process with a signal.
        #[cfg(unix)]
        if rustix::process::getrlimit(rustix::process::Resource::Fsize)
            .current
            .is_some_and(|most| most < table.as_bytes().len() as u64)
        {
            return Err(io::ErrorKind::FileTooLarge.into());
        }
        let path = self.path(table.rules());
        let part = path.with_extension("part");
        let write = || {
            let mut file = File::create_new(&part)?;
            file.write_all(table.as_bytes())?;
            file.sync_all()?;
            fs::rename(&part, &path)
        };
        // Usually there is nothing to remove, and `write` reports what matters.
        let _ = fs::remove_file(&part);
        write().inspect_err(|_| drop(fs::remove_file(&part)))
    }
}
