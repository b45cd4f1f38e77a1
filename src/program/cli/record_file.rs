//! Appends games to a file, for `play --record` and for the option `--pgn` of `match` and `rate`.

use std::fs::File;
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
}

impl RecordFile {
    /// Opens the file, and creates it if it is missing. Fails if the file is not text in Unicode. Call this before the
    /// first game, so that a bad path or file does not lose a game.
    pub(super) fn open(path: &Path) -> Result<Self, WriteError> {
        let open = || {
            let file = File::options().append(true).create(true).open(path)?;
            let opened = Self { path: path.to_owned(), file };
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
        Ok(Self { file: File::create_new(&path)?, path })
    }

    pub(super) fn path(&self) -> &Path {
        &self.path
    }

    /// Appends `record` after an empty line. If writing fails, the file is cut back to its previous length, because
    /// half a game would be read as a different game.
    pub(super) fn append(&mut self, record: &str) -> Result<(), WriteError> {
        let (head, tail) = self.ends();
        let bytes = continuation(&head, &tail, record);
        let mut append = || {
            let before = self.file.metadata()?;
            // Some file systems report a full disk only when the data is synced.
            let stored = self
                .file
                .write_all(&bytes)
                .and_then(|()| if before.is_file() { self.file.sync_data() } else { Ok(()) });
            stored.inspect_err(|_| drop(self.file.set_len(before.len())))
        };
        append().map_err(|cause| WriteError { path: self.path.clone(), cause })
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

/// Returns the bytes to write in order to append `record` to a file. `head` is the file's first bytes, which show its
/// encoding. `tail` is its last bytes, which show whether an empty line must be added first.
fn continuation(head: &[u8], tail: &[u8], record: &str) -> Vec<u8> {
    let encode = |text: &str| match Encoding::for_bom(head).map(|(encoding, _)| encoding.name()) {
        Some("UTF-16LE") => text.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        Some("UTF-16BE") => text.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        _ => Vec::from(text),
    };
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
