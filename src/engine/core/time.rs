//! Time management: from clocks to the time that one move may take.

use std::num::NonZeroU32;
use std::time::Duration;

use crate::platform::control::{Deadlines, Instant};
use crate::rules::{Color, Position};

/// The clocks as a host reports them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Clocks {
    /// By [`Color::index`].
    pub(crate) time: [Duration; 2],
    /// By [`Color::index`]. It is earned only once the move is made.
    pub(crate) increment: [Duration; 2],
    /// Granted for each move on top of the main time.
    pub(crate) byoyomi: Duration,
    /// How many moves the main time must last, if not the whole game.
    pub(crate) moves_to_go: Option<NonZeroU32>,
}

impl Clocks {
    /// Some USI hosts pay the increment before the move and others after it, so it is not safe to spend. But the second
    /// kind never asks for a move with no time at all, so an empty clock may spend it.
    pub(crate) fn advance_increment_to_empty_clocks(&mut self) {
        for (time, increment) in self.time.iter_mut().zip(self.increment) {
            if time.is_zero() && self.byoyomi.is_zero() {
                *time = increment;
            }
        }
    }
}

/// Everything that a `go` says about time. If it has both a time for the move and clocks, the stricter applies.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Timing {
    /// A fixed time for this move: `go movetime`.
    pub(crate) move_time: Option<Duration>,
    pub(crate) clocks: Option<Clocks>,
    /// The time that is reserved for the reply to reach the host. The engine sets it from its options.
    pub(crate) overhead: Duration,
    /// Whether only `stop` ends the search: `go infinite`.
    pub(crate) infinite: bool,
    /// Whether the time starts to run only at `ponderhit`: `go ponder`.
    pub(crate) ponder: bool,
}

impl Timing {
    /// Sets the time for the move to `time`, unless it is shorter already.
    pub(crate) fn limit_move_time(&mut self, time: Duration) {
        self.move_time = Some(self.move_time.map_or(time, |other| other.min(time)));
    }

    /// Returns whether the search runs until the host sends `stop` or `ponderhit`.
    pub(super) fn is_endless(&self) -> bool {
        self.infinite || self.ponder
    }

    /// Returns the deadlines for a search of `position` that begins at `start`, or `None` if it has no time limit.
    pub(super) fn deadlines(&self, position: Position, start: Instant) -> Option<Deadlines> {
        if self.is_endless() {
            return None;
        }
        let fixed = self.move_time.map(|time| Budget::fixed(time.saturating_sub(self.overhead)));
        let shared = self.clocks.map(|clocks| Budget::for_move(&clocks, position, self.overhead));
        fixed.into_iter().chain(shared).reduce(Budget::min)?.counted_from(start)
    }
}

/// The time for one move, up to each of the [`Deadlines`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Budget {
    spare: Duration,
    soft: Duration,
    hard: Duration,
}

impl Budget {
    fn fixed(time: Duration) -> Self {
        Self { spare: time, soft: time, hard: time }
    }

    /// The mover's share of `clocks` for the move in `position`, less `overhead`.
    fn for_move(clocks: &Clocks, position: Position, overhead: Duration) -> Self {
        /// A forced move is looked at only for a score to report.
        const FORCED_MOVE: Duration = Duration::from_millis(2);
        let share = Self::share_of(clocks, position.turn(), overhead);
        if position.count_legal_moves() == 1 { Self { soft: share.spare.min(FORCED_MOVE), ..share } } else { share }
    }

    /// There are no deadlines if they lie past the end of time.
    fn counted_from(self, start: Instant) -> Option<Deadlines> {
        let hard = start.checked_add(self.hard)?;
        Some(Deadlines { spare: start + self.spare, soft: start + self.soft, hard })
    }

    fn share_of(clocks: &Clocks, turn: Color, overhead: Duration) -> Self {
        /// The main time is spread as if the game always had this many moves to go.
        const MAX_MOVES_TO_GO: u32 = 20;
        let time = clocks.time[turn.index()];
        let increment = clocks.increment[turn.index()];
        // The overhead comes out of the byoyomi first, since what is left of that is lost anyway.
        let byoyomi = clocks.byoyomi.saturating_sub(overhead);
        let main = time.saturating_sub(overhead.saturating_sub(clocks.byoyomi));
        // Under byoyomi an empty clock loses nothing; otherwise some must be left for a stall.
        let usable = if byoyomi.is_zero() { main * 3 / 4 } else { main };
        let share = main / clocks.moves_to_go.map_or(MAX_MOVES_TO_GO, |moves| moves.get().min(MAX_MOVES_TO_GO))
            + increment * 3 / 4;
        let part = |time: Duration| time.min(usable) + byoyomi;
        Self { spare: part(share / 6), soft: part(share * 2 / 3), hard: part(share * 2) }
    }

    fn min(self, other: Self) -> Self {
        Self { spare: self.spare.min(other.spare), soft: self.soft.min(other.soft), hard: self.hard.min(other.hard) }
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    fn hard_ms(time: u64, increment: u64, byoyomi: u64, moves_left: u32, overhead: u64) -> u128 {
        let ms = Duration::from_millis;
        let time = [ms(600_000), ms(time)];
        let increment = [ms(0), ms(increment)];
        let clocks = Clocks { time, increment, byoyomi: ms(byoyomi), moves_to_go: NonZeroU32::new(moves_left) };
        let budget = Budget::share_of(&clocks, Color::Second, ms(overhead));
        assert!(budget.soft <= budget.hard);
        budget.hard.as_millis()
    }

    #[test]
    fn each_kind_of_clock_gets_its_share() {
        assert_eq!(hard_ms(0, 0, 100, u32::MAX, 10), 90, "byoyomi is used up");
        assert_eq!(hard_ms(10_000, 0, 100, u32::MAX, 10), 1090, "main time adds to it");
        assert_eq!(hard_ms(300, 5000, 0, u32::MAX, 20), 210, "an increment is not spent before it is earned");
        assert_eq!(hard_ms(1010, 0, 0, 1, 10), 750, "the last move of a session keeps a margin");
        assert_eq!(hard_ms(0, 0, 0, u32::MAX, 10), 0);
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: proptest::test_runner::RngSeed::Fixed(1), ..ProptestConfig::default() })]

        #[test]
        fn no_budget_exceeds_the_time_on_the_clock(
            time in 0..100_000u64, increment in 0..10_000u64, byoyomi in 0..300u64, moves in 1..50u32, overhead in 0..300u64,
        ) {
            prop_assert!(hard_ms(time, increment, byoyomi, moves, overhead) <= (time + byoyomi).saturating_sub(overhead).into());
        }
    }
}
