//! The driver that does everything on its caller's thread.

use std::collections::VecDeque;
use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::sync::Arc;
use std::{fmt, io};

use crate::engine::core::{Engine, Event, Job, Resources};
use crate::engine::protocol::Server;
use crate::notation::text::Lines;
use crate::platform::control::{Clock, Step};
use crate::platform::{self, SystemClock};
use crate::player::Player;
use crate::tablebase::{TableCache, TableEntry, TableEvent, TableStatus, Tablebase, Tablebases};

/// The whole engine inside your program, spoken to in the lines of its `protocol.md`: USI, UCI, XBoard, and the commands
/// for a GUI.
///
/// It starts no thread. It thinks only while you call [`EmbeddedEngine::work`], a few tens of milliseconds at a time,
/// so you can send `stop` or anything else between the calls. Its clocks run on all the same.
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
/// A table that is not in the folder is solved on your thread, in one call of `work` that takes some seconds. The call
/// before it says so in an `info string`. A search on a clock is not kept waiting: it goes without the table, which is
/// solved after its answer. So take the replies after each call.
///
/// To have that pause before a game, send `table`. To keep your thread free, first get the table from [`Tablebases`]
/// on another thread, and then use the same folder or [`EmbeddedEngine::insert_table`].
pub struct EmbeddedEngine {
    pub(super) server: Server,
    clock: &'static dyn Clock,
    job: Option<Job>,
    /// The missing table that the engine has asked for last.
    wanted: Option<Arc<TableEntry>>,
    /// Whether the host has been told that it will be built.
    has_announced_build: bool,
    replies: VecDeque<String>,
}

impl EmbeddedEngine {
    /// An engine that shares the program's folder of tables.
    ///
    /// # Errors
    ///
    /// If the system refuses the memory.
    pub fn new() -> io::Result<Self> {
        Self::with_clock(platform::default_table_folder(), &SystemClock)
    }

    pub(super) fn with_clock(folder: PathBuf, clock: &'static dyn Clock) -> io::Result<Self> {
        let player = Player::with_tables(Tablebases::in_cache(TableCache { folder, may_spawn: false }))?;
        let resources = Resources {
            is_sliced: true,
            max_threads: NonZeroUsize::MIN,
            place: "in an embedded engine",
            ..Resources::unlimited(clock)
        };
        let server = Server::new(Engine::new(player, resources));
        Ok(Self { server, clock, job: None, wanted: None, has_announced_build: false, replies: VecDeque::new() })
    }

    /// Takes one command, or several on lines of their own. Whatever needs no thought is answered at once.
    pub fn send(&mut self, commands: &str) {
        for line in Lines::new(commands.as_bytes()).map_while(Result::ok) {
            self.server.receive(&line, self.clock.now());
            self.collect();
        }
    }

    /// Thinks for a moment, and returns whether there was anything to think about.
    ///
    /// After `false`, only a new command brings more replies.
    pub fn work(&mut self) -> bool {
        self.collect();
        self.open_wanted_table();
        let may_build = !self.server.has_quit && !self.server.engine.is_in_a_hurry();
        if let Some(entry) = self.wanted.clone().filter(|_| may_build) {
            self.announce_or_build(&entry);
        } else if let Some(job) = &mut self.job {
            // No job is told to sleep here, since no table is ever loaded in the background.
            let engine = &mut self.server.engine;
            if let Step::Done(answer) = job.step(&mut |report| engine.handle(Event::Progress(report))) {
                engine.handle(Event::Done(answer));
                self.job = None;
            }
        } else {
            return false;
        }
        self.collect();
        true
    }

    /// Takes the lines that the engine has said since the last call, without their line ends.
    pub fn replies(&mut self) -> impl Iterator<Item = String> {
        std::iter::from_fn(|| self.replies.pop_front())
    }

    /// Hands in a table, so that the engine need not open or solve it. Setting `TablebasePath` anew forgets it.
    pub fn insert_table(&mut self, table: Tablebase) {
        self.server.engine.tables().insert(table);
    }

    /// Takes what the server has for its driver.
    fn collect(&mut self) {
        while let Some(line) = self.server.next_reply() {
            self.replies.push_back(line);
        }
        while let Some(entry) = self.server.engine.next_wanted_table() {
            self.has_announced_build &= self.wanted.as_ref().is_some_and(|known| Arc::ptr_eq(known, &entry));
            self.wanted = Some(entry);
        }
        if let Some(job) = self.server.engine.next_job() {
            self.job = Some(job);
        }
    }

    /// Opens the wanted table if it has a file, and forgets it unless it is still missing and of use.
    fn open_wanted_table(&mut self) {
        let Some(entry) = self.wanted.take().filter(|entry| self.server.engine.uses_table(entry)) else { return };
        // Opening takes milliseconds, which a job that is out of time does not have.
        if !self.job.as_ref().is_some_and(|job| job.ticket().control.is_past_soft_deadline()) {
            entry.open_if_stored();
        }
        self.wanted = (entry.status() == TableStatus::Missing).then_some(entry);
    }

    /// The first call only says that `entry` will be built, so that the host can show that before its thread is taken.
    fn announce_or_build(&mut self, entry: &Arc<TableEntry>) {
        let engine = &mut self.server.engine;
        if !std::mem::replace(&mut self.has_announced_build, true) {
            engine.handle(Event::Table(entry.building()));
        } else if let Some(permit) = entry.take_load_permit() {
            permit.run(|event| match event {
                TableEvent::Building { .. } => {}
                event => engine.handle(Event::Table(event)),
            });
        }
    }
}

impl fmt::Debug for EmbeddedEngine {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("EmbeddedEngine").finish_non_exhaustive()
    }
}
