//! Which order of one block leads to which order of another, and by what pullback.
//!
//! That depends only on slots, not on squares, so a few hundred [`Relation`]s serve every move.

use std::collections::HashMap;

use fearless_simd::Simd;

use super::kernel::{BlockWindow, Pullback, Vector};
use super::twins::{Change, Direction};
use crate::rules::{Bitboard, HandPiece, RuleSet, Square};
use crate::tablebase::index::{MOST_ORDERS, MOVER, Man, Order, State};

const KINDS: usize = HandPiece::ALL.len();

/// The order at the other end of an elementary move. The default is no move: it pulls back nothing.
#[derive(Clone, Copy, Default)]
pub(super) struct Link {
    pub(super) order: u8,
    pullback: u8,
}

impl Link {
    /// The link that changes nothing.
    #[inline(always)]
    pub(super) fn stay(order: u8) -> Self {
        Self { order, pullback: 1 }
    }
}

/// One elementary move between two blocks.
pub(super) struct Relation {
    /// By the order before the move and the kind that moves.
    forward: [[Link; KINDS]; MOST_ORDERS],
    /// By the order after the move and the kind that moves.
    backward: [[Link; KINDS]; MOST_ORDERS],
    /// The orders before and after, grouped by pullback so that the inner loop has no branch.
    pairs: Vec<[u8; 2]>,
    /// Each group's pullback and length.
    groups: Vec<(u8, u8)>,
}

impl Relation {
    #[inline(always)]
    pub(super) fn forward(&self, before: u8, kind: HandPiece) -> Link {
        self.forward[usize::from(before)][kind.index()]
    }

    #[inline(always)]
    pub(super) fn backward(&self, after: u8, kind: HandPiece) -> Link {
        self.backward[usize::from(after)][kind.index()]
    }
}

/// The relations of every elementary move under one rule set.
pub(super) struct Links {
    pullbacks: Box<[Pullback; Self::MOST_PULLBACKS]>,
    direction_numbers: [[u8; Square::COUNT]; Square::COUNT],
    zone_numbers: [u8; Square::COUNT],
    /// By direction, then by [`slots_key`] of the slot left, then by the slot entered.
    steps: Vec<Relation>,
    takes: Vec<Relation>,
    /// By drop zone, then by [`slots_key`].
    drops: Vec<Relation>,
}

/// How many values [`slots_key`] has.
const SLOT_KEYS: usize = Man::COUNT * Man::COUNT;

/// Numbers the size of a block together with the slot of `square` in it.
#[inline(always)]
fn slots_key(squares: Bitboard, square: Square) -> usize {
    (squares.size() - 1) * Man::COUNT + squares.rank_of(square)
}

/// Each size and slot, in the order of [`slots_key`].
fn sizes_and_slots() -> impl Iterator<Item = (usize, usize)> {
    (0..SLOT_KEYS).map(|key| (key / Man::COUNT + 1, key % Man::COUNT))
}

/// The place of `item` in `seen`, to which it is added if it is new.
fn intern<T: PartialEq>(seen: &mut Vec<T>, item: T) -> u8 {
    let place = seen.iter().position(|other| *other == item).unwrap_or_else(|| {
        seen.push(item);
        seen.len() - 1
    });
    place as u8
}

impl Links {
    const MOST_PULLBACKS: usize = 64;

    pub(super) fn new(rules: RuleSet) -> Self {
        let (mut directions, mut zones) = (Vec::new(), Vec::new());
        let square = Square::from_index;
        let direction_numbers = std::array::from_fn(|from| {
            std::array::from_fn(|to| intern(&mut directions, Direction::between(square(from), square(to))))
        });
        let zone_numbers = std::array::from_fn(|to| {
            intern(&mut zones, HandPiece::ALL.map(|kind| rules.drop_zone(MOVER, kind).contains(square(to))))
        });

        let mut builder = Builder::new();
        let (mut steps, mut drops) = (Vec::new(), Vec::new());
        for direction in directions {
            for (size, from) in sizes_and_slots() {
                steps.extend((0..Man::COUNT).map(|to| builder.steps(size, from, to, direction)));
            }
        }
        let takes = sizes_and_slots().map(|(size, slot)| builder.takes(size, slot)).collect();
        for zone in zones {
            drops.extend(sizes_and_slots().map(|(size, slot)| builder.drops(size, slot, zone)));
        }
        assert!(builder.maps.len() <= Self::MOST_PULLBACKS);
        let compile = |number: usize| Pullback::new(|state| builder.maps.get(number)?[state.index()]);
        Self { pullbacks: Box::new(std::array::from_fn(compile)), direction_numbers, zone_numbers, steps, takes, drops }
    }

    /// The step from `from` onto the empty `to`, out of the block that occupies `before`.
    #[inline(always)]
    pub(super) fn step(&self, before: Bitboard, from: Square, to: Square) -> &Relation {
        let direction = usize::from(self.direction_numbers[from.index()][to.index()]);
        &self.steps[(direction * SLOT_KEYS + slots_key(before, from)) * Man::COUNT + before.without(from).rank_of(to)]
    }

    /// Taking the man on `square` out of the block that occupies `before`.
    #[inline(always)]
    pub(super) fn take(&self, before: Bitboard, square: Square) -> &Relation {
        &self.takes[slots_key(before, square)]
    }

    /// The drop on `square` into the block that occupies `after`.
    #[inline(always)]
    pub(super) fn drop(&self, after: Bitboard, square: Square) -> &Relation {
        &self.drops[usize::from(self.zone_numbers[square.index()]) * SLOT_KEYS + slots_key(after, square)]
    }

