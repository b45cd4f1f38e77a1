//! Appends games to a file, for `play --record` and for the option `--pgn` of `match` and `rate`.

use std::fs::{File, TryLockError};
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use crate::notation::text::{Encoding, Flaw, Lines};
use crate::record::binary_kind;

/// An error in opening or writing a file of games.
///
/// `cause` is deliberately not exposed as the error's `source`. The program exits quietly on a broken pipe, because
/// that normally means that stdout was closed. A broken pipe on this file must be reported instead.
#[derive(Debug, thiserror::Error)]
#[error("cannot write '{}': {cause}", path.display())]
pub(super) struct WriteError {
    path: PathBuf,
    cause: io::Error,
}

/// An open file of games. Its content is kept, and new games are appended in its encoding: UTF-8 or UTF-16.
pub(super) struct RecordFile {
    path: PathBuf,
    file: File,
    /// The offset and the bytes of the unfinished game that [`RecordFile::write_draft`] has written, if any.
    draft: Option<(u64, Vec<u8>)>,
}

impl RecordFile {
    /// Opens the file, and creates it if it is missing. Fails if the file is not text in Unicode. Call this before the
    /// first game, so that a bad path or file does not lose a game.
    pub(super) fn open(path: &Path) -> Result<Self, WriteError> {
        let open = || {
            let opened = Self { path: path.to_owned(), file: open_for_appending(path)?, draft: None };
            match binary_kind(&opened.ends().0) {
                Some(kind) => Err(io::Error::other(format!("it is {kind}, and games are added only to text"))),
                None => opened.check_unicode().map(|()| opened),
            }
        };
        open().map_err(|cause| WriteError { path: path.to_owned(), cause })
    }

    /// Fails if the file's encoding is not UTF-8 or UTF-16. Games are written only in those, so appending would mix two
    /// encodings in one file.
    fn check_unicode(&self) -> io::Result<()> {
        let is_file = self.file.metadata()?.is_file();
        let Some(file) = is_file.then(|| File::open(&self.path).ok()).flatten() else { return Ok(()) };
        for (number, line) in (1..).zip(Lines::new(file)) {
            let line = line?;
            // NUL characters suggest UTF-16 without a byte-order mark, which is refused too.
            if line.flaw == Some(Flaw::NotUnicode) || line.text.contains('\0') {
                let fix = "choose another file, or save this one as UTF-8";
                return Err(io::Error::other(format!("line {number} is not Unicode, so games cannot be added: {fix}")));
            }
        }
        Ok(())
    }

    /// Tries an empty write, and fails if the file is a device that rejects it. Call this if the file will hold the
    /// only copy of the games.
    pub(super) fn writable(mut self) -> Result<Self, WriteError> {
        match self.file.write(&[]) {
            Ok(_nothing) => Ok(self),
            Err(cause) => Err(WriteError { path: self.path, cause }),
        }
    }

    /// Creates a file with a new name in `folder`.
    pub(super) fn create_in(folder: &Path) -> io::Result<Self> {
        let date = jiff::Timestamp::now().strftime("%Y-%m-%d-%H%M%S");
        let path = folder.join(format!("{}-game-{date}-{}.txt", env!("CARGO_PKG_NAME"), std::process::id()));
        std::fs::create_dir_all(folder)?;
        Ok(Self { file: File::create_new(&path)?, path, draft: None })
    }

    pub(super) fn path(&self) -> &Path {
        &self.path
    }

    /// Appends `record` after an empty line, in place of any draft. If writing fails, the file is cut back to its
    /// previous length, because half a game would be read as a different game.
    pub(super) fn append(&mut self, record: &str) -> Result<(), WriteError> {
        // If the draft cannot be removed, the game is still appended: a second copy is better than a lost move.
        drop(self.remove_draft());
        self.write(record, true).map(drop).map_err(|cause| WriteError { path: self.path.clone(), cause })
    }

    /// Appends the `record` of a game in progress, so that the game survives a crash. The next draft or
    /// [`RecordFile::append`] replaces it. Fails if the file cannot be edited, for example because it is a pipe.
    pub(super) fn write_draft(&mut self, record: &str) -> io::Result<()> {
        self.open_for_editing()?;
        self.remove_draft()?;
        self.draft = Some(self.write(record, false)?);
        Ok(())
    }

    /// Appends `record`, and returns the offset and the bytes that were written. If `syncs` is true, waits until they
    /// are on the disk.
    pub(super) fn write(&mut self, record: &str, syncs: bool) -> io::Result<(u64, Vec<u8>)> {
        let (head, tail) = self.ends();
        let bytes = continuation(&head, &tail, record);
        let before = self.file.metadata()?;
        // Some file systems report a full disk only when the data is synced.
        let sync = |file: &File| if syncs && before.is_file() { file.sync_data() } else { Ok(()) };
        let stored = self.file.write_all(&bytes).and_then(|()| sync(&self.file));
        // On Windows, a handle that was opened for appending cannot shorten the file.
        stored.inspect_err(|_| drop(self.open_for_editing().as_ref().unwrap_or(&self.file).set_len(before.len())))?;
        Ok((before.len(), bytes))
    }

