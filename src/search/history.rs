//! The history heuristic: moves that have caused beta cutoffs in this search are tried earlier.

use super::params::{HISTORY_BONUS_PER_DEPTH, HISTORY_LIMIT, HISTORY_MAX_BONUS};
use crate::rules::{Cell, Move, Piece, Position, Square};

/// A move's index into the history tables. It combines the moving piece, the origin square and the target square. A
/// drop has no origin, so its target square is used twice.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) struct MoveKey(u16);

impl MoveKey {
    const COUNT: usize = Cell::COUNT * 16 * 16;
    /// The number of distinct keys when the origin is ignored, so that only the piece and its target count.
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

/// How often each move has caused a cutoff in this search: overall, and as a reply to each previous move.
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

    /// Raises the history score of `refuted`, the move that caused a cutoff at `depth`. Lowers the scores of `failed`,
    /// the moves that were tried before it without a cutoff.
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
