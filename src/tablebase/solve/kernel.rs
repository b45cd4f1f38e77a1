//! The solver's SIMD core: operations that rearrange the bits of one [`StateSet`].
//!
//! A set is treated as sixteen 16-bit lanes. The low four bits of a state (the owners of the giraffes and elephants)
//! choose the bit within a lane. The high four bits (the chicks' owners and hen flags) choose the lane. A step, a drop
//! or the removal of a captured piece affects only one kind of piece, so it either shifts bits within lanes or shuffles
//! whole lanes, and never both.

use bytemuck::{Pod, Zeroable, bytes_of, bytes_of_mut, cast, cast_mut, cast_ref};
use fearless_simd::prelude::*;
use fearless_simd::{u8x32, u16x16, u64x4};

use crate::platform::memory::Prefetcher;
use crate::rules::HandPiece;
use crate::tablebase::index::{Man, State, StateSet};

const LANE_BITS: usize = 16;

/// A [`StateSet`] in a vector register.
pub(super) type Vector<S> = u16x16<S>;

#[inline(always)]
pub(super) fn load<S: Simd>(simd: S, set: &StateSet) -> Vector<S> {
    Vector::load_array_ref(simd, cast_ref(set))
}

#[inline(always)]
pub(super) fn to_set<S: Simd>(vector: Vector<S>) -> StateSet {
    cast(vector.to_array())
}

/// Adds the states in `vector` to `set`.
#[inline(always)]
pub(super) fn merge<S: Simd>(simd: S, set: &mut StateSet, vector: Vector<S>) {
    *set = to_set(load(simd, set) | vector);
}

#[inline(always)]
pub(super) fn any<S: Simd>(vector: Vector<S>) -> bool {
    vector.bitcast::<u64x4<S>>().simd_ne(0).any_true()
}

/// Which vector instructions are needed to apply a [`Pullback`] (a move run backwards).
#[derive(Clone, Copy, Debug)]
enum Shape {
    /// The move changes no owner and no promotion, so an AND with the states that allow the move is enough.
    Mask,
    /// The move changes the owner bits of giraffes or elephants. This needs one bit shift within each 16-bit lane of
    /// the vector.
    Shift,
    /// Like `Shift`, but with two shifts by different distances. This is needed when the move may exchange which of two
    /// identical pieces counts as the first.
    TwoShifts,
    /// The move changes the owner or promotion bits of chicks. This needs a shuffle of the vector's 16-bit lanes.
    Shuffle,
}

/// A move run backwards on 256 positions at once. Given a set of states after the move, a pullback computes the set of
/// states before the move that lead into it (the preimage).
#[derive(Clone, Copy, Debug)]
pub(super) struct Pullback {
    /// The mask that is ANDed with the input after it has been shifted left. It holds the states before the move for
    /// which that one shift gives the right result. If the move needs no shift, it holds all the states that allow the
    /// move.
    near: StateSet,
    /// The mask that is ANDed with the input after it has been shifted left and then right. It holds the states that
    /// allow the move and are not in `near`, and is empty except for [`Shape::TwoShifts`].
    far: StateSet,
    /// The states in which the move is possible.
    pub(super) domain: StateSet,
    /// The states that the move can lead to.
    pub(super) range: StateSet,
    /// For each byte of the result, the index of the input byte to copy.
    shuffle: [u8; 32],
    /// The left shift, as a power of two to multiply by. In WebAssembly a multiplication takes one instruction, while a
    /// shift by a variable amount takes four.
    factor: [u16; 16],
    /// The distance of the second shift, which goes to the right. Only the states in the mask `far` use its result.
    right: u32,
    shape: Shape,
}

