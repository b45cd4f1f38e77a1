//! How long an engine may think: its clock, and any limit on its search.

use std::num::{NonZeroU32, NonZeroU64};
use std::time::Duration;

/// The time that an engine has for a game.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct TimeControl {
    pub(crate) time: Duration,
    pub(crate) increment: Duration,
    pub(crate) byoyomi: Duration,
    /// Whether the byoyomi is sent as `movetime`, which some engines use more fully.
    pub(crate) as_move_time: bool,
    /// How late a move may be before it loses.
    pub(crate) margin: Duration,
}

/// All that limits an engine's thought. The strictest holds.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Pace {
    pub(crate) control: Option<TimeControl>,
    pub(crate) depth: Option<NonZeroU32>,
    pub(crate) nodes: Option<NonZeroU64>,
}

/// One side's clock in a game.
#[derive(Clone, Copy, Debug)]
pub(super) struct GameClock {
    control: TimeControl,
    /// Of the main time.
    pub(super) left: Duration,
    /// The moves that came after the flag had fallen, though within the margin.
    pub(super) late_moves: u32,
}

impl GameClock {
    pub(super) fn new(pace: &Pace) -> Self {
        /// For a move without a time control, so that an engine that hangs does not hang the match.
        const UNTIMED: Duration = Duration::from_secs(60);
        let control = pace.control.unwrap_or(TimeControl { byoyomi: UNTIMED, ..TimeControl::default() });
        Self { control, left: control.time, late_moves: 0 }
    }

    /// How long the next move may take before it loses.
    pub(super) fn patience(&self) -> Duration {
        self.left + self.control.byoyomi + self.control.margin
    }

    /// Counts a move that `took` so long.
    pub(super) fn press(&mut self, took: Duration) {
        self.late_moves += u32::from(took > self.left + self.control.byoyomi);
        self.left = self.left.saturating_sub(took) + self.control.increment;
    }
}
