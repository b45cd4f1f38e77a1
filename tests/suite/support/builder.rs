//! Simulates another process that is building a table, so that a test controls how long the build appears to last.

use std::fs::File;
use std::path::Path;
use std::sync::mpsc;
use std::time::{Duration, SystemTime};

/// A simulated build that lasts until this value is dropped. It holds the table's lock file and keeps updating the
/// file's modification time, which is how a real build shows that it is making progress.
pub(crate) struct OtherBuilder {
    _stop_on_drop: mpsc::Sender<()>,
}

impl OtherBuilder {
    /// Starts a simulated build of the full `zlapmylwa` table in the cache folder `folder`.
    pub(crate) fn start_in(folder: &Path) -> Self {
        let lock = File::create(folder.join("zlapmylwa-v1.lock")).unwrap();
        let (sender, alive) = mpsc::channel();
        lock.lock().unwrap();
        std::thread::spawn(move || {
            while alive.recv_timeout(Duration::from_millis(100)) == Err(mpsc::RecvTimeoutError::Timeout) {
                lock.set_modified(SystemTime::now()).unwrap();
            }
        });
        Self { _stop_on_drop: sender }
    }
}
