//! `match --resume`: finds the games that an earlier run of the same match wrote to the PGN file.
//!
//! The only saved state is the games, in the PGN file and in its [file of waiting games](PgnOutput::waiting_path). Each
//! game has tags that identify the match (see [`MatchIdentity`]), and a `Round` tag with the game's number.

use std::fs::{self, File, TryLockError};
use std::io;
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use serde_json::json;

use crate::notation::Notation;
use crate::player::Player;
use crate::program::cli::common::{Seed, print_to_stderr};
use crate::program::cli::games::GameFile;
use crate::program::cli::record_file::with_suffix;
use crate::program::cli::refereeing::{PgnOutput, Reporter, is_same_name, read_game};
use crate::program::referee::{EngineConfig, Event, FinishedGame, MatchSchedule, RunnerConfig, Sprt};
use crate::record::{Defaults, Record};
use crate::rules::{Color, Game};

const SETTINGS_TAG: &str = "MatchSettings";
const SEED_TAG: &str = "MatchSeed";

/// Everything that must be equal for two runs to be the same match.
pub(super) struct MatchIdentity {
    /// A checksum for each group of settings, as in `engine1=0a1b2c3d engine2=…`. The settings themselves are not
    /// stored, because commands and options contain local paths, and people share PGN files.
    settings: String,
    /// The seed of the random openings.
    pub(super) seed: u64,
    /// Whether the user gave the seed, so that only saved games with this seed can be resumed. If false, a resumed
    /// match takes its seed from the saved games.
    requires_seed: bool,
}

impl MatchIdentity {
    /// `openings` are the games of the `--openings` file. `None` means random openings.
    pub(super) fn new(
        engines: &[EngineConfig],
        openings: Option<&[Game]>,
        max_plies: u32,
        sprt: Option<Sprt>,
        seed: Seed,
    ) -> Self {
        let engine = |EngineConfig { command, folder, protocol, name, options, limits, .. }: &EngineConfig| {
            let options = Vec::from_iter(options.iter().map(|option| option.command()));
            let folder = folder.as_deref().map(Path::to_string_lossy);
            json!([
                command.program,
                command.arguments,
                folder,
                protocol.to_string(),
                name,
                options,
                limits.depth,
                limits.nodes
            ])
        };
        let clock = |engine: &EngineConfig| engine.limits.control.map(|c| [c.time, c.increment, c.byoyomi, c.margin]);
        let opening_texts = openings.into_iter().flatten().map(|game| Notation::Usi.position_command(game, 1));
        let groups = [
            ("engine1", engine(&engines[0])),
            ("engine2", engine(&engines[1])),
            ("clocks", json!([clock(&engines[0]), clock(&engines[1])])),
            ("variant", json!(engines[0].rules.to_string())),
            ("openings", opening_texts.collect()),
            ("max-plies", json!(max_plies)),
            ("sprt", json!(sprt.map(|sprt| [sprt.elo0, sprt.elo1]))),
        ];
        let settings =
            groups.map(|(name, value)| format!("{name}={:08x}", crc32fast::hash(value.to_string().as_bytes())));
        // With openings from a file, the seed has no effect.
        let number = if openings.is_some() { 0 } else { seed.number() };
        Self { settings: settings.join(" "), seed: number, requires_seed: seed.given().is_some() }
    }

    /// Returns the PGN tags that mark a game as part of this match.
    pub(super) fn tags(&self) -> Vec<(&'static str, String)> {
        vec![(SETTINGS_TAG, self.settings.clone()), (SEED_TAG, self.seed.to_string())]
    }

    /// Returns the seed of the saved game `record` if that game has the settings of this match. Otherwise the error
    /// says what differs.
    fn seed_of(&self, record: &Record) -> Result<u64, String> {
        let tags = record.tag(SETTINGS_TAG).zip(record.tag(SEED_TAG).and_then(|seed| seed.parse().ok()));
        let (settings, seed) = tags.ok_or_else(|| format!("its games have no {SETTINGS_TAG} tag"))?;
        let differing = self.settings.split(' ').filter(|own| !settings.split(' ').any(|saved| saved == *own));
        let names = differing.filter_map(|group| group.split('=').next());
        let names = Vec::from_iter(names.chain((self.requires_seed && seed != self.seed).then_some("seed")));
        if names.is_empty() {
            return Ok(seed);
        }
        let rules = record.game().start().rules();
        let variant = if names.contains(&"variant") { format!("; it has --variant {rules}") } else { String::new() };
        Err(format!("its match has other settings for: {}{variant}", names.join(", ")))
    }
}

