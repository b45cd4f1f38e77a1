//! A player's tables: which one a position needs, and a loader for each.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use super::loader::{LoaderListener, Status, TableLoader};
use crate::control::StopToken;
use crate::rules::Position;
use crate::tablebase::{Solver, TableCache, TableError, TableKey, TableListener, Tablebase};

pub(super) struct Tables {
    pub(super) cache: TableCache,
    pub(super) are_used: bool,
    /// Hears the loaders' threads.
    pub(super) listener: LoaderListener,
    loaders: Arc<Mutex<Vec<Arc<TableLoader>>>>,
    /// Whether the loaders are another player's, to wait for and to stop.
    is_borrowed: bool,
}

impl Tables {
    pub(super) fn new() -> Self {
        let listener = Arc::new(|event| log::info!("{event}"));
        Self { cache: TableCache::default(), are_used: true, listener, loaders: Arc::default(), is_borrowed: false }
    }

    /// A share in these tables, and in those that either side asks for later.
    #[cfg(feature = "cli")]
    pub(super) fn shared(&self) -> Self {
        let Self { cache, are_used, listener, loaders, .. } = self;
        let (cache, listener, loaders) = (cache.clone(), Arc::clone(listener), Arc::clone(loaders));
        Self { cache, are_used: *are_used, listener, loaders, is_borrowed: true }
    }

    pub(super) fn set_cache(&mut self, cache: TableCache) {
        if cache != self.cache {
            self.cache = cache;
            self.clear();
        }
    }

    fn clear(&mut self) {
        if !self.is_borrowed {
            self.loaders().iter().for_each(|loader| loader.stop.stop());
        }
        (self.loaders, self.is_borrowed) = Default::default();
    }

    fn loaders(&self) -> MutexGuard<'_, Vec<Arc<TableLoader>>> {
        self.loaders.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// The loader of the table that covers `position`, if tables are used.
    fn loader(&mut self, position: Position) -> Option<Arc<TableLoader>> {
        if !self.are_used {
            return None;
        }
        let (key, mut loaders) = (TableKey::of(position), self.loaders());
        if let Some(known) = loaders.iter().find(|loader| loader.key == key) {
            return Some(Arc::clone(known));
        }
        loaders.push(Arc::new(TableLoader::new(self.cache.clone(), key)));
        loaders.last().cloned()
    }

    /// Has the table for `position` loaded or built in the background.
    pub(super) fn request(&mut self, position: Position) -> Option<Arc<TableLoader>> {
        self.loader(position).inspect(|loader| loader.start(&self.listener))
    }

    /// Loads or builds the table for `position` on this thread.
    pub(super) fn load(
        &mut self,
        position: Position,
        stop: &StopToken,
        listener: TableListener,
    ) -> Result<Option<Arc<Tablebase>>, TableError> {
        let Some(loader) = self.loader(position) else { return Ok(None) };
        match loader.status() {
            Status::Ready(table) => return Ok(Some(table)),
            Status::Failed => return Ok(None),
            Status::Unwanted | Status::Unusable | Status::Opening | Status::Building(_) => {}
        }
        let loaded = self.cache.load_or_build(Solver::of(loader.key), stop, listener).map(Arc::new);
        match &loaded {
            Ok(table) => loader.set(Status::Ready(Arc::clone(table))),
            Err(TableError::Stopped) => {}
            Err(_) => loader.set(Status::Failed),
        }
        loaded.map(Some)
    }

    /// Opens the table for `position` if it is in the cache. A bad file is read once, and left to the first request.
    #[cfg(feature = "cli")]
    pub(super) fn preload(&mut self, position: Position) {
        if let Some(loader) = self.loader(position)
            && matches!(loader.status(), Status::Unwanted)
        {
            match self.cache.open(loader.key) {
                Ok(Some(table)) => loader.set(Status::Ready(Arc::new(table))),
                Ok(None) => {}
                Err(_) => loader.set(Status::Unusable),
            }
        }
    }

    #[cfg(feature = "cli")]
    pub(super) fn are_pending(&self) -> bool {
        self.loaders().iter().map(|loader| loader.status()).any(|status| status.is_pending())
    }
}

impl Drop for Tables {
    fn drop(&mut self) {
        self.clear();
    }
}

#[cfg(all(test, feature = "cli"))]
mod tests {
    use std::fs;

    use super::*;
    use crate::control::Control;
    use crate::rules::RuleSet;
    use crate::system::SystemClock;

    #[test]
    fn a_damaged_file_is_preloaded_once_and_looked_at_again_on_request() {
        let (folder, mut tables) = (tempfile::tempdir().unwrap(), Tables::new());
        tables.set_cache(TableCache { folder: folder.path().to_owned() });
        let position = Position::from_sfen("1l1/3/1C1/1L1 b - 1", RuleSet::Dobutsu).unwrap();
        let (key, loader) = (TableKey::of(position), tables.loader(position).unwrap());

        tables.preload(position);
        assert!(matches!(loader.status(), Status::Unwanted));
        fs::write(tables.cache.path(key), "no table").unwrap();
        tables.preload(position);
        fs::write(tables.cache.path(key), Solver::of(key).solve(drop).unwrap().as_bytes()).unwrap();
        tables.preload(position);
        assert!(matches!(loader.status(), Status::Unusable));

        tables.request(position);
        loader.wait_while(&Control::new(crate::control::StopToken::new(), &SystemClock), Status::is_pending);
        assert!(matches!(loader.status(), Status::Ready(_)));
    }
}
