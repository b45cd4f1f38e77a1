//! What searches work with: the settings, the hash table, the tables and the random numbers.

use std::io;
use std::sync::Arc;

use rand::{RngExt, SeedableRng};

use super::command::{Purpose, Refusal};
use super::options::{Setting, Settings};
use crate::player::TableLoader;
use crate::player::{Rng, Style};
use crate::search::HashTable;
use crate::tablebase::TableCache;

pub(super) struct Resources {
    pub(super) settings: Settings,
    pub(super) hash: Arc<HashTable>,
    /// At most one for each rule set.
    keepers: Vec<Arc<TableLoader>>,
    rng: Rng,
}

impl Resources {
    pub(super) fn new() -> io::Result<Self> {
        let settings = Settings::DEFAULT;
        let hash = Arc::new(HashTable::new(settings.hash_mebibytes)?);
        Ok(Self { settings, hash, keepers: Vec::new(), rng: rand::make_rng() })
    }

    /// Changes a setting. A running search keeps what it was given.
    pub(super) fn apply(&mut self, setting: Setting) -> Result<(), Refusal> {
        let settings = &mut self.settings;
        match setting {
            Setting::HashMebibytes(size) if size == settings.hash_mebibytes => {}
            Setting::HashMebibytes(size) => {
                let refusal = |error| {
                    let kept = settings.hash_mebibytes;
                    Refusal::of(
                        "option",
                        format!("no memory for a hash of {size} MiB ({error}): it stays at {kept} MiB"),
                    )
                };
                self.hash = Arc::new(HashTable::new(size).map_err(refusal)?);
                settings.hash_mebibytes = size;
            }
            Setting::ClearHash => self.hash.clear(),
            Setting::Seed(0) => self.rng = rand::make_rng(),
            Setting::Seed(seed) => {
                self.rng = Rng::seed_from_u64(seed);
                // What earlier searches left behind would make the moves that follow depend on them.
                self.hash.clear();
            }
            Setting::Variant(rules) => settings.rules = rules,
            Setting::Ponder(ponder) => settings.ponder = ponder,
            Setting::Threads(threads) => settings.threads = threads,
            Setting::MultiPv(lines) => settings.lines = lines,
            Setting::MoveOverhead(overhead) => settings.overhead = overhead,
            Setting::Tablebase(tablebase) => settings.tablebase = tablebase,
            Setting::TablebasePath(folder) => settings.folder = folder,
            Setting::Level(skill) => settings.skill = skill,
            Setting::AnalyseMode(analyse) => settings.analyse = analyse,
        }
        Ok(())
    }

    /// How the next search for `purpose` chooses its move.
    pub(super) fn style(&mut self, purpose: Purpose) -> Style {
        if matches!(purpose, Purpose::Advise | Purpose::Play) && !self.settings.analyse {
            Style::Opponent(self.settings.skill, Rng::seed_from_u64(self.rng.random()))
        } else {
            Style::Analyst
        }
    }

    /// The keeper of the table in use, unless tables are switched off.
    pub(super) fn keeper(&mut self) -> Option<Arc<TableLoader>> {
        let shelf =
            self.settings.tablebase.then(|| TableCache::new(self.settings.folder.as_deref(), self.settings.rules))?;
        if let Some(keeper) = self.keepers.iter().find(|keeper| *keeper.shelf() == shelf) {
            return Some(Arc::clone(keeper));
        }
        self.keepers.retain(|keeper| keeper.shelf().rules() != shelf.rules());
        self.keepers.push(TableLoader::new(shelf));
        self.keepers.last().cloned()
    }

    pub(super) fn is_building(&self) -> bool {
        self.keepers.iter().any(|keeper| keeper.is_busy())
    }
}
