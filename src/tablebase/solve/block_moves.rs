//! Which order of one block leads to which order of another, and by what pullback.
//!
//! That depends only on slots, not on squares, so some hundred [`Relation`]s serve every move.

use std::collections::HashMap;
use std::sync::LazyLock;

use arrayvec::ArrayVec;
use fearless_simd::Simd;

use super::kernel::{BlockPullback, Pullback, Vector, load};
use super::twins::{RoleChange, StepKind, Twin};
use crate::rules::{Bitboard, HandPiece, RuleSet, Square};
use crate::tablebase::index::{Index, MAX_ORDERS, MOVER, Man, Order, Orders, State};
use crate::tablebase::pool::Pool;

/// How many kinds a hand can hold, and so how many orders one drop can lead to, or one take come from.
pub(super) const KINDS: usize = HandPiece::ALL.len();

/// The order at the other end of an elementary move. The default is no move: it pulls back nothing.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
#[repr(align(2))]
pub(super) struct Transition {
    pub(super) order: u8,
    pullback: u8,
}

/// A link for each order.
pub(super) struct Transitions([Transition; MAX_ORDERS.next_power_of_two()]);

impl Default for Transitions {
    fn default() -> Self {
        Self([Transition::default(); _])
    }
}

impl Transitions {
    #[inline(always)]
    pub(super) fn of(&self, order: u8) -> Transition {
        self.0[usize::from(order) % self.0.len()]
    }
}

/// One elementary move between two blocks. It leads from each order to at most one.
pub(super) struct BlockMove {
    /// By the order before the move.
    pub(super) forward: Transitions,
    /// By the order after the move. Only a take has more than one row: one for each kind that is then held.
    pub(super) backward: [Transitions; KINDS],
    pub(super) id: BlockMoveId,
}

/// A place in [`Links::relations`].
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct BlockMoveId(u16);

/// The distinct pullbacks of all changes, and the number of each change's.
struct Catalogue {
    numbers: HashMap<RoleChange, u8>,
    /// The first is that of no move, the second that of [`Links::stay`].
    pullbacks: Box<[Pullback; 256]>,
    step_kinds: Vec<StepKind>,
    step_kind_numbers: [[u8; Square::COUNT]; Square::COUNT],
}

static CATALOGUE: LazyLock<Catalogue> = LazyLock::new(|| {
    let mut step_kinds = Vec::new();
    let square = Square::from_index;
    let step_kind_numbers = std::array::from_fn(|from| {
        std::array::from_fn(|to| intern(&mut step_kinds, StepKind::between(square(from), square(to))))
    });
    let mut maps = vec![State::all().map(|_| None).collect(), State::all().map(Some).collect()];
    let number =
        |change: RoleChange| (change, intern(&mut maps, State::all().map(|state| change.apply(state)).collect()));
    let numbers = RoleChange::all(&step_kinds).map(number).collect();
    let compiled: Vec<_> = maps.iter().map(|map: &Vec<_>| Pullback::new(|state| map[state.index()])).collect();
    let pullbacks = Box::new(std::array::from_fn(|number| *compiled.get(number).unwrap_or(&compiled[0])));
    Catalogue { numbers, pullbacks, step_kinds, step_kind_numbers }
});

/// The place of `item` in `seen`, to which it is added if it is new.
fn intern<T: PartialEq>(seen: &mut Vec<T>, item: T) -> u8 {
    let place = seen.iter().position(|other| *other == item).unwrap_or_else(|| {
        seen.push(item);
        seen.len() - 1
    });
    place as u8
}

/// How many values [`slots_key`] has.
const SLOT_KEYS: usize = Man::COUNT * Man::COUNT;

/// Numbers the size of a block together with the slot of `square` in it.
fn slots_key(squares: Bitboard, square: Square) -> usize {
    (squares.size() - 1) * Man::COUNT + squares.rank_of(square)
}

