//! How a strong but fallible opponent weighs the moves of a position.
//!
//! The figures were fitted to 3,354 of Fairy-Stockfish's choices at 20 ms a move.

use super::oracle::Oracle;
use crate::rules::{Position, Value};

/// How much more tempting a move is if it returns to an earlier position.
pub(super) const PULL_OF_REPETITION: f64 = 5.0;
/// How much of the risk is left in a position that the opponent has already got right.
pub(super) const RISK_ON_RETURN: f64 = 0.1;

/// The moves of one position.
pub(super) struct Fork {
    /// Where each move that keeps the result leads, and how tempting it is.
    pub(super) sound: Vec<(Position, f64)>,
    /// How tempting the other moves are together.
    pub(super) unsound: f64,
}

impl Fork {
    pub(super) fn of(oracle: &Oracle, position: Position) -> Self {
        let reach = |mv| (position.play_unchecked(mv), oracle.value(position.play_unchecked(mv)).one_ply_earlier());
        let moves: Vec<_> = position.legal_moves().into_iter().map(reach).collect();
        let result = moves.iter().map(|(_, value)| value.result()).max();
        let mut fork = Self { sound: Vec::new(), unsound: 0.0 };
        for (reached, value) in moves {
            if Some(value.result()) == result {
                fork.sound.push((reached, allure(reached)));
            } else {
                fork.unsound += allure(reached) * blindness(value);
            }
        }
        fork
    }
}

/// How tempting the move to `reached` is: players like to gain room and to attack the lion.
fn allure(reached: Position) -> f64 {
    const PER_SQUARE: f64 = 1.26;
    let room = reached.attacks(!reached.turn()).size() as i32 - reached.attacks(reached.turn()).size() as i32;
    PER_SQUARE.powi(room + 2 * i32::from(reached.in_check(reached.turn())))
}

/// How often a mistake of this `value` is played, beside a sound move that is as tempting.
fn blindness(value: Value) -> f64 {
    match value {
        Value::Loss(..=4) => 0.0,
        Value::Loss(5..=22) => 0.004,
        Value::Loss(23..=28) => 0.03,
        Value::Loss(29..=40) => 0.08,
        _ => 0.18,
    }
}
