//! Moves, and lists of them.

use std::ops::{Deref, DerefMut};

use arrayvec::ArrayVec;

use super::{HandPiece, Square};

/// One player's turn. Only a [`Position`](super::Position) can tell whether it is legal.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Move {
    /// A piece steps onto an empty or an enemy square.
    Step {
        /// Where the piece stands.
        from: Square,
        /// Where it goes.
        to: Square,
        /// Whether it is a chick that becomes a hen.
        promotes: bool,
    },
    /// A piece from the hand is put on an empty square.
    Drop {
        /// What is dropped.
        piece: HandPiece,
        /// Where it lands.
        to: Square,
    },
}

impl Move {
    /// The square on which the move ends.
    #[inline]
    pub const fn to(self) -> Square {
        match self {
            Self::Step { to, .. } | Self::Drop { to, .. } => to,
        }
    }
}

/// The moves of one position, kept on the stack. It dereferences to a slice.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct MoveList(ArrayVec<Move, { Self::CAPACITY }>);

impl MoveList {
    /// A bound on the moves of a position. With three kinds in hand there are at most 30 drops, 8 lion
    /// steps, and 3 more steps for each piece put on the board (6 steps, less the 3 drops that it blocks).
    /// With fewer kinds in hand the bound is lower.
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

/// The moves of a [`MoveList`], by value.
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