/// The size and the slot that have this [`slots_key`].
fn size_and_slot(key: usize) -> (usize, usize) {
    (key / Man::COUNT + 1, key % Man::COUNT)
}

/// The relations of every elementary move of one set of pieces under one rule set.
pub(super) struct BlockMoves {
    pullbacks: &'static [Pullback; 256],
    step_kind_numbers: [[u8; Square::COUNT]; Square::COUNT],
    zone_numbers: [u8; Square::COUNT],
    moves: Vec<BlockMove>,
    /// What each relation does to a whole block.
    block_pullbacks: Vec<BlockPullback>,
    /// By direction, then by [`slots_key`] of the slot left, then by the slot entered.
    steps: Vec<Option<BlockMoveId>>,
    /// By [`slots_key`].
    removals: Vec<Option<BlockMoveId>>,
    /// By drop zone, then by [`slots_key`], then by the place of the kind among those that can be dropped.
    drops: Vec<Option<BlockMoveId>>,
}

impl BlockMoves {
    /// Builds them on the current thread pool.
    pub(super) fn new(index: &Index, rules: RuleSet, pool: &Pool) -> Self {
        let Catalogue { pullbacks, step_kinds, step_kind_numbers, .. } = &*CATALOGUE;
        let orders = &index.orders;
        let mut zones = Vec::new();
        let zone_numbers = std::array::from_fn(|to| {
            intern(&mut zones, HandPiece::ALL.map(|kind| rules.drop_zone(MOVER, kind).contains(Square::from_index(to))))
        });

        let identity = (0..MAX_ORDERS as u8).map(|order| (order, Transition { order, pullback: 1 }));
        let (mut moves, mut block_pullbacks): (Vec<_>, Vec<_>) = BlockMove::build(identity).into_iter().unzip();
        let mut add = |count: usize, block_move: &(dyn Fn(usize) -> Built + Sync)| {
            let mut register = |(block_move, block_pullback)| {
                let id = BlockMoveId(moves.len() as u16);
                moves.push(BlockMove { id, ..block_move });
                block_pullbacks.push(block_pullback);
                id
            };
            let built = pool.map(0..count, |key| block_move(key).map(Box::new));
            built.into_iter().map(|block_move| block_move.map(|block_move| register(*block_move))).collect()
        };
        let steps = add(step_kinds.len() * SLOT_KEYS * Man::COUNT, &|key| {
            let (size, from) = size_and_slot(key / Man::COUNT % SLOT_KEYS);
            steps(orders, size, from, key % Man::COUNT, step_kinds[key / Man::COUNT / SLOT_KEYS])
        });
        let removals = add(SLOT_KEYS, &|key| removals(index, key));
        let drops = add(zones.len() * SLOT_KEYS * KINDS, &|key| {
            drops(index, key / KINDS % SLOT_KEYS, zones[key / KINDS / SLOT_KEYS], key % KINDS)
        });
        Self {
            pullbacks,
            step_kind_numbers: *step_kind_numbers,
            zone_numbers,
            moves,
            block_pullbacks,
            steps,
            removals,
            drops,
        }
    }

    #[inline(always)]
    pub(super) fn get(&self, id: BlockMoveId) -> &BlockMove {
        &self.moves[usize::from(id.0)]
    }

