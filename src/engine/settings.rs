//! The engine's options.

use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::time::Duration;

use super::{Engine, Refusal};
use crate::limits::{GUEST_HASH_MEBIBYTES, GUEST_THREADS};
use crate::player::Level;
use crate::rules::RuleSet;
use crate::system;

/// An option with a checked value.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Setting {
    Variant(RuleSet),
    HashMebibytes(u32),
    Ponder(bool),
    Threads(NonZeroUsize),
    MultiPv(usize),
    MoveOverhead(Duration),
    Tablebase(bool),
    TablebasePath(Option<PathBuf>),
    Level(Level),
    Seed(u64),
    ClearHash,
    AnalyseMode(bool),
}

/// The values in force that neither the board nor the player holds.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Settings {
    /// Whether the host allows thinking on the opponent's time.
    pub(crate) ponder: bool,
    pub(crate) lines: usize,
    pub(crate) overhead: Duration,
    pub(crate) level: Level,
    pub(crate) analyse: bool,
}

impl Settings {
    pub(crate) const DEFAULT: Self =
        Self { ponder: false, lines: 1, overhead: Duration::from_millis(10), level: Level::PERFECT, analyse: false };
}

/// How far the host is trusted with this machine.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Trust {
    /// It has started the program.
    Owner,
    /// It has come over a socket. It names no path, and gets little memory and few threads.
    #[cfg_attr(not(feature = "board"), expect(dead_code))]
    Guest,
}

impl Engine {
    /// Changes a setting. A running search keeps what it was given.
    pub(crate) fn set(&mut self, setting: Setting) -> Result<(), Refusal> {
        let Self { settings, player, board, usual_folder, trust, .. } = self;
        let is_guest = *trust != Trust::Owner;
        match setting {
            Setting::TablebasePath(_) if is_guest => return Err(Refusal::NoPathForGuest),
            Setting::HashMebibytes(wanted) if is_guest && wanted > GUEST_HASH_MEBIBYTES => {
                self.set(Setting::HashMebibytes(GUEST_HASH_MEBIBYTES))?;
                return Err(Refusal::Capped { option: "Hash", most: GUEST_HASH_MEBIBYTES as usize });
            }
            Setting::Threads(wanted) if is_guest && wanted > GUEST_THREADS => {
                player.set_threads(GUEST_THREADS);
                return Err(Refusal::Capped { option: "Threads", most: GUEST_THREADS.get() });
            }
            Setting::Variant(rules) => board.set_rules(rules),
            Setting::HashMebibytes(wanted) => {
                let kept = player.hash_mebibytes();
                player.set_hash_mebibytes(wanted).map_err(|cause| Refusal::NoMemory { wanted, kept, cause })?;
            }
            Setting::ClearHash => player.clear_hash(),
            Setting::Seed(0) => player.set_seed(system::random_seed()),
            Setting::Seed(seed) => player.set_seed(seed),
            Setting::Threads(threads) => player.set_threads(threads),
            Setting::Tablebase(uses_tables) => player.set_uses_tables(uses_tables),
            Setting::TablebasePath(folder) => player.set_table_folder(folder.as_ref().unwrap_or(usual_folder)),
            Setting::Ponder(ponder) => settings.ponder = ponder,
            Setting::MultiPv(lines) => settings.lines = lines,
            Setting::MoveOverhead(overhead) => settings.overhead = overhead,
            Setting::Level(level) => settings.level = level,
            Setting::AnalyseMode(analyse) => settings.analyse = analyse,
        }
        Ok(())
    }
}
