//! The driver behind `engine.js`, which runs in a Web Worker.
//!
//! Like the embedded driver it runs its jobs in slices. Unlike that one it loads no table itself: the script in
//! `src/web/site` finds, fetches or solves each, and reports how that goes. [`exports`] is the boundary between the two.

mod exports;

use std::io;
use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use super::sliced::{Outbox, SlicedLoop};
use crate::engine::core::Resources;
use crate::platform::SystemClock;
use crate::platform::control::{Instant, Sleep, Step};
use crate::platform::memory::Pages;
use crate::player::Player;
use crate::tablebase::{LoadPermit, TableEntry, TableEvent, TableKey, Tablebase, Tablebases};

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

/// The outbox that passes the engine's output straight to the Worker's script.
#[derive(Default)]
struct Script {
    /// The tables that the script is loading.
    loads: Vec<Load>,
}

impl Outbox for Script {
    fn reply(&mut self, line: String) {
        exports::send_line(&line);
    }

    fn want_table(&mut self, entry: Arc<TableEntry>) {
        if let Some(permit) = entry.take_load_permit() {
            self.loads.push(Load { key: entry.key, permit, is_announced: false, checked: None });
            exports::want_table(entry.key);
        }
    }
}

struct WorkerEngine(SlicedLoop<Script>);

impl WorkerEngine {
    fn new() -> io::Result<Self> {
        let resources = Resources {
            max_hash_mebibytes: 1024,
            place: "in a browser",
            fixed_folder: Some("in a browser the tables are kept in its own storage"),
            ..Resources::unlimited(&SystemClock)
        };
        let player = Player::with_tables(Tablebases::in_folder(STORAGE))?;
        Ok(Self(SlicedLoop::new(player, resources, Script::default())))
    }

    fn send(&mut self, commands: &[u8]) {
        self.0.send(commands);
    }

    /// Runs one slice of the job, if there is a job, and returns when the script should call again.
    fn work(&mut self) -> NextWork {
        match self.0.run_slice() {
            Some(Step::Done(()) | Step::Again) => NextWork::After(Duration::ZERO),
            Some(Step::Sleep(Sleep { until: Some(until) })) => {
                NextWork::After(until.saturating_duration_since(Instant::now()))
            }
            None if self.0.server.has_quit => NextWork::Never,
            None | Some(Step::Sleep(_)) => NextWork::OnDemand,
        }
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
                self.0.report(TableEvent::Damaged { path, cause });
                false
            }
            (_, None) => false,
        }
    }

    fn announce_build(&mut self, key: TableKey) {
        if self.load(key).is_some_and(|load| !std::mem::replace(&mut load.is_announced, true)) {
            self.0.report(self.0.server.engine.tables().entry(key).building());
        }
    }

    fn set_progress(&mut self, key: TableKey, done: f32) {
        if let Some(load) = self.load(key) {
            load.permit.set_progress(done);
        }
    }

    /// Ends the load. With a checked table, `trouble` is why that was not stored. Without one, it is why there is none.
    fn end_load(&mut self, key: TableKey, error: Option<io::Error>) {
        let Some(load) = self.0.outbox.loads.extract_if(.., |load| load.key == key).next() else { return };
        let Load { permit, is_announced, checked, .. } = load;
        let Some(table) = checked else {
            drop(permit);
            return self.0.report(TableEvent::failed(key, error.unwrap_or(io::ErrorKind::InvalidData.into()).into()));
        };
        permit.fulfil(table);
        if let Some(cause) = error {
            self.0.report(TableEvent::NotStored { path: Path::new(STORAGE).join(key.file_name()), cause });
        } else if is_announced {
            self.0.report(TableEvent::Built { rules: key.rules, material: key.material });
        }
    }

    fn load(&mut self, key: TableKey) -> Option<&mut Load> {
        self.0.outbox.loads.iter_mut().find(|load| load.key == key)
    }
}
