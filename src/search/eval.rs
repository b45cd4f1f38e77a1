//! The evaluation function: a neural network with one hidden layer. The command `lab fit` trains the network on the
//! exact values in the table.
//!
//! No heuristic is written by hand. The training data teaches the network what pieces in hand are worth, which lion
//! reaches the far rank first, and when having to move is a disadvantage (zugzwang). The network uses only integer
//! arithmetic, so every machine gets the same scores.

use bytemuck::{Pod, Zeroable};
use fearless_simd::{Level, Simd, dispatch};
use fearless_simd_macros::simd;

use super::Score;
use super::features::{BUCKETS, Features, INPUTS};
use crate::rules::Position;

/// The width of the hidden layer.
pub(crate) const HIDDEN: usize = 128;
/// The fixed-point integer that represents an activation of 1.
pub(crate) const ACTIVATION_UNIT: i16 = 255;
/// The fixed-point integer that represents an output weight of 1.
pub(crate) const OUTPUT_UNIT: i16 = 32;
/// The largest output weight that can be multiplied by any activation without overflowing an `i16`.
pub(crate) const LARGEST_OUTPUT: i16 = i16::MAX / ACTIVATION_UNIT;
/// Converts the network's output, which is the log-odds of winning, to a score in hundredths of a chick.
const SCORE_PER_LOGIT: i32 = 200;

/// The network's weights, in the layout of the file `network.bin`.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(64))]
pub(crate) struct Network {
    pub(crate) hidden: [[i16; HIDDEN]; INPUTS],
    pub(crate) output: [[i16; HIDDEN]; BUCKETS],
}

static NETWORK: Network = bytemuck::must_cast(*include_bytes!("network.bin"));

/// Evaluates positions, with the widest SIMD instructions that the processor supports.
#[derive(Clone, Copy)]
pub(crate) struct Evaluator(Level);

impl Evaluator {
    pub(crate) fn new() -> Self {
        Self(Level::new())
    }

    /// Returns a sort key for `position`. The worse the position looks for the side to move, the smaller the key. A
    /// finished game has the smallest key of all.
    pub(crate) fn guess(self, position: Position) -> impl Ord + Copy + use<> {
        (!position.is_decided()).then(|| self.score(position))
    }

    #[inline]
    pub(super) fn score(self, position: Position) -> Score {
        dispatch!(self.0, simd => evaluate(simd, position))
    }
}

#[simd]
fn evaluate<S: Simd>(_: S, position: Position) -> Score {
    let network: &Network = &NETWORK;
    let features = Features::of(position);
    let mut sums = [0i16; HIDDEN];
    for input in features.active {
        for (sum, weight) in sums.iter_mut().zip(&network.hidden[input]) {
            *sum = sum.wrapping_add(*weight);
        }
    }
    // Each term is `activation * activation * weight`. Computing `activation * weight` first keeps that first product
    // within 16 bits.
    let mut output = 0i32;
    for (sum, weight) in sums.into_iter().zip(&network.output[features.bucket]) {
        let activation = sum.clamp(0, ACTIVATION_UNIT);
        output = output.wrapping_add(i32::from(activation.wrapping_mul(*weight)) * i32::from(activation));
    }
    const DIVISOR: i32 = (ACTIVATION_UNIT as i32).pow(2) * OUTPUT_UNIT as i32 / SCORE_PER_LOGIT;
    Score(output / DIVISOR).clamp(-Score::BEST_ESTIMATE, Score::BEST_ESTIMATE)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::RuleSet;

    #[test]
    fn material_counts_and_the_instruction_set_does_not() {
        let score = |sfen| {
            let position = Position::from_sfen(sfen, RuleSet::Dobutsu).unwrap();
            assert_eq!(Evaluator::new().score(position), Evaluator(Level::baseline()).score(position));
            assert_eq!(Evaluator::new().score(position), Evaluator::new().score(position.colors_swapped()));
            Evaluator::new().score(position)
        };
        assert!(score("1l1/1c1/1C1/ELG b GE 1") > Score(300));
        assert!(score("gle/1c1/1C1/1L1 b ge 1") < Score(-300));
    }
}
