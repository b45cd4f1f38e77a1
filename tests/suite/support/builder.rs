//! A stand-in for a process that builds a table, so that a test decides how long a build lasts.

use std::fs::File;
use std::path::Path;
use std::sync::mpsc;
use std::time::{Duration, SystemTime};

/// Another process's build that makes progress and does not end before it is dropped.
pub(crate) struct OtherBuilder {
    _ends_the_thread: mpsc::Sender<()>,
}

impl OtherBuilder {
    pub(crate) fn at_work_in(folder: &Path) -> Self {
        let lock = File::create(folder.join("zlapmylwa-v1.lock")).unwrap();
        let (sender, alive) = mpsc::channel();
        lock.lock().unwrap();
        std::thread::spawn(move || {
            while alive.recv_timeout(Duration::from_millis(100)) == Err(mpsc::RecvTimeoutError::Timeout) {
                lock.set_modified(SystemTime::now()).unwrap();
            }
        });
        Self { _ends_the_thread: sender }
    }
}
