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
    /// The part of the increment that may be used on the move that earns it.
    advance: Duration,
    /// Of the main time.
    pub(super) left: Duration,
    /// The moves that came after the flag had fallen, though within the margin.
    pub(super) late_moves: u32,
}

impl GameClock {
    pub(super) fn new(pace: &Pace, advances_increment: bool) -> Self {
        /// For a move without a time control, so that an engine that hangs does not hang the match.
        const UNTIMED: Duration = Duration::from_secs(60);
        let control = pace.control.unwrap_or(TimeControl { byoyomi: UNTIMED, ..TimeControl::default() });
        let advance = if advances_increment { control.increment } else { Duration::ZERO };
        Self { control, advance, left: control.time, late_moves: 0 }
    }

    /// How long the next move may take before it loses.
    pub(super) fn patience(&self) -> Duration {
        self.left + self.advance + self.control.byoyomi + self.control.margin
    }

    /// Counts a move that `took` so long.
    pub(super) fn press(&mut self, took: Duration) {
        self.late_moves += u32::from(took > self.left + self.advance + self.control.byoyomi);
        self.left = (self.left + self.advance).saturating_sub(took) + self.control.increment - self.advance;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_increment_in_advance_is_there_for_the_same_move_and_is_paid_once() {
        let ms = Duration::from_millis;
        let control = TimeControl { time: ms(200), increment: ms(1000), margin: ms(50), ..TimeControl::default() };
        let pace = Pace { control: Some(control), ..Pace::default() };
        let after = |advances_increment, took| {
            let mut clock = GameClock::new(&pace, advances_increment);
            let patience = clock.patience();
            clock.press(ms(took));
            (patience.as_millis(), clock.left.as_millis(), clock.late_moves)
        };
        assert_eq!([100, 900, 1230].map(|took| after(true, took)), [(1250, 1100, 0), (1250, 300, 0), (1250, 0, 1)]);
        assert_eq!([100, 230].map(|took| after(false, took)), [(250, 1100, 0), (250, 1000, 1)]);
    }
}
