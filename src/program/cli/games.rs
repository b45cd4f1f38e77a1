//! Files of games, as the subcommands open them.

use std::fmt::Display;
use std::fs::File;
use std::io::{self, BufReader};
use std::ops::ControlFlow;
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};

use super::common::complain;
use crate::notation::Echo;
use crate::record::{Defaults, Entry, Fault, Record, RecordFormat, Skipped, read_records};
use crate::rules::{Game, RuleSet};

/// A file of games, whose name goes into every message about it.
pub(super) struct GameFile<'a> {
    /// `None` for stdin.
    path: Option<&'a Path>,
}

impl<'a> GameFile<'a> {
    /// The file at `path`, or stdin for `-`.
    pub(super) fn at(path: &'a Path) -> Self {
        Self { path: Some(path).filter(|&path| path != Path::new("-")) }
    }

    /// Gives each game to `take`. The outer error is the first that `take` has, and the inner one is the file's.
    pub(super) fn read(
        &self,
        defaults: Defaults,
        mut take: impl FnMut(Entry) -> Result<()>,
    ) -> Result<Result<Skipped>> {
        let mut taken = Ok(());
        let take = &mut |entry| {
            taken = take(entry);
            if taken.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        };
        let read = match self.path {
            Some(path) if path.is_dir() => Err(io::Error::other("it is a folder")),
            Some(path) => File::open(path).and_then(|file| read_records(&mut BufReader::new(file), defaults, take)),
            None => read_records(&mut io::stdin().lock(), defaults, take),
        };
        let cannot_read =
            || self.name().map_or("cannot read the input".to_owned(), |name| format!("cannot read '{name}'"));
        taken.map(|()| read.with_context(cannot_read))
    }

    fn name(&self) -> Option<String> {
        self.path.map(|path| Echo::long(&path.to_string_lossy()).to_string())
    }

    /// `message` with the file's name before it.
    pub(super) fn about(&self, message: impl Display) -> String {
        self.name().map_or_else(|| message.to_string(), |name| format!("{name}: {message}"))
    }

    /// Gives the `warnings` about the `game` of this name.
    pub(super) fn warn(&self, game: impl Display, warnings: &[Fault]) {
        for warning in warnings {
            complain(&format!("warning: {}", self.about(format_args!("{game}, {warning}"))));
        }
    }

    /// Says what was guessed, and what is lost when the games are `written` so, or judged.
    pub(super) fn mention(&self, skipped: &Skipped, written: Option<RecordFormat>) {
        skipped.notes(written).for_each(|note| complain(&format!("note: {}", self.about(note))));
    }
}

/// Each game in the file at `path`, to be played on under `rules`.
pub(super) fn read_openings(path: &Path, rules: RuleSet) -> Result<Vec<Game>> {
    let file = GameFile::at(path);
    let mut openings = Vec::new();
    let skipped =
        file.read(Defaults { rules: Some(rules), ..Defaults::default() }, |Entry { record, fault, warnings }| {
            let name = format!("opening {}", openings.len() + 1);
            file.warn(&name, &warnings);
            if let Some(fault) = fault {
                bail!(file.about(format_args!("{name}, {fault}")));
            }
            let Some(record) = record else { return Ok(()) };
            let position = record.game().position().with_rules(rules);
            ensure!(position.outcome().is_none(), file.about(format_args!("{name}, the game is over in {position}")));
            openings.push(record.game().played_on_under(rules).unwrap_or_else(|| {
                let about =
                    format_args!("{name} cannot go on under {rules} as it is, so only its last position is used");
                complain(&format!("note: {}", file.about(about)));
                Game::new(position)
            }));
            Ok(())
        })??;
    file.mention(&skipped, None);
    ensure!(!openings.is_empty(), "{} holds no position: expected an SFEN on each line, or games", path.display());
    Ok(openings)
}

/// The last game in the file at `path`, which must be whole.
pub(super) fn read_last_game(path: &Path, rules: Option<RuleSet>) -> Result<Record> {
    let file = GameFile::at(path);
    let mut last = None;
    let skipped = file.read(Defaults { rules, ..Defaults::default() }, |entry| {
        last = Some(entry);
        Ok(())
    })??;
    file.mention(&skipped, None);
    last.iter().for_each(|entry| file.warn("the last game", &entry.warnings));
    match last {
        Some(Entry { fault: Some(fault), .. }) => bail!(file.about(format_args!("the last game, {fault}"))),
        Some(Entry { record: Some(record), .. }) => Ok(record),
        _ => bail!(file.about("no game found: expected a record, such as `play --record` writes")),
    }
}
