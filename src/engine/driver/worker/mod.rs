//! The driver behind `engine.js`, which runs in a Web Worker.
//!
//! Like the embedded driver it runs its jobs in slices. Unlike that one it loads no table itself: the script in
//! `src/web/site` finds, fetches or solves each, and reports how that goes. [`exports`] is the boundary between the two.

mod exports;

use std::io;
use std::num::NonZeroUsize;
use std::path::Path;
use std::time::Duration;

use crate::engine::core::{Engine, Event, Job, Resources};
use crate::engine::protocol::Server;
use crate::notation::text::Lines;
use crate::platform::SystemClock;
use crate::platform::control::{Instant, Step};
use crate::platform::memory::Pages;
use crate::player::Player;
use crate::tablebase::{LoadPermit, TableEvent, TableKey, Tablebase, Tablebases};

/// What the messages about a table call the places that it comes from.
const STORAGE: &str = "IndexedDB";
const SITE: &str = "tables";

/// When [`WorkerEngine::work`] should be called again, at the latest.
enum NextWork {
    After(Duration),
    /// Only a command or a table can bring any.
    OnDemand,
    /// The host has quit, and has had every answer.
    Never,
}

/// A table that the script is loading.
struct Load {
    key: TableKey,
    permit: LoadPermit,
    /// Whether the host has heard that it is being built, and so waits to hear the end of that.
    is_announced: bool,
    /// The table once its bytes have been checked. The script stores them before the engine may use it.
    checked: Option<Tablebase>,
}

struct WorkerEngine {
    server: Server,
    job: Option<Job>,
    loads: Vec<Load>,
}

impl WorkerEngine {
    fn new() -> io::Result<Self> {
        let resources = Resources {
            is_sliced: true,
            max_hash_mebibytes: 1024,
            max_threads: NonZeroUsize::MIN,
            place: "in a browser",
            fixed_folder: Some("in a browser the tables are kept in its own storage"),
            ..Resources::unlimited(&SystemClock)
        };
        let player = Player::with_tables(Tablebases::in_folder(STORAGE))?;
        Ok(Self { server: Server::new(Engine::new(player, resources)), job: None, loads: Vec::new() })
    }

    fn send(&mut self, commands: &[u8]) {
        for line in Lines::new(commands).map_while(Result::ok) {
            self.server.receive(&line, Instant::now());
            self.flush();
        }
    }

    /// Does one slice of the job, if there is one.
    fn work(&mut self) -> NextWork {
        let Some(job) = &mut self.job else {
            return if self.server.has_quit { NextWork::Never } else { NextWork::OnDemand };
        };
        let engine = &mut self.server.engine;
        let next = match job.step(&mut |report| engine.handle(Event::Progress(report))) {
            Step::Done(answer) => {
                engine.handle(Event::Done(answer));
                self.job = None;
                NextWork::After(Duration::ZERO)
            }
            Step::Again => NextWork::After(Duration::ZERO),
            Step::Sleep(sleep) => {
                let rest = sleep.until.map(|until| until.saturating_duration_since(Instant::now()));
                rest.map_or(NextWork::OnDemand, NextWork::After)
            }
        };
        self.flush();
        next
    }

    /// Hands the script the server's replies and the names of the tables that it wants, and takes its next job.
    fn flush(&mut self) {
        while let Some(line) = self.server.next_reply() {
            exports::say(&line);
        }
        while let Some(entry) = self.server.engine.next_wanted_table() {
            if let Some(permit) = entry.take_load_permit() {
                self.loads.push(Load { key: entry.key, permit, is_announced: false, checked: None });
                exports::want_table(entry.key);
            }
        }
        if let Some(job) = self.server.engine.next_job() {
            self.job = Some(job);
        }
    }

    fn tell(&mut self, event: TableEvent) {
        self.server.engine.handle(Event::Table(event));
        self.flush();
    }
}

/// The script's reports on a table. Each does nothing unless that table is being loaded.
impl WorkerEngine {
    /// Checks `bytes`, and returns whether they are the table. The host is told if they are not.
    fn check_table(&mut self, key: TableKey, bytes: Pages<u8>, is_fetched: bool) -> bool {
        match (Tablebase::from_pages(bytes).and_then(|table| table.expecting(key)), self.load(key)) {
            (Ok(table), Some(load)) => {
                load.checked = Some(table);
                true
            }
            (Err(cause), Some(_)) => {
                let path = Path::new(if is_fetched { SITE } else { STORAGE }).join(key.file_name());
                self.tell(TableEvent::Damaged { path, cause });
                false
            }
            (_, None) => false,
        }
    }

    fn announce_build(&mut self, key: TableKey) {
        if self.load(key).is_some_and(|load| !std::mem::replace(&mut load.is_announced, true)) {
            self.tell(self.server.engine.tables().entry(key).building());
        }
    }

    fn set_progress(&mut self, key: TableKey, done: f32) {
        if let Some(load) = self.load(key) {
            load.permit.set_progress(done);
        }
    }

    /// Ends the load. With a checked table, `trouble` is why that was not stored. Without one, it is why there is none.
    fn end_load(&mut self, key: TableKey, trouble: Option<io::Error>) {
        let Some(load) = self.loads.extract_if(.., |load| load.key == key).next() else { return };
        let Load { permit, is_announced, checked, .. } = load;
        let Some(table) = checked else {
            drop(permit);
            return self.tell(TableEvent::failed(key, trouble.unwrap_or(io::ErrorKind::InvalidData.into()).into()));
        };
        permit.fulfil(table);
        if let Some(cause) = trouble {
            self.tell(TableEvent::NotStored { path: Path::new(STORAGE).join(key.file_name()), cause });
        } else if is_announced {
            self.tell(TableEvent::Built { rules: key.rules, material: key.material });
        }
    }

    fn load(&mut self, key: TableKey) -> Option<&mut Load> {
        self.loads.iter_mut().find(|load| load.key == key)
    }
}
