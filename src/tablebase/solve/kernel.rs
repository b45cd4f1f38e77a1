//! All of the solver's SIMD: moving bits about within one [`StateSet`].
//!
//! A set is sixteen 16-bit lanes. The giraffes' and elephants' owners choose the bit within a lane, and
//! the chicks' owners and hen flags choose the lane. A move changes the roles of one pair of twins, so
//! it either shifts bits within lanes or shuffles whole lanes.

use bytemuck::{cast, cast_ref};
use fearless_simd::prelude::*;
use fearless_simd::{mask8x32, u8x32, u16x16, u64x4};

use crate::rules::HandPiece;
use crate::tablebase::index::{Man, STATES, State, StateSet};

const LANE_BITS: usize = 16;

/// A [`StateSet`] in a register.
pub(super) type Vector<S> = u16x16<S>;

#[inline(always)]
pub(super) fn load<S: Simd>(simd: S, set: &StateSet) -> Vector<S> {
    Vector::load_array_ref(simd, cast_ref(set))
}

#[inline(always)]
pub(super) fn unload<S: Simd>(vector: Vector<S>) -> StateSet {
    cast(vector.to_array())
}

/// Adds `vector` to `set`.
#[inline(always)]
pub(super) fn merge<S: Simd>(simd: S, set: &mut StateSet, vector: Vector<S>) {
    *set = unload(load(simd, set) | vector);
}

#[inline(always)]
pub(super) fn any<S: Simd>(vector: Vector<S>) -> bool {
    vector.bitcast::<u64x4<S>>().simd_ne(0).any_true()
}

/// The cheapest way to apply a [`Pullback`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Shape {
    Mask,
    Shift,
    Shuffle,
}

/// A move, as a map from a set of states after it to the states before it that lead there.
#[derive(Clone, Copy, Debug)]
pub(super) struct Pullback {
    /// The states that take their bit after the left shift. Without shifts, all in which the move exists.
    near: StateSet,
    /// The states that take their bit after the right shift too.
    far: StateSet,
    /// For each byte, the byte to take.
    shuffle: [u8; 32],
    left: u32,
    right: u32,
    pub(super) shape: Shape,
}

impl Pullback {
    /// Compiles the scalar `rule`, which gives the state after the move, or `None` where there is no such move.
    pub(super) fn new(rule: impl Fn(State) -> Option<State>) -> Self {
        let place = |state: State| (state.index() % LANE_BITS) as i32;
        let shift = |before: State| rule(before).map(|after| place(before) - place(after));
        let left = State::all().filter_map(shift).max().unwrap_or(0);
        let right = left - State::all().filter_map(shift).min().unwrap_or(0);
        assert!(left >= 0 && State::all().filter_map(shift).all(|by| by == left || by == left - right));

        let unshuffled = std::array::from_fn(|byte| byte as u8);
        let mut shuffle = unshuffled;
        for (before, after) in State::all().filter_map(|before| Some((before, rule(before)?))) {
            let (lane, source) = (before.index() / LANE_BITS, after.0 / LANE_BITS as u8);
            shuffle[2 * lane..][..2].copy_from_slice(&[2 * source, 2 * source + 1]);
        }
        let shape = match (shuffle != unshuffled, (left, right) != (0, 0)) {
            (false, false) => Shape::Mask,
            (false, true) => Shape::Shift,
            (true, false) => Shape::Shuffle,
            (true, true) => unreachable!("a move changes one pair of twins"),
        };
        let near = StateSet::matching(|state| shift(state) == Some(left));
        let far = StateSet::matching(|state| shift(state).is_some_and(|by| by != left));
        Self { near, far, shuffle, left: left as u32, right: right as u32, shape }
    }

    #[inline(always)]
    fn masked<S: Simd>(&self, simd: S, after: Vector<S>) -> Vector<S> {
        after & load(simd, &self.near)
    }

    #[inline(always)]
    fn shifted<S: Simd>(&self, simd: S, after: Vector<S>) -> Vector<S> {
        let near = after << self.left;
        self.masked(simd, near) | ((near >> self.right) & load(simd, &self.far))
    }

    #[inline(always)]
    fn shuffled<S: Simd>(&self, simd: S, after: Vector<S>) -> Vector<S> {
        after.swizzle_dyn(u8x32::load_array_ref(simd, &self.shuffle))
    }

    /// Applies a pullback of any shape, without a branch.
    #[inline(always)]
    pub(super) fn apply<S: Simd>(&self, simd: S, after: Vector<S>) -> Vector<S> {
        self.shifted(simd, self.shuffled(simd, after))
    }

