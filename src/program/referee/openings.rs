//! Where the games of a match start. The real start position is lost for the first player, so it tells little.

use std::collections::HashSet;
use std::sync::{Mutex, MutexGuard, PoisonError};

use rand::RngExt;
use rand::seq::IndexedRandom;

use crate::player::{Choice, Rng};
use crate::rules::{Game, Position, RuleSet, Value};
use crate::search::{Assessment, Limits};

/// An opening for each pair of games. They are taken from their source as they are needed, since a sequential test
/// may need ten or thousands, and are reused once that has run out.
pub(crate) struct Openings(Mutex<Supply>);

struct Supply {
    taken: Vec<Game>,
    source: Box<dyn Iterator<Item = Game> + Send>,
}

impl Openings {
    /// `source` must have at least one, and all under the same rules.
    pub(crate) fn new(source: impl IntoIterator<Item = Game, IntoIter: Send + 'static>) -> Self {
        Self(Mutex::new(Supply { taken: Vec::new(), source: Box::new(source.into_iter().fuse()) }))
    }

    /// The opening of pair number `pair`, from 0.
    pub(super) fn of_pair(&self, pair: usize) -> Game {
        let Supply { taken, source } = &mut *self.supply();
        taken.extend(source.take((pair + 1).saturating_sub(taken.len())));
        taken[pair % taken.len()].clone()
    }

    pub(crate) fn rules(&self) -> RuleSet {
        self.of_pair(0).start().rules()
    }

    /// How many have been taken so far.
    pub(crate) fn taken(&self) -> usize {
        self.supply().taken.len()
    }

    fn supply(&self) -> MutexGuard<'_, Supply> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// Different drawn positions from the openings of games without a quick blunder. `evaluate` is a player's.
pub(crate) fn drawn_openings(
    mut evaluate: impl FnMut(&Game, &Limits) -> Vec<Choice>,
    rules: RuleSet,
    mut rng: Rng,
) -> impl Iterator<Item = Position> {
    /// Beyond this many it gets hard to find new ones, so a longer match repeats them.
    const MOST: usize = 5000;
    /// Enough to see a blunder, where there is no table.
    const NODES: u64 = 10_000;
    let mut choices = move |position| evaluate(&Game::new(position), &Limits::new().nodes(NODES));
    let drawn_opening = move || {
        let mut position = Position::start(rules);
        for _ in 0..rng.random_range(6..=24) {
            let sound: Vec<_> = choices(position).into_iter().filter(is_sound).collect();
            position = position.play_unchecked(sound.choose(&mut rng)?.mv);
        }
        choices(position).first().is_some_and(is_even).then_some(position)
    };
    let mut seen = HashSet::new();
    std::iter::repeat_with(drawn_opening).flatten().filter(move |&position| seen.insert(position)).take(MOST)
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
