//! Opens files of games for the subcommands, and prints the warnings and notes that arise while parsing them.

use std::fmt::Display;
use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};

use super::common::{print_to_stderr, system_locale};
use crate::notation::Escaped;
use crate::notation::text::Locale;
use crate::record::{Defaults, Diagnostic, Entry, Games, Record, Usage};
use crate::rules::{Game, RuleSet};

/// A file of games. Every message about the file includes its name.
#[derive(Clone, Copy)]
pub(super) struct GameFile<'a> {
    /// The path, or `None` for stdin.
    path: Option<&'a Path>,
}

impl<'a> GameFile<'a> {
    /// Returns the file at `path`, or stdin if `path` is `-`.
    pub(super) fn at(path: &'a Path) -> Self {
        Self { path: Some(path).filter(|&path| path != Path::new("-")) }
    }

    /// Opens the file, and returns an iterator over its games.
    pub(super) fn games(self, defaults: Defaults) -> Result<FileGames<'a>> {
        self.games_with_callback(defaults, || {})
    }

    /// Like [`GameFile::games`], but also calls `before_read` before each read from the file. A read from a pipe may
    /// block while the sending program waits for our output, so the callback should flush that output.
    pub(super) fn games_with_callback(
        self,
        defaults: Defaults,
        before_read: impl FnMut() + 'a,
    ) -> Result<FileGames<'a>> {
        let open = || {
            let source: Box<dyn Read> = match self.path {
                Some(path) if path.is_dir() => return Err(io::Error::other("it is a folder")),
                Some(path) => Box::new(File::open(path)?),
                None => Box::new(io::stdin().lock()),
            };
            Games::new(Input { source, before_read: Box::new(before_read) }, defaults)
        };
        Ok(FileGames { file: self, games: open().with_context(|| self.cannot_read())? })
    }

    fn name(&self) -> Option<String> {
        self.path.map(|path| Escaped::long(&path.to_string_lossy()).to_string())
    }

    fn cannot_read(&self) -> String {
        self.name().map_or("cannot read the input".to_owned(), |name| format!("cannot read '{name}'"))
    }

    /// Returns `message` prefixed with the file's name.
    pub(super) fn about(&self, message: impl Display) -> String {
        self.name().map_or_else(|| message.to_string(), |name| format!("{name}: {message}"))
    }

    /// Prints `warnings` to stderr. `game` names the game that they are about, such as `game 3`.
    pub(super) fn warn(&self, game: impl Display, warnings: &[Diagnostic]) {
        for warning in warnings {
            print_to_stderr(&format!("warning: {}", self.about(format_args!("{game}, {warning}"))));
        }
    }

    /// Prints a note about the file to stderr.
    pub(super) fn note(&self, note: impl Display) {
        print_to_stderr(&format!("note: {}", self.about(note)));
    }
}

struct Input<'a> {
    source: Box<dyn Read>,
    before_read: Box<dyn FnMut() + 'a>,
}

impl Read for Input<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        (self.before_read)();
        self.source.read(buffer)
    }
}

/// An iterator over the games of a [`GameFile`]. An `Err` means that the rest of the file cannot be read.
pub(super) struct FileGames<'a> {
    file: GameFile<'a>,
    games: Games<Input<'a>>,
}

impl FileGames<'_> {
    /// Prints notes that say which encoding was guessed and which text was skipped. Call this after the last game.
    pub(super) fn print_notes(&self, usage: Usage) {
        self.games.notes(usage).iter().for_each(|note| self.file.note(note));
    }
}

impl Iterator for FileGames<'_> {
    type Item = Result<Entry>;

    fn next(&mut self) -> Option<Self::Item> {
        Some(self.games.next()?.with_context(|| self.file.cannot_read()))
    }
}

/// Reads the games in the file at `path` for use as openings: a match plays on from the end of each, under `rules`.
pub(super) fn read_openings(path: &Path, rules: RuleSet) -> Result<Vec<Game>> {
    let file = GameFile::at(path);
    let mut openings = Vec::new();
    let mut games = file.games(Defaults { rules: Some(rules), locale: system_locale(), ..Defaults::default() })?;
    for entry in &mut games {
        let Entry { record, error, warnings } = entry?;
        let name = format!("opening {}", openings.len() + 1);
        file.warn(&name, &warnings);
        if let Some(error) = error {
            bail!(file.about(format_args!("{name}, {error}")));
        }
        let Some(record) = record else { continue };
        let position = record.game().position().with_rules(rules);
        ensure!(position.outcome().is_none(), file.about(format_args!("{name}, the game is over in {position}")));
        openings.push(record.game().played_on_under(rules).unwrap_or_else(|| {
            file.note(format_args!("{name} cannot go on under {rules} as it is, so only its last position is used"));
            Game::new(position)
        }));
    }
    games.print_notes(Usage::MainLines);
    ensure!(!openings.is_empty(), "{} holds no position: expected an SFEN on each line, or games", path.display());
    Ok(openings)
}

/// Reads the last game in the file at `path`. Fails if that game has an error.
pub(super) fn read_last_game(path: &Path, rules: Option<RuleSet>, locale: Locale) -> Result<Record> {
    let file = GameFile::at(path);
    let mut games = file.games(Defaults { rules, locale, ..Defaults::default() })?;
    let last = games.by_ref().last().transpose()?;
    games.print_notes(Usage::MainLines);
    last.iter().for_each(|entry| file.warn("the last game", &entry.warnings));
    match last {
        Some(Entry { error: Some(error), .. }) => bail!(file.about(format_args!("the last game, {error}"))),
        Some(Entry { record: Some(record), .. }) => Ok(record),
        _ => bail!(file.about("no game found: expected a record, such as `play --record` writes")),
    }
}