impl Pullback {
    /// Compiles `rule` into masks, shifts and a shuffle. `rule` maps one state to the state after the move, or to
    /// `None` if the move is not possible in that state.
    pub(super) fn new(rule: impl Fn(State) -> Option<State>) -> Self {
        let place = |state: State| (state.index() % LANE_BITS) as i32;
        let shift = |before: State| rule(before).map(|after| place(before) - place(after));
        let left = State::all().filter_map(shift).max().unwrap_or(0);
        let right = left - State::all().filter_map(shift).min().unwrap_or(0);
        assert!(left >= 0 && State::all().filter_map(shift).all(|by| by == left || by == left - right));

        let unshuffled = std::array::from_fn(|byte| byte as u8);
        let mut shuffle = unshuffled;
        for (before, after) in State::all().filter_map(|before| Some((before, rule(before)?))) {
            let lane = before.index() / LANE_BITS;
            let source = after.0 / LANE_BITS as u8;
            shuffle[2 * lane..][..2].copy_from_slice(&[2 * source, 2 * source + 1]);
        }
        let shape = match (shuffle != unshuffled, (left, right) != (0, 0)) {
            (false, false) => Shape::Mask,
            (false, true) if right == 0 => Shape::Shift,
            (false, true) => Shape::TwoShifts,
            (true, false) => Shape::Shuffle,
            (true, true) => unreachable!("a move changes one pair of twins"),
        };
        let near = StateSet::matching(|state| shift(state) == Some(left));
        let far = StateSet::matching(|state| shift(state).is_some_and(|by| by != left));
        let range = State::all().filter_map(&rule).fold(StateSet::EMPTY, StateSet::with);
        Self { near, far, domain: near | far, range, shuffle, factor: [1 << left; _], right: right as u32, shape }
    }

    #[inline(always)]
    fn masked<S: Simd>(&self, simd: S, after: Vector<S>) -> Vector<S> {
        after & load(simd, &self.near)
    }

    #[inline(always)]
    fn shifted_left<S: Simd>(&self, simd: S, after: Vector<S>) -> Vector<S> {
        after * Vector::load_array_ref(simd, &self.factor)
    }

    #[inline(always)]
    fn shifted<S: Simd>(&self, simd: S, after: Vector<S>) -> Vector<S> {
        let near = self.shifted_left(simd, after);
        self.masked(simd, near) | ((near >> self.right) & load(simd, &self.far))
    }

    #[inline(always)]
    fn shuffled<S: Simd>(&self, simd: S, after: Vector<S>) -> Vector<S> {
        after.swizzle_dyn(u8x32::load_array_ref(simd, &self.shuffle))
    }

    /// Returns the states from which the move leads to a state in `after`. This works for every [`Shape`], without a
    /// branch.
    #[inline(always)]
    pub(super) fn apply<S: Simd>(&self, simd: S, after: Vector<S>) -> Vector<S> {
        self.shifted(simd, self.shuffled(simd, after))
    }
}

/// One [`Pullback`] (a move run backwards), and six pairs of placements to apply it to. A pair is the placements before
/// and after the move.
///
/// The number of pairs is fixed, because the processor would mispredict the end of a loop of variable length.
struct Batch {
    pullback: &'static Pullback,
    orders: [[Offset; 2]; Self::LEN],
}

impl Batch {
    /// The number of pairs of placements in a batch. Six wastes little space: with many pieces on the board in the full
    /// game, the number of pairs that share a pullback is a multiple of six.
    const LEN: usize = 6;
    /// How many of a batch's vectors are held in registers at once. In WebAssembly each vector takes two registers, so
    /// fewer fit.
    const AT_ONCE: usize = if crate::platform::HAS_NARROW_VECTORS { Self::LEN / 2 } else { Self::LEN };
}

/// A move run backwards on a whole block (all the placements that occupy the same squares). It holds a [`Pullback`] for
/// each placement in which the move is possible.
#[derive(Default)]
pub(super) struct BlockPullback {
    /// The batches, sorted by the [`Shape`] of their pullbacks.
    batches: Vec<Batch>,
    /// The number of batches of each [`Shape`].
    counts: [u8; 4],
}

impl BlockPullback {
    /// Registers `pullback` for each pair in `orders`. A pair is `[before, after]`: the index of a placement in the
    /// block before the move, and the index of its successor in the block after the move.
    pub(super) fn add(&mut self, pullback: &'static Pullback, orders: &[[u8; 2]]) {
        for orders in orders.chunks(Batch::LEN) {
            // Applying the same pair twice is harmless, so a short batch is padded with repeated pairs.
            let orders = std::array::from_fn(|place| orders[place % orders.len()].map(Offset::of));
            self.counts[pullback.shape as usize] += 1;
            let end: u8 = self.counts[..=pullback.shape as usize].iter().sum();
            self.batches.insert(usize::from(end) - 1, Batch { pullback, orders });
        }
    }

    /// Prefetches the first batches. The processor's own prefetcher then loads the rest.
    #[inline(always)]
    pub(super) fn prefetch(&self) {
        Prefetcher::at(self.batches.as_ptr()).fetch(4);
    }

