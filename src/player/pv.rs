//! Principal variations from exact values: lines of best play to the end of the game.

use std::cmp::Reverse;

use super::continuation::Continuation;
use super::oracle::Oracle;
use super::proof::{Bounds, Prover};
use crate::rules::{Game, Move, Position, Value};
use crate::search::Evaluator;

/// Returns a line that starts with `first` and continues with best play, according to the bounds in `prover`. If the
/// result of `first` is not proven, the line has only two moves. The line also ends early once `hurry` returns true,
/// but not before its second move.
pub(super) fn line(prover: &mut Prover, game: &Game, first: Move, hurry: &dyn Fn() -> bool) -> Vec<Move> {
    /// The maximum length of a drawn line. Such a line nearly always ends by repetition long before.
    const LONGEST_DRAW: usize = 255;
    let mut path = Continuation::new(game);
    let mut position = game.position().play_unchecked(first);
    let mut moves = vec![first];
    let mut bounds = prover.bounds(position);
    let is_draw = bounds == Bounds::exactly(Value::Draw);
    let longest = match bounds.worst.result() == bounds.best.result() {
        true if is_draw => LONGEST_DRAW,
        true => usize::MAX,
        false => 2,
    };
    while moves.len() < longest && !path.would_draw(position) && (moves.len() < 2 || !hurry()) {
        path.ahead.push(position);
        let found = if is_draw {
            drawing_move(prover, &path, position)
        } else {
            deciding_move(prover, &path, position, bounds)
        };
        let Some((mv, next_bounds)) = found else { break };
        moves.push(mv);
        position = position.play_unchecked(mv);
        bounds = next_bounds;
    }
    moves
}

/// A quicker version of [`line()`], for when `oracle` has the exact values. A table has them only if no position of the
/// game has occurred twice. `value` is the value of the move `first`, and must be a win or a loss.
pub(crate) fn plain_line(
    oracle: Oracle,
    start: Position,
    first: Move,
    value: Value,
    hurry: &dyn Fn() -> bool,
) -> Vec<Move> {
    let plies = value.signed_plies().unsigned_abs() as u16;
    let mut position = start.play_unchecked(first);
    let mut moves = Vec::with_capacity(plies.into());
    moves.push(first);
    let evaluator = Evaluator::new();
    let mut wins = value < Value::Draw;
    for left in (1..plies).rev() {
        // The evaluation often ranks the best move first, which saves examining the others.
        let promise = move |mv| (natural_order(position, mv), evaluator.guess(position.play_unchecked(mv)), mv);
        let best = oracle.best_moves(position, if wins { Value::Win(left) } else { Value::Loss(left) }, promise).next();
        let Some(mv) = best.filter(|_| moves.len() < 2 || !hurry()) else { break };
        moves.push(mv);
        position = position.play_unchecked(mv);
        wins = !wins;
    }
    moves
}

/// Returns a sort key that orders moves of equal value as a person would try them. A capture of the enemy lion comes
/// first. Next come the moves that keep the mover's lion safe, with captures before other moves.
pub(crate) fn natural_order(position: Position, mv: Move) -> impl Ord + Copy + use<> {
    let mover = position.turn();
    let to = mv.to();
    (position.lion(!mover) != Some(to), position.play_unchecked(mv).in_check(mover), position.piece_at(to).is_none())
}

/// Returns the best move in a won or lost `position`, and the bounds on the value after that move. `bounds` are the
/// bounds on the value of `position`. Moves that would draw by repetition are skipped.
fn deciding_move(
    prover: &mut Prover,
    path: &Continuation,
    position: Position,
    bounds: Bounds,
) -> Option<(Move, Bounds)> {
    let mut best: Option<(Move, Bounds)> = None;
    let mut moves = position.legal_moves();
    moves.sort_by_cached_key(|&mv| natural_order(position, mv));
    let children = prover.positions_after(position, &moves);
    for (mv, child) in moves.into_iter().zip(children).filter(|&(_, child)| !path.would_draw(child)) {
        let after = prover.bounds(child);
        if after.one_ply_earlier() == bounds {
            return Some((mv, after));
        } else if best.is_none_or(|(_, best)| after.one_ply_earlier() > best.one_ply_earlier()) {
            best = Some((mv, after));
        }
    }
    best
}

/// Returns a move that keeps the draw and leads towards a repetition, and the bounds after that move.
fn drawing_move(prover: &mut Prover, path: &Continuation, position: Position) -> Option<(Move, Bounds)> {
    let mut moves = position.legal_moves();
    let draw = Bounds::exactly(Value::Draw);
    let is_reversible = |mv: Move| matches!(mv, Move::Step { to, .. } if position.piece_at(to).is_none());
    moves.sort_by_cached_key(|&mv| Reverse((path.occurrences(position.play_unchecked(mv)), is_reversible(mv))));
    moves.into_iter().find(|&mv| prover.bounds(position.play_unchecked(mv)) == draw).map(|mv| (mv, draw))
}