    #[inline(always)]
    pub(super) fn block_pullbacks(&self) -> BlockPullbacks<'_> {
        BlockPullbacks(&self.block_pullbacks)
    }

    /// Leaves every man as he is, as the lion's step does.
    #[inline(always)]
    pub(super) fn identity(&self) -> &BlockMove {
        &self.moves[0]
    }

    /// The step from `from` onto the empty `to`, out of the block that occupies `before`, if any man can make it.
    pub(super) fn step(&self, before: Bitboard, from: Square, to: Square) -> Option<&BlockMove> {
        let step_kind = usize::from(self.step_kind_numbers[from.index()][to.index()]);
        let key = (step_kind * SLOT_KEYS + slots_key(before, from)) * Man::COUNT + before.without(from).rank_of(to);
        Some(self.get(self.steps[key]?))
    }

    /// Taking the man on `square` out of the block that occupies `before`, if the set has so many men.
    pub(super) fn removal(&self, before: Bitboard, square: Square) -> Option<&BlockMove> {
        Some(self.get((*self.removals.get(slots_key(before, square))?)?))
    }

    /// The drops on `square` into the block that occupies `after`, if the set has so many men.
    pub(super) fn drops(&self, after: Bitboard, square: Square) -> impl Iterator<Item = &BlockMove> {
        let first = (usize::from(self.zone_numbers[square.index()]) * SLOT_KEYS + slots_key(after, square)) * KINDS;
        let drops = if after.size() <= Man::COUNT { &self.drops[first..][..KINDS] } else { &[] };
        drops.iter().flatten().map(|&id| self.get(id))
    }

    #[inline(always)]
    pub(super) fn pullbacks(&self) -> Pullbacks {
        Pullbacks(self.pullbacks)
    }
}

/// What the relations do to whole blocks.
#[derive(Clone, Copy)]
pub(super) struct BlockPullbacks<'a>(&'a [BlockPullback]);

impl<'a> BlockPullbacks<'a> {
    #[inline(always)]
    pub(super) fn of(self, id: BlockMoveId) -> &'a BlockPullback {
        &self.0[usize::from(id.0)]
    }
}

