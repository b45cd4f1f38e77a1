//! Which order of one block leads to which order of another, and by what pullback.
//!
//! That depends only on slots, not on squares, so some hundred [`Relation`]s serve every move.

use std::collections::HashMap;
use std::sync::LazyLock;

use arrayvec::ArrayVec;
use fearless_simd::Simd;

use super::kernel::{BlockPullback, Pullback, Vector, load};
use super::twins::{Change, Direction, Twin};
use crate::rules::{Bitboard, HandPiece, RuleSet, Square};
use crate::tablebase::index::{Index, MAX_ORDERS, MOVER, Man, Order, Orders, State};
use crate::tablebase::pool::Pool;

/// How many kinds a hand can hold, and so how many orders one drop can lead to, or one take come from.
pub(super) const KINDS: usize = HandPiece::ALL.len();

/// The order at the other end of an elementary move. The default is no move: it pulls back nothing.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
#[repr(align(2))]
pub(super) struct Link {
    pub(super) order: u8,
    pullback: u8,
}

/// A link for each order.
pub(super) struct Row([Link; MAX_ORDERS.next_power_of_two()]);

impl Default for Row {
    fn default() -> Self {
        Self([Link::default(); _])
    }
}

impl Row {
    #[inline(always)]
    pub(super) fn of(&self, order: u8) -> Link {
        self.0[usize::from(order) % self.0.len()]
    }
}

/// One elementary move between two blocks. It leads from each order to at most one.
pub(super) struct Relation {
    /// By the order before the move.
    pub(super) forward: Row,
    /// By the order after the move. Only a take has more than one row: one for each kind that is then held.
    pub(super) backward: [Row; KINDS],
    pub(super) id: RelationId,
}

/// A place in [`Links::relations`].
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct RelationId(u16);

/// The distinct pullbacks of all changes, and the number of each change's.
struct Catalogue {
    numbers: HashMap<Change, u8>,
    /// The first is that of no move, the second that of [`Links::stay`].
    pullbacks: Box<[Pullback; 256]>,
    directions: Vec<Direction>,
    direction_numbers: [[u8; Square::COUNT]; Square::COUNT],
}

