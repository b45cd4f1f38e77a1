//! One rule set's place in the tables' folder.
//!
//! Three names are ours: the table, its `.lock` and its `.part`. Whoever holds the lock may write the part
//! and rename it into place. So engines build once, and a killed build leaves only a part that the next replaces.

use std::fmt::{self, Display};
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use etcetera::BaseStrategy;

use crate::notation::Echo;
use crate::rules::RuleSet;
use crate::tablebase::{FORMAT_VERSION, Solver, TableError, Tablebase};

/// Names the tables' folder where no option does.
const FOLDER_VARIABLE: &str = "ZLAPMY_LWA_CACHE";

/// Where one rule set's table is kept.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct TableCache {
    folder: PathBuf,
    rules: RuleSet,
}

/// Why the file under the table's name is of no use.
#[derive(Debug, thiserror::Error)]
pub(crate) enum Defect {
    #[error(transparent)]
    Table(#[from] TableError),
    #[error("it holds the table of {0}")]
    OtherRules(RuleSet),
}

/// What happens on the way to a table that the user should hear of.
pub(crate) enum Step<'a> {
    Damaged(&'a TableCache, &'a Defect),
    /// The table is being built, by this process or by another.
    Building(&'a TableCache),
    /// The share of the solving that is done.
    Progress(f32),
}

/// Where a table came from.
pub(crate) enum Origin {
    Found,
    Built,
    /// It was built but could not be stored, so it lives in memory.
    Unsaved(io::Error),
}

/// Tells whether a file has been written to.
pub(crate) type Stamp = (u64, Option<SystemTime>);

impl TableCache {
    /// The shelf in `folder`, or else in the folder that the environment or the platform names.
    pub(crate) fn new(folder: Option<&Path>, rules: RuleSet) -> Self {
        let named = || std::env::var_os(FOLDER_VARIABLE).filter(|folder| !folder.is_empty()).map(PathBuf::from);
        let standard = || {
            let cache = etcetera::base_strategy::choose_native_strategy().map(|folders| folders.cache_dir());
            cache.unwrap_or_else(|_| std::env::temp_dir()).join(env!("CARGO_PKG_NAME"))
        };
        Self { folder: folder.map(Path::to_owned).or_else(named).unwrap_or_else(standard), rules }
    }

    pub(crate) fn rules(&self) -> RuleSet {
        self.rules
    }

    pub(crate) fn path(&self) -> PathBuf {
        self.named("tb")
    }

    fn named(&self, extension: &str) -> PathBuf {
        self.folder.join(format!("{}-v{FORMAT_VERSION}.{extension}", self.rules))
    }

    pub(crate) fn stamp(&self) -> Option<Stamp> {
        fs::metadata(self.path()).ok().map(|file| (file.len(), file.modified().ok()))
    }

    /// The stored table, or `None` if there is no file.
    pub(crate) fn open(&self) -> Result<Option<Tablebase>, Defect> {
        if !self.path().exists() {
            return Ok(None);
        }
        match Tablebase::open(self.path())? {
            table if table.rules() == self.rules => Ok(Some(table)),
            table => Err(Defect::OtherRules(table.rules())),
        }
    }

    /// The stored table if it is intact, or else a new one from `solver`.
    pub(crate) fn obtain(
        &self,
        solver: Solver,
        report: &mut (dyn FnMut(Step) + Send),
    ) -> Result<(Tablebase, Origin), TableError> {
        match self.find(report) {
            Some(table) => Ok((table, Origin::Found)),
            None => self.build(solver, false, report),
        }
    }

    /// The stored table if it is intact. If not, `report` hears why, and that a build is due.
    pub(crate) fn find(&self, report: &mut dyn FnMut(Step)) -> Option<Tablebase> {
        match self.open() {
            Ok(Some(table)) => return Some(table),
            Ok(None) => {}
            Err(defect) => report(Step::Damaged(self, &defect)),
        }
        report(Step::Building(self));
        None
    }

    /// Builds and stores the table. Unless `replace` is set, one that another process stores first will do.
    pub(crate) fn build(
        &self,
        solver: Solver,
        replace: bool,
        report: &mut (dyn FnMut(Step) + Send),
    ) -> Result<(Tablebase, Origin), TableError> {
        let lock = self.lock();
        if !replace && let Ok(Some(table)) = self.open() {
            return Ok((table, Origin::Found));
        }
        let table = solver.solve(|done| report(Step::Progress(done)))?;
        Ok(match lock.and_then(|_held| self.store(&table)) {
            // The mapped file is shared with other engines, where the table in memory is private.
            Ok(()) => (self.open().ok().flatten().unwrap_or(table), Origin::Built),
            Err(error) => (table, Origin::Unsaved(error)),
        })
    }

    /// Waits for the right to write. The system releases it when the file is closed or the process dies.
    fn lock(&self) -> io::Result<File> {
        fs::create_dir_all(&self.folder)?;
        let file = File::options().read(true).append(true).create(true).open(self.named("lock"))?;
        file.lock()?;
        Ok(file)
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
        let part = self.named("part");
        let write = || {
            let mut file = File::create_new(&part)?;
            file.write_all(table.as_bytes())?;
            file.sync_all()?;
            fs::rename(&part, self.path())
        };
        // Usually there is nothing to remove, and `write` reports what matters.
        let _ = fs::remove_file(&part);
        write().inspect_err(|_| drop(fs::remove_file(&part)))
    }
}

/// The table's path.
impl Display for TableCache {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        Echo::long(&self.path().to_string_lossy()).fmt(f)
    }
}

impl Step<'_> {
    /// A sentence for the user, unless this is mere progress.
    pub(crate) fn message(&self) -> Option<String> {
        match self {
            Self::Damaged(shelf, defect) => {
                Some(format!("the table file {shelf} is damaged and will be rebuilt: {defect}"))
            }
            Self::Building(shelf) => {
                Some(format!("building the {} table in {shelf}; this takes a few seconds, once", shelf.rules))
            }
            Self::Progress(_) => None,
        }
    }
}

impl Origin {
    /// A sentence for the user, if the table could not be stored.
    pub(crate) fn warning(&self, shelf: &TableCache) -> Option<String> {
        let Self::Unsaved(error) = self else { return None };
        Some(format!("cannot write the table to {shelf}: {error}"))
    }
}
