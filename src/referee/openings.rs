//! Fair starts for a match. The real start position is lost for the first player, so it tells little.

use std::collections::HashSet;

use rand::RngExt;
use rand::seq::IndexedRandom;

use crate::player::Rng;
use crate::rules::{Position, Value};
use crate::tablebase::Tablebase;

/// Up to `count` different drawn positions from the openings of games without a quick blunder.
pub(crate) fn drawn_openings(table: &Tablebase, count: usize, rng: &mut Rng) -> Vec<Position> {
    /// Beyond this many it gets hard to find new ones, so a longer match repeats them.
    const MOST: usize = 5000;
    const QUICK_LOSS: Value = Value::Loss(16);
    let mut opening = || {
        (0..rng.random_range(6..=24)).try_fold(Position::start(table.rules()), |position, _| {
            let sound: Vec<_> =
                table.ranked_moves(position).into_iter().filter(|&(_, value)| value > QUICK_LOSS).collect();
            Some(position.play_unchecked(sound.choose(rng)?.0))
        })
    };
    let mut seen = HashSet::new();
    let drawn = std::iter::repeat_with(&mut opening).flatten().filter(|&position| table.value(position) == Value::Draw);
    drawn.filter(|&position| seen.insert(position)).take(count.min(MOST)).collect()
}
