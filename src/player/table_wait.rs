//! Waiting for a table that another thread or process is opening or building.

use std::sync::Arc;
use std::time::Duration;

use crate::platform::Instant;
use crate::platform::control::{Control, Sleep};
use crate::tablebase::{TableEntry, TableStatus};

/// The state of one request while it waits for its table to be loaded.
///
/// No method blocks. Each returns how long the caller should sleep, or `None` once the wait is over.
pub(crate) struct TableWait {
    pub(crate) entry: Arc<TableEntry>,
    /// When the request began to wait for the table's file to be opened.
    since: Option<Instant>,
}

impl TableWait {
    pub(crate) fn new(entry: &Arc<TableEntry>) -> Self {
        Self { entry: Arc::clone(entry), since: None }
    }

    /// Waits until the table is ready or has failed, or until `control` stops the request.
    pub(crate) fn for_table(&mut self, control: &Control) -> Option<Sleep> {
        self.for_file(control).or_else(|| self.for_build(control))
    }

    /// Waits while the table's file is being opened. This wait may use up all of the time that is allowed for the move.
    pub(super) fn for_file(&mut self, control: &Control) -> Option<Sleep> {
        /// For this long, a request to stop does not end the wait. A script that sends `quit` right after its last
        /// command therefore still gets answers from the table. Opening the table's file takes far less time than this.
        const UNSTOPPABLE: Duration = Duration::from_millis(100);
        if !self.register_if(|status| status == TableStatus::Opening) {
            return None;
        }
        let now = control.clock.now();
        let end = *self.since.get_or_insert(now) + UNSTOPPABLE;
        let end = control.deadlines().map_or(end, |deadlines| deadlines.hard.min(end));
        if now < end { Some(Sleep { until: Some(end) }) } else { control.next_sleep() }
    }

    /// Waits while the table is being built.
    pub(super) fn for_build(&self, control: &Control) -> Option<Sleep> {
        if self.register_if(TableStatus::is_loading) { control.next_sleep() } else { None }
    }

    /// Calls `waits` with the table's status, and returns the answer. If the answer is true, this thread is also
    /// registered to be woken when the status changes.
    fn register_if(&self, waits: impl Fn(TableStatus) -> bool) -> bool {
        // Check the status before registering. Once a table is ready, its wait list is never emptied again, so a thread
        // that registered then would stay in the list for ever.
        if !waits(self.entry.status()) {
            return false;
        }
        self.entry.wait_list.register();
        waits(self.entry.status())
    }
}
