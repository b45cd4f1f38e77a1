//! [`Oracle`]: exact answers about wins and losses, from the table or, for short ones, from an exhaustive search.

use std::cmp::Reverse;

use arrayvec::ArrayVec;

use crate::rules::{Move, MoveList, Position, Value};
use crate::search::ExhaustiveSearch;
use crate::tablebase::Tablebase;

/// A source of exact values. Both kinds give the same answers, but the search takes several times as long for every
/// two further plies, so it suits only wins and losses of up to about ten plies.
#[derive(Clone, Copy)]
pub(crate) enum Oracle<'a> {
    /// Looks values up in a table, which must cover the positions.
    Table(&'a Tablebase),
    /// Searches, and counts these positions as draws by repetition.
    Search(&'a [Position]),
}

impl<'a> Oracle<'a> {
    /// Returns an oracle for positions without a history, which uses `table` if there is one.
    pub(crate) fn of(table: Option<&'a Tablebase>) -> Self {
        table.map_or(Self::Search(&[]), Self::Table)
    }

    /// Returns every legal move of `position` with its value, best first. A move that wins or loses in more than
    /// `plies` plies may be reported as a draw.
    pub(crate) fn moves_within(self, position: Position, plies: u16) -> Vec<(Move, Value)> {
        /// Up to this many plies, a search is quicker than decoding the moves' values from the table.
        const MAX_QUICK_PLIES: u16 = 4;
        let mut search = match self {
            Self::Table(table) if plies > MAX_QUICK_PLIES => return table.ranked_moves(position),
            Self::Table(_) => ExhaustiveSearch::new(&[]),
            Self::Search(drawing) => ExhaustiveSearch::new(drawing),
        };
        let mut value = |mv| search.value_within(position.play_unchecked(mv), plies - 1).unwrap_or(Value::Draw);
        let mut moves = Vec::from_iter(position.legal_moves().iter().map(|&mv| (mv, value(mv).one_ply_earlier())));
        moves.sort_by_key(|&(_, value)| Reverse(value));
        moves
    }

    /// Returns the best moves of `position`, in ascending order of `key`. `value` must be the position's value, and
    /// must be a win or a loss.
    ///
    /// A move is examined only when the iterator reaches it, so taking just the first move is cheapest.
    pub(crate) fn best_moves<K: Ord>(
        self,
        position: Position,
        value: Value,
        key: impl Fn(Move) -> K,
    ) -> impl Iterator<Item = Move> {
        // Each entry is a move that may be best, and whether it is already known to be.
        let mut candidates = ArrayVec::<(Move, bool), { MoveList::CAPACITY }>::new();
        match self {
            Self::Table(table) => table.for_each_move(position, |mv, known| {
                candidates.extend(known.is_none_or(|known| known == value).then_some((mv, known.is_some())));
            }),
            Self::Search(_) => candidates.extend(position.legal_moves().iter().map(|&mv| (mv, false))),
        }
        if candidates.len() > 1 {
            candidates.sort_by_cached_key(|&(mv, _)| key(mv));
        }
        let (mut left, mut has_found) = (candidates.len(), false);
        candidates.into_iter().filter_map(move |(mv, is_known)| {
            left -= 1;
            // Some move is best, so if all the others have failed, the last one needs no test.
            let is_best = is_known || left == 0 && !has_found || self.achieves(position, mv, value);
            has_found |= is_best;
            is_best.then_some(mv)
        })
    }

    /// Returns whether the move `mv` is at least as good as `value`, which must be a win or a loss. This is quicker
    /// than finding the move's exact value.
    fn achieves(self, position: Position, mv: Move, value: Value) -> bool {
        let (reached, mover) = (position.play_unchecked(mv), position.turn());
        let left = (value.signed_plies().unsigned_abs() as u16).saturating_sub(1);
        match (self, value > Value::Draw) {
            (Self::Table(table), true) => table.is_at_most(reached, Value::Loss(left)),
            (Self::Table(table), false) => table.is_at_most(reached, Value::Win(left)),
            (Self::Search(drawing), true) => ExhaustiveSearch::new(drawing).wins_within(reached, mover, left),
            (Self::Search(drawing), false) => {
                left == 0 || !ExhaustiveSearch::new(drawing).wins_within(reached, !mover, left - 1)
            }
        }
    }
}
