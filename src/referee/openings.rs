//! Fair starts for a match. The real start position is lost for the first player, so it tells little.

use std::collections::HashSet;

use rand::RngExt;
use rand::seq::IndexedRandom;

use crate::player::{Choice, Limits, Player, Rng};
use crate::rules::{Game, Position, RuleSet, Value};
use crate::search::Assessment;

/// Up to `count` different drawn positions from the openings of games without a quick blunder.
pub(crate) fn drawn_openings(player: &mut Player, rules: RuleSet, count: usize, rng: &mut Rng) -> Vec<Position> {
    /// Beyond this many it gets hard to find new ones, so a longer match repeats them.
    const MOST: usize = 5000;
    /// Enough to see a blunder, where there is no table.
    const NODES: u64 = 10_000;
    let mut choices = |position| player.evaluate(&Game::new(position), &Limits::new().nodes(NODES));
    let mut drawn_opening = || {
        let mut position = Position::start(rules);
        for _ in 0..rng.random_range(6..=24) {
            let sound: Vec<_> = choices(position).into_iter().filter(is_sound).collect();
            position = position.play_unchecked(sound.choose(rng)?.mv);
        }
        choices(position).first().is_some_and(is_even).then_some(position)
    };
    let mut seen = HashSet::new();
    let drawn = std::iter::repeat_with(&mut drawn_opening).flatten();
    drawn.filter(|&position| seen.insert(position)).take(count.min(MOST)).collect()
}

fn is_sound(choice: &Choice) -> bool {
    const QUICK_LOSS: Value = Value::Loss(16);
    choice.assessment.proven().is_none_or(|value| value > QUICK_LOSS)
}

fn is_even(choice: &Choice) -> bool {
    const ONE_CHICK: i32 = 100;
    match choice.assessment {
        Assessment::Estimate(centichicks) => centichicks.abs() < ONE_CHICK,
        known => known.proven() == Some(Value::Draw),
    }
}
