//! All of the solver's SIMD: moving bits about within one [`StateSet`].
//!
//! A set is sixteen 16-bit lanes. The giraffes' and elephants' owners choose the bit within a lane, and
//! the chicks' owners and hen flags choose the lane. A move changes the roles of one pair of twins, so
//! it either shifts bits within lanes or shuffles whole lanes.

use bytemuck::{Pod, Zeroable, bytes_of, bytes_of_mut, cast, cast_mut, cast_ref};
use fearless_simd::prelude::*;
use fearless_simd::{u8x32, u16x16, u64x4};

use crate::platform::memory::Prefetcher;
use crate::rules::HandPiece;
use crate::tablebase::index::{Man, State, StateSet};

const LANE_BITS: usize = 16;

/// A [`StateSet`] in a register.
pub(super) type Vector<S> = u16x16<S>;

#[inline(always)]
pub(super) fn load<S: Simd>(simd: S, set: &StateSet) -> Vector<S> {
    Vector::load_array_ref(simd, cast_ref(set))
}

#[inline(always)]
pub(super) fn to_set<S: Simd>(vector: Vector<S>) -> StateSet {
    cast(vector.to_array())
}

/// Adds `vector` to `set`.
#[inline(always)]
pub(super) fn merge<S: Simd>(simd: S, set: &mut StateSet, vector: Vector<S>) {
    *set = to_set(load(simd, set) | vector);
}

#[inline(always)]
pub(super) fn any<S: Simd>(vector: Vector<S>) -> bool {
    vector.bitcast::<u64x4<S>>().simd_ne(0).any_true()
}

/// The cheapest way to apply a [`Pullback`].
#[derive(Clone, Copy, Debug)]
enum Shape {
    Mask,
    Shift,
    /// The two twins may end in either order, so their bits move by two distances.
    TwoShifts,
    Shuffle,
}

/// A move, as a map from a set of states after it to the states before it that lead there.
#[derive(Clone, Copy, Debug)]
pub(super) struct Pullback {
    /// The states that take their bit after the left shift. Without shifts, all in which the move exists.
    near: StateSet,
    /// The states that take their bit after the right shift too.
    far: StateSet,
    /// The states in which the move exists, and those that it can lead to.
    pub(super) domain: StateSet,
    pub(super) range: StateSet,
    /// For each byte, the byte to take.
    shuffle: [u8; 32],
    /// The left shift, as a power of two. In WebAssembly a product is one instruction, and a shift by a variable four.
    factor: [u16; 16],
    right: u32,
    shape: Shape,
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

    /// Applies a pullback of any shape, without a branch.
    #[inline(always)]
    pub(super) fn apply<S: Simd>(&self, simd: S, after: Vector<S>) -> Vector<S> {
        self.shifted(simd, self.shuffled(simd, after))
    }
}

/// One pullback, and the orders before and after for a few of its uses.
///
/// Its length is fixed, since the processor would mispredict the end of every loop over a pullback's uses.
struct Batch {
    pullback: &'static Pullback,
    orders: [[Offset; 2]; Self::LEN],
}

impl Batch {
    /// In the full set's larger blocks, a pullback's uses come in multiples of this.
    const LEN: usize = 6;
    /// How many uses are held in registers together. In WebAssembly each vector takes two, so fewer fit.
    const AT_ONCE: usize = if crate::platform::HAS_NARROW_VECTORS { Self::LEN / 2 } else { Self::LEN };
}

/// A move, as a map from a block after it to the block before it.
#[derive(Default)]
pub(super) struct BlockPullback {
    /// By shape.
    batches: Vec<Batch>,
    /// How many have each shape.
    counts: [u8; 4],
}

impl BlockPullback {
    /// Has `pullback` applied to each pair of `orders`: from the second, after the move, to the first.
    pub(super) fn add(&mut self, pullback: &'static Pullback, orders: &[[u8; 2]]) {
        for orders in orders.chunks(Batch::LEN) {
            // Adding the same states twice does no harm, so a short batch is filled with repeats.
            let orders = std::array::from_fn(|place| orders[place % orders.len()].map(Offset::of));
            self.counts[pullback.shape as usize] += 1;
            let end: u8 = self.counts[..=pullback.shape as usize].iter().sum();
            self.batches.insert(usize::from(end) - 1, Batch { pullback, orders });
        }
    }

    /// Hints that it will be applied soon. The processor finds its later batches by itself.
    #[inline(always)]
    pub(super) fn prefetch(&self) {
        Prefetcher::at(self.batches.as_ptr()).fetch(4);
    }

    /// Adds to `before` the states that the move leads into `after`. Most of the solver's time is spent here.
    ///
    /// `meanwhile` is called at short and even intervals.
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
                    // All is read before anything is written, so that no load waits for a store's address.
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

/// The place of a set in a [`Window`]. It counts bytes, which spares the inner loop a shift.
#[derive(Clone, Copy)]
struct Offset(u16);

impl Offset {
    fn of(order: u8) -> Self {
        Self(u16::from(order) * size_of::<StateSet>() as u16)
    }
}

/// A block and what follows it: long enough that no [`Offset`] needs a bounds check.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(transparent)]
pub(super) struct BlockWindow(pub(super) [StateSet; BlockWindow::LEN]);

impl BlockWindow {
    pub(super) const LEN: usize = (u16::MAX as usize).div_ceil(size_of::<StateSet>()) + 1;

    /// The block at `start` of a plane, which has a window's length of padding.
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

/// The kinds whose twins change places when the board is turned round, a bit for each.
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

/// What [`flip`] does for one set of swaps.
#[repr(align(32))]
struct Flip {
    /// Gives the chicks to the other side and swaps them if need be. It also exchanges the two bytes of a lane,
    /// which gives the second elephant to the other side.
    shuffle: [u8; 32],
    /// For giraffes and elephants that are swapped: the states in which the enemy owns only the first twin.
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

/// The same positions as the other player sees them: every owner changed, and the twins sorted again.
#[inline(always)]
pub(super) fn flip<S: Simd>(simd: S, states: Vector<S>, swaps: Swaps) -> Vector<S> {
    let Flip { shuffle, exchanged } = &FLIPS[usize::from(swaps.0) % FLIPS.len()];
    // Reversing a lane's bits complements the bit number, which is the giraffes' and elephants' owners.
    let reversed = states.bitcast::<u8x32<S>>().reverse_bits();
    let mut flipped: Vector<S> = reversed.swizzle_dyn(u8x32::load_array_ref(simd, shuffle)).bitcast();
    for kind in [HandPiece::Giraffe, HandPiece::Elephant] {
        let distance = u32::from(Man::twins(kind)[0].owner_bit());
        let difference = (flipped ^ (flipped >> distance)) & Vector::load_array_ref(simd, &exchanged[kind.index()]);
        flipped = flipped ^ difference ^ (difference << distance);
    }
    flipped
}

/// Every instruction set that this processor runs.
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
