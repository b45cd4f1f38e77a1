//! Which moves have refuted others in this search.

use super::params::{HISTORY_BONUS_PER_DEPTH, HISTORY_LIMIT, HISTORY_MAX_BONUS};
use crate::rules::{Cell, Move, Piece, Position, Square};

/// Numbers a move by what moves, from where and to where. A drop comes from its own target.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) struct MoveKey(u16);

impl MoveKey {
    const COUNT: usize = Cell::COUNT * 16 * 16;
    /// The keys that are left when the origin is ignored.
    const ARRIVALS: usize = Cell::COUNT * 16;

    #[inline(always)]
    pub(super) fn of(position: Position, mv: Move) -> Self {
        let (cell, from, to) = match mv {
            Move::Step { from, to, .. } => (position.cell(from), from, to),
            Move::Drop { piece, to } => (Piece::new(position.turn(), piece.animal()).cell(), to, to),
        };
        Self((from.index() << 8 | cell.index() << 4 | to.index()) as u16)
    }

    #[inline(always)]
    fn index(self) -> usize {
        usize::from(self.0) % Self::COUNT
    }

    #[inline(always)]
    fn arrival(self) -> usize {
        usize::from(self.0) % Self::ARRIVALS
    }
}

const _: () = assert!(Square::COUNT <= 16);

/// How well each move has done in this search, on its own and as an answer to the move before it.
pub(super) struct History {
    main_history: Box<[i16; MoveKey::COUNT]>,
    continuation_history: Vec<[i16; MoveKey::ARRIVALS]>,
}

impl History {
    pub(super) fn new() -> Self {
        Self { main_history: Box::new([0; _]), continuation_history: vec![[0; _]; MoveKey::ARRIVALS] }
    }

    #[inline(always)]
    pub(super) fn score(&self, previous: MoveKey, key: MoveKey) -> i32 {
        i32::from(self.main_history[key.index()])
            + i32::from(self.continuation_history[previous.arrival()][key.arrival()])
    }

    /// Credits the move that refuted at `depth`, and debits those that were tried before it.
    #[inline]
    pub(super) fn update(&mut self, previous: MoveKey, refuted: MoveKey, failed: &[MoveKey], depth: i32) {
        let bonus = (depth * HISTORY_BONUS_PER_DEPTH).min(HISTORY_MAX_BONUS);
        for (key, bonus) in failed.iter().map(|&key| (key, -bonus)).chain([(refuted, bonus)]) {
            for entry in
                [&mut self.main_history[key.index()], &mut self.continuation_history[previous.arrival()][key.arrival()]]
            {
                *entry += (bonus - i32::from(*entry) * bonus.abs() / HISTORY_LIMIT) as i16;
            }
        }
    }
}
