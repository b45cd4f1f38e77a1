//! The positions or games from which the games of `match` and `rate` start.
//!
//! By default these are varied positions that are draws with perfect play. The standard start position is lost for the
//! first player, so games from there would show little about the engines.

use std::collections::HashSet;

use rand::RngExt;
use rand::seq::IndexedRandom;

use crate::player::{Choice, Rng};
use crate::rules::{Game, Position, RuleSet, Value};
use crate::search::{Assessment, Limits};

/// Supplies an opening for each pair of games, and starts again with the first opening once all have been used.
///
/// The openings are generated on demand, because a match with `--sprt` has no fixed length: it may need ten openings or
/// several thousand.
pub(crate) struct Openings {
    known: Vec<Game>,
    source: Box<dyn Iterator<Item = Game>>,
}

impl Openings {
    /// `source` must yield at least one opening.
    pub(crate) fn new(source: impl IntoIterator<Item = Game, IntoIter: 'static>) -> Self {
        Self { known: Vec::new(), source: Box::new(source.into_iter().fuse()) }
    }

    /// Returns the opening for the pair of games with this index.
    pub(super) fn of_pair(&mut self, pair: usize) -> Game {
        self.known.extend(self.source.by_ref().take((pair + 1).saturating_sub(self.known.len())));
        self.known[pair % self.known.len()].clone()
    }

    /// Returns how many openings have been generated so far.
    pub(super) fn known(&self) -> usize {
        self.known.len()
    }
}

/// Returns distinct positions that are draws with perfect play. Each is reached from the start position by 6 to 24
/// random moves that avoid a quick loss.
///
/// `evaluate` must call [`Player::evaluate`](crate::player::Player::evaluate).
pub(crate) fn drawn_openings(
    mut evaluate: impl FnMut(&Game, &Limits) -> Vec<Choice>,
    rules: RuleSet,
    mut rng: Rng,
) -> impl Iterator<Item = Position> {
    /// After this many openings, new ones get hard to find. A longer match repeats the openings.
    const MAX_OPENINGS: usize = 5000;
    /// The node limit of the search that replaces the table if there is none. It is enough to see a quick loss.
    const NODES: u64 = 10_000;
    let mut choices = move |position| evaluate(&Game::new(position), &Limits::new().nodes(NODES));
    let drawn_opening = move || {
        let mut position = Position::start(rules);
        for _ in 0..rng.random_range(6..=24) {
            let safe: Vec<_> = choices(position).into_iter().filter(avoids_quick_loss).collect();
            position = position.play_unchecked(safe.choose(&mut rng)?.mv);
        }
        choices(position).first().is_some_and(is_even).then_some(position)
    };
    let mut seen = HashSet::new();
    std::iter::repeat_with(drawn_opening).flatten().filter(move |&position| seen.insert(position)).take(MAX_OPENINGS)
}

fn avoids_quick_loss(choice: &Choice) -> bool {
    const QUICK_LOSS: Value = Value::Loss(16);
    choice.assessment.proven().is_none_or(|value| value > QUICK_LOSS)
}

/// Returns whether the move `choice` leads to a draw. If only a search estimate is available, returns whether neither
/// side leads by as much as the value of one chick.
fn is_even(choice: &Choice) -> bool {
    const ONE_CHICK: i32 = 100;
    match choice.assessment {
        Assessment::Estimate(centichicks) => centichicks.abs() < ONE_CHICK,
        known => known.proven() == Some(Value::Draw),
    }
}