/// What the links' pullbacks do.
#[derive(Clone, Copy)]
pub(super) struct Pullbacks(&'static [Pullback; 256]);

impl Pullbacks {
    /// The states that `link` leads into `after`.
    #[inline(always)]
    pub(super) fn pull<S: Simd>(self, simd: S, transition: Transition, after: Vector<S>) -> Vector<S> {
        self.0[usize::from(transition.pullback)].apply(simd, after)
    }

    /// The states that `link` leads anywhere.
    #[inline(always)]
    pub(super) fn domain<S: Simd>(self, simd: S, transition: Transition) -> Vector<S> {
        load(simd, &self.0[usize::from(transition.pullback)].domain)
    }

    /// The states that `link` can lead to.
    #[inline(always)]
    pub(super) fn range<S: Simd>(self, simd: S, transition: Transition) -> Vector<S> {
        load(simd, &self.0[usize::from(transition.pullback)].range)
    }
}

/// A relation that has no number yet, and what it does to a whole block; or `None` if it has no move.
type Built = Option<(BlockMove, BlockPullback)>;

impl BlockMove {
    /// The relation of these links, each with the order that it starts from, unless none is a move.
    fn build(transitions: impl Iterator<Item = (u8, Transition)>) -> Built {
        let mut transitions: Vec<_> =
            transitions.filter(|(_, transition)| transition.pullback != Transition::default().pullback).collect();
        transitions.sort_by_key(|(_, transition)| transition.pullback);
        let mut forward = Transitions::default();
        let mut backward = <[Transitions; KINDS]>::default();
        for &(before, transition) in &transitions {
            forward.0[usize::from(before)] = transition;
            let row = backward.iter_mut().find(|row| row.of(transition.order) == Transition::default());
            row.expect("an order has one way back for each kind").0[usize::from(transition.order)] =
                Transition { order: before, ..transition };
        }
        let mut block_pullback = BlockPullback::default();
        for group in transitions.chunk_by(|a, b| a.1.pullback == b.1.pullback) {
            let orders: Vec<_> = group.iter().map(|&(before, transition)| [before, transition.order]).collect();
            block_pullback.add(&CATALOGUE.pullbacks[usize::from(group[0].1.pullback)], &orders);
        }
        (!transitions.is_empty()).then_some((Self { forward, backward, id: BlockMoveId(0) }, block_pullback))
    }
}

fn transition(before: &Order, after: &Order, change: RoleChange) -> (u8, Transition) {
    (before.number(), Transition { order: after.number(), pullback: CATALOGUE.numbers[&change] })
}

fn steps(orders: &Orders, size: usize, from: usize, to: usize, step_kind: StepKind) -> Built {
    if from >= size || to >= size {
        return None;
    }
    BlockMove::build(orders.of_size(size).iter().map(|before| {
        let mut kinds: ArrayVec<_, { Man::COUNT }> = before.kinds().collect();
        let kind = kinds.remove(from);
        kinds.insert(to, kind);
        let after = orders.with_kinds(&kinds);
        transition(before, after, RoleChange::Step { man: before.men()[from], becomes: after.men()[to], step_kind })
    }))
}

fn removals(index: &Index, key: usize) -> Built {
    BlockMove::build(
        orders_without_slot(index, key)
            .map(|(with, without, man, twin)| transition(with, without, RoleChange::Removal { man, twin })),
    )
}

/// The drops of the `nth` kind that is held and may enter `zone`.
fn drops(index: &Index, key: usize, zone: [bool; KINDS], nth: usize) -> Built {
    let is_nth = |order: &Order, man: Man| {
        let is_held = |kind: &HandPiece| Man::twins(*kind).iter().any(|&man| order.is_held(man));
        HandPiece::ALL.into_iter().filter(is_held).filter(|kind| zone[kind.index()]).nth(nth) == Some(man.kind())
    };
    let drops = orders_without_slot(index, key).filter(|&(_, without, man, _)| is_nth(without, man));
    BlockMove::build(
        drops.map(|(with, without, becomes, twin)| transition(without, with, RoleChange::Drop { becomes, twin })),
    )
}

/// For the size and slot of a [`slots_key`]: each order, the order without its man in the slot, that man and his twin.
fn orders_without_slot(index: &Index, key: usize) -> impl Iterator<Item = (&Order, &Order, Man, Twin)> {
    let (size, slot) = size_and_slot(key);
    index.orders.of_size(size).iter().filter(move |_| slot < size).map(move |with| {
        let mut kinds: ArrayVec<_, { Man::COUNT }> = with.kinds().collect();
        let [_, second] = Man::twins(kinds.remove(slot));
        let twin = match (second.is_in(index.material), with.is_held(second)) {
            (false, _) => Twin::Absent,
            (true, true) => Twin::Held,
            (true, false) => Twin::OnBoard,
        };
        (with, index.orders.with_kinds(&kinds), with.men()[slot], twin)
    })
}

#[cfg(test)]
mod tests {
    use fearless_simd::dispatch;

    use super::super::kernel::{BlockWindow, simd_levels, to_set};
    use super::*;
    use crate::tablebase::index::StateSet;

    #[test]
    fn every_pullback_equals_its_scalar_rule_with_every_instruction_set() {
        let [marks, successors] = &mut *bytemuck::zeroed_box::<[BlockWindow; 2]>();
        for simd_level in simd_levels() {
            for (change, &number) in &CATALOGUE.numbers {
                let pullback = &CATALOGUE.pullbacks[usize::from(number)];
                let mut block_pullback = BlockPullback::default();
                block_pullback.add(pullback, &[[0, 1]]);
                for target in State::all() {
                    let after = StateSet::matching(|state| state == target);
                    let before = StateSet::matching(|state| change.apply(state) == Some(target));
                    let pulled = dispatch!(simd_level, simd => {
                        marks.0[0] = StateSet::EMPTY;
                        successors.0[1] = after;
                        block_pullback.apply(simd, marks, successors, || {});
                        let after = load(simd, &after);
                        [to_set(pullback.apply(simd, after)), marks.0[0]]
                    });
                    assert_eq!(pulled, [before; 2], "{simd_level:?}");
                    assert_eq!(pullback.range.contains(target), before.any());
                }
            }
        }
    }
}
