//! The engine's options, and the bounds that its driver sets to them.

use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::time::Duration;

use crate::platform::control::Clock;
use crate::player::{Level, Mercy, Opponent};
use crate::rules::RuleSet;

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
    Mercy(Mercy),
    Variety(u16),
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
    pub(crate) opponent: Opponent,
    pub(crate) analyse: bool,
}

impl Settings {
    pub(crate) const DEFAULT: Self = Self {
        ponder: false,
        lines: 1,
        overhead: Duration::from_millis(10),
        opponent: Opponent { level: Level::PERFECT, mercy: Mercy::NONE, variety: 0 },
        analyse: false,
    };
}

/// What a driver grants its engine.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Resources {
    pub(crate) clock: &'static dyn Clock,
    /// Whether jobs must work in short steps, because they share their thread with the commands.
    pub(crate) is_sliced: bool,
    pub(crate) max_hash_mebibytes: u32,
    pub(crate) max_threads: NonZeroUsize,
    /// Where those caps hold, for the error that tells of them: "on the board", say.
    pub(crate) place: &'static str,
    /// If the host may not choose the folder of tables, the error that says why.
    pub(crate) fixed_folder: Option<&'static str>,
}

impl Resources {
    /// All that the host may ask for, with deadlines on `clock`.
    pub(crate) const fn unlimited(clock: &'static dyn Clock) -> Self {
        Self {
            clock,
            is_sliced: false,
            max_hash_mebibytes: u32::MAX,
            max_threads: NonZeroUsize::MAX,
            place: "here",
            fixed_folder: None,
        }
    }
}