    /// Removes the draft from the file, without touching anything that another program has written there.
    fn remove_draft(&mut self) -> io::Result<()> {
        let Some((start, draft)) = self.draft.take() else { return Ok(()) };
        // A text editor saves by replacing the file, and the old handle would then write to the deleted file.
        self.file = open_for_appending(&self.path)?;
        let mut file = self.open_for_editing()?;
        // A running match holds a lock on the file, and may append a game at any moment.
        let is_shared = matches!(file.try_lock(), Err(TryLockError::WouldBlock));
        let mut found = Vec::new();
        file.seek(SeekFrom::Start(start))?;
        (&file).take(draft.len() as u64 + 1).read_to_end(&mut found)?;
        if found == draft && !is_shared {
            file.set_len(start)?;
        } else if found.starts_with(&draft) {
            // Other text follows the draft, or may soon, and must keep its offset. So the draft is overwritten with
            // spaces.
            let mut head = [0; 2];
            file.rewind()?;
            file.read_exact(&mut head)?;
            let characters = draft.len() / encode(&head, " ").len();
            file.seek(SeekFrom::Start(start))?;
            file.write_all(&encode(&head, &(" ".repeat(characters - 1) + "\n")))?;
        }
        Ok(())
    }

    /// Opens a second handle, which can read, overwrite and shorten the file. Fails unless it is a regular file.
    fn open_for_editing(&self) -> io::Result<File> {
        match self.file.metadata()?.is_file() {
            true => File::options().read(true).write(true).open(&self.path),
            false => Err(io::ErrorKind::Unsupported.into()),
        }
    }

    /// Returns the first and the last few bytes of the file. Both are empty for a pipe or a file without read
    /// permission.
    fn ends(&self) -> (Vec<u8>, Vec<u8>) {
        const BYTES: u64 = 8;
        let mut head = Vec::new();
        let mut tail = Vec::new();
        let mut read = || {
            if self.file.metadata()?.is_file() {
                let mut file = File::open(&self.path)?;
                (&file).take(BYTES).read_to_end(&mut head)?;
                file.seek(SeekFrom::End(-(head.len() as i64)))?;
                file.read_to_end(&mut tail)?;
            }
            io::Result::Ok(())
        };
        read().unwrap_or_else(|error| log::debug!("cannot read '{}': {error}", self.path.display()));
        (head, tail)
    }
}

/// Returns `path` with `suffix` added to the file's name, as in `games.pgn.waiting`.
pub(super) fn with_suffix(path: &Path, suffix: &str) -> PathBuf {
    let mut path = path.as_os_str().to_owned();
    path.push(suffix);
    path.into()
}

fn open_for_appending(path: &Path) -> io::Result<File> {
    File::options().append(true).create(true).open(path)
}

/// Encodes `text` for a file whose first bytes are `head`: in UTF-16 after its byte-order mark, and else in UTF-8.
fn encode(head: &[u8], text: &str) -> Vec<u8> {
    match Encoding::for_bom(head).map(|(encoding, _)| encoding.name()) {
        Some("UTF-16LE") => text.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        Some("UTF-16BE") => text.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        _ => Vec::from(text),
    }
}

/// Returns the bytes to write in order to append `record` to a file. `head` is the file's first bytes, which show its
/// encoding. `tail` is its last bytes, which show whether an empty line must be added first.
fn continuation(head: &[u8], tail: &[u8], record: &str) -> Vec<u8> {
    let encode = |text: &str| encode(head, text);
    let gap = match tail {
        [] => "",
        _ if tail.ends_with(&encode("\n\n")) => "",
        _ if tail.ends_with(&encode("\n")) => "\n",
        _ => "\n\n",
    };
    encode(&format!("{gap}{}\n\n", record.trim_end()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_new_game_begins_after_an_empty_line() {
        for (text, gap) in [("", ""), ("*", "\n\n"), ("1-0", "\n\n"), ("1-0\r\n", "\n"), ("1-0\n\n", "")] {
            assert_eq!(
                continuation(text.as_bytes(), text.as_bytes(), "*"),
                format!("{gap}*\n\n").as_bytes(),
                "{text:?}"
            );
        }
        assert_eq!(continuation(b"\xff\xfe*\0\n\0", b"*\0\n\0", "*"), b"\n\0*\0\n\0\n\0");
    }
}
