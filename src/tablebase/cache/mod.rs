//! The tables on the user's machine, and the one way to get one: [`TableCache::load_or_build`].

mod event;
mod lock;
mod store;

use std::path::PathBuf;
use std::sync::Mutex;
use std::{fs, io};

use etcetera::BaseStrategy;

pub use self::event::TableEvent;
use self::lock::BuildLock;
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
            Err(TableError::Io(cause)) if cause.kind() == io::ErrorKind::OutOfMemory => return Err(cause.into()),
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
        let folder = fs::create_dir_all(&self.folder);
        let lock = BuildLock::acquire(&path, stop, &mut |lock| listener(TableEvent::BuilderStalled { lock }));
        if let Some(table) = stored_meanwhile() {
            listener(TableEvent::Built { rules });
            return Ok(table);
        } else if stop.is_stopped() {
            return Err(TableError::Stopped);
        }
        let table = {
            let _turn = SOLVING.lock();
            solver.solve_until(stop, &mut |done| {
                if let Some(lock) = &lock {
                    lock.touch();
                }
                listener(TableEvent::Progress(done));
            })?
        };
        let is_alone = lock.as_ref().is_some_and(|lock| lock.is_first);
        listener(match folder.and_then(|()| store::store(&path, table.as_bytes(), is_alone)) {
            Ok(()) => TableEvent::Built { rules },
            Err(cause) => TableEvent::NotStored { path, cause },
        });
        Ok(table)
    }
}
