//! Answers straight from a table that is already loaded, without a [`Player`](super::Player). These functions keep no
//! state, so they suit a caller that plays thousands of games at once, on any number of threads.

use super::by_table::{ByTable, Effort};
use super::opponent::Style;
use super::proof::ProofMemory;
use super::{Choice, Level, Rng};
use crate::platform::SystemClock;
use crate::platform::control::{Control, StopToken};
use crate::rules::{Game, Move};
use crate::search::{Limits, Scope};
use crate::tablebase::Tablebase;

/// Returns every legal move of `game` with its value, best first, as [`Player::evaluate`](super::Player::evaluate)
/// does. The game must not be over, and `table` must cover it.
pub(crate) fn evaluate(table: &Tablebase, game: &Game, stop: &StopToken) -> Vec<Choice> {
    choices(table, game, &Style::Analyst, &Scope::all_moves(), stop)
}

/// Returns the move that `level` chooses in `game`, as [`Player::choose`](super::Player::choose) does. The game must
/// not be over, and `table` must cover it.
pub(crate) fn choose(table: &Tablebase, game: &Game, level: Level, mut rng: Rng, stop: &StopToken) -> Move {
    if is_quick(game, level) {
        return level.choose(game, table.move_values(game.position()).to_vec(), &mut rng);
    }
    choices(table, game, &Style::Opponent(level.into(), rng), &Scope::default(), stop)[0].mv
}

/// Returns whether [`choose`] only has to look up each move once. Level 20 also plans traps. And once a position has
/// occurred twice, every level needs a proof of how that changes the values.
pub(crate) fn is_quick(game: &Game, level: Level) -> bool {
    level < Level::PERFECT && game.drawing_positions().is_empty()
}

fn choices(table: &Tablebase, game: &Game, style: &Style, scope: &Scope, stop: &StopToken) -> Vec<Choice> {
    let control = &Control::new(stop.clone(), &SystemClock);
    let request = ByTable { table, game, scope, limits: &Limits::new(), control };
    let report = request.run(style, &mut ProofMemory::default(), &mut Effort::default(), &mut drop);
    let lines = report.expect("only a sliced request pauses").lines;
    lines.into_iter().map(|line| Choice { mv: line.moves[0], assessment: line.assessment }).collect()
}
