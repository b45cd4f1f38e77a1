//! Stores the values of XBoard's `level`, `st`, `sd` and `time` commands, and turns them into the limits of a search.

use std::num::NonZeroU32;
use std::time::Duration;

use crate::engine::core::{Clocks, Request, Timing};
use crate::search::Limits;

/// The time control that the `level` command sets, such as 40 moves in 5 minutes with no increment.
#[derive(Clone, Copy, Debug, Default)]
pub(in crate::engine::protocol) struct Period {
    /// The number of moves after which `time` is added to the clock again, or `None` if `time` is for the whole game.
    pub(super) moves: Option<NonZeroU32>,
    pub(super) time: Duration,
    pub(super) increment: Duration,
}

#[derive(Clone, Copy, Debug)]
pub(in crate::engine::protocol) enum TimeSetting {
    Level(Period),
    PerMove(Duration),
    Depth(u8),
    /// The time that is left on the engine's clock.
    Remaining(Duration),
}

#[derive(Debug, Default)]
pub(super) struct TimeLimits {
    level: Option<Period>,
    /// How many plies had been played when the `level` command arrived. A time control such as "40 moves in 5 minutes"
    /// counts its moves from that ply.
    plies_before: usize,
    remaining: Option<Duration>,
    per_move: Option<Duration>,
    depth: Option<u8>,
}

impl TimeLimits {
    pub(super) fn new_game(&mut self) {
        self.remaining = None;
        self.depth = None;
    }

    /// Counts the time control's moves from ply 0 again. Call this when the game is replaced by a new position.
    pub(super) fn restart(&mut self) {
        self.plies_before = 0;
    }

    /// Stores `setting`, which arrived when `plies` plies of the game had been played.
    pub(super) fn set(&mut self, setting: TimeSetting, plies: usize) {
        match setting {
            TimeSetting::Level(level) => {
                *self = Self { level: Some(level), plies_before: plies, depth: self.depth, ..Self::default() };
            }
            TimeSetting::PerMove(time) => self.per_move = Some(time),
            TimeSetting::Depth(depth) => self.depth = Some(depth),
            TimeSetting::Remaining(time) => self.remaining = Some(time),
        }
    }

    /// Returns the search request for the engine's next move. `plies` is the number of plies played so far. The
    /// opponent's clock is not stored, so the request uses the engine's remaining time for both players.
    pub(super) fn move_request(&self, plies: usize) -> Request {
        let Period { moves, increment, .. } = self.level.unwrap_or_default();
        let moves_to_go = moves.and_then(|moves| {
            NonZeroU32::new(moves.get() - (plies.saturating_sub(self.plies_before) / 2) as u32 % moves)
        });
        let time = self.remaining.or(self.level.map(|level| level.time)).filter(|_| self.per_move.is_none());
        let clocks =
            time.map(|time| Clocks { time: [time; 2], increment: [increment; 2], moves_to_go, ..Clocks::default() });
        let timing = Timing { clocks, move_time: self.per_move, ..Timing::default() };
        Request { timing, limits: Limits { depth: self.depth, ..Limits::new() }, ..Request::default() }
    }
}
