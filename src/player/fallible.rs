//! How a strong but fallible opponent weighs the moves of a position.
//!
//! The figures are fitted to Fairy-Stockfish's choices at 20 ms a move; `lab opponent` makes that fit.

use crate::rules::{Position, Value};

/// How much more tempting a move is if it returns to an earlier position.
pub(crate) const PULL_OF_REPETITION: f64 = 5.0;
/// How much of the risk is left in a position that the opponent has already got right.
pub(crate) const RISK_ON_RETURN: f64 = 0.1;
/// How much more tempting a move is for each square of [`room`].
pub(crate) const PER_SQUARE: f64 = 1.26;
/// How often a mistake that loses within so many plies is played, beside a sound move that is as tempting.
pub(crate) const BLINDNESS: [(u16, f64); 5] = [(4, 0.0), (22, 0.004), (28, 0.03), (40, 0.08), (u16::MAX, 0.18)];

/// The moves of one position.
pub(super) struct Fork {
    /// Where each move that keeps the result leads, and how tempting it is.
    pub(super) sound: Vec<(Position, f64)>,
    /// How tempting the other moves are together.
    pub(super) unsound: f64,
}

impl Fork {
    pub(super) fn of(table: &dyn Fn(Position) -> Value, position: Position) -> Self {
        let reach = |mv| (position.play_unchecked(mv), table(position.play_unchecked(mv)).one_ply_earlier());
        let moves: Vec<_> = position.legal_moves().into_iter().map(reach).collect();
        let result = moves.iter().map(|(_, value)| value.result()).max();
        let mut fork = Self { sound: Vec::new(), unsound: 0.0 };
        for (reached, value) in moves {
            if Some(value.result()) == result {
                fork.sound.push((reached, allure(reached)));
            } else {
                fork.unsound += allure(reached) * BLINDNESS[blindness_class(value)].1;
            }
        }
        fork
    }
}

/// How tempting the move to `reached` is.
fn allure(reached: Position) -> f64 {
    PER_SQUARE.powi(room(reached))
}

/// What players like about the move to `reached`: to attack more squares than the opponent, and the lion.
pub(crate) fn room(reached: Position) -> i32 {
    let squares = |color| reached.attacks(color).size() as i32;
    squares(!reached.turn()) - squares(reached.turn()) + 2 * i32::from(reached.in_check(reached.turn()))
}

/// The place in [`BLINDNESS`] of a mistake of this `value`. Missing a win is as easy as missing a distant loss.
pub(crate) fn blindness_class(value: Value) -> usize {
    BLINDNESS.iter().position(|&(plies, _)| value <= Value::Loss(plies)).unwrap_or(BLINDNESS.len() - 1)
}
