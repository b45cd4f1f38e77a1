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
    let mut position = oracle.game().position().play_unchecked(first);
    let mut moves = vec![first];
    while moves.len() < if in_a_hurry { 2 } else { LONGEST } && !walk.path.would_draw(position) {
        walk.path.ahead.push(position);
        let mv = if value == Value::Draw { walk.drawing_move(position) } else { walk.deciding_move(position) };
        let Some(mv) = mv else { break };
        moves.push(mv);
        position = position.play_unchecked(mv);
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
        moves.sort_by_key(|&mv| self.path.would_draw(position.play_unchecked(mv)));
        moves.into_iter().find(|&mv| self.oracle.value(position.play_unchecked(mv)).one_ply_earlier() == value)
    }

    /// A move that keeps the draw and heads for a repetition.
    fn drawing_move(&self, position: Position) -> Option<Move> {
        let mut moves = position.legal_moves();
        let is_reversible = |mv: Move| matches!(mv, Move::Step { to, .. } if position.piece_at(to).is_none());
        moves.sort_by_key(|&mv| Reverse((self.path.occurrences(position.play_unchecked(mv)), is_reversible(mv))));
        if self.oracle.value(position) != Value::Draw {
            // Only the game's history makes this a draw.
            return self.oracle.rank_in(position, &moves).first().map(|best| best.mv);
        }
        moves.into_iter().find(|&mv| self.oracle.value(position.play_unchecked(mv)) == Value::Draw)
    }
}
