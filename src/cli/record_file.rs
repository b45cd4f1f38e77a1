//! The file that a game is added to.

use std::fs::File;
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};

use crate::record::binary_kind;
use crate::text::byte_order_mark;

pub(super) struct RecordFile {
    path: PathBuf,
    file: File,
    /// Stands for the encoding of the games that are there already.
    mark: &'static [u8],
}

impl RecordFile {
    /// Opened before the game, so that a bad path does not cost a game.
    pub(super) fn open(path: &Path) -> Result<Self> {
        let open = || {
            let (file, mut start) = (File::options().append(true).create(true).open(path)?, Vec::new());
            if file.metadata()?.is_file()
                && let Ok(readable) = File::open(path)
            {
                readable.take(8).read_to_end(&mut start)?;
            }
            if let Some(kind) = binary_kind(&start) {
                bail!("it is {kind}, and games are added only to text");
            }
            Ok(Self { path: path.to_owned(), file, mark: byte_order_mark(&start) })
        };
        open().with_context(|| cannot_write(path))
    }

    /// A file in `folder` that was not there before.
    pub(super) fn create_in(folder: &Path) -> io::Result<Self> {
        let date = jiff::Timestamp::now().strftime("%Y-%m-%d-%H%M%S");
        let path = folder.join(format!("{}-game-{date}-{}.txt", env!("CARGO_PKG_NAME"), std::process::id()));
        std::fs::create_dir_all(folder)?;
        Ok(Self { file: File::create_new(&path)?, path, mark: byte_order_mark(b"") })
    }

    pub(super) fn path(&self) -> &Path {
        &self.path
    }

    /// Adds all of `record` or nothing: half a game would read as another game.
    pub(super) fn append(&mut self, record: &str) -> Result<()> {
        let mut append = || {
            let before = self.file.metadata()?;
            let written = self.file.write_all(&encode(self.mark, &format!("\n{record}\n")));
            // Some file systems tell of a full disk only here.
            let stored = written.and_then(|()| if before.is_file() { self.file.sync_data() } else { Ok(()) });
            stored.inspect_err(|_| drop(self.file.set_len(before.len())))
        };
        append().with_context(|| cannot_write(&self.path))
    }
}

/// `text` in the encoding that has this byte-order `mark`.
fn encode(mark: &[u8], text: &str) -> Vec<u8> {
    match mark {
        [0xff, 0xfe] => text.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        [0xfe, 0xff] => text.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        _ => text.into(),
    }
}

fn cannot_write(path: &Path) -> String {
    format!("cannot write '{}'", path.display())
}
