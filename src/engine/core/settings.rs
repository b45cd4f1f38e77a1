//! The engine's options, and the limits that the environment (such as a browser) puts on them.

use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::time::Duration;

use crate::notation::Letters;
use crate::platform::control::Clock;
use crate::player::{Level, Mercy, Opponent};
use crate::rules::RuleSet;

/// An option together with its new value, which has already been validated.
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
    /// `None` stands for the value `auto`.
    PieceLetters(Option<Letters>),
}

/// The current values of the options that are not stored in the `GameState` or the `Player`.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Settings {
    /// Whether the host allows thinking on the opponent's time.
    pub(crate) ponder: bool,
    /// How many of the best moves a search reports: the option `MultiPV`.
    pub(crate) lines: usize,
    /// The time that is reserved on each move for the reply to reach the host.
    pub(crate) overhead: Duration,
    pub(crate) opponent: Opponent,
    /// The option `USI_AnalyseMode`: whether the engine plays at full strength, ignoring the level and the other
    /// settings in `opponent`.
    pub(crate) analyse: bool,
    /// The option `Piece_Letters`: the letters of USI replies. `None` means the letters that the host has used last.
    pub(crate) letters: Option<Letters>,
}

impl Settings {
    pub(crate) const DEFAULT: Self = Self {
        ponder: false,
        lines: 1,
        overhead: Duration::from_millis(10),
        opponent: Opponent { level: Level::PERFECT, mercy: Mercy::NONE, variety: 0 },
        analyse: false,
        letters: None,
    };
}

/// What the environment provides to an engine: a clock, and limits on options such as the hash size. Each driver (the
/// event loop that runs the engine) supplies its own.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Resources {
    pub(crate) clock: &'static dyn Clock,
    /// Whether jobs must return after short slices of work, because the same thread also handles the host's commands.
    pub(crate) is_sliced: bool,
    pub(crate) max_hash_mebibytes: u32,
    pub(crate) max_threads: NonZeroUsize,
    /// The opening words of the error that an option exceeds its maximum. For example, the value "in a browser" gives
    /// the error "in a browser, Hash is capped at 1024".
    pub(crate) place: &'static str,
    /// `Some` forbids setting the option `TablebasePath`, and holds the error message for an attempt. `None` lets the
    /// host choose the table folder.
    pub(crate) table_path_error: Option<&'static str>,
}

impl Resources {
    /// Returns resources that put no limits on the options. Deadlines are measured on `clock`.
    pub(crate) const fn unlimited(clock: &'static dyn Clock) -> Self {
        Self {
            clock,
            is_sliced: false,
            max_hash_mebibytes: u32::MAX,
            max_threads: NonZeroUsize::MAX,
            place: "here",
            table_path_error: None,
        }
    }
}
