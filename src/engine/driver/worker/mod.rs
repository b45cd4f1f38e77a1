//! The driver that the site's `engine.js` and the npm package run in a Web Worker, or in a worker thread of Node.js.
//!
//! Like the embedded driver, this driver runs its jobs in short slices. It does not load tables itself. The JavaScript
//! in `src/web/site` (here called "the script") reads each table from storage, downloads it or solves it, and reports
//! the progress. [`exports`] has the functions through which Rust and the script call each other.

mod exports;

use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use super::sliced::{Outbox, SlicedLoop};
use crate::engine::core::Resources;
use crate::platform::control::{Sleep, Step};
use crate::platform::memory::Pages;
use crate::platform::{Instant, SystemClock};
use crate::player::Player;
use crate::tablebase::{LoadPermit, TableEntry, TableEvent, TableKey, Tablebase, Tablebases};

/// The name of the browser's storage. A message about a table file shows this name where it would otherwise show a
/// folder.
const STORAGE: &str = "IndexedDB";
/// The folder on the web site from which tables are downloaded. Messages about a downloaded table show this name.
const SITE: &str = "tables";

/// When [`WorkerEngine::work`] should be called again, at the latest.
enum NextWork {
    After(Duration),
    /// There is no work until a command arrives or a table finishes loading.
    OnDemand,
    /// The host has sent `quit`, and every answer has been delivered.
    Never,
}

/// A table that the Worker's JavaScript is loading.
struct Load {
    key: TableKey,
    permit: LoadPermit,
    /// Whether the host was told that the table is being built. If so, the host must also be told when the build ends.
    is_announced: bool,
    /// The table, once its bytes have been validated. The engine gets it only after the JavaScript side has stored it.
    checked: Option<Tablebase>,
}

/// Passes the engine's output straight to the JavaScript that runs in the Web Worker.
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
    /// Creates an engine for Node.js that keeps its tables in `table_folder`. `None` creates an engine for a browser.
    fn new(table_folder: Option<PathBuf>) -> io::Result<Self> {
        let (place, table_path_error) = match table_folder {
            Some(_) => ("in Node.js", "in Node.js, pass the folder to startEngine as the option tableFolder"),
            None => ("in a browser", "in a browser the tables are kept in its own storage"),
        };
        let resources = Resources {
            max_hash_mebibytes: 1024,
            place,
            table_path_error: Some(table_path_error),
            ..Resources::unlimited(&SystemClock)
        };
        let player = Player::with_tables(Tablebases::in_folder(table_folder.unwrap_or_else(|| STORAGE.into())))?;
        Ok(Self(SlicedLoop::new(player, resources, Script::default())))
    }

    fn send(&mut self, commands: &[u8]) {
        self.0.send(commands);
    }

    /// Runs the current job, if there is one, for a short slice of time. The result tells the JavaScript caller when to
    /// call again.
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

/// The methods that the JavaScript side calls to report its progress in loading a table. Each method does nothing
/// unless the table `key` is being loaded.
impl WorkerEngine {
    /// Returns whether `bytes` are a valid table for `key`. If they are not, this reports a damaged table to the host.
    /// `is_fetched` is true if the bytes were downloaded from the site.
    fn check_table(&mut self, key: TableKey, bytes: Pages<u8>, is_fetched: bool) -> bool {
        match (Tablebase::from_pages(bytes).and_then(|table| table.check_key(key)?.check_known(key)), self.load(key)) {
            (Ok(table), Some(load)) => {
                load.checked = Some(table);
                true
            }
            (Err(cause), Some(_)) => {
                let path = if is_fetched { Path::new(SITE).join(key.file_name()) } else { self.stored_path(key) };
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

    /// Finishes loading the table `key`, and reports the outcome to the host.
    ///
    /// If `check_table` has accepted the table's bytes, the engine gets the table. An `error` then only means that the
    /// table could not be saved. If no bytes were accepted, the load has failed, and `error` is the cause.
    fn end_load(&mut self, key: TableKey, error: Option<io::Error>) {
        let Some(load) = self.0.outbox.loads.extract_if(.., |load| load.key == key).next() else { return };
        let Load { permit, is_announced, checked, .. } = load;
        let Some(table) = checked else {
            drop(permit);
            return self.0.report(TableEvent::failed(key, error.unwrap_or(io::ErrorKind::InvalidData.into()).into()));
        };
        permit.complete(table);
        if let Some(cause) = error {
            self.0.report(TableEvent::NotStored { path: self.stored_path(key), cause });
        } else if is_announced {
            self.0.report(TableEvent::Built { rules: key.rules, material: key.material });
        }
    }

    fn stored_path(&self, key: TableKey) -> PathBuf {
        self.0.server.engine.tables().folder().join(key.file_name())
    }

    fn load(&mut self, key: TableKey) -> Option<&mut Load> {
        self.0.outbox.loads.iter_mut().find(|load| load.key == key)
    }
}
