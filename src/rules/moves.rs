//! Moves, and lists of them.

use std::ops::{Deref, DerefMut};

use arrayvec::ArrayVec;

use super::{HandPiece, Square};

/// A move by one player. Only a [`Position`](super::Position) can check whether the move is legal.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Move {
    /// A piece on the board moves one square, onto an empty square or onto an enemy piece, which it captures.
    Step {
        /// The square that the piece leaves.
        from: Square,
        /// The square that the piece moves to.
        to: Square,
        /// Whether the piece is a chick that reaches the far rank, and so becomes a hen.
        promotes: bool,
    },
    /// A piece from the hand is put on an empty square.
    Drop {
        /// The kind of piece that is taken from the hand.
        piece: HandPiece,
        /// The square that the piece is put on.
        to: Square,
    },
}

impl Move {
    /// Returns the square on which the move ends.
    #[inline]
    pub const fn to(self) -> Square {
        match self {
            Self::Step { to, .. } | Self::Drop { to, .. } => to,
        }
    }
}

/// The moves of one position, stored without a heap allocation. The list dereferences to a slice.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct MoveList(ArrayVec<Move, { Self::CAPACITY }>);

impl MoveList {
    /// An upper bound on the number of legal moves in a position.
    ///
    /// The worst case has a giraffe, an elephant and a chick in hand. With only the lions on the board, that allows at
    /// most 30 drops and 8 lion steps. The game has three more pieces. Putting one of them on the board adds at most 6
    /// steps and blocks 3 drops, a gain of 3 moves. The total is 30 + 8 + 3 × 3 = 47.
    pub(crate) const CAPACITY: usize = 48;

    #[inline]
    pub(super) fn push(&mut self, mv: Move) {
        self.0.push(mv);
    }
}

impl Deref for MoveList {
    type Target = [Move];

    #[inline]
    fn deref(&self) -> &[Move] {
        &self.0
    }
}

impl DerefMut for MoveList {
    #[inline]
    fn deref_mut(&mut self) -> &mut [Move] {
        &mut self.0
    }
}

impl IntoIterator for MoveList {
    type Item = Move;
    type IntoIter = IntoIter;

    fn into_iter(self) -> IntoIter {
        IntoIter(self.0.into_iter())
    }
}

/// An iterator that consumes a [`MoveList`].
#[derive(Clone, Debug)]
pub struct IntoIter(arrayvec::IntoIter<Move, { MoveList::CAPACITY }>);

impl Iterator for IntoIter {
    type Item = Move;

    #[inline]
    fn next(&mut self) -> Option<Move> {
        self.0.next()
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        self.0.size_hint()
    }
}
