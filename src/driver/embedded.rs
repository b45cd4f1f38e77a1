//! The driver that does everything on its caller's thread.

use std::collections::VecDeque;
use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::sync::Arc;
use std::{fmt, io};

use crate::control::{Clock, Step};
use crate::engine::{Engine, Event, Job, Resources};
use crate::player::Player;
use crate::protocol::Server;
use crate::system::{self, SystemClock};
use crate::tablebase::{TableCache, TableEntry, TableStatus, Tablebase, Tablebases};
use crate::text::Lines;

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
/// A table that is not in the folder is solved on your thread, in one call of `work` that takes some seconds. A search
/// on a clock is never kept waiting for that: it goes without the table, which is solved after its answer. To keep your
/// thread free, solve the table elsewhere, with [`Tablebases`] for the same folder or for
/// [`EmbeddedEngine::insert_table`].
pub struct EmbeddedEngine {
    pub(super) server: Server,
    clock: &'static dyn Clock,
    job: Option<Job>,
    /// The missing tables that the engine has asked for.
    wanted: Vec<Arc<TableEntry>>,
    replies: VecDeque<String>,
}

impl EmbeddedEngine {
    /// An engine that shares the program's folder of tables.
    ///
    /// # Errors
    ///
    /// If the system refuses the memory.
    pub fn new() -> io::Result<Self> {
        Self::with_clock(system::usual_folder(), &SystemClock)
    }

    pub(super) fn with_clock(folder: PathBuf, clock: &'static dyn Clock) -> io::Result<Self> {
        let player = Player::with_tables(Tablebases::in_cache(TableCache { folder, may_spawn: false }))?;
        let resources = Resources {
            is_sliced: true,
            most_threads: NonZeroUsize::MIN,
            place: "in an embedded engine",
            ..Resources::unlimited(clock)
        };
        let server = Server::new(Engine::new(player, resources));
        Ok(Self { server, clock, job: None, wanted: Vec::new(), replies: VecDeque::new() })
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
        self.open_tables();
        if let Some(claim) = self.next_build().and_then(|entry| entry.claim()) {
            claim.run(|event| self.server.engine.handle(Event::Table(event)));
        } else if let Some(job) = &mut self.job {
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
            if !self.wanted.iter().any(|known| Arc::ptr_eq(known, &entry)) {
                self.wanted.push(entry);
            }
        }
        if let Some(job) = self.server.engine.next_job() {
            self.job = Some(job);
        }
    }

    /// Opens the wanted tables that have a file. That takes milliseconds, which only a job that is out of time lacks.
    fn open_tables(&mut self) {
        if !self.job.as_ref().is_some_and(|job| job.ticket().control.is_past_soft_deadline()) {
            self.wanted.iter().for_each(|entry| entry.open_if_stored());
        }
        self.wanted.retain(|entry| entry.status() == TableStatus::Missing);
    }

    /// A table to build now, unless that would make an answer late.
    fn next_build(&mut self) -> Option<Arc<TableEntry>> {
        let is_hurried = |job: &Job| {
            let control = &job.ticket().control;
            control.deadlines().is_some() || control.token.is_stopped()
        };
        if self.server.has_quit || self.job.as_ref().is_some_and(is_hurried) { None } else { self.wanted.pop() }
    }
}

impl fmt::Debug for EmbeddedEngine {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("EmbeddedEngine").finish_non_exhaustive()
    }
}
