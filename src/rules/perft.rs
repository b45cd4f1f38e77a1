//! Counting move sequences, to check the generator and to time it.

use fearless_simd::{Level, Simd, dispatch};
use fearless_simd_macros::simd;

use super::{Color, MoveList, Position, RuleSet};

impl Position {
    /// The number of move sequences of exactly `depth` plies. A finished game has no moves.
    ///
    /// ```
    /// use zlapmy_lwa::{Position, RuleSet};
    ///
    /// assert_eq!(Position::start(RuleSet::Dobutsu).perft(4), 976);
    /// ```
    pub fn perft(self, depth: u8) -> u64 {
        match depth {
            0 => 1,
            1 => self.count_legal_moves() as u64,
            _ => dispatch!(level(), simd => count(simd, self, depth)),
        }
    }
}

/// At most AVX2. For AVX-512 the compiler makes gathers of the table look-ups, and many Xeons run those slowly.
fn level() -> Level {
    let best = Level::new();
    #[cfg(target_arch = "x86_64")]
    let best = best.as_avx2().map_or(best, Level::Avx2);
    best
}

/// Counts two plies or more. It has no vector code of its own, but gains from the instructions of each level.
#[simd]
fn count<S: Simd>(simd: S, position: Position, depth: u8) -> u64 {
    let mut total = 0;
    match (depth, position.turn(), position.rules()) {
        // Most of the time goes into the last two plies, so each case gets code of its own.
        (2, Color::First, RuleSet::ZlapmyLwa) => total = count_two(position, Color::First, RuleSet::ZlapmyLwa),
        (2, Color::Second, RuleSet::ZlapmyLwa) => total = count_two(position, Color::Second, RuleSet::ZlapmyLwa),
        (2, Color::First, RuleSet::Dobutsu) => total = count_two(position, Color::First, RuleSet::Dobutsu),
        (2, Color::Second, RuleSet::Dobutsu) => total = count_two(position, Color::Second, RuleSet::Dobutsu),
        _ => position.for_each_legal_move(
            #[inline(always)]
            |mv| total += count(simd, position.play_unchecked(mv), depth - 1),
        ),
    }
    total
}

#[inline(always)]
fn count_two(position: Position, turn: Color, rules: RuleSet) -> u64 {
    let position = position.known_to_be(turn, rules);
    let mut total = 0;
    // Listing first keeps the generator's unpredictable branches from stalling the counts, which have none.
    let mut keys = [0; MoveList::CAPACITY.next_power_of_two()];
    let mut children = 0;
    position.for_each_legal_move(
        #[inline(always)]
        |mv| {
            keys[children % keys.len()] = position.play_unchecked(mv).key();
            children += 1;
        },
    );
    for &key in &keys[..children] {
        total += Position::from_packed(key).known_to_be(!turn, rules).count_legal_moves() as u64;
    }
    total
}