static CATALOGUE: LazyLock<Catalogue> = LazyLock::new(|| {
    let mut directions = Vec::new();
    let square = Square::from_index;
    let direction_numbers = std::array::from_fn(|from| {
        std::array::from_fn(|to| intern(&mut directions, Direction::between(square(from), square(to))))
    });
    let mut maps = vec![State::all().map(|_| None).collect(), State::all().map(Some).collect()];
    let number = |change: Change| (change, intern(&mut maps, State::all().map(|state| change.apply(state)).collect()));
    let numbers = Change::all(&directions).map(number).collect();
    let compiled: Vec<_> = maps.iter().map(|map: &Vec<_>| Pullback::new(|state| map[state.index()])).collect();
    let pullbacks = Box::new(std::array::from_fn(|number| *compiled.get(number).unwrap_or(&compiled[0])));
    Catalogue { numbers, pullbacks, directions, direction_numbers }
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
pub(super) struct Links {
    pullbacks: &'static [Pullback; 256],
    direction_numbers: [[u8; Square::COUNT]; Square::COUNT],
    zone_numbers: [u8; Square::COUNT],
    relations: Vec<Relation>,
    /// What each relation does to a whole block.
    wholes: Vec<BlockPullback>,
    /// By direction, then by [`slots_key`] of the slot left, then by the slot entered.
    steps: Vec<Option<RelationId>>,
    /// By [`slots_key`].
    takes: Vec<Option<RelationId>>,
    /// By drop zone, then by [`slots_key`], then by the place of the kind among those that can be dropped.
    drops: Vec<Option<RelationId>>,
}

impl Links {
    /// Builds them on the current thread pool.
    pub(super) fn new(index: &Index, rules: RuleSet, pool: &Pool) -> Self {
        let Catalogue { pullbacks, directions, direction_numbers, .. } = &*CATALOGUE;
        let orders = &index.orders;
        let mut zones = Vec::new();
        let zone_numbers = std::array::from_fn(|to| {
            intern(&mut zones, HandPiece::ALL.map(|kind| rules.drop_zone(MOVER, kind).contains(Square::from_index(to))))
        });

        let stay = (0..MAX_ORDERS as u8).map(|order| (order, Link { order, pullback: 1 }));
        let (mut relations, mut wholes): (Vec<_>, Vec<_>) = Relation::build(stay).into_iter().unzip();
        let mut add = |count: usize, relation: &(dyn Fn(usize) -> Built + Sync)| {
            let mut enlist = |(relation, whole)| {
                let id = RelationId(relations.len() as u16);
                relations.push(Relation { id, ..relation });
                wholes.push(whole);
                id
            };
            let built = pool.map(0..count, |key| relation(key).map(Box::new));
            built.into_iter().map(|relation| relation.map(|relation| enlist(*relation))).collect()
        };
        let steps = add(directions.len() * SLOT_KEYS * Man::COUNT, &|key| {
            let (size, from) = size_and_slot(key / Man::COUNT % SLOT_KEYS);
            steps(orders, size, from, key % Man::COUNT, directions[key / Man::COUNT / SLOT_KEYS])
        });
        let takes = add(SLOT_KEYS, &|key| takes(index, key));
        let drops = add(zones.len() * SLOT_KEYS * KINDS, &|key| {
            drops(index, key / KINDS % SLOT_KEYS, zones[key / KINDS / SLOT_KEYS], key % KINDS)
        });
        Self { pullbacks, direction_numbers: *direction_numbers, zone_numbers, relations, wholes, steps, takes, drops }
    }

    #[inline(always)]
    pub(super) fn relation(&self, id: RelationId) -> &Relation {
        &self.relations[usize::from(id.0)]
    }

    #[inline(always)]
    pub(super) fn wholes(&self) -> Wholes<'_> {
        Wholes(&self.wholes)
    }

    /// Leaves every man as he is, as the lion's step does.
    #[inline(always)]
    pub(super) fn stay(&self) -> &Relation {
        &self.relations[0]
    }

    /// The step from `from` onto the empty `to`, out of the block that occupies `before`, if any man can make it.
    pub(super) fn step(&self, before: Bitboard, from: Square, to: Square) -> Option<&Relation> {
        let direction = usize::from(self.direction_numbers[from.index()][to.index()]);
        let key = (direction * SLOT_KEYS + slots_key(before, from)) * Man::COUNT + before.without(from).rank_of(to);
        Some(self.relation(self.steps[key]?))
    }

    /// Taking the man on `square` out of the block that occupies `before`, if the set has so many men.
    pub(super) fn take(&self, before: Bitboard, square: Square) -> Option<&Relation> {
        Some(self.relation((*self.takes.get(slots_key(before, square))?)?))
    }

    /// The drops on `square` into the block that occupies `after`, if the set has so many men.
    pub(super) fn drops(&self, after: Bitboard, square: Square) -> impl Iterator<Item = &Relation> {
        let first = (usize::from(self.zone_numbers[square.index()]) * SLOT_KEYS + slots_key(after, square)) * KINDS;
        let drops = if after.size() <= Man::COUNT { &self.drops[first..][..KINDS] } else { &[] };
        drops.iter().flatten().map(|&id| self.relation(id))
    }

    #[inline(always)]
    pub(super) fn pullbacks(&self) -> Pullbacks {
        Pullbacks(self.pullbacks)
    }
}

/// What the relations do to whole blocks.
#[derive(Clone, Copy)]
pub(super) struct Wholes<'a>(&'a [BlockPullback]);

impl<'a> Wholes<'a> {
    #[inline(always)]
    pub(super) fn of(self, id: RelationId) -> &'a BlockPullback {
        &self.0[usize::from(id.0)]
    }
}

