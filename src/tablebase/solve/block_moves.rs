//! What a move does to a *block*, which is all the placements of pieces on one set of squares: which placement leads to
//! which, and which [`Pullback`] runs the move backwards.
//!
//! The moves here are *elementary*: a step onto an empty square, a drop, or the removal of a captured piece. Their
//! effect depends on the moving piece's index in the list of pieces, and not on the exact squares. So a few hundred
//! [`BlockMove`]s cover every move of the game.

use std::collections::HashMap;
use std::sync::LazyLock;

use arrayvec::ArrayVec;
use fearless_simd::Simd;

use super::kernel::{BlockPullback, Pullback, Vector, load};
use super::twins::{RoleChange, StepKind, Twin};
use crate::rules::{Bitboard, HandPiece, RuleSet, Square};
use crate::tablebase::index::{Index, MAX_ORDERS, MOVER, Man, Order, Orders, State};
use crate::tablebase::pool::Pool;

/// The number of kinds of piece that a hand can hold. So there are at most this many different drops on one square, and
/// at most this many kinds of piece that a capture can have removed from it.
pub(super) const KINDS: usize = HandPiece::ALL.len();

/// What a move does to one placement of the pieces. It gives the placement that the move leads to (or comes from, when
/// going backwards), and the `Pullback` that runs the move backwards. The default value means that there is no such
/// move, and its pullback always returns the empty set.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
#[repr(align(2))]
pub(super) struct Transition {
    /// The placement that the move leads to (or comes from, when going backwards), as an index among the placements
    /// that occupy the same squares.
    pub(super) order: u8,
    /// An index into [`Catalogue::pullbacks`].
    pullback: u8,
}

/// What one move does to each placement of a block (the placements that occupy the same squares), as a [`Transition`]
/// for each.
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

/// A step, a drop or the removal of a captured piece, applied to a whole block: all the placements that occupy the same
/// squares. It leads from each placement to at most one placement of the destination block.
pub(super) struct BlockMove {
    /// The transitions to the placements after the move, indexed by the placement before the move.
    pub(super) forward: Transitions,
    /// The transitions back to the placements before the move, indexed by the placement after the move. A step or a
    /// drop uses only the first array. The removal of a captured piece uses one array for each kind in hand, since any
    /// of those kinds could be the captured piece.
    pub(super) backward: [Transitions; KINDS],
    pub(super) id: BlockMoveId,
}

/// An index into [`BlockMoves::moves`].
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct BlockMoveId(u16);

/// Every distinct [`Pullback`], computed once and shared by all solves.
struct Catalogue {
    /// For each way in which a move can change owners and promotions, the index of its pullback in `pullbacks`.
    numbers: HashMap<RoleChange, u8>,
    /// The pullbacks (moves run backwards). Index 0 is for an impossible move, and index 1 is for the move that changes
    /// nothing, [`BlockMoves::identity`].
    pullbacks: Box<[Pullback; 256]>,
    step_kinds: Vec<StepKind>,
    /// For each pair of squares (from, to), an index into `step_kinds`.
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

/// Returns the index of `item` in `seen`, after appending it if it is new.
fn intern<T: PartialEq>(seen: &mut Vec<T>, item: T) -> u8 {
    let place = seen.iter().position(|other| *other == item).unwrap_or_else(|| {
        seen.push(item);
        seen.len() - 1
    });
    place as u8
}

/// The number of different results of [`slots_key`].
const SLOT_KEYS: usize = Man::COUNT * Man::COUNT;

/// Combines two numbers into one key: the number of squares in `squares`, and the index of `square` among them (its
/// *slot*).
fn slots_key(squares: Bitboard, square: Square) -> usize {
    (squares.size() - 1) * Man::COUNT + squares.rank_of(square)
}

/// Splits a [`slots_key`] into its two parts: the number of occupied squares, and the index of one square among them.
fn size_and_slot(key: usize) -> (usize, usize) {
    (key / Man::COUNT + 1, key % Man::COUNT)
}

/// Every [`BlockMove`] for one set of pieces under one rule set.
pub(super) struct BlockMoves {
    pullbacks: &'static [Pullback; 256],
    step_kind_numbers: [[u8; Square::COUNT]; Square::COUNT],
    /// For each square, the number of its drop zone. Squares on which the same kinds may be dropped share a zone.
    zone_numbers: [u8; Square::COUNT],
    moves: Vec<BlockMove>,
    /// For each entry of `moves`, the vector operations that run that move backwards on all its placements.
    block_pullbacks: Vec<BlockPullback>,
    /// The steps onto an empty square, or `None` where no piece can make the step. Indexed by [`StepKind`], then by the
    /// [`slots_key`] of the square that the piece leaves, then by the index of its new square among the occupied
    /// squares.
    steps: Vec<Option<BlockMoveId>>,
    /// The removals of a captured piece, indexed by the [`slots_key`] of its square.
    removals: Vec<Option<BlockMoveId>>,
    /// The drops. Indexed by the square's entry in `zone_numbers`, then by the square's [`slots_key`], then by the
    /// index of the dropped kind among the kinds that can be dropped there.
    drops: Vec<Option<BlockMoveId>>,
}

impl BlockMoves {
    /// Builds all the moves, in parallel on `pool`.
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

