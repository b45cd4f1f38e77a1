//! A player's tables: which one a position needs, and a loader for each.

use std::sync::Arc;

use super::loader::{LoaderListener, Status, TableLoader};
use crate::control::StopToken;
use crate::rules::Position;
use crate::tablebase::{Solver, TableCache, TableError, TableListener, Tablebase};

pub(super) struct Tables {
    pub(super) cache: TableCache,
    pub(super) are_used: bool,
    /// Hears the loaders' threads.
    pub(super) listener: LoaderListener,
    loaders: Vec<Arc<TableLoader>>,
}

impl Tables {
    pub(super) fn new() -> Self {
        let listener = Arc::new(|event| log::info!("{event}"));
        Self { cache: TableCache::default(), are_used: true, listener, loaders: Vec::new() }
    }

    pub(super) fn set_cache(&mut self, cache: TableCache) {
        if cache != self.cache {
            self.cache = cache;
            self.clear();
        }
    }

    fn clear(&mut self) {
        self.loaders.drain(..).for_each(|loader| loader.stop.stop());
    }

    /// The loader of the table that covers `position`, if one does.
    fn loader(&mut self, position: Position) -> Option<Arc<TableLoader>> {
        if !self.are_used || position.is_handicap() {
            return None;
        }
        if let Some(known) = self.loaders.iter().find(|loader| loader.rules == position.rules()) {
            return Some(Arc::clone(known));
        }
        self.loaders.push(Arc::new(TableLoader::new(self.cache.clone(), position.rules())));
        self.loaders.last().cloned()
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
            Status::Unwanted | Status::Opening | Status::Building => {}
        }
        let loaded = self.cache.load_or_build(Solver::new(loader.rules), stop, listener).map(Arc::new);
        match &loaded {
            Ok(table) => loader.set(Status::Ready(Arc::clone(table))),
            Err(TableError::Stopped) => {}
            Err(_) => loader.set(Status::Failed),
        }
        loaded.map(Some)
    }

    #[cfg(feature = "cli")]
    pub(super) fn preload(&mut self, position: Position) {
        if let Some(loader) = self.loader(position)
            && matches!(loader.status(), Status::Unwanted)
            && let Ok(Some(table)) = self.cache.open(loader.rules)
        {
            loader.set(Status::Ready(Arc::new(table)));
        }
    }

    #[cfg(feature = "cli")]
    pub(super) fn are_pending(&self) -> bool {
        self.loaders.iter().any(|loader| loader.status().is_pending())
    }
}

impl Drop for Tables {
    fn drop(&mut self) {
        self.clear();
    }
}
