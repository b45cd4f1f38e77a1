//! Runs the engine inside another program, entirely on the caller's thread.

use std::collections::VecDeque;
use std::path::PathBuf;
use std::sync::Arc;
use std::{fmt, io};

use super::sliced::{Outbox, SlicedLoop};
use crate::engine::core::{Event, Resources};
use crate::platform::control::Clock;
use crate::platform::{self, SystemClock};
use crate::player::Player;
use crate::tablebase::{TableCache, TableEntry, TableEvent, TableStatus, Tablebase, Tablebases};

/// The whole engine inside your program. You send it the same text commands as the standalone program: USI, UCI and
/// XBoard (see `protocol.md`), and the commands for a GUI (see `docs/gui-commands.md`).
///
/// The engine starts no thread. It searches only while you call [`EmbeddedEngine::work`], for a few tens of
/// milliseconds at a time, so you can send `stop` or any other command between the calls. A search's time limit keeps
/// running between the calls.
///
/// ```
/// use zlapmy_lwa::EmbeddedEngine;
///
/// let mut engine = EmbeddedEngine::new()?;
/// engine.send("setoption name Tablebase value false");
/// engine.send("position startpos moves 2c2b 3a3b");
/// engine.send("go depth 5");
/// while engine.work() {}
/// assert_eq!(engine.replies().last().as_deref(), Some("bestmove 2b2a+"));
/// # Ok::<(), std::io::Error>(())
/// ```
///
/// # The first use of a table
///
/// If the table (the tablebase) is not in the table folder yet, the engine solves it on your thread, in one call of
/// `work` that takes several seconds. The preceding call announces this in an `info string`. A search with a time limit
/// does not wait: it answers without the table, and the table is solved afterwards. Read the replies after each call of
/// `work`, so that you get the announcement or the move before the pause.
///
/// To solve the table before a game starts, send `table`. To avoid blocking your thread, first get the table from
/// [`Tablebases`] on another thread. Then let the engine open it from the same folder, or pass it to
/// [`EmbeddedEngine::insert_table`].
pub struct EmbeddedEngine(pub(super) SlicedLoop<Collected>);

/// The engine's output: replies that the caller has not taken yet, and a request for a table, which the next call of
/// [`EmbeddedEngine::work`] handles.
#[derive(Default)]
pub(super) struct Collected {
    replies: VecDeque<String>,
    /// The missing table that the engine asked for most recently.
    wanted: Option<Arc<TableEntry>>,
    /// Whether the host has been told that the table in `wanted` will be built.
    has_announced_build: bool,
}

impl Outbox for Collected {
    fn reply(&mut self, line: String) {
        self.replies.push_back(line);
    }

    fn want_table(&mut self, entry: Arc<TableEntry>) {
        self.has_announced_build &= self.wanted.as_ref().is_some_and(|known| Arc::ptr_eq(known, &entry));
        self.wanted = Some(entry);
    }
}

impl EmbeddedEngine {
    /// Creates an engine that uses the same table folder as the `zlapmy-lwa` program.
    ///
    /// # Errors
    ///
    /// Fails if the memory for the hash table cannot be allocated.
    pub fn new() -> io::Result<Self> {
        Self::with_clock(platform::default_table_folder(), &SystemClock)
    }

    pub(super) fn with_clock(folder: PathBuf, clock: &'static dyn Clock) -> io::Result<Self> {
        let player = Player::with_tables(Tablebases::in_cache(TableCache { folder, may_spawn: false }))?;
        let resources = Resources { place: "in an embedded engine", ..Resources::unlimited(clock) };
        Ok(Self(SlicedLoop::new(player, resources, Collected::default())))
    }

    /// Sends one command, or several on separate lines. A command that needs no search is answered at once.
    pub fn send(&mut self, commands: &str) {
        self.0.send(commands.as_bytes());
    }

    /// Does a few tens of milliseconds of work, and returns whether there was any work to do.
    ///
    /// After this method returns `false`, there are no further replies until you send another command.
    pub fn work(&mut self) -> bool {
        self.0.flush();
        self.open_wanted_table();
        let may_build = !self.0.server.has_quit && !self.0.server.engine.is_time_critical();
        if let Some(entry) = self.0.outbox.wanted.clone().filter(|_| may_build) {
            self.announce_or_build(&entry);
            return true;
        }
        // A job sleeps only to wait for a table that is loading in the background. This driver never loads in the
        // background, so `Step::Sleep` needs no handling.
        self.0.run_slice().is_some()
    }

    /// Takes the lines that the engine has written since the last call, without their line ends.
    pub fn replies(&mut self) -> impl Iterator<Item = String> {
        std::iter::from_fn(|| self.0.outbox.replies.pop_front())
    }

    /// Supplies a table, so that the engine need not open or solve it. The engine discards this table if the option
    /// `TablebasePath` is changed later.
    pub fn insert_table(&mut self, table: Tablebase) {
        self.0.server.engine.tables().insert(table);
    }

    /// Opens the missing table that the engine asked for, if its file exists. If there is no file and the engine still
    /// needs the table, the request stays in `outbox.wanted`, so that the table is built later.
    fn open_wanted_table(&mut self) {
        let Some(entry) = self.0.outbox.wanted.take().filter(|entry| self.0.server.engine.uses_table(entry)) else {
            return;
        };
        // Opening the file takes milliseconds, so skip it if the current job has already used up its time.
        if !self.0.is_job_out_of_time() {
            entry.open_if_stored();
        }
        self.0.outbox.wanted = (entry.status() == TableStatus::Missing).then_some(entry);
    }

    /// Announces the build of `entry` on the first call, and builds the table on the second.
    ///
    /// Between the two calls the host can show the announcement, before the build blocks its thread for seconds.
    fn announce_or_build(&mut self, entry: &Arc<TableEntry>) {
        if !std::mem::replace(&mut self.0.outbox.has_announced_build, true) {
            self.0.report(entry.building());
        } else if let Some(permit) = entry.take_load_permit() {
            let engine = &mut self.0.server.engine;
            permit.run(|event| match event {
                TableEvent::Building { .. } => {}
                event => engine.handle(Event::Table(event)),
            });
            self.0.flush();
        }
    }
}

impl fmt::Debug for EmbeddedEngine {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("EmbeddedEngine").finish_non_exhaustive()
    }
}
