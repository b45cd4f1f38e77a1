//! A file that games are added to, by `play --record` and by `match --pgn`.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use crate::notation::text::byte_order_mark;
use crate::record::binary_kind;

/// The cause is no `source`, so that a broken pipe here is not taken for a reader of stdout who has left.
#[derive(Debug, thiserror::Error)]
#[error("cannot write '{}': {cause}", path.display())]
pub(super) struct WriteError {
    path: PathBuf,
    cause: io::Error,
}

/// An open file of games. What it holds is kept, and new games are written in the same form of Unicode.
pub(super) struct RecordFile {
    path: PathBuf,
    file: File,
}

impl RecordFile {
    /// Makes the file if it is missing. Call it before the first game, so that a bad path does not cost a game.
    pub(super) fn open(path: &Path) -> Result<Self, WriteError> {
        let open = || {
            let file = File::options().append(true).create(true).open(path)?;
            let opened = Self { path: path.to_owned(), file };
            match binary_kind(&opened.ends().0) {
                Some(kind) => Err(io::Error::other(format!("it is {kind}, and games are added only to text"))),
                None => Ok(opened),
            }
        };
        open().map_err(|cause| WriteError { path: path.to_owned(), cause })
    }

    /// Refuses a device that takes no writes. That is for a caller who has nowhere else to put its games.
    pub(super) fn writable(mut self) -> Result<Self, WriteError> {
        match self.file.write(&[]) {
            Ok(_nothing) => Ok(self),
            Err(cause) => Err(WriteError { path: self.path, cause }),
        }
    }

    /// A file in `folder` that was not there before.
    pub(super) fn create_in(folder: &Path) -> io::Result<Self> {
        let date = jiff::Timestamp::now().strftime("%Y-%m-%d-%H%M%S");
        let path = folder.join(format!("{}-game-{date}-{}.txt", env!("CARGO_PKG_NAME"), std::process::id()));
        std::fs::create_dir_all(folder)?;
        Ok(Self { file: File::create_new(&path)?, path })
    }

    pub(super) fn path(&self) -> &Path {
        &self.path
    }

    /// Adds all of `record`, after an empty line, or nothing: half a game would read as another game.
    pub(super) fn append(&mut self, record: &str) -> Result<(), WriteError> {
        let (head, tail) = self.ends();
        let bytes = continuation(&head, &tail, record);
        let mut append = || {
            let before = self.file.metadata()?;
            // Some file systems tell of a full disk only when the data is synced.
            let stored = self
                .file
                .write_all(&bytes)
                .and_then(|()| if before.is_file() { self.file.sync_data() } else { Ok(()) });
            stored.inspect_err(|_| drop(self.file.set_len(before.len())))
        };
        append().map_err(|cause| WriteError { path: self.path.clone(), cause })
    }

    /// The first and the last few bytes of the file. There are none of a pipe, or of a file that may not be read.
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

/// The bytes that add `record` to a file that begins with `head` and ends with `tail`.
fn continuation(head: &[u8], tail: &[u8], record: &str) -> Vec<u8> {
    let encode = |text: &str| match byte_order_mark(head) {
        [0xff, 0xfe] => text.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        [0xfe, 0xff] => text.encode_utf16().flat_map(u16::to_be_bytes).collect(),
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
        assert_eq!(continuation(b"*\0\n\0", b"*\0\n\0", "*"), b"\n\0*\0\n\0\n\0");
    }
}
