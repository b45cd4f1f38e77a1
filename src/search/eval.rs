//! The evaluation function: a neural network with one hidden layer, which `lab fit` trains on the table's exact values.
//!
//! No rule of thumb is written by hand: the network learns the value of pieces in hand, lion races and zugzwang from
//! the data. It uses only integer arithmetic, so every machine gets the same scores.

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
/// The largest output weight whose product with an activation fits 16 bits.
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

    /// Returns a sort key that puts the positions which look worst for the side to move first. A finished game sorts
    /// before all others.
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
    // The activation function squares its input. Multiplying by the weight first keeps the product in 16 bits.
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
