//! The numbering of the positions of one set of pieces. It converts a position to a placement (where the pieces stand)
//! and a state (who owns them, and which are promoted).

use std::sync::OnceLock;

use super::locator::{Address, Locator};
use super::order::Orders;
use super::{LionPair, Man, Placement, SOLVED_PAIRS, State, StateSet, Tactics};
use crate::rules::{Material, Position, Square};

/// Numbers all the ways to place one set of pieces on the board: first the two lions, and then the other pieces.
pub(crate) struct Index {
    pub(crate) material: Material,
    pub(crate) orders: Orders,
    pairs: Vec<LionPair>,
    pair_numbers: [[Option<u8>; Square::COUNT]; Square::COUNT],
    /// For each placement number, two indexes: of its set of occupied squares in `LionPair::blocks`, and of its
    /// sequence of piece kinds in `Orders::of_size`. The indexes are the same wherever the lions stand.
    parts: Vec<(u16, u8)>,
    /// The states in which the bits of the pieces that this set lacks are zero.
    possible: StateSet,
    /// The states that [`Index::is_stored`] accepts.
    storable: StateSet,
    locator: Locator,
}

impl Index {
    /// Returns the index of `material`, and builds it on first use.
    pub(crate) fn of(material: Material) -> &'static Self {
        static INDEXES: [OnceLock<Box<Index>>; Material::COUNT] = [const { OnceLock::new() }; _];
        INDEXES[material.index()].get_or_init(|| Box::new(Self::new(material)))
    }

    fn new(material: Material) -> Self {
        let orders = Orders::new(material);
        let pairs = LionPair::all(&orders);
        let mut pair_numbers = [[None; Square::COUNT]; Square::COUNT];
        for pair in &pairs {
            pair_numbers[pair.mover.index()][pair.enemy.index()] = Some(pair.number() as u8);
        }
        let mut parts = Vec::new();
        for (block, squares) in (0..).zip(pairs[0].blocks()) {
            parts.extend(orders.of_size(squares.size()).iter().map(|order| (block, order.number())));
        }
        let absent: u8 = Man::all().filter(|man| !man.is_in(material)).map(|man| man.owner_bit() | man.hen_bit()).sum();
        let max_enemy_men = material.size().div_ceil(2);
        let possible = StateSet::matching(|state| state.0 & absent == 0);
        let storable = possible & StateSet::matching(|state| state.enemy_men() <= max_enemy_men);
        let locator = Locator::new(material, &orders, &pairs[..SOLVED_PAIRS]);
        Self { material, orders, pairs, pair_numbers, parts, possible, storable, locator }
    }

    #[inline]
    pub(crate) fn solved_pairs(&self) -> &[LionPair] {
        &self.pairs[..SOLVED_PAIRS]
    }

    #[inline]
    pub(crate) fn pair(&self, mover: Square, enemy: Square) -> Option<&LionPair> {
        self.pair_numbers[mover.index()][enemy.index()].map(|number| &self.pairs[usize::from(number)])
    }

    /// Returns how many placements of the other pieces there are for each pair of lion squares: 56,236 with the full
    /// set of pieces.
    #[inline]
    pub(crate) fn placements(&self) -> usize {
        self.parts.len()
    }

    /// Returns the placement that has this `number` within `pair`.
    #[inline(always)]
    pub(crate) fn placement(&'static self, pair: &'static LionPair, number: usize) -> Placement {
        let (block, order) = self.parts[number];
        let squares = pair.blocks()[usize::from(block)];
        Placement { pair, squares, order: &self.orders.of_size(squares.size())[usize::from(order)] }
    }

    /// Returns a number for `placement` that is unique in the whole table, and not only among the placements with the
    /// same lion squares.
    #[inline(always)]
    pub(crate) fn serial(&self, placement: Placement) -> usize {
        placement.pair.number() * self.placements() + placement.number()
    }

    /// Returns how many placements the whole table has. Every [`Index::serial`] is below this number.
    pub(crate) fn serials(&self) -> usize {
        SOLVED_PAIRS * self.placements()
    }

    /// Returns the largest number of states that one placement can have: 256 with the full set of pieces.
    pub(crate) fn max_states(&self) -> usize {
        self.possible.len()
    }

    /// Returns the placement whose [`Index::serial`] is `serial`.
    #[inline(always)]
    pub(crate) fn placement_at(&'static self, serial: usize) -> Placement {
        self.placement(&self.pairs[serial / self.placements()], serial % self.placements())
    }

    /// Returns whether the table stores the values of positions with this `state`. It does so only if the side that is
    /// not to move owns at most half of the non-lion pieces, rounded up.
    ///
    /// A value that is not stored is computed by looking one move ahead. Every move from such a position, even a
    /// capture, leads to a stored position or to a win in one.
    #[inline]
    pub(crate) fn is_stored(&self, state: State) -> bool {
        self.storable.contains(state)
    }

    /// Returns the states of `placement` that have a value of their own. That leaves out the states in which the side
    /// to move wins at once, and all that only repeat another state or its mirror image.
    #[inline(always)]
    pub(crate) fn solved_states(&self, placement: Placement) -> StateSet {
        if !placement.pair.covers(placement.squares) {
            return StateSet::EMPTY;
        }
        let tactics = Tactics::get();
        self.possible & tactics.nontrivial(placement) & !tactics.duplicates(placement)
    }

    /// Returns the states of `placement` whose values are stored. The code that reads the file calls this function too,
    /// so the file can omit the other states without marking the gaps.
    #[inline(always)]
    pub(crate) fn stored_states(&self, placement: Placement) -> StateSet {
        self.storable & self.solved_states(placement)
    }

    /// Returns the address of `position`, which must have this index's set of pieces, and the first player to move.
    /// Returns `None` if the lions are adjacent or a lion is on its far rank.
    #[inline(always)]
    pub(crate) fn locate(&self, position: Position) -> Option<Address> {
        let (pair, number, state) = self.locator.locate(&self.pairs, position)?;
        Some(Address { serial: pair.number() * self.placements() + number, state })
    }
}
