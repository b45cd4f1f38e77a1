//! The index of one set of pieces: from a position to its place, and back.

use std::sync::OnceLock;

use arrayvec::ArrayVec;

use super::order::Orders;
use super::{ENEMY, LionPair, MOVER, Man, Placement, Role, SOLVED_PAIRS, State, StateSet, Tactics};
use crate::rules::{Animal, HandPiece, Material, Piece, Position, Square};

/// The lion pairs and placements of one set of pieces.
pub(crate) struct Index {
    pub(crate) material: Material,
    pub(crate) orders: Orders,
    pairs: Vec<LionPair>,
    pair_numbers: [[Option<u8>; Square::COUNT]; Square::COUNT],
    /// Each placement's block and order, which are the same in every pair.
    addresses: Vec<(u16, u8)>,
    storable: StateSet,
}

impl Index {
    /// The index of `material`, which is built when it is first asked for.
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
        let mut addresses = Vec::new();
        for (block, squares) in (0..).zip(pairs[0].blocks()) {
            addresses.extend(orders.of_size(squares.size()).iter().map(|order| (block, order.number())));
        }
        let absent: u8 = Man::all().filter(|man| !man.is_in(material)).map(|man| man.owner_bit() | man.hen_bit()).sum();
        let max_enemy_men = material.size().div_ceil(2);
        let storable = StateSet::matching(|state| state.0 & absent == 0 && state.enemy_men() <= max_enemy_men);
        Self { material, orders, pairs, pair_numbers, addresses, storable }
    }

    #[inline]
    pub(crate) fn solved_pairs(&self) -> &[LionPair] {
        &self.pairs[..SOLVED_PAIRS]
    }

    #[inline]
    pub(crate) fn pair(&self, mover: Square, enemy: Square) -> Option<&LionPair> {
        self.pair_numbers[mover.index()][enemy.index()].map(|number| &self.pairs[usize::from(number)])
    }

    /// How many placements each lion pair has.
    #[inline]
    pub(crate) fn placements(&self) -> usize {
        self.addresses.len()
    }

    /// The placement of `pair` with this `number`.
    #[inline(always)]
    pub(crate) fn placement(&'static self, pair: &'static LionPair, number: usize) -> Placement {
        let (block, order) = self.addresses[number];
        let squares = pair.blocks()[usize::from(block)];
        Placement { pair, squares, order: &self.orders.of_size(squares.size())[usize::from(order)] }
    }

    /// The number of `placement` among those of all solved pairs.
    #[inline(always)]
    pub(crate) fn serial(&self, placement: Placement) -> usize {
        placement.pair.number() * self.placements() + placement.number()
    }

    /// Whether an open state has its value stored: only if the enemy owns at most half the men, rounded up.
    ///
    /// Every move from any other state, even a capture, leads to a stored one or to a win in one.
    #[inline]
    pub(crate) fn is_stored(&self, state: State) -> bool {
        self.storable.contains(state)
    }

    /// The states of `placement` that have their value stored. They can be worked out, so gaps cost nothing.
    #[inline(always)]
    pub(crate) fn stored_states(&self, placement: Placement) -> StateSet {
        if !placement.pair.covers(placement.squares) {
            return StateSet::EMPTY;
        }
        let tactics = Tactics::get();
        self.storable & tactics.nontrivial(placement) & !tactics.duplicates(placement)
    }

    /// Finds `position`, which has this set of pieces, unless its lions are adjacent or on a far rank.
    pub(crate) fn locate(&'static self, position: Position) -> Option<(Placement, State)> {
        let position = position.seen_by_mover();
        self.locate_unmirrored(position).or_else(|| self.locate_unmirrored(position.mirrored()))
    }

    #[inline]
    fn locate_unmirrored(&'static self, position: Position) -> Option<(Placement, State)> {
        let squares = !position.vacant() & !position.lions();
        let pair = self.pair(position.lion(MOVER)?, position.lion(ENEMY)?).filter(|pair| pair.covers(squares))?;

        let pieces: ArrayVec<Piece, { Man::COUNT }> = squares.filter_map(|square| position.piece_at(square)).collect();
        let kinds: ArrayVec<_, { Man::COUNT }> = pieces.iter().filter_map(|piece| piece.animal.in_hand()).collect();
        let order = self.orders.with_kinds(&kinds);
        let mut state = State::default();
        for (&man, piece) in order.men().iter().zip(pieces) {
            state = state.with_role(man, Role { owner: piece.color, hen: piece.animal == Animal::Hen });
        }
        // In hand, the enemy's twin is the later one.
        for kind in HandPiece::ALL {
            let [first, second] = Man::twins(kind).map(Man::owner_bit);
            let last = if self.material.count(kind) == HandPiece::PER_KIND { second } else { first };
            let held = position.hand(ENEMY).count(kind);
            state.0 |= (u8::from(held > 0) * last) | (u8::from(held > 1) * first);
        }
        Some((Placement { pair, squares, order }, state))
    }
}
