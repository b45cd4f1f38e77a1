//! Time management: from clocks to the time that one move may take.

use std::num::NonZeroU32;
use std::time::{Duration, Instant};

use crate::control::Deadlines;
use crate::rules::{Color, Game};

/// How many moves the main time must last.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Session {
    #[default]
    WholeGame,
    MovesLeft(NonZeroU32),
    /// The clock is refilled after every so many moves.
    Every(NonZeroU32),
}

/// The clocks as a host reports them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Clocks {
    /// By [`Color::index`].
    pub(crate) time: [Duration; 2],
    /// Earned only once the move is made.
    pub(crate) increment: [Duration; 2],
    /// Granted for each move on top of the main time.
    pub(crate) byoyomi: Duration,
    pub(crate) session: Session,
}

/// The time for one move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Budget {
    /// No new iteration starts after this.
    soft: Duration,
    hard: Duration,
}

impl Budget {
    pub(super) fn fixed(time: Duration) -> Self {
        Self { soft: time, hard: time }
    }

    /// The budget of the side to move in `game`, who keeps `overhead` back.
    pub(super) fn from_clocks(clocks: &Clocks, game: &Game, overhead: Duration) -> Self {
        let moves_left = match clocks.session {
            Session::WholeGame => u32::MAX,
            Session::MovesLeft(moves) => moves.get(),
            Session::Every(moves) => moves.get() - (game.moves().len() / 2) as u32 % moves,
        };
        Self::share_of(clocks, game.position().turn(), moves_left, overhead)
    }

    fn share_of(clocks: &Clocks, turn: Color, moves_left: u32, overhead: Duration) -> Self {
        /// The main time is spread as if the game always had this many moves to go.
        const HORIZON: u32 = 20;
        let (time, increment) = (clocks.time[turn.index()], clocks.increment[turn.index()]);
        // The overhead comes out of the byoyomi first, since what is left of that is lost anyway.
        let byoyomi = clocks.byoyomi.saturating_sub(overhead);
        let main = time.saturating_sub(overhead.saturating_sub(clocks.byoyomi));
        // Under byoyomi an empty clock loses nothing; otherwise some must be left for a stall.
        let usable = if byoyomi.is_zero() { main * 3 / 4 } else { main };
        let share = main / moves_left.min(HORIZON) + increment * 3 / 4;
        Self { soft: (share * 2 / 3).min(usable) + byoyomi, hard: (share * 2).min(usable) + byoyomi }
    }

    /// The stricter of two budgets.
    pub(super) fn min(self, other: Self) -> Self {
        Self { soft: self.soft.min(other.soft), hard: self.hard.min(other.hard) }
    }

    /// For a forced move: the search only looks for a score to report.
    pub(super) fn hurried(self) -> Self {
        Self { soft: Duration::ZERO, ..self }
    }

    pub(super) fn counted_from(self, start: Instant) -> Deadlines {
        Deadlines { soft: start + self.soft, hard: start + self.hard }
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    fn hard_ms(time: u64, increment: u64, byoyomi: u64, moves_left: u32, overhead: u64) -> u128 {
        let ms = Duration::from_millis;
        let (time, increment) = ([ms(600_000), ms(time)], [ms(0), ms(increment)]);
        let clocks = Clocks { time, increment, byoyomi: ms(byoyomi), session: Session::WholeGame };
        let budget = Budget::share_of(&clocks, Color::Second, moves_left, ms(overhead));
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
        #[test]
        fn no_budget_passes_the_flag(
            time in 0..100_000u64, increment in 0..10_000u64, byoyomi in 0..300u64, moves in 1..50u32, overhead in 0..300u64,
        ) {
            prop_assert!(hard_ms(time, increment, byoyomi, moves, overhead) <= (time + byoyomi).saturating_sub(overhead).into());
        }
    }
}