    /// For each pair of `orders`, adds the pullback of `after[second]` to `before[first]`.
    ///
    /// Nearly all of the solver's time is spent here.
    #[inline(always)]
    pub(super) fn apply_to_block<S: Simd>(
        &self,
        simd: S,
        orders: &[[u8; 2]],
        before: &mut BlockWindow,
        after: &BlockWindow,
    ) {
        macro_rules! each {
            (|$vector:ident| $pulled:expr) => {
                for &[to, from] in orders {
                    let $vector = load(simd, &after[usize::from(from)]);
                    merge(simd, &mut before[usize::from(to)], $pulled);
                }
            };
        }
        match self.shape {
            Shape::Mask => each!(|vector| self.masked(simd, vector)),
            Shape::Shift => each!(|vector| self.shifted(simd, vector)),
            Shape::Shuffle => each!(|vector| self.masked(simd, self.shuffled(simd, vector))),
        }
    }
}

/// A block and what follows it: long enough that an order's number needs no bounds check.
pub(super) type BlockWindow = [StateSet; 256];

/// The kinds whose twins change places when the board is turned round, a bit for each.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Swaps(u8);

impl Swaps {
    pub(super) fn of(swapped: impl Fn(HandPiece) -> bool) -> Self {
        Self(HandPiece::ALL.into_iter().map(|kind| u8::from(swapped(kind)) << kind.index()).sum())
    }

    #[inline(always)]
    fn bit(self, kind: HandPiece) -> u16 {
        u16::from(self.0 >> kind.index() & 1)
    }
}

/// The byte shuffles that give the chicks to the other side, without and with a swap of the twins.
/// Each also exchanges the two bytes of a lane, which gives the second elephant to the other side.
static FLIP_SHUFFLES: [[u8; 32]; 2] = {
    let mut shuffles = [[0; 32]; 2];
    let mut byte = 0;
    while byte < 32 {
        let lane = byte as u8 / 2;
        let swapped = (lane & 0b0101) << 1 | (lane & 0b1010) >> 1;
        shuffles[0][byte] = 2 * (lane ^ 0b11) + (1 - byte as u8 % 2);
        shuffles[1][byte] = 2 * (swapped ^ 0b11) + (1 - byte as u8 % 2);
        byte += 1;
    }
    shuffles
};

/// The same positions as the other player sees them: every owner changed, and the twins sorted again.
#[inline(always)]
pub(super) fn flip<S: Simd>(simd: S, states: Vector<S>, swaps: Swaps) -> Vector<S> {
    let shuffle = u8x32::load_array_ref(simd, &FLIP_SHUFFLES[usize::from(swaps.bit(HandPiece::Chick))]);
    // Reversing a lane's bits complements the bit number, which is the giraffes' and elephants' owners.
    let mut flipped: Vector<S> = states.bitcast::<u8x32<S>>().reverse_bits().swizzle_dyn(shuffle).bitcast();
    for (kind, first_is_enemy) in [(HandPiece::Giraffe, 0x2222), (HandPiece::Elephant, 0x00f0)] {
        let distance = u32::from(Man::twins(kind)[0].owner_bit());
        let difference = (flipped ^ (flipped >> distance)) & (first_is_enemy * swaps.bit(kind));
        flipped = flipped ^ difference ^ (difference << distance);
    }
    flipped
}

/// Turns bit planes into one byte a state: the sum of the weights of the sets that hold it.
#[inline(always)]
pub(super) fn weigh<S: Simd, const N: usize>(simd: S, planes: &[(StateSet, u8); N], bytes: &mut [u8; STATES]) {
    for (part, out) in bytes.as_chunks_mut::<32>().0.iter_mut().enumerate() {
        let mut sum = u8x32::splat(simd, 0);
        for (set, weight) in planes {
            let members = mask8x32::from_bitmask(simd, cast_ref::<_, [u32; 8]>(set)[part].into());
            sum = members.select(sum + *weight, sum);
        }
        *out = sum.to_array();
    }
}

#[cfg(test)]
pub(super) mod tests {
    use fearless_simd::{Level, dispatch};

    use super::*;
    use crate::tablebase::index::Role;

    /// Every instruction set that this processor runs.
    pub(crate) fn levels() -> Vec<Level> {
        #[allow(unused_mut)]
        let mut levels = vec![Level::baseline(), Level::new()];
        #[cfg(target_arch = "x86_64")]
        levels.extend(
            [Level::new().as_sse4_2().map(Level::Sse4_2), Level::new().as_avx2().map(Level::Avx2)]
                .into_iter()
                .flatten(),
        );
        levels
    }

    #[test]
    fn flip_equals_its_scalar_rule_at_every_level() {
        for (level, swaps) in levels().into_iter().flat_map(|level| (0..8).map(move |bits| (level, Swaps(bits)))) {
            for state in State::all() {
                let expected = Man::all().fold(state, |flipped, man| {
                    let role = state.role(Man::twins(man.kind())[man.twin() ^ usize::from(swaps.bit(man.kind()))]);
                    flipped.with_role(man, Role { owner: !role.owner, ..role })
                });
                let single = StateSet::matching(|other| other == state);
                let flipped = dispatch!(level, simd => unload(flip(simd, load(simd, &single), swaps)));
                assert_eq!(flipped, StateSet::matching(|other| other == expected), "{level:?} {swaps:?} {state:?}");
            }
        }
    }
}