    /// Adds to `before` every position from which the move leads to a position in `after`. This is the solver's hottest
    /// loop.
    ///
    /// `on_batch` is called once for each batch, which lets the caller spread its prefetches evenly.
    #[inline(always)]
    pub(super) fn apply<S: Simd>(
        &self,
        simd: S,
        before: &mut BlockWindow,
        after: &BlockWindow,
        mut on_batch: impl FnMut(),
    ) {
        let mut rest = &self.batches[..];
        macro_rules! each {
            ($shape:ident, |$pullback:ident, $vector:ident| $pulled:expr) => {
                for batch in rest.split_off(..self.counts[Shape::$shape as usize].into()).unwrap_or_default() {
                    on_batch();
                    // Do all the loads before any store, so that no load waits for a store's address.
                    let $pullback = batch.pullback;
                    for orders in batch.orders.as_chunks::<{ Batch::AT_ONCE }>().0 {
                        let mut merged = [(Offset(0), load(simd, &StateSet::EMPTY)); Batch::AT_ONCE];
                        for (merged, &[to, from]) in merged.iter_mut().zip(orders) {
                            let $vector = after.load(simd, from);
                            *merged = (to, before.load(simd, to) | $pulled);
                        }
                        for (to, merged) in merged {
                            before.store(to, merged);
                        }
                    }
                }
            };
        }
        each!(Mask, |pullback, vector| pullback.masked(simd, vector));
        each!(Shift, |pullback, vector| pullback.masked(simd, pullback.shifted_left(simd, vector)));
        each!(TwoShifts, |pullback, vector| pullback.shifted(simd, vector));
        each!(Shuffle, |pullback, vector| pullback.masked(simd, pullback.shuffled(simd, vector)));
    }
}

/// The offset of a set in a [`BlockWindow`]. It is in bytes, which saves a shift in the inner loop.
#[derive(Clone, Copy)]
struct Offset(u16);

impl Offset {
    fn of(order: u8) -> Self {
        Self(u16::from(order) * size_of::<StateSet>() as u16)
    }
}

/// A fixed-size slice of one of the solver's arrays, which starts at the first placement of a block. It is longer than
/// any 16-bit [`Offset`] can reach, so indexing it needs no bounds check.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(transparent)]
pub(super) struct BlockWindow(pub(super) [StateSet; BlockWindow::LEN]);

impl BlockWindow {
    pub(super) const LEN: usize = (u16::MAX as usize).div_ceil(size_of::<StateSet>()) + 1;

    /// Returns the window that starts at index `start` of `array`. The array must end with a window's length of
    /// padding.
    #[inline(always)]
    pub(super) fn at(array: &[StateSet], start: u32) -> &Self {
        cast_ref::<[StateSet; Self::LEN], _>(array[start as usize..].first_chunk().expect("planes are padded"))
    }

    #[inline(always)]
    pub(super) fn at_mut(array: &mut [StateSet], start: u16) -> &mut Self {
        cast_mut::<[StateSet; Self::LEN], _>(array[start.into()..].first_chunk_mut().expect("planes are padded"))
    }

    #[inline(always)]
    fn load<S: Simd>(&self, simd: S, Offset(offset): Offset) -> Vector<S> {
        u8x32::from_slice(simd, &bytes_of(self)[offset.into()..][..size_of::<StateSet>()]).bitcast()
    }

    #[inline(always)]
    fn store<S: Simd>(&mut self, Offset(offset): Offset, vector: Vector<S>) {
        vector.bitcast::<u8x32<S>>().store_slice(&mut bytes_of_mut(self)[offset.into()..][..size_of::<StateSet>()]);
    }
}

/// A bit for each kind of piece. The two pieces of a kind are numbered in the order of their squares, and the bit is
/// set if rotating the board reverses that order.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Swaps(u8);

impl Swaps {
    pub(super) fn of(swapped: impl Fn(HandPiece) -> bool) -> Self {
        Self(HandPiece::ALL.into_iter().map(|kind| u8::from(swapped(kind)) << kind.index()).sum())
    }

    const fn has(self, kind: HandPiece) -> bool {
        self.0 >> kind.index() & 1 != 0
    }
}

