//! Saves the record of the game. The `--record` file is updated after every move. The record is also printed when
//! `play` ends, whether it ends normally, with an error or on a signal such as Ctrl-C.

use std::io::{self, Write};
use std::path::PathBuf;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, mpsc};
use std::thread;
use std::time::Duration;

use anyhow::Result;

use crate::engine::words::Words;
use crate::notation::Escaped;
use crate::program::cli::common::print_to_stderr;
use crate::program::cli::record_file::RecordFile;
use crate::program::cli::signals::{Signal, on_signal};
use crate::program::cli::terminal::terminal_restorer;
use crate::record::{Record, RecordFormat};
use crate::rules::Game;

/// A handle to the game's record, shared by the game loop and the signal handler. Whichever of the two finishes first
/// saves the record and leaves `None`, so the record is saved only once.
#[derive(Clone)]
pub(super) struct Autosave(Arc<Mutex<Option<Unsaved>>>);

struct Unsaved {
    record: Record,
    /// The file that `--record` names, if the flag was given.
    file: Option<RecordFile>,
    /// The folder for an emergency copy of the record. The copy is made if appending to `file` fails. Without a `file`,
    /// it is made if printing the record fails.
    fallback_folder: PathBuf,
    words: Words,
}

impl Autosave {
    pub(super) fn new(
        record: Record,
        file: Option<RecordFile>,
        fallback_folder: PathBuf,
        words: Words,
    ) -> io::Result<Self> {
        let autosave = Self(Arc::new(Mutex::new(Some(Unsaved { record, file, fallback_folder, words }))));
        let shared = autosave.clone();
        let restore_terminal = terminal_restorer();
        on_signal(move |signal| {
            // The lock is held until the process exits, so that the main thread cannot exit in the middle of the save.
            let mut unsaved = shared.unsaved();
            restore_terminal();
            if let Some(Err(error)) =
                unsaved.take().map(|unsaved| unsaved.save(signal.is_hang_up(), print_with_timeout))
            {
                print_to_stderr(&format!("error: {}", Escaped::long(&format!("{error:#}"))));
            }
            Signal::end_program(signal)
        })?;
        Ok(autosave)
    }

    /// Updates the record to match `game`, in memory and in the `--record` file.
    pub(super) fn update(&self, game: &Game) {
        if let Some(unsaved) = &mut *self.unsaved() {
            unsaved.record = unsaved.record.following(game);
            // An error is ignored here, because the final save reports it, and then also rescues the game.
            drop(unsaved.file.as_mut().map(|file| file.write_draft(&text_for_file(&unsaved.record))));
        }
    }

    /// Saves the record, and prints it to `out`.
    pub(super) fn close(&self, out: &mut dyn Write) -> Result<()> {
        let mut unsaved = self.unsaved();
        let print = |text: String| writeln!(out, "{text}").and_then(|()| out.flush());
        unsaved.take().map_or(Ok(()), |unsaved| unsaved.save(false, print))
    }

    fn unsaved(&self) -> MutexGuard<'_, Option<Unsaved>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Unsaved {
    /// Appends the record to the `--record` file, if there is one, and prints it. If the game would otherwise be lost,
    /// also saves it to a fallback file. `is_hung_up` means that the terminal has closed, so printing does not count as
    /// saving.
    fn save(mut self, is_hung_up: bool, print: impl FnOnce(String) -> io::Result<()>) -> Result<()> {
        let text = RecordFormat::Usi.text(&self.record).trim_end().to_owned();
        let stored = self.file.as_mut().map(|file| file.append(&text_for_file(&self.record)));
        let printed = print(format!("\n{}\n{text}", self.words.record_title()));
        let is_safe = stored.as_ref().map_or(printed.is_ok() && !is_hung_up, Result::is_ok);
        if !is_safe && !self.record.game().moves().is_empty() {
            self.save_to_fallback_file(&text);
        }
        stored.transpose()?;
        Ok(printed?)
    }

    /// Writes `text` to a new file in the fallback folder, and prints the file's path. If that fails, tries the
    /// system's temporary folder, which is often on another disk.
    fn save_to_fallback_file(&self, text: &str) {
        for folder in [&self.fallback_folder, &std::env::temp_dir()] {
            let Ok(mut file) = RecordFile::create_in(folder) else { continue };
            if file.append(text).is_ok() {
                return print_to_stderr(
                    &self.words.record_rescued(&Escaped::long(&file.path().to_string_lossy()).to_string()),
                );
            }
            drop(std::fs::remove_file(file.path()));
        }
    }
}

/// Returns `record` as it is written to the `--record` file. A game that was not resumed is marked as new. Without the
/// mark, a game that begins with the moves of an unfinished game above it would be taken for that game's continuation.
fn text_for_file(record: &Record) -> String {
    let resumed_plies = record.resumed_plies().unwrap_or(0);
    RecordFormat::Usi.text(&record.clone().with_tag(Record::RESUMED_PLIES, resumed_plies.to_string()))
}

/// Prints `text` to stdout, and gives up after one second. Without the timeout, a full pipe would block the signal
/// handler and the program would never exit.
fn print_with_timeout(text: String) -> io::Result<()> {
    const TIMEOUT: Duration = Duration::from_secs(1);
    let (sender, printed) = mpsc::channel();
    thread::Builder::new().spawn(move || sender.send(writeln!(io::stdout(), "{text}")))?;
    printed.recv_timeout(TIMEOUT).map_err(io::Error::other)?
}
