//! Gets a table in the background, so that a player never waits for one unless it chooses to.

use std::fmt::{self, Display};
use std::io;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use crate::control::{Control, Deadlines, Sleepers, StopToken};
use crate::system;
use crate::tablebase::{Solver, TableCache, TableError, TableEvent, TableKey, Tablebase};

/// How far a table has come.
#[derive(Clone, Debug, Default)]
pub(crate) enum Status {
    #[default]
    Unwanted,
    /// Nobody wants it yet, and its file has been read in vain.
    #[cfg_attr(not(feature = "cli"), expect(dead_code))]
    Unusable,
    /// Its file is being checked, which takes milliseconds.
    Opening,
    /// With the part that is done, from 0 to 1.
    Building(f32),
    Ready(Arc<Tablebase>),
    Failed,
}

impl Status {
    pub(super) fn is_pending(&self) -> bool {
        matches!(self, Self::Opening | Self::Building(_))
    }
}

/// What a loader's thread has to say.
#[derive(Debug)]
pub(crate) enum LoaderEvent {
    Step(TableEvent),
    Failed(TableKey, TableError),
    /// The last one: the table is no longer pending.
    Done,
}

impl Display for LoaderEvent {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Step(event) => event.fmt(f),
            Self::Failed(key, cause) => write!(f, "cannot build the {key} table: {cause}; playing by search"),
            Self::Done => f.write_str("the table's loader is done"),
        }
    }
}

pub(super) type LoaderListener = Arc<dyn Fn(LoaderEvent) + Send + Sync>;

/// One table, shared between the player, its searches and the thread that gets it.
pub(super) struct TableLoader {
    cache: TableCache,
    pub(super) key: TableKey,
    status: Mutex<Status>,
    sleepers: Sleepers,
    /// Ends a build that nobody wants any more.
    pub(super) stop: StopToken,
}

impl TableLoader {
    pub(super) fn new(cache: TableCache, key: TableKey) -> Self {
        Self { cache, key, status: Mutex::default(), sleepers: Sleepers::default(), stop: StopToken::new() }
    }

    pub(super) fn status(&self) -> Status {
        self.status.lock().unwrap_or_else(PoisonError::into_inner).clone()
    }

    /// A table that is ready stays so, whatever becomes of another attempt to get it.
    pub(super) fn set(&self, status: Status) {
        match &mut *self.status.lock().unwrap_or_else(PoisonError::into_inner) {
            Status::Ready(_) => {}
            pending => *pending = status,
        }
        self.sleepers.wake();
    }

    /// Sleeps while `waits` holds for the status, as long as `control` allows.
    pub(super) fn wait_while(&self, control: &Control, waits: impl Fn(&Status) -> bool) {
        control.wait(&self.sleepers, || !waits(&self.status()));
    }

    /// Waits while the table's file is being opened. An exact move is worth all of a move's time.
    pub(super) fn await_file(&self, control: &Control) {
        /// A file opens in far less. No stop cuts this short, so a script that ends in `quit` gets the table's answers.
        const UNSTOPPABLE: Duration = Duration::from_millis(100);
        let (at_first, end) = (Control::new(StopToken::new(), control.clock), control.clock.now() + UNSTOPPABLE);
        at_first.limit(Deadlines::at(control.deadlines().map_or(end, |deadlines| deadlines.hard.min(end))));
        for control in [&at_first, control] {
            self.wait_while(control, |status| matches!(status, Status::Opening));
        }
    }

    /// The table, if it comes before `control` stops the wait.
    pub(super) fn wait(&self, control: &Control) -> Option<Arc<Tablebase>> {
        if self.status().is_pending() {
            self.await_file(control);
            self.wait_while(control, Status::is_pending);
        }
        if let Status::Ready(table) = self.status() { Some(table) } else { None }
    }

    /// Starts to load or build the table, unless that is done or under way.
    pub(super) fn start(self: &Arc<Self>, listener: &LoaderListener) {
        if self.claim() {
            let (loader, thread_listener) = (Arc::clone(self), Arc::clone(listener));
            let run = move || {
                loader.set(loader.load(&*thread_listener));
                thread_listener(LoaderEvent::Done);
            };
            if let Err(error) = system::in_background("table", run) {
                log::error!("no thread for the table: {error}");
                self.set(Status::Failed);
            }
        }
    }

    /// Whether the table is still to be got. Of several players who ask at once, only one hears yes.
    fn claim(&self) -> bool {
        let mut status = self.status.lock().unwrap_or_else(PoisonError::into_inner);
        let is_free = matches!(*status, Status::Unwanted | Status::Unusable);
        if is_free {
            *status = Status::Opening;
        }
        is_free
    }

    fn load(&self, listener: &(dyn Fn(LoaderEvent) + Sync)) -> Status {
        let mut forward = |event| match event {
            TableEvent::Progress(done) => {
                if let Status::Building(part) = &mut *self.status.lock().unwrap_or_else(PoisonError::into_inner) {
                    *part = done;
                }
            }
            TableEvent::Building { .. } => {
                listener(LoaderEvent::Step(event));
                self.set(Status::Building(0.0));
            }
            _ => listener(LoaderEvent::Step(event)),
        };
        // At the usual priority: at a lower one, the searches of engines that wait for the table would starve it.
        let solver = Solver::of(self.key);
        // Even after a panic, nobody must be left waiting.
        let load = || self.cache.load_or_build(solver, &self.stop, &mut forward);
        let loaded = catch_unwind(AssertUnwindSafe(load));
        match loaded.unwrap_or_else(|_| Err(io::Error::other("the solver failed").into())) {
            Ok(table) => return Status::Ready(Arc::new(table)),
            Err(TableError::Stopped) => {}
            Err(cause) => listener(LoaderEvent::Failed(self.key, cause)),
        }
        Status::Failed
    }
}