/// The shuffle and the masks that [`flip`] uses for one value of [`Swaps`].
#[repr(align(32))]
struct Flip {
    /// A byte shuffle for a set of 256 states, seen as sixteen 16-bit lanes. It moves whole lanes to give both chicks
    /// the opposite owner. If rotating the board reverses the order of the chicks' squares, it also exchanges the first
    /// chick with the second.
    ///
    /// The shuffle also exchanges the two bytes of each lane, which gives the second elephant the opposite owner.
    shuffle: [u8; 32],
    /// Two masks, for exchanging the first giraffe with the second and the first elephant with the second. Each holds
    /// the states in which the enemy owns only the first of the two pieces. A mask is zero if `Swaps` does not ask for
    /// that exchange.
    exchanged: [[u16; 16]; 2],
}

static FLIPS: [Flip; 8] = {
    let mut flips = [const { Flip { shuffle: [0; _], exchanged: [[0; _]; _] } }; _];
    let mut entry = 0;
    while entry < 8 * 32 {
        let swaps = Swaps((entry / 32) as u8);
        let byte = entry % 32;
        let lane = byte as u8 / 2;
        let source = if swaps.has(HandPiece::Chick) { (lane & 0b0101) << 1 | (lane & 0b1010) >> 1 } else { lane };
        let flip = &mut flips[entry / 32];
        flip.shuffle[byte] = 2 * (source ^ 0b11) + (1 - byte as u8 % 2);
        flip.exchanged[0][byte / 2] = if swaps.has(HandPiece::Giraffe) { 0x2222 } else { 0 };
        flip.exchanged[1][byte / 2] = if swaps.has(HandPiece::Elephant) { 0x00f0 } else { 0 };
        entry += 1;
    }
    flips
};

/// Returns the same positions as the other player sees them, with the board rotated. Every piece gets the opposite
/// owner. For each kind in `swaps`, the first piece of that kind becomes the second, and the second becomes the first.
#[inline(always)]
pub(super) fn flip<S: Simd>(simd: S, states: Vector<S>, swaps: Swaps) -> Vector<S> {
    let Flip { shuffle, exchanged } = &FLIPS[usize::from(swaps.0) % FLIPS.len()];
    // A bit's index within its 16-bit lane encodes the owners of the giraffes and elephants. Reversing the lane moves
    // bit `n` to bit `15 - n`, which inverts all four owners. To reverse a lane, the bits of each byte are reversed
    // here, and the shuffle then exchanges the two bytes.
    let reversed = states.bitcast::<u8x32<S>>().reverse_bits();
    let mut flipped: Vector<S> = reversed.swizzle_dyn(u8x32::load_array_ref(simd, shuffle)).bitcast();
    for kind in [HandPiece::Giraffe, HandPiece::Elephant] {
        let distance = u32::from(Man::twins(kind)[0].owner_bit());
        let difference = (flipped ^ (flipped >> distance)) & Vector::load_array_ref(simd, &exchanged[kind.index()]);
        flipped = flipped ^ difference ^ (difference << distance);
    }
    flipped
}

/// Returns every vector instruction set that this processor supports.
#[cfg(test)]
pub(super) fn simd_levels() -> Vec<fearless_simd::Level> {
    use fearless_simd::Level;

    #[allow(unused_mut)]
    let mut levels = vec![Level::baseline(), Level::new()];
    #[cfg(target_arch = "x86_64")]
    levels.extend(
        [Level::new().as_sse4_2().map(Level::Sse4_2), Level::new().as_avx2().map(Level::Avx2)].into_iter().flatten(),
    );
    levels
}

#[cfg(test)]
mod tests {
    use fearless_simd::dispatch;

    use super::*;
    use crate::tablebase::index::Role;

    #[test]
    fn flip_equals_its_scalar_rule_with_every_instruction_set() {
        for (simd_level, swaps) in
            simd_levels().into_iter().flat_map(|simd_level| (0..8).map(move |bits| (simd_level, Swaps(bits))))
        {
            for state in State::all() {
                let expected = Man::all().fold(state, |flipped, man| {
                    let role = state.role(Man::twins(man.kind())[man.twin() ^ usize::from(swaps.has(man.kind()))]);
                    flipped.with_role(man, Role { owner: !role.owner, ..role })
                });
                let single = StateSet::matching(|other| other == state);
                let flipped = dispatch!(simd_level, simd => to_set(flip(simd, load(simd, &single), swaps)));
                assert_eq!(
                    flipped,
                    StateSet::matching(|other| other == expected),
                    "{simd_level:?} {swaps:?} {state:?}"
                );
            }
        }
    }
}
