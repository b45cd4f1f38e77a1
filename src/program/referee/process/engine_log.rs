//! The log of one engine: the commands that it received, its output and its stderr.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Instant;

/// Where a line of the log comes from. `Display` writes the sign that marks the line.
#[derive(Clone, Copy, strum::Display)]
pub(super) enum Origin {
    #[strum(to_string = ">")]
    Input,
    #[strum(to_string = "<")]
    Output,
    #[strum(to_string = "!")]
    Stderr,
    #[strum(to_string = "#")]
    Referee,
}

/// A log file could not be opened or written.
#[derive(Debug, thiserror::Error)]
#[error("cannot write the log '{}': {cause}", path.display())]
pub(crate) struct LogError {
    path: PathBuf,
    cause: String,
}

/// A handle to a log file, which several threads can share. The default handle discards every line.
#[derive(Clone, Default)]
pub(crate) struct EngineLog(Option<Arc<LogFile>>);

struct LogFile {
    path: PathBuf,
    opened: Instant,
    /// The open file, or the first error that opening or writing it caused.
    file: Mutex<io::Result<File>>,
}

impl EngineLog {
    /// Opens the file `name` in `folder` for appending. Creates the folder and the file if they are missing.
    pub(crate) fn open(folder: &Path, name: &str) -> Result<Self, LogError> {
        let path = folder.join(name);
        let file = fs::create_dir_all(folder).and_then(|()| File::options().create(true).append(true).open(&path));
        let log = Self(Some(Arc::new(LogFile { path, opened: Instant::now(), file: Mutex::new(file) })));
        log.note("a match begins");
        log.check().map(|()| log)
    }

    /// Appends a comment from the referee.
    pub(crate) fn note(&self, text: &str) {
        self.write(Origin::Referee, text);
    }

    /// Appends a line. A write error does not interrupt the game, and is returned later by [`EngineLog::check`].
    pub(super) fn write(&self, origin: Origin, text: &str) {
        let Some(log) = &self.0 else { return };
        let mut file = log.file.lock().unwrap_or_else(PoisonError::into_inner);
        let mut line = format!("{:9.3} {origin} ", log.opened.elapsed().as_secs_f64());
        for c in text.chars() {
            if c.is_control() && c != '\t' { line.extend(c.escape_debug()) } else { line.push(c) }
        }
        line.push('\n');
        if let Ok(Err(error)) = file.as_mut().map(|file| file.write_all(line.as_bytes())) {
            *file = Err(error);
        }
    }

    /// Returns an error if any line so far could not be written.
    pub(crate) fn check(&self) -> Result<(), LogError> {
        let Some(log) = &self.0 else { return Ok(()) };
        match &*log.file.lock().unwrap_or_else(PoisonError::into_inner) {
            Ok(_) => Ok(()),
            Err(error) => Err(LogError { path: log.path.clone(), cause: error.to_string() }),
        }
    }
}
