//! Files of games, as the subcommands open them.

use std::fs::File;
use std::io::{self, BufRead, BufReader};
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};

use super::common::complain;
use crate::notation::Echo;
use crate::record::{Defaults, Entry, Record, Records};
use crate::rules::{Position, RuleSet};

/// A file that is being read, whose name goes into every message about it.
pub(super) struct GameFile {
    /// `None` for stdin.
    name: Option<String>,
    records: Records<'static>,
}

impl GameFile {
    /// The file at `path`, or stdin for `-`.
    pub(super) fn open(path: &Path, defaults: Defaults) -> Result<Self> {
        let name = (path != Path::new("-")).then(|| Echo::long(&path.to_string_lossy()).to_string());
        let open = || {
            ensure!(name.is_none() || !path.is_dir(), "it is a folder");
            let bytes: Box<dyn BufRead> = match name {
                Some(_) => Box::new(BufReader::new(File::open(path)?)),
                None => Box::new(io::stdin().lock()),
            };
            Ok(Records::new(bytes, defaults)?)
        };
        let records = open().with_context(|| cannot_read(name.as_deref()))?;
        Ok(Self { name, records })
    }

    /// `message` with the file's name before it.
    pub(super) fn about(&self, message: impl std::fmt::Display) -> String {
        self.name.as_ref().map_or_else(|| message.to_string(), |name| format!("{name}: {message}"))
    }

    /// Says what was guessed or passed over, the comments too if they are lost.
    pub(super) fn mention_skipped(&self, comments_are_lost: bool) {
        for note in self.records.notes(comments_are_lost) {
            complain(&format!("note: {}", self.about(note)));
        }
    }
}

impl Iterator for GameFile {
    type Item = Result<Entry>;

    fn next(&mut self) -> Option<Self::Item> {
        Some(self.records.next()?.with_context(|| cannot_read(self.name.as_deref())))
    }
}

fn cannot_read(name: Option<&str>) -> String {
    name.map_or("cannot read the input".to_owned(), |name| format!("cannot read '{name}'"))
}

/// The final position of each game in the file at `path`.
pub(super) fn read_openings(path: &Path, rules: RuleSet) -> Result<Vec<Position>> {
    let mut file = GameFile::open(path, Defaults { rules: Some(rules), ..Defaults::default() })?;
    let mut openings = Vec::new();
    while let Some(Entry { record, fault, doubt }) = file.next().transpose()? {
        let about = |message: String| file.about(format_args!("opening {}, {message}", openings.len() + 1));
        if let Some(fault) = fault {
            bail!(about(fault.to_string()));
        }
        if let Some(doubt) = doubt {
            complain(&format!("warning: {}", about(doubt.to_string())));
        }
        let Some(position) = record.map(|record| record.game().position().with_rules(rules)) else { continue };
        ensure!(position.outcome().is_none(), about(format!("the game is over in {position}")));
        openings.push(position);
    }
    file.mention_skipped(false);
    ensure!(!openings.is_empty(), "{} holds no position: expected an SFEN on each line, or games", path.display());
    Ok(openings)
}

/// The last game in the file at `path`, which must be whole.
pub(super) fn read_last_game(path: &Path, rules: Option<RuleSet>) -> Result<Record> {
    let mut file = GameFile::open(path, Defaults { rules, ..Defaults::default() })?;
    let last = file.by_ref().try_fold(None, |_, entry| entry.map(Some))?;
    file.mention_skipped(false);
    match last {
        Some(Entry { fault: Some(fault), .. }) => bail!(file.about(format_args!("the last game, {fault}"))),
        Some(Entry { record: Some(record), doubt, .. }) => {
            if let Some(doubt) = doubt {
                complain(&format!("warning: {}", file.about(doubt)));
            }
            Ok(record)
        }
        _ => bail!(file.about("no game found: expected a record, such as `play --record` writes")),
    }
}
