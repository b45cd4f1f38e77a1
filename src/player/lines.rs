//! Lines of best play from the table, to the end of the game.

use std::cmp::Reverse;

use super::oracle::Oracle;
use super::path::Path;
use crate::rules::{Move, Position, Value};

/// Above the longest win. A drawn line nearly always repeats long before this.
const LONGEST: usize = 255;

/// `first`, of this `value`, and the best play after it. In a hurry, only the reply follows.
pub(super) fn line(oracle: &Oracle, first: Move, value: Value, in_a_hurry: bool) -> Vec<Move> {
    let mut walk = Walk { oracle, path: Path::new(oracle.game()) };
    let mut position = oracle.game().position().after(first);
    let mut moves = vec![first];
    while moves.len() < if in_a_hurry { 2 } else { LONGEST } && !walk.path.would_draw(position) {
        walk.path.ahead.push(position);
        let next = if value == Value::Draw { walk.drawing_move(position) } else { walk.deciding_move(position) };
        let Some(next) = next else { break };
        moves.push(next);
        position = position.after(next);
    }
    moves
}

/// Picks the moves of one line.
struct Walk<'a> {
    oracle: &'a Oracle<'a>,
    path: Path<'a>,
}

impl Walk<'_> {
    /// A move that keeps a won or lost value, if possible without a repetition.
    fn deciding_move(&self, position: Position) -> Option<Move> {
        let (value, mut moves) = (self.oracle.value(position), position.legal_moves());
        moves.sort_by_key(|&next| self.path.would_draw(position.after(next)));
        moves.into_iter().find(|&next| self.oracle.value(position.after(next)).one_ply_earlier() == value)
    }

    /// A move that keeps the draw and heads for a repetition.
    fn drawing_move(&self, position: Position) -> Option<Move> {
        let mut moves = position.legal_moves();
        let is_reversible = |next: Move| matches!(next, Move::Step { to, .. } if position.piece_at(to).is_none());
        moves.sort_by_key(|&next| Reverse((self.path.occurrences(position.after(next)), is_reversible(next))));
        if self.oracle.value(position) != Value::Draw {
            // Only the game's history makes this a draw.
            return self.oracle.rank_in(position, &moves).first().map(|best| best.next);
        }
        moves.into_iter().find(|&next| self.oracle.value(position.after(next)) == Value::Draw)
    }
}
