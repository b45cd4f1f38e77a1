//! The games of a match in a PGN file.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use crate::record::{GameResult, Record, RecordFormat};
use crate::referee::{Finished, Reason};
use crate::rules::Color;

/// The cause is no `source`, so that a broken pipe here is not taken for a reader of stdout who has left.
#[derive(Debug, thiserror::Error)]
#[error("cannot write the games to '{}': {cause}", path.display())]
pub(super) struct PgnError {
    path: PathBuf,
    cause: io::Error,
}

/// A file that games are added to, each as it ends.
pub(super) struct PgnFile {
    path: PathBuf,
    file: File,
}

impl PgnFile {
    /// Makes the file if it is missing, and keeps what it holds.
    pub(super) fn open(path: &Path) -> Result<Self, PgnError> {
        let open = || {
            let mut file = File::options().create(true).append(true).open(path)?;
            let gap = if file.metadata()?.is_file() { gap_after(File::open(path)?)? } else { "" };
            // Even a write of nothing shows a device that takes none.
            file.write(&[]).and_then(|_| file.write_all(gap.as_bytes()))?;
            Ok(Self { path: path.to_owned(), file })
        };
        open().map_err(|cause| PgnError { path: path.to_owned(), cause })
    }

    pub(super) fn add(&mut self, finished: &Finished) -> Result<(), PgnError> {
        let text = RecordFormat::Pgn.text(&record(finished));
        self.file.write_all(text.as_bytes()).map_err(|cause| PgnError { path: self.path.clone(), cause })
    }
}

/// What must follow the text in `file` to part it from a new game.
fn gap_after(mut file: impl Read + Seek) -> io::Result<&'static str> {
    let (mut head, mut tail) = (Vec::new(), Vec::new());
    file.by_ref().take(2).read_to_end(&mut head)?;
    if matches!(head[..], [0xff, 0xfe] | [0xfe, 0xff] | [0, _] | [_, 0]) {
        return Err(io::Error::other("it is not in UTF-8, so games that were added could not be read"));
    }
    file.seek(SeekFrom::End(-(head.len() as i64)))?;
    file.read_to_end(&mut tail)?;
    Ok(match tail[..] {
        [] | [b'\n', b'\n'] => "",
        [.., b'\n'] => "\n",
        _ => "\n\n",
    })
}

fn record(Finished { index, names: [first, second], played, .. }: &Finished) -> Record {
    // The standard's words.
    let termination = match played.reason {
        Reason::Rule(_) | Reason::Resignation => "normal",
        Reason::MoveLimit => "adjudication",
        Reason::Timeout => "time forfeit",
        Reason::Crash => "abandoned",
        Reason::LineTooLong | Reason::IllegalMove(_) => "rules infraction",
    };
    Record::new(played.game.clone())
        .with_player(Color::First, first)
        .with_player(Color::Second, second)
        .with_result(GameResult::of_winner(played.winner))
        .with_tag("Event", concat!(env!("CARGO_PKG_NAME"), " match"))
        .with_tag("Date", jiff::Timestamp::now().strftime("%Y.%m.%d").to_string())
        .with_tag("Round", (index + 1).to_string())
        .with_tag("Termination", termination)
        .with_remark(format!("{:#}", played.reason))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_new_game_begins_after_an_empty_line() {
        for (text, gap) in [("", ""), ("*", "\n\n"), ("1-0", "\n\n"), ("1-0\r\n", "\n"), ("1-0\n\n", "")] {
            assert_eq!(gap_after(io::Cursor::new(text)).unwrap(), gap, "{text:?}");
        }
    }
}
