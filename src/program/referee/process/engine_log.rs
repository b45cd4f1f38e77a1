//! The log of one engine: what it was told, what it said, and its stderr.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Instant;

/// Where a line of the log comes from.
#[derive(Clone, Copy)]
pub(crate) enum Source {
    Input,
    Output,
    Stderr,
    Referee,
}

impl Source {
    fn mark(self) -> char {
        match self {
            Self::Input => '>',
            Self::Output => '<',
            Self::Stderr => '!',
            Self::Referee => '#',
        }
    }
}

/// A log that cannot be written.
#[derive(Debug, thiserror::Error)]
#[error("cannot write the log '{}': {cause}", path.display())]
pub(crate) struct TranscriptError {
    path: PathBuf,
    cause: String,
}

/// A log that several threads write to. The default one keeps nothing.
#[derive(Clone, Default)]
pub(crate) struct Transcript(Option<Arc<LogFile>>);

struct LogFile {
    path: PathBuf,
    opened: Instant,
    /// The first error takes the file's place.
    file: Mutex<io::Result<File>>,
}

impl Transcript {
    /// The log in `folder`, if there is one, of copy number `copy` of the engine with this `name`. Copies count from 1.
    pub(crate) fn of_copy(folder: Option<&Path>, name: &str, copy: usize) -> Result<Self, TranscriptError> {
        match (folder, copy) {
            (None, _) => Ok(Self::default()),
            (Some(folder), 1) => Self::open(folder, &format!("{name}.log")),
            (Some(folder), _) => Self::open(folder, &format!("{name}-{copy}.log")),
        }
    }

    /// Adds to the file `name` in `folder`. Either is made if it is missing.
    fn open(folder: &Path, name: &str) -> Result<Self, TranscriptError> {
        let path = folder.join(name);
        let file = fs::create_dir_all(folder).and_then(|()| File::options().create(true).append(true).open(&path));
        let transcript = Self(Some(Arc::new(LogFile { path, opened: Instant::now(), file: Mutex::new(file) })));
        transcript.write(Source::Referee, "a match begins");
        transcript.check().map(|()| transcript)
    }

    /// Adds a line. A failure does not disturb a game: [`Transcript::check`] reports it.
    pub(crate) fn write(&self, source: Source, text: &str) {
        let Some(log) = &self.0 else { return };
        let mut file = log.file.lock().unwrap_or_else(PoisonError::into_inner);
        let mut line = format!("{:9.3} {} ", log.opened.elapsed().as_secs_f64(), source.mark());
        for c in text.chars() {
            if c.is_control() && c != '\t' { line.extend(c.escape_debug()) } else { line.push(c) }
        }
        line.push('\n');
        if let Ok(Err(error)) = file.as_mut().map(|file| file.write_all(line.as_bytes())) {
            *file = Err(error);
        }
    }

    /// Whether every line so far was written.
    pub(crate) fn check(&self) -> Result<(), TranscriptError> {
        let Some(log) = &self.0 else { return Ok(()) };
        match &*log.file.lock().unwrap_or_else(PoisonError::into_inner) {
            Ok(_) => Ok(()),
            Err(error) => Err(TranscriptError { path: log.path.clone(), cause: error.to_string() }),
        }
    }
}
