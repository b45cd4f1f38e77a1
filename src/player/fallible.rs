//! A model of a strong but fallible opponent: how likely that opponent is to choose each move. It is used to set traps.
//!
//! Each move gets a weight, which is a product of the factors below. `lab opponent` fitted them to Fairy-Stockfish's
//! choices at 20 ms a move.

use crate::rules::{Position, Value};

/// The factor on a move's weight if the move returns to an earlier position.
pub(crate) const REPETITION_FACTOR: f64 = 5.0;
/// The factor on the weight of a blunder in a position that the opponent has already played correctly once.
pub(crate) const REPEATED_BLUNDER_FACTOR: f64 = 0.1;
/// The factor on a move's weight for each point of [`mobility`].
pub(crate) const MOBILITY_FACTOR: f64 = 1.26;
/// Pairs of a number of plies and a factor. The factor applies to the weight of a blunder that loses within that many
/// plies.
pub(crate) const BLUNDER_FACTORS: [(u16, f64); 5] = [(4, 0.0), (22, 0.004), (28, 0.03), (40, 0.08), (u16::MAX, 0.18)];

/// The moves of one position, with the weight that the modelled opponent gives to each.
pub(super) struct WeightedMoves {
    /// For each move that keeps the result: the position that it leads to, and its weight.
    pub(super) sound: Vec<(Position, f64)>,
    /// The sum of the weights of all blunders.
    pub(super) unsound: f64,
}

impl WeightedMoves {
    pub(super) fn of(table: &dyn Fn(Position) -> Value, position: Position) -> Self {
        let reach = |mv| (position.play_unchecked(mv), table(position.play_unchecked(mv)).one_ply_earlier());
        let moves: Vec<_> = position.legal_moves().into_iter().map(reach).collect();
        let result = moves.iter().map(|(_, value)| value.result()).max();
        let mut weighted = Self { sound: Vec::new(), unsound: 0.0 };
        for (reached, value) in moves {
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

/// Returns how active the move to `reached` looks: the squares that the mover attacks, less those that the opponent
/// attacks, plus 2 if the opponent's lion is attacked.
pub(crate) fn mobility(reached: Position) -> i32 {
    let squares = |color| reached.attacks(color).size() as i32;
    squares(!reached.turn()) - squares(reached.turn()) + 2 * i32::from(reached.in_check(reached.turn()))
}

/// Returns the index in [`BLUNDER_FACTORS`] for a blunder with this `value`. Turning a win into a draw counts as a very
/// distant loss.
pub(crate) fn blunder_class(value: Value) -> usize {
    BLUNDER_FACTORS.iter().position(|&(plies, _)| value <= Value::Loss(plies)).unwrap_or(BLUNDER_FACTORS.len() - 1)
}
