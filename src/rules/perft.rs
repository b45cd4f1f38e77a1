//! Perft: counts all move sequences of a given length, to test and benchmark the move generator.

use fearless_simd::{Level, Simd, dispatch};
use fearless_simd_macros::simd;

use super::{Color, MoveList, Position, RuleSet};

impl Position {
    /// Counts the sequences of legal moves that are exactly `depth` plies long. A finished game has no moves.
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
            _ => dispatch!(simd_level(), simd => count(simd, self, depth)),
        }
    }
}

/// Returns the best SIMD instruction set of this processor, but at most AVX2. With AVX-512 the compiler turns the move
/// generator's table look-ups into gather instructions, which are slow on many Xeons.
fn simd_level() -> Level {
    let best = Level::new();
    #[cfg(target_arch = "x86_64")]
    let best = best.as_avx2().map_or(best, Level::Avx2);
    best
}

/// Computes perft for a `depth` of 2 or more. The function has no explicit SIMD code, but runs faster when it is
/// compiled for a newer instruction set.
#[simd]
fn count<S: Simd>(simd: S, position: Position, depth: u8) -> u64 {
    let mut total = 0;
    match (depth, position.turn(), position.rules()) {
        // The last two plies take most of the time, so they are compiled separately for each side and rule set.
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
    let position = position.specialized(turn, rules);
    let mut total = 0;
    // First collect all child positions, and then count their moves in a second loop. Generating moves causes branch
    // mispredictions, and in a single loop those would also stall the counting, which has no branches.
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
        total += Position::from_packed(key).specialized(!turn, rules).count_legal_moves() as u64;
    }
    total
}