    /// Returns the move that changes no non-lion piece. It is used for every step of the lion.
    #[inline(always)]
    pub(super) fn identity(&self) -> &BlockMove {
        &self.moves[0]
    }

    /// Returns the step from `from` to the empty square `to`, when the non-lion pieces occupy the squares `before`.
    /// Returns `None` if no non-lion piece can make that step.
    pub(super) fn step(&self, before: Bitboard, from: Square, to: Square) -> Option<&BlockMove> {
        let step_kind = usize::from(self.step_kind_numbers[from.index()][to.index()]);
        let key = (step_kind * SLOT_KEYS + slots_key(before, from)) * Man::COUNT + before.without(from).rank_of(to);
        Some(self.get(self.steps[key]?))
    }

    /// Returns the move that removes a captured piece from `square`, when the non-lion pieces occupy the squares
    /// `before`. Returns `None` if the game has too few pieces to occupy that many squares.
    pub(super) fn removal(&self, before: Bitboard, square: Square) -> Option<&BlockMove> {
        Some(self.get((*self.removals.get(slots_key(before, square))?)?))
    }

    /// Returns the drops on `square` after which the non-lion pieces occupy the squares `after`. There are none if the
    /// game has too few pieces to occupy that many squares.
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

/// The [`BlockPullback`] of every move, indexed by [`BlockMoveId`].
#[derive(Clone, Copy)]
pub(super) struct BlockPullbacks<'a>(&'a [BlockPullback]);

impl<'a> BlockPullbacks<'a> {
    #[inline(always)]
    pub(super) fn of(self, id: BlockMoveId) -> &'a BlockPullback {
        &self.0[usize::from(id.0)]
    }
}

/// All pullbacks, indexed by the number that a [`Transition`] stores. A pullback runs a move backwards: it maps a set
/// of states after the move to the states that lead into that set.
#[derive(Clone, Copy)]
pub(super) struct Pullbacks(&'static [Pullback; 256]);

impl Pullbacks {
    /// Returns the states from which `transition` leads to a state in `after`.
    #[inline(always)]
    pub(super) fn pull<S: Simd>(self, simd: S, transition: Transition, after: Vector<S>) -> Vector<S> {
        self.0[usize::from(transition.pullback)].apply(simd, after)
    }

    /// Returns the states in which the move of `transition` is possible.
    #[inline(always)]
    pub(super) fn domain<S: Simd>(self, simd: S, transition: Transition) -> Vector<S> {
        load(simd, &self.0[usize::from(transition.pullback)].domain)
    }

    /// Returns the states that the move of `transition` can lead to.
    #[inline(always)]
    pub(super) fn range<S: Simd>(self, simd: S, transition: Transition) -> Vector<S> {
        load(simd, &self.0[usize::from(transition.pullback)].range)
    }
}

/// A new [`BlockMove`] whose `id` is not assigned yet, with the `BlockPullback` that runs it backwards. `None` if the
/// move is impossible in every placement.
type Built = Option<(BlockMove, BlockPullback)>;

impl BlockMove {
    /// Builds a move from its `transitions`, each paired with the index of the placement that it starts from. Returns
    /// `None` if none of them is a possible move.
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

/// Builds a step for the placements with `size` non-lion pieces on the board. When the pieces are listed by square, the
/// step moves a piece from index `from` to index `to` of the list.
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

/// Builds the move that removes a captured piece. `key` is a [`slots_key`]: it gives the number of pieces on the board,
/// and the index of the captured piece among them.
fn removals(index: &Index, key: usize) -> Built {
    BlockMove::build(
        orders_without_slot(index, key)
            .map(|(with, without, man, twin)| transition(with, without, RoleChange::Removal { man, twin })),
    )
}

/// Builds a drop. `key` is a [`slots_key`]: it gives the number of pieces on the board after the drop, and the index of
/// the dropped piece among them.
///
/// In each placement, the kinds that can be dropped are those that are in a hand and that `zone` allows. This move
/// drops the `nth` of those kinds.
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

/// Removes one piece from every possible sequence of pieces on the board. `key` is a [`slots_key`]: it gives the length
/// of the sequences, and the index of the piece to remove.
///
/// Each item is the sequence with the piece, the sequence without it, the piece itself, and where the other piece of
/// its kind is.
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
