//! Lines of best play from the table, to the end of the game.

use std::cmp::Reverse;

use super::oracle::Oracle;
use crate::rules::{Game, Move, Position, Value};

/// Above the longest win. A drawn line nearly always repeats long before this.
const LONGEST: usize = 255;

/// `first`, of this `value`, and the best play after it. In a hurry, only the reply follows.
pub(super) fn line(oracle: &Oracle, first: Move, value: Value, in_a_hurry: bool) -> Vec<Move> {
    let mut walk = Walk { oracle, positions: Vec::new() };
    let mut position = oracle.game().position().after(first);
    let mut moves = vec![first];
    while moves.len() < if in_a_hurry { 2 } else { LONGEST } && !walk.would_draw(position) {
        walk.positions.push(position);
        let next = if value == Value::Draw { walk.drawing_move(position) } else { walk.deciding_move(position) };
        let Some(next) = next else { break };
        moves.push(next);
        position = position.after(next);
    }
    moves
}

/// The game, continued by a line.
struct Walk<'a> {
    oracle: &'a Oracle<'a>,
    positions: Vec<Position>,
}

impl Walk<'_> {
    fn occurrences(&self, position: Position) -> usize {
        self.oracle.game().occurrences(position) + self.positions.iter().filter(|&&seen| seen == position).count()
    }

    fn would_draw(&self, position: Position) -> bool {
        self.occurrences(position) + 1 >= Game::DRAWING_OCCURRENCE
    }

    /// A move that keeps a won or lost value, if possible without a repetition.
    fn deciding_move(&self, position: Position) -> Option<Move> {
        let (value, mut moves) = (self.oracle.value(position), position.legal_moves());
        moves.sort_by_key(|&next| self.would_draw(position.after(next)));
        moves.into_iter().find(|&next| self.oracle.value(position.after(next)).one_ply_earlier() == value)
    }

    /// A move that keeps the draw and heads for a repetition.
    fn drawing_move(&self, position: Position) -> Option<Move> {
        let mut moves = position.legal_moves();
        let is_reversible = |next: Move| matches!(next, Move::Step { to, .. } if position.piece_at(to).is_none());
        moves.sort_by_key(|&next| Reverse((self.occurrences(position.after(next)), is_reversible(next))));
        if self.oracle.value(position) != Value::Draw {
            // Only the game's history makes this a draw.
            return self.oracle.rank_in(position, &moves).first().map(|best| best.next);
        }
        moves.into_iter().find(|&next| self.oracle.value(position.after(next)) == Value::Draw)
    }
}
