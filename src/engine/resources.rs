//! What searches work with: the settings, the hash table, the tables and the random numbers.

use std::io;
use std::num::NonZeroUsize;

use super::command::Refusal;
use super::options::{Setting, Settings};
use crate::player::Player;
use crate::tablebase::TableCache;

pub(super) struct Resources {
    pub(super) settings: Settings,
    pub(super) player: Player,
}

impl Resources {
    pub(super) fn new() -> io::Result<Self> {
        Ok(Self { settings: Settings::DEFAULT, player: Player::new()? })
    }

    /// Changes a setting. A running search keeps what it was given.
    pub(super) fn apply(&mut self, setting: Setting) -> Result<(), Refusal> {
        let Self { settings, player } = self;
        match setting {
            Setting::HashMebibytes(size) if size == settings.hash_mebibytes => {}
            Setting::HashMebibytes(size) => {
                let refusal = |error| {
                    let kept = settings.hash_mebibytes;
                    Refusal::of(
                        "option",
                        format!("no memory for a hash of {size} MiB ({error}): it stays at {kept} MiB"),
                    )
                };
                player.set_hash_mebibytes(size).map_err(refusal)?;
                settings.hash_mebibytes = size;
            }
            Setting::ClearHash => player.clear_hash(),
            Setting::Seed(seed) => player.set_seed(if seed == 0 { rand::random() } else { seed }),
            Setting::Variant(rules) => settings.rules = rules,
            Setting::Ponder(ponder) => settings.ponder = ponder,
            Setting::Threads(threads) => player.set_threads(NonZeroUsize::new(threads).unwrap_or(NonZeroUsize::MIN)),
            Setting::MultiPv(lines) => settings.lines = lines,
            Setting::MoveOverhead(overhead) => settings.overhead = overhead,
            Setting::Tablebase(tablebase) => player.set_uses_tables(tablebase),
            Setting::TablebasePath(folder) => player.set_table_folder(folder.unwrap_or(TableCache::default().folder)),
            Setting::Level(skill) => settings.skill = skill,
            Setting::AnalyseMode(analyse) => settings.analyse = analyse,
        }
        Ok(())
    }
}
