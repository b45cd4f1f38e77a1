//! How long an engine may think: its time control, its search limits, and its clock during a game.

use std::num::{NonZeroU32, NonZeroU64};
use std::time::Duration;

/// The time that an engine has for a game.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct TimeControl {
    /// The main time at the start of a game.
    pub(crate) time: Duration,
    /// The time that is added to the main time for each move.
    pub(crate) increment: Duration,
    /// The byoyomi: extra time that each move may take once the main time is used up. Any unused part does not carry
    /// over to the next move.
    pub(crate) byoyomi: Duration,
    /// Whether the time for each move is sent to the engine as `movetime` instead of `byoyomi`. Some engines use more
    /// of their time that way.
    pub(crate) as_move_time: bool,
    /// How late a move may be before the engine loses on time.
    pub(crate) margin: Duration,
}

/// The limits that are sent with each `go`. The engine must stop at the first limit that it reaches.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct MoveLimits {
    /// `None` means that the engine plays without a clock.
    pub(crate) control: Option<TimeControl>,
    pub(crate) depth: Option<NonZeroU32>,
    pub(crate) nodes: Option<NonZeroU64>,
}

impl MoveLimits {
    /// Returns whether a depth or a number of nodes is set.
    pub(crate) fn limits_search(&self) -> bool {
        self.depth.is_some() || self.nodes.is_some()
    }
}

/// One side's clock in a game.
#[derive(Clone, Copy, Debug)]
pub(super) struct GameClock {
    control: TimeControl,
    /// The part of the increment that is credited before a move instead of after it. This is the whole increment under
    /// USI, and zero under UCI.
    advance: Duration,
    /// The remaining main time.
    pub(super) left: Duration,
    /// How many moves exceeded the clock, but by less than the allowed margin, and so did not lose the game.
    pub(super) late_moves: u32,
}

impl GameClock {
    pub(super) fn new(limits: &MoveLimits, advances_increment: bool) -> Self {
        /// The timeout for a move without a time control, so that an engine that hangs does not hang the match.
        const UNTIMED: Duration = Duration::from_secs(60);
        let control = limits.control.unwrap_or(TimeControl { byoyomi: UNTIMED, ..TimeControl::default() });
        let advance = if advances_increment { control.increment } else { Duration::ZERO };
        Self { control, advance, left: control.time, late_moves: 0 }
    }

    /// Returns how long the next move may take before the engine loses on time.
    pub(super) fn timeout(&self) -> Duration {
        self.left + self.advance + self.control.byoyomi + self.control.margin
    }

    /// Subtracts the time that a move `took`, and adds the increment.
    pub(super) fn charge(&mut self, took: Duration) {
        self.late_moves += u32::from(took > self.left + self.advance + self.control.byoyomi);
        self.left = (self.left + self.advance).saturating_sub(took) + self.control.increment - self.advance;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_advanced_increment_is_usable_on_the_same_move_and_is_added_once() {
        let ms = Duration::from_millis;
        let control = TimeControl { time: ms(200), increment: ms(1000), margin: ms(50), ..TimeControl::default() };
        let limits = MoveLimits { control: Some(control), ..MoveLimits::default() };
        let after = |advances_increment, took| {
            let mut clock = GameClock::new(&limits, advances_increment);
            let timeout = clock.timeout();
            clock.charge(ms(took));
            (timeout.as_millis(), clock.left.as_millis(), clock.late_moves)
        };
        assert_eq!([100, 900, 1230].map(|took| after(true, took)), [(1250, 1100, 0), (1250, 300, 0), (1250, 0, 1)]);
        assert_eq!([100, 230].map(|took| after(false, took)), [(250, 1100, 0), (250, 1000, 1)]);
    }
}
