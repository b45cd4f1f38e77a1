//! Gets a table in the background, so that an engine never waits for one unless it chooses to.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::Duration;

use thread_priority::ThreadPriority;

use crate::tablebase::{Solver, Tablebase};
use crate::tablebase::{Stamp, Step, TableCache};

/// How far a table has come.
#[derive(Clone, Debug)]
pub(crate) enum Status {
    /// Nobody has asked for it yet.
    Unwanted,
    /// Its file is being checked, which takes milliseconds.
    Opening,
    Building,
    Ready(Arc<Tablebase>),
    /// It could not be built.
    Failed,
}

/// What the background thread tells the engine.
pub(crate) enum News {
    /// A sentence for the user.
    Notice(String),
    /// The thread is done.
    Settled,
}

struct State {
    status: Status,
    /// The file as it was when the table became ready.
    stamp: Option<Stamp>,
    preloaded: bool,
}

/// One shelf's table, shared between the engine, the search and the thread that gets it.
pub(crate) struct TableLoader {
    shelf: TableCache,
    state: Mutex<State>,
    changed: Condvar,
}

/// A build takes hundreds of megabytes, so a process runs one at a time.
static BUILDING: Mutex<()> = Mutex::new(());

impl TableLoader {
    pub(crate) fn new(shelf: TableCache) -> Arc<Self> {
        let state = State { status: Status::Unwanted, stamp: None, preloaded: false };
        Arc::new(Self { shelf, state: Mutex::new(state), changed: Condvar::new() })
    }

    pub(crate) fn shelf(&self) -> &TableCache {
        &self.shelf
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn set(&self, status: Status) {
        let mut state = self.state();
        (state.status, state.stamp) = (status, self.shelf.stamp());
        self.changed.notify_all();
    }

    pub(crate) fn status(&self) -> Status {
        self.state().status.clone()
    }

    pub(crate) fn is_busy(&self) -> bool {
        matches!(self.state().status, Status::Opening | Status::Building)
    }

    /// Waits while `waits` holds for the status, but no longer than `patience`.
    pub(crate) fn wait_while(&self, patience: Duration, waits: impl Fn(&Status) -> bool) -> Status {
        let waited = self.changed.wait_timeout_while(self.state(), patience, |state| waits(&state.status));
        waited.unwrap_or_else(PoisonError::into_inner).0.status.clone()
    }

    /// Opens the table now if it is there and intact, so that the first move need not. Builds nothing.
    pub(crate) fn preload(&self) {
        let is_new = matches!(self.status(), Status::Unwanted) && !std::mem::replace(&mut self.state().preloaded, true);
        if is_new && let Ok(Some(table)) = self.shelf.open() {
            self.set(Status::Ready(Arc::new(table)));
        }
    }

    /// Starts to open or build the table, unless that is done or under way.
    pub(crate) fn request(self: &Arc<Self>, tell: impl Fn(News) + Send + Sync + 'static) {
        let is_needed = match &*self.state() {
            State { status: Status::Unwanted, .. } => true,
            // A file that was edited in place must not be read through its old mapping.
            State { status: Status::Ready(_), stamp, .. } => self.shelf.stamp().is_some_and(|now| Some(now) != *stamp),
            _ => false,
        };
        if is_needed {
            self.set(Status::Opening);
            let keeper = Arc::clone(self);
            let fetch = move || {
                // Even after a panic, nobody must be left waiting.
                let fetched = catch_unwind(AssertUnwindSafe(|| keeper.fetch(&|notice| tell(News::Notice(notice)))));
                keeper.set(fetched.unwrap_or(Status::Failed));
                tell(News::Settled);
            };
            if let Err(error) = thread::Builder::new().name("table".to_owned()).spawn(fetch) {
                log::error!("no thread for the table: {error}");
                self.set(Status::Failed);
            }
        }
    }

    fn fetch(self: &Arc<Self>, tell: &(dyn Fn(String) + Sync)) -> Status {
        let mut report = |step: Step| step.message().into_iter().for_each(tell);
        if let Some(table) = self.shelf.find(&mut report) {
            return Status::Ready(Arc::new(table));
        }
        self.set(Status::Building);
        let _turn = BUILDING.lock();
        if Arc::strong_count(self) == 1 {
            // The engine has moved on to another folder.
            return Status::Unwanted;
        }
        let rules = self.shelf.rules();
        match self.shelf.build(Solver::new(rules).prepare_threads(lower_priority), false, &mut report) {
            Ok((table, origin)) => {
                tell(match origin.warning(&self.shelf) {
                    Some(warning) => format!("{warning}; playing from a table in memory"),
                    None => format!("the {rules} table is ready"),
                });
                Status::Ready(Arc::new(table))
            }
            Err(error) => {
                tell(format!("cannot build the {rules} table: {error}; playing by search"));
                Status::Failed
            }
        }
    }
}

/// Leaves the processor to an opponent, yet still gets a share of a busy machine: nice 10 on Linux.
fn lower_priority() {
    const LOW: u8 = 22;
    let priority = LOW.try_into().map_or(ThreadPriority::Min, ThreadPriority::Crossplatform);
    if let Err(error) = thread_priority::set_current_thread_priority(priority) {
        log::warn!("building at normal priority: {error}");
    }
}