/// Locks the PGN file until the returned `File` is dropped, so that a match cannot be resumed while it is still
/// running.
///
/// A resumed match takes an exclusive lock. A new match takes a shared lock, since several new matches may append to
/// one file.
pub(super) fn lock(path: &Path, is_resumed: bool) -> Result<Option<File>> {
    let is_special = path.exists() && !path.is_file();
    ensure!(!(is_special && is_resumed), "cannot resume from '{}': it is not a regular file", path.display());
    // On Windows, a lock on the file would block the match's own writes. So the lock is taken on a separate file.
    let path_to_lock = if cfg!(windows) { with_suffix(path, ".lock") } else { path.to_owned() };
    // An error is ignored here, because the PGN file is opened later to write the games, and that reports it.
    let open = || File::options().read(true).append(true).create(true).open(path_to_lock).ok();
    let Some(file) = (!is_special).then(open).flatten() else { return Ok(None) };
    match if is_resumed { file.try_lock() } else { file.try_lock_shared() } {
        Err(TryLockError::WouldBlock) if is_resumed => {
            bail!("cannot resume from '{}': a match that is still running writes to it", path.display())
        }
        _ => Ok(Some(file)),
    }
}

/// A game that an earlier run of a match has saved.
struct SavedGame {
    game: FinishedGame,
    seed: u64,
    /// The names of the first and the second player.
    names: [Option<String>; 2],
    /// Whether the game comes from the file of waiting games, and so has not been counted or printed yet.
    is_waiting: bool,
}

/// The games that earlier runs of a match have saved in its PGN file.
pub(super) struct SavedMatch<'a> {
    path: &'a Path,
    /// The games of the PGN file in their order, followed by the waiting games.
    games: Vec<SavedGame>,
}

impl<'a> SavedMatch<'a> {
    /// Reads the saved games whose settings equal those of `identity`. If the file has several such matches, reads the
    /// latest one. Copies that match's seed to `identity`.
    ///
    /// A missing or empty file gives a match without games. It is an error if the file has games but none has these
    /// settings.
    pub(super) fn read(path: &'a Path, identity: &mut MatchIdentity, engines: &[EngineConfig]) -> Result<Self> {
        let mut games = Vec::new();
        let mut latest_seed = None;
        let mut mismatch = None;
        for (file, is_waiting) in [(path, false), (&PgnOutput::waiting_path(path), true)] {
            for_each_record(file, |record, is_intact| {
                let seed = match identity.seed_of(record) {
                    Ok(seed) => seed,
                    Err(_) if is_waiting => return,
                    Err(difference) => {
                        // A game of another match explains the refusal better than a game that is from no match.
                        if mismatch.is_none() || record.tag(SETTINGS_TAG).is_some() {
                            mismatch = Some(difference);
                        }
                        return;
                    }
                };
                // The file of waiting games decides the seed only if the match was stopped before it counted a game.
                latest_seed = latest_seed.filter(|_| is_waiting).or(Some(seed));
                let names = Color::ALL.map(|side| record.player(side).map(str::to_owned));
                match read_game(record, engines).filter(|_| is_intact) {
                    Some(game) => games.push(SavedGame { game, seed, names, is_waiting }),
                    None => print_to_stderr(&format!(
                        "warning: a game in '{}' is incomplete, and is not counted",
                        file.display()
                    )),
                }
            })?;
        }
        if let (None, Some(mismatch)) = (latest_seed, mismatch) {
            let advice = "repeat the command that wrote the file, or leave out --resume to add a new match to it";
            bail!("cannot resume from '{}': {mismatch}; {advice}", path.display());
        }
        identity.seed = latest_seed.unwrap_or(identity.seed);
        games.retain(|game| game.seed == identity.seed);
        Ok(Self { path, games })
    }