/// What the links' pullbacks do.
#[derive(Clone, Copy)]
pub(super) struct Pullbacks(&'static [Pullback; 256]);

impl Pullbacks {
    /// The states that `link` leads into `after`.
    #[inline(always)]
    pub(super) fn pull<S: Simd>(self, simd: S, link: Link, after: Vector<S>) -> Vector<S> {
        self.0[usize::from(link.pullback)].apply(simd, after)
    }

    /// The states that `link` leads anywhere.
    #[inline(always)]
    pub(super) fn domain<S: Simd>(self, simd: S, link: Link) -> Vector<S> {
        load(simd, &self.0[usize::from(link.pullback)].domain)
    }

    /// The states that `link` can lead to.
    #[inline(always)]
    pub(super) fn range<S: Simd>(self, simd: S, link: Link) -> Vector<S> {
        load(simd, &self.0[usize::from(link.pullback)].range)
    }
}

/// A relation that has no number yet, and what it does to a whole block; or `None` if it has no move.
type Built = Option<(Relation, BlockPullback)>;

impl Relation {
    /// The relation of these links, each with the order that it starts from, unless none is a move.
    fn build(links: impl Iterator<Item = (u8, Link)>) -> Built {
        let mut links: Vec<_> = links.filter(|(_, link)| link.pullback != Link::default().pullback).collect();
        links.sort_by_key(|(_, link)| link.pullback);
        let mut forward = Row::default();
        let mut backward = <[Row; KINDS]>::default();
        for &(before, link) in &links {
            forward.0[usize::from(before)] = link;
            let row = backward.iter_mut().find(|row| row.of(link.order) == Link::default());
            row.expect("an order has one way back for each kind").0[usize::from(link.order)] =
                Link { order: before, ..link };
        }
        let mut whole = BlockPullback::default();
        for group in links.chunk_by(|a, b| a.1.pullback == b.1.pullback) {
            let orders: Vec<_> = group.iter().map(|&(before, link)| [before, link.order]).collect();
            whole.add(&CATALOGUE.pullbacks[usize::from(group[0].1.pullback)], &orders);
        }
        (!links.is_empty()).then_some((Self { forward, backward, id: RelationId(0) }, whole))
    }
}

fn link(before: &Order, after: &Order, change: Change) -> (u8, Link) {
    (before.number(), Link { order: after.number(), pullback: CATALOGUE.numbers[&change] })
}

fn steps(orders: &Orders, size: usize, from: usize, to: usize, direction: Direction) -> Built {
    if from >= size || to >= size {
        return None;
    }
    Relation::build(orders.of_size(size).iter().map(|before| {
        let mut kinds: ArrayVec<_, { Man::COUNT }> = before.kinds().collect();
        let kind = kinds.remove(from);
        kinds.insert(to, kind);
        let after = orders.with_kinds(&kinds);
        link(before, after, Change::Step { man: before.men()[from], becomes: after.men()[to], direction })
    }))
}

fn takes(index: &Index, key: usize) -> Built {
    Relation::build(
        removals(index, key).map(|(with, without, man, twin)| link(with, without, Change::Take { man, twin })),
    )
}

/// The drops of the `nth` kind that is held and may enter `zone`.
fn drops(index: &Index, key: usize, zone: [bool; KINDS], nth: usize) -> Built {
    let is_nth = |order: &Order, man: Man| {
        let is_held = |kind: &HandPiece| Man::twins(*kind).iter().any(|&man| order.is_held(man));
        HandPiece::ALL.into_iter().filter(is_held).filter(|kind| zone[kind.index()]).nth(nth) == Some(man.kind())
    };
    let drops = removals(index, key).filter(|&(_, without, man, _)| is_nth(without, man));
    Relation::build(drops.map(|(with, without, becomes, twin)| link(without, with, Change::Drop { becomes, twin })))
}

/// For the size and slot of a [`slots_key`]: each order, the order without its man in the slot, that man and his twin.
fn removals(index: &Index, key: usize) -> impl Iterator<Item = (&Order, &Order, Man, Twin)> {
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

    use super::super::kernel::tests::levels;
    use super::super::kernel::{Window, unload};
    use super::*;
    use crate::tablebase::index::StateSet;

    #[test]
    fn every_pullback_equals_its_scalar_rule_at_every_level() {
        let [marks, images] = &mut *bytemuck::zeroed_box::<[Window; 2]>();
        for level in levels() {
            for (change, &number) in &CATALOGUE.numbers {
                let pullback = &CATALOGUE.pullbacks[usize::from(number)];
                let mut whole = BlockPullback::default();
                whole.add(pullback, &[[0, 1]]);
                for target in State::all() {
                    let after = StateSet::matching(|state| state == target);
                    let before = StateSet::matching(|state| change.apply(state) == Some(target));
                    let pulled = dispatch!(level, simd => {
                        marks.0[0] = StateSet::EMPTY;
                        images.0[1] = after;
                        whole.apply(simd, marks, images, || {});
                        let after = load(simd, &after);
                        [unload(pullback.apply(simd, after)), marks.0[0]]
                    });
                    assert_eq!(pulled, [before; 2], "{level:?}");
                    assert_eq!(pullback.range.contains(target), before.any());
                }
            }
        }
    }
}
