//! How long a request waits for a table that somebody is loading.

use std::sync::Arc;
use std::time::Duration;

use crate::platform::control::{Control, Instant, Sleep};
use crate::tablebase::{TableEntry, TableStatus};

/// One request's wait for its table.
///
/// No method blocks. Each returns how long the caller should park, or `None` once the wait is over.
pub(crate) struct TableWait {
    pub(crate) entry: Arc<TableEntry>,
    /// When the wait for the file began.
    since: Option<Instant>,
}

impl TableWait {
    pub(crate) fn new(entry: &Arc<TableEntry>) -> Self {
        Self { entry: Arc::clone(entry), since: None }
    }

    /// The wait until the table is ready or has failed, unless `control` ends it.
    pub(crate) fn for_table(&mut self, control: &Control) -> Option<Sleep> {
        self.for_file(control).or_else(|| self.for_build(control))
    }

    /// The wait while the table's file is being opened. It may take all of the move's time.
    pub(super) fn for_file(&mut self, control: &Control) -> Option<Sleep> {
        /// A file opens in far less. No stop cuts this short, so a script that ends in `quit` gets the table's answers.
        const UNSTOPPABLE: Duration = Duration::from_millis(100);
        if !self.enlist_if(|status| status == TableStatus::Opening) {
            return None;
        }
        let now = control.clock.now();
        let end = *self.since.get_or_insert(now) + UNSTOPPABLE;
        let end = control.deadlines().map_or(end, |deadlines| deadlines.hard.min(end));
        if now < end { Some(Sleep { until: Some(end) }) } else { control.next_sleep() }
    }

    /// The wait while the table is being built.
    pub(super) fn for_build(&self, control: &Control) -> Option<Sleep> {
        if self.enlist_if(TableStatus::is_loading) { control.next_sleep() } else { None }
    }

    /// Whether `waits` holds for the table's status. If so, any change to that will wake this thread.
    fn enlist_if(&self, waits: impl Fn(TableStatus) -> bool) -> bool {
        // This is checked first, because a table that is ready never empties its list of sleepers.
        if !waits(self.entry.status()) {
            return false;
        }
        self.entry.sleepers.enlist();
        waits(self.entry.status())
    }
}
