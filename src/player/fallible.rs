//! A model of a strong opponent who sometimes blunders. It predicts how likely that opponent is to choose each move,
//! which the engine uses to set traps.
//!
//! Each move gets a weight, which is a product of the factors below. The command `lab opponent` fitted the factors to
//! the moves that the engine Fairy-Stockfish chooses at 20 ms a move.

use crate::rules::{Move, Position, Value};

/// The modelled opponent is this many times as likely to choose a move if the move returns to an earlier position.
pub(crate) const REPETITION_FACTOR: f64 = 5.0;
/// Multiplies the weight of a blunder if the position has occurred before. The opponent has then already found a
/// correct move there, and is unlikely to blunder.
pub(crate) const REPEATED_BLUNDER_FACTOR: f64 = 0.1;
/// The factor on a move's weight for each point of [`mobility`].
pub(crate) const MOBILITY_FACTOR: f64 = 1.26;
/// How likely the modelled opponent is to overlook a loss. Each pair is `(plies, factor)`. A blunder's weight is
/// multiplied by the `factor` of the first pair for which the blunder loses within `plies`.
pub(crate) const BLUNDER_FACTORS: [(u16, f64); 5] = [(4, 0.0), (22, 0.004), (28, 0.03), (40, 0.08), (u16::MAX, 0.18)];

/// The moves of one position, with the weight that the modelled opponent gives to each.
pub(super) struct WeightedMoves {
    /// For each move that is not a blunder: the position that it leads to, and its weight.
    pub(super) sound: Vec<(Position, f64)>,
    /// The sum of the weights of all blunders.
    pub(super) unsound: f64,
}

impl WeightedMoves {
    /// Weighs `moves`, which are the legal moves of `position` with their values.
    pub(super) fn of(position: Position, moves: &[(Move, Value)]) -> Self {
        let result = moves.iter().map(|(_, value)| value.result()).max();
        let mut weighted = Self { sound: Vec::new(), unsound: 0.0 };
        for &(mv, value) in moves {
            let reached = position.play_unchecked(mv);
            if Some(value.result()) == result {
                weighted.sound.push((reached, base_weight(reached)));
            } else {
                weighted.unsound += base_weight(reached) * BLUNDER_FACTORS[blunder_class(value)].1;
            }
        }
        weighted
    }
}

/// Returns the weight of the move that leads to `reached`, before the factors for blunders and repetitions.
fn base_weight(reached: Position) -> f64 {
    MOBILITY_FACTOR.powi(mobility(reached))
}

/// Returns how active a move looks, given the position `reached` after it. That is the number of squares that the mover
/// attacks, minus the number that the other side attacks, plus 2 if the mover attacks the enemy lion.
pub(crate) fn mobility(reached: Position) -> i32 {
    let squares = |color| reached.attacks(color).size() as i32;
    squares(!reached.turn()) - squares(reached.turn()) + 2 * i32::from(reached.in_check(reached.turn()))
}

/// Returns the index of the entry in [`BLUNDER_FACTORS`] that applies to a blunder with this `value`. A blunder that
/// only turns a win into a draw gets the last entry, like a very slow loss.
pub(crate) fn blunder_class(value: Value) -> usize {
    BLUNDER_FACTORS.iter().position(|&(plies, _)| value <= Value::Loss(plies)).unwrap_or(BLUNDER_FACTORS.len() - 1)
}
