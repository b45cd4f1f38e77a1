//! A table for every game.

use std::fmt;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use super::{Solver, TableCache, TableError, TableKey, Tablebase};
use crate::control::StopToken;
use crate::rules::{Material, Move, Position, RuleSet, Value};

/// The tables of every set of pieces under every rule set, in one folder.
///
/// Each is opened when it is first asked for, and built first if its file is missing or damaged. That blocks for a
/// few seconds at most, but [far longer in a debug build](crate#debug-builds). Threads and processes can share a
/// folder, and a table that cannot be stored is kept in memory.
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
pub struct Tablebases {
    cache: TableCache,
    /// By rule set, then by set of pieces.
    slots: Vec<Slot>,
}

#[derive(Default)]
struct Slot {
    table: OnceLock<Arc<Tablebase>>,
    /// Held by the one thread that gets the table.
    turn: Mutex<()>,
}

impl Tablebases {
    /// The tables that the engine uses: in the folder that `ZLAPMY_LWA_CACHE` names, or else in the platform's cache.
    pub fn new() -> Self {
        Self::in_folder(TableCache::default().folder)
    }

    /// The tables in `folder`, which is made when it is needed.
    pub fn in_folder(folder: impl Into<PathBuf>) -> Self {
        let slots = std::iter::repeat_with(Slot::default).take(RuleSet::ALL.len() * Material::COUNT).collect();
        Self { cache: TableCache { folder: folder.into() }, slots }
    }

    /// Where the tables are kept.
    pub fn folder(&self) -> &Path {
        &self.cache.folder
    }

    /// The table of one set of pieces under `rules`.
    ///
    /// # Errors
    ///
    /// If the system refuses the memory or the threads. The next call tries again.
    pub fn table(&self, rules: RuleSet, material: Material) -> Result<&Arc<Tablebase>, TableError> {
        let Slot { table, turn } = &self.slots[rules as usize * Material::COUNT + material.index()];
        if let Some(table) = table.get() {
            return Ok(table);
        }
        let _turn = turn.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(table) = table.get() {
            return Ok(table);
        }
        let (solver, mut log) = (Solver::of(TableKey { rules, material }), |event| log::info!("{event}"));
        let loaded = self.cache.load_or_build(solver, &StopToken::new(), &mut log)?;
        Ok(table.get_or_init(|| Arc::new(loaded)))
    }

    /// The value of `position`.
    ///
    /// # Errors
    ///
    /// As [`Tablebases::table`].
    pub fn probe(&self, position: Position) -> Result<Value, TableError> {
        Ok(self.table(position.rules(), position.material())?.value(position))
    }

    /// Every legal move with its value, best first.
    ///
    /// # Errors
    ///
    /// As [`Tablebases::table`].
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
