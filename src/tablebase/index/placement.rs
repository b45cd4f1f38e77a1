//! From a position to its place in the index, and back.

use arrayvec::ArrayVec;

use super::{ENEMY, LionPair, MOVER, Man, Order, Role, State};
use crate::rules::{Animal, Bitboard, HandPiece, Piece, Position, Square};

/// Where every piece stands, whoever owns it.
#[derive(Clone, Copy)]
pub(crate) struct Placement {
    pub(crate) pair: &'static LionPair,
    pub(crate) squares: Bitboard,
    pub(crate) order: &'static Order,
}

impl Placement {
    /// Finds `position`, which has the full set of pieces, unless its lions are adjacent or on a far rank.
    pub(crate) fn locate(position: Position) -> Option<(Self, State)> {
        let position = position.seen_by_mover();
        Self::locate_unmirrored(position).or_else(|| Self::locate_unmirrored(position.mirrored()))
    }

    #[inline]
    fn locate_unmirrored(position: Position) -> Option<(Self, State)> {
        let squares = !position.vacant() & !position.lions();
        let pair = LionPair::of(position.lion(MOVER)?, position.lion(ENEMY)?).filter(|pair| pair.covers(squares))?;

        let pieces: ArrayVec<Piece, { Man::COUNT }> = squares.filter_map(|square| position.piece_at(square)).collect();
        let kinds: ArrayVec<_, { Man::COUNT }> = pieces.iter().filter_map(|piece| piece.animal.in_hand()).collect();
        let order = Order::of(&kinds);
        let mut state = State::default();
        for (&man, piece) in order.men().iter().zip(pieces) {
            state = state.with_role(man, Role { owner: piece.color, hen: piece.animal == Animal::Hen });
        }
        // In hand, the enemy's twin is the later one.
        for kind in HandPiece::ALL {
            let [first, second] = Man::twins(kind).map(Man::owner_bit);
            let held = position.hand(ENEMY).count(kind);
            state.0 |= (u8::from(held > 0) * second) | (u8::from(held > 1) * first);
        }
        Some((Self { pair, squares, order }, state))
    }

    /// Its number within the lion pair.
    #[inline]
    pub(crate) fn number(self) -> usize {
        self.pair.block_start(self.squares) + usize::from(self.order.number())
    }

    /// The men on the board, with their squares.
    #[inline]
    pub(crate) fn men(self) -> impl Iterator<Item = (Square, Man)> + Clone {
        self.squares.zip(self.order.men().iter().copied())
    }

    #[inline]
    pub(crate) fn man_at(self, square: Square) -> Option<Man> {
        self.squares.contains(square).then(|| self.order.men()[self.squares.rank_of(square)])
    }
}
