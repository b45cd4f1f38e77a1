//! [`Tablebases`], the registry that holds the tables for all rule sets and sets of pieces.

use std::fmt;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::cache::TableCache;
use super::entry::TableEntry;
use super::error::TableError;
use super::event::TableListener;
use super::key::TableKey;
use super::table::Tablebase;
use crate::platform::control::StopToken;
use crate::rules::{Material, Move, Position, RuleSet, Value};

/// The tables of every set of pieces under every rule set, in one folder.
///
/// A table is opened when it is first needed. If its file is missing or damaged, the table is built first. A build
/// blocks for a few seconds at most, but [far longer in a debug build](crate#debug-builds). Threads and processes can
/// share a folder, and a table that cannot be stored is kept in memory.
///
/// Clones of a `Tablebases` share the same tables. Give a clone to each of several
/// [players](crate::Player::with_tables), and each table is in memory only once.
///
/// ```
/// use zlapmy_lwa::{Position, RuleSet, Tablebases, Value};
///
/// # let folder = tempfile::tempdir()?;
/// let tables = Tablebases::in_folder(folder.path());
/// let lone_lion = Position::from_sfen("1l1/3/1C1/ELG w - 1", RuleSet::Dobutsu)?;
/// assert_eq!(tables.probe(lone_lion)?, Value::Loss(8));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
pub struct Tablebases(Arc<Registry>);

struct Registry {
    cache: Arc<TableCache>,
    /// The entry of each table, indexed by [`TableKey::index`].
    entries: Vec<Arc<TableEntry>>,
}

/// Stops the builds that are running in the background, because nobody is left to use their tables.
impl Drop for Registry {
    fn drop(&mut self) {
        self.entries.iter().for_each(|entry| entry.background_stop.stop());
    }
}

impl Tablebases {
    /// Uses the same folder as the engine: the folder that `ZLAPMY_LWA_CACHE` names, or else the platform's cache
    /// folder.
    pub fn new() -> Self {
        Self::in_cache(TableCache::default())
    }

    /// Uses the tables in `folder`, which is created when it is first needed.
    pub fn in_folder(folder: impl Into<PathBuf>) -> Self {
        Self::in_cache(TableCache { folder: folder.into(), may_spawn: true })
    }

    pub(crate) fn in_cache(cache: TableCache) -> Self {
        let cache = Arc::new(cache);
        let entries = TableKey::all().map(|key| Arc::new(TableEntry::new(key, Arc::clone(&cache)))).collect();
        Self(Arc::new(Registry { cache, entries }))
    }

    /// Returns a clone of this registry if its folder is `folder`, and otherwise a new registry for `folder`.
    pub(crate) fn or_in_folder(&self, folder: PathBuf) -> Self {
        if folder == self.folder() { self.clone() } else { Self::in_cache(TableCache { folder, ..*self.0.cache }) }
    }

    /// Returns the folder in which the tables are kept.
    pub fn folder(&self) -> &Path {
        &self.0.cache.folder
    }

    /// Adds a table that the caller already has, so that it need not be opened or built. The table is not written to
    /// the folder.
    ///
    /// ```
    /// use zlapmy_lwa::{Position, RuleSet, Solver, Tablebase, Tablebases, Value};
    ///
    /// let lone_lion = Position::from_sfen("1l1/3/1C1/ELG w - 1", RuleSet::Dobutsu)?;
    /// let bytes = Solver::new(RuleSet::Dobutsu).material(lone_lion.material()).solve(drop)?.as_bytes().to_vec();
    ///
    /// # let folder = tempfile::tempdir()?;
    /// let tables = Tablebases::in_folder(folder.path());
    /// tables.insert(Tablebase::from_bytes(&bytes)?);
    /// assert_eq!(tables.probe(lone_lion)?, Value::Loss(8));
    /// assert_eq!(folder.path().read_dir()?.count(), 0);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn insert(&self, table: Tablebase) {
        self.entry(TableKey { rules: table.rules(), material: table.material() }).insert(table);
    }

    pub(crate) fn entry(&self, key: TableKey) -> &Arc<TableEntry> {
        &self.0.entries[key.index()]
    }

    /// Returns the table for `rules` and `material`, after opening or building it if necessary.
    ///
    /// # Errors
    ///
    /// If a build cannot get its memory or its threads. The next call tries again.
    pub fn table(&self, rules: RuleSet, material: Material) -> Result<&Arc<Tablebase>, TableError> {
        self.load(TableKey { rules, material }, &StopToken::new(), &mut |event| log::info!("{event}"))
    }

    /// Like [`Tablebases::table`], but `stop` can end a build, and `listener` receives the events.
    pub(crate) fn load(
        &self,
        key: TableKey,
        stop: &StopToken,
        listener: TableListener,
    ) -> Result<&Arc<Tablebase>, TableError> {
        let entry = self.entry(key);
        loop {
            if let Some(table) = entry.table() {
                return Ok(table);
            }
            entry.clear_failure();
            entry.load(stop, listener)?;
        }
    }

    /// Returns the value of `position`, after opening or building its table if necessary.
    ///
    /// # Errors
    ///
    /// The same as for [`Tablebases::table`].
    pub fn probe(&self, position: Position) -> Result<Value, TableError> {
        Ok(self.table(position.rules(), position.material())?.value(position))
    }

    /// Returns every legal move with its value, best first.
    ///
    /// # Errors
    ///
    /// The same as for [`Tablebases::table`].
    pub fn probe_moves(&self, position: Position) -> Result<Vec<(Move, Value)>, TableError> {
        Ok(self.table(position.rules(), position.material())?.ranked_moves(position))
    }
}

impl Default for Tablebases {
    fn default() -> Self {
        Self::new()
    }
}

impl fmt::Debug for Tablebases {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Tablebases").field("folder", &self.folder()).finish_non_exhaustive()
    }
}
