//! The numbering of the positions of one set of pieces. It converts a position to a placement (where the pieces stand)
//! and a state (who owns them, and which are promoted).

use std::sync::OnceLock;

use arrayvec::ArrayVec;

use super::order::Orders;
use super::{ENEMY, LionPair, MOVER, Man, Placement, Role, SOLVED_PAIRS, State, StateSet, Tactics};
use crate::rules::{Animal, HandPiece, Material, Piece, Position, Square};

/// Numbers all the ways to place one set of pieces on the board: first the two lions, and then the other pieces.
pub(crate) struct Index {
    pub(crate) material: Material,
    pub(crate) orders: Orders,
    pairs: Vec<LionPair>,
    pair_numbers: [[Option<u8>; Square::COUNT]; Square::COUNT],
    /// For each placement number, two indexes: of its set of occupied squares in `LionPair::blocks`, and of its
    /// sequence of piece kinds in `Orders::of_size`. The indexes are the same wherever the lions stand.
    addresses: Vec<(u16, u8)>,
    /// The states that [`Index::is_stored`] accepts.
    storable: StateSet,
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

    /// Returns how many placements of the other pieces there are for each pair of lion squares: 56,236 with the full
    /// set of pieces.
    #[inline]
    pub(crate) fn placements(&self) -> usize {
        self.addresses.len()
    }

    /// Returns the placement that has this `number` within `pair`.
    #[inline(always)]
    pub(crate) fn placement(&'static self, pair: &'static LionPair, number: usize) -> Placement {
        let (block, order) = self.addresses[number];
        let squares = pair.blocks()[usize::from(block)];
        Placement { pair, squares, order: &self.orders.of_size(squares.size())[usize::from(order)] }
    }

    /// Returns a number for `placement` that is unique in the whole table, and not only among the placements with the
    /// same lion squares.
    #[inline(always)]
    pub(crate) fn serial(&self, placement: Placement) -> usize {
        placement.pair.number() * self.placements() + placement.number()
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

    /// Returns the states of `placement` whose values are stored. The code that reads the file calls this function too,
    /// so the file can omit the other states without marking the gaps.
    #[inline(always)]
    pub(crate) fn stored_states(&self, placement: Placement) -> StateSet {
        if !placement.pair.covers(placement.squares) {
            return StateSet::EMPTY;
        }
        let tactics = Tactics::get();
        self.storable & tactics.nontrivial(placement) & !tactics.duplicates(placement)
    }

    /// Returns the placement and the state of `position`, which must have this index's set of pieces. Returns `None` if
    /// the lions are adjacent or a lion is on its far rank.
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
        // Set the owner bit of each piece in the enemy's hand. If each player holds one piece of a kind, the enemy's
        // piece counts as the second piece of that kind.
        for kind in HandPiece::ALL {
            let [first, second] = Man::twins(kind).map(Man::owner_bit);
            let last = if self.material.count(kind) == HandPiece::PER_KIND { second } else { first };
            let held = position.hand(ENEMY).count(kind);
            state.0 |= (u8::from(held > 0) * last) | (u8::from(held > 1) * first);
        }
        Some((Placement { pair, squares, order }, state))
    }
}