    #[inline(always)]
    fn pullback(&self, number: u8) -> &Pullback {
        &self.pullbacks[usize::from(number) % Self::MOST_PULLBACKS]
    }

    /// The states that `link` leads into `after`.
    #[inline(always)]
    pub(super) fn pull<S: Simd>(&self, simd: S, link: Link, after: Vector<S>) -> Vector<S> {
        self.pullback(link.pullback).apply(simd, after)
    }

    /// Adds to `before` the states that `relation` leads into `after`.
    #[inline(always)]
    pub(super) fn pull_block<S: Simd>(
        &self,
        simd: S,
        relation: &Relation,
        before: &mut BlockWindow,
        after: &BlockWindow,
    ) {
        let mut pairs = relation.pairs.as_slice();
        for &(pullback, len) in &relation.groups {
            let (group, rest) = pairs.split_at(len.into());
            self.pullback(pullback).apply_to_block(simd, group, before, after);
            pairs = rest;
        }
    }
}

/// Makes relations, and numbers the distinct state maps that they use.
struct Builder {
    /// The first is the map of no move, the second that of [`Link::stay`].
    maps: Vec<Vec<Option<State>>>,
    numbers: HashMap<Change, u8>,
}

impl Builder {
    fn new() -> Self {
        Self {
            maps: vec![State::all().map(|_| None).collect(), State::all().map(Some).collect()],
            numbers: HashMap::new(),
        }
    }

    fn steps(&mut self, size: usize, from: usize, to: usize, direction: Direction) -> Relation {
        self.relation(Order::all(size).iter().filter(|_| from < size && to < size).map(|before| {
            let mut kinds: Vec<_> = before.kinds().collect();
            let kind = kinds.remove(from);
            kinds.insert(to, kind);
            let after = Order::of(&kinds);
            (before, after, Change::Step { man: before.men()[from], becomes: after.men()[to], direction })
        }))
    }

    fn takes(&mut self, size: usize, slot: usize) -> Relation {
        self.relation(removals(size, slot).map(|(with, without, man)| (with, without, Change::Take { man })))
    }

    fn drops(&mut self, size: usize, slot: usize, zone: [bool; KINDS]) -> Relation {
        let allowed = removals(size, slot).filter(|(_, _, man)| zone[man.kind().index()]);
        self.relation(allowed.map(|(with, without, man)| {
            (without, with, Change::Drop { becomes: man, twin_is_held: without.is_held(Man::twins(man.kind())[0]) })
        }))
    }

    fn relation<'a>(&mut self, moves: impl Iterator<Item = (&'a Order, &'a Order, Change)>) -> Relation {
        let no_links = [[Link::default(); KINDS]; MOST_ORDERS];
        let (mut forward, mut backward, mut entries) = (no_links, no_links, Vec::new());
        for (before, after, change) in moves {
            let map = || intern(&mut self.maps, State::all().map(|state| change.apply(state)).collect());
            let pullback = *self.numbers.entry(change).or_insert_with(map);
            if pullback != Link::default().pullback {
                let (before, after, kind) = (before.number(), after.number(), change.kind().index());
                forward[usize::from(before)][kind] = Link { order: after, pullback };
                backward[usize::from(after)][kind] = Link { order: before, pullback };
                entries.push((pullback, [before, after]));
            }
        }
        entries.sort_unstable();
        let groups = entries.chunk_by(|a, b| a.0 == b.0).map(|group| (group[0].0, group.len() as u8)).collect();
        Relation { forward, backward, pairs: entries.into_iter().map(|(_, pair)| pair).collect(), groups }
    }
}

/// Each order of `size` men, the order without its man in `slot`, and that man.
fn removals(size: usize, slot: usize) -> impl Iterator<Item = (&'static Order, &'static Order, Man)> {
    Order::all(size).iter().filter(move |_| slot < size).map(move |with| {
        let mut kinds: Vec<_> = with.kinds().collect();
        kinds.remove(slot);
        (with, Order::of(&kinds), with.men()[slot])
    })
}

#[cfg(test)]
mod tests {
    use fearless_simd::dispatch;

    use super::super::kernel::{load, tests::levels, unload};
    use super::*;
    use crate::tablebase::index::StateSet;

    #[test]
    fn every_pullback_equals_its_scalar_rule_at_every_level() {
        let mut builder = Builder::new();
        for (from, to) in Square::all().flat_map(|from| Square::all().map(move |to| (from, to))) {
            for slots in 0..9 {
                builder.steps(3, slots / 3, slots % 3, Direction::between(from, to));
            }
        }
        for slot in 0..3 {
            builder.takes(3, slot);
            builder.drops(3, slot, [true; KINDS]);
        }
        let pulls_any = |pullback: &Pullback| dispatch!(levels()[0], simd => unload(pullback.apply(simd, load(simd, &StateSet::FULL))).any());
        let in_use = Links::new(RuleSet::Dobutsu).pullbacks.iter().filter(|pullback| pulls_any(pullback)).count();
        assert_eq!(builder.maps.len() - 1, in_use, "three men must bring up every kind of move");
        for (level, map) in levels().into_iter().flat_map(|level| builder.maps.iter().map(move |map| (level, map))) {
            let pullback = Pullback::new(|state| map[state.index()]);
            for target in State::all() {
                let after = StateSet::matching(|state| state == target);
                let before = dispatch!(level, simd => unload(pullback.apply(simd, load(simd, &after))));
                assert_eq!(before, StateSet::matching(|state| map[state.index()] == Some(target)), "{level:?}");
            }
        }
    }
}