    /// Counts the saved games in `schedule` and in the engines' diagnostics, as if they had just been played.
    pub(super) fn restore(
        self,
        config: &RunnerConfig,
        schedule: &mut MatchSchedule,
        reporter: &mut Reporter,
    ) -> Result<()> {
        let path = self.path.display();
        let mut player = config.tables.clone().map(Player::with_tables).transpose()?;
        for SavedGame { mut game, names, is_waiting, .. } in self.games {
            for (saved, name) in names.iter().zip(reporter.player_names(&game)) {
                if let Some(saved) = saved.as_ref().filter(|saved| !is_same_name(saved, &name)) {
                    bail!("cannot resume from '{path}': its games were played by '{saved}', and not by '{name}'");
                }
            }
            if schedule.needs(game.index) {
                game.blunders = player.as_mut().and_then(|player| game.count_blunders(player, &config.stop));
                ensure!(!config.stop.is_stopped(), "interrupted while reading '{path}'");
                if is_waiting {
                    schedule.uncounted.insert(game.index, game);
                    continue;
                }
                schedule.count(&game);
                // The returned warnings are discarded, because the run that played this game has already shown them.
                reporter.diagnose(&Event::Game(game));
            }
        }
        let count = schedule.stats.tally.games();
        if count > 0 {
            print_to_stderr(&format!("note: resuming the match; games already in '{path}': {count}"));
        }
        Ok(())
    }
}

/// Calls `visit` with each game in the file, and with whether the game could be read to its end. A missing file has no
/// games. A half-written game at the end of the file is removed first.
fn for_each_record(path: &Path, mut visit: impl FnMut(&Record, bool)) -> Result<()> {
    if !path.exists() {
        return Ok(());
    }
    remove_partial_game(path).with_context(|| format!("cannot resume from '{}'", path.display()))?;
    // The path is prefixed with `./`, because `GameFile` would treat a file named `-` as stdin.
    for entry in GameFile::at(&Path::new(".").join(path)).games(Defaults::default())? {
        let entry = entry?;
        entry.record.iter().for_each(|record| visit(record, entry.error.is_none()));
    }
    Ok(())
}

/// Removes a half-written game from the end of the file. Such a game is left if a match is killed during a write.
fn remove_partial_game(path: &Path) -> io::Result<()> {
    let bytes = fs::read(path)?;
    // The file may end in the middle of a character, so it is not decoded. Instead, each code unit (one byte, or two in
    // UTF-16) becomes one ASCII character, with `?` standing for any unit that is not ASCII.
    let (unit_size, low_byte) = match bytes[..] {
        [0xff, 0xfe, ..] => (2, 0),
        [0xfe, 0xff, ..] => (2, 1),
        _ => (1, 0),
    };
    let is_ascii = |unit: &[u8]| unit.iter().enumerate().all(|(i, &byte)| byte < if i == low_byte { 128 } else { 1 });
    let units = bytes.chunks_exact(unit_size).map(|unit| if is_ascii(unit) { char::from(unit[low_byte]) } else { '?' });
    let text = String::from_iter(units);
    let length = unit_size * partial_game_start(&text).unwrap_or(text.len());
    if length < bytes.len() { File::options().write(true).open(path)?.set_len(length as u64) } else { Ok(()) }
}

/// If `text` ends in a half-written game, which has no result yet, returns the offset at which that game starts.
fn partial_game_start(text: &str) -> Option<usize> {
    let first_line = format!("[Event \"{}\"]\n", PgnOutput::EVENT);
    let last_line_start = text.rfind('\n').map_or(0, |newline| newline + 1);
    if first_line.starts_with(&text[last_line_start..]) && last_line_start < text.len() {
        return Some(last_line_start);
    }
    let start = text.rfind(&first_line)?;
    let game = &text[start..];
    let mut move_lines = game.lines().filter(|line| !line.starts_with('['));
    let has_result = move_lines.any(|line| ["1-0", "0-1", "1/2-1/2"].iter().any(|result| line.ends_with(result)));
    // A half-written game has at most one empty line, after its tags. A second empty line means that other text was
    // appended later, and that text must not be cut off.
    (!has_result && game.matches("\n\n").count() < 2).then_some(start)
}
