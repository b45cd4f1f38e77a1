//! Time management: computes how long one move may take from the clocks that the host reports.

use std::num::NonZeroU32;
use std::time::Duration;

use crate::platform::Instant;
use crate::platform::control::Deadlines;
use crate::rules::{Color, Position};

/// The state of both players' clocks, as the host (the GUI or script) reports it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Clocks {
    /// The main time that each player has left, indexed by [`Color::index`].
    pub(crate) time: [Duration; 2],
    /// The time that is added to each player's clock after a move, indexed by [`Color::index`].
    pub(crate) increment: [Duration; 2],
    /// Shogi's byoyomi: extra time for each move on top of the main time. Unused byoyomi is not carried over.
    pub(crate) byoyomi: Duration,
    /// How many moves the main time must last, or `None` if it must last the whole game.
    pub(crate) moves_to_go: Option<NonZeroU32>,
}

impl Clocks {
    /// Adds one increment to the clock of each player who has neither main time nor byoyomi (extra time for each move).
    ///
    /// Some USI hosts add the increment before the move and others add it afterwards, so the engine normally must not
    /// spend it in advance. But a host that asks for a move when the clock is at zero must be one that adds the
    /// increment before the move.
    pub(crate) fn advance_increment_to_empty_clocks(&mut self) {
        for (time, increment) in self.time.iter_mut().zip(self.increment) {
            if time.is_zero() && self.byoyomi.is_zero() {
                *time = increment;
            }
        }
    }
}

/// The time limits of a `go` command. If the command gives both `movetime` and the players' clocks, the shorter limit
/// applies.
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
    /// Sets `move_time` to `time`, unless `move_time` is already shorter.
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

/// The time allowed for one move. Each field is the duration from the start of the search to the deadline of the same
/// name in [`Deadlines`].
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

    /// Returns the budget for the side to move in `position`: a share of its clock, after `overhead` is subtracted.
    fn for_move(clocks: &Clocks, position: Position, overhead: Duration) -> Self {
        /// The search time when only one move is legal. There is nothing to choose, so the search runs only to report a
        /// score.
        const FORCED_MOVE: Duration = Duration::from_millis(2);
        let share = Self::share_of(clocks, position.turn(), overhead);
        if position.count_legal_moves() == 1 { Self { soft: share.spare.min(FORCED_MOVE), ..share } } else { share }
    }

    /// Returns the deadlines of a search that begins at `start`, or `None` if they are too far away to fit in an
    /// `Instant`.
    fn counted_from(self, start: Instant) -> Option<Deadlines> {
        let hard = start.checked_add(self.hard)?;
        Some(Deadlines { spare: start + self.spare, soft: start + self.soft, hard })
    }

    fn share_of(clocks: &Clocks, turn: Color, overhead: Duration) -> Self {
        /// The main time is divided as if this many moves were left, unless `movestogo` gives fewer.
        const MAX_MOVES_TO_GO: u32 = 20;
        let time = clocks.time[turn.index()];
        let increment = clocks.increment[turn.index()];
        // Subtract the overhead from the byoyomi (the extra time for each move) first. Unused byoyomi is lost anyway,
        // while unused main time is kept for later moves.
        let byoyomi = clocks.byoyomi.saturating_sub(overhead);
        let main = time.saturating_sub(overhead.saturating_sub(clocks.byoyomi));
        // With byoyomi, running out of main time does not lose the game. Without byoyomi, keep a quarter of the main
        // time in reserve in case the process stalls.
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
    use proptest::test_runner::RngSeed;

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
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

        #[test]
        fn no_budget_exceeds_the_time_on_the_clock(
            time in 0..100_000u64, increment in 0..10_000u64, byoyomi in 0..300u64,
            moves in 1..50u32, overhead in 0..300u64,
        ) {
            let available = (time + byoyomi).saturating_sub(overhead);
            prop_assert!(hard_ms(time, increment, byoyomi, moves, overhead) <= available.into());
        }
    }
}
