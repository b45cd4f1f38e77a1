//! Ranks the moves of a game's current position by their values, taking the game's repetitions into account.

use std::cmp::{Ordering, Reverse};

use super::proof::{Bounds, GiveUp, Prover};
use crate::rules::{Game, Move, Position, Value};
use crate::search::Assessment;

/// A move, and the bounds that are known on its value.
#[derive(Clone, Copy, Debug)]
pub(super) struct Ranked {
    pub(super) mv: Move,
    reached: Position,
    pub(super) bounds: Bounds,
    /// A tie-breaker for moves that draw only because of a repetition. Of two such moves, the one with `true` ranks
    /// first.
    is_preferred: bool,
}

impl Ranked {
    /// Returns a sort key that is greater for a better move. It compares the guaranteed value first, and then the best
    /// possible value.
    pub(super) fn standing(&self) -> impl Ord + use<> {
        (self.bounds, self.is_preferred)
    }
}

/// Ranks `moves`, which are legal in the game's current position, best first. It uses the table and the existing
/// proofs, and starts no new proof.
pub(super) fn rank(prover: &mut Prover, game: &Game, moves: &[Move]) -> Vec<Ranked> {
    let reached = prover.positions_after(game.position(), moves);
    let mut children: Vec<_> =
        moves.iter().zip(reached).map(|(&mv, reached)| (mv, reached, prover.table_value(reached))).collect();
    children.sort_by_key(|&(.., value)| value);
    let table_result = children.first().map(|(.., value)| value.one_ply_earlier().result());
    let rank = |(mv, reached, value): (Move, Position, Value)| {
        // This breaks ties between moves that draw. If the table says that the mover wins, the mover prefers to play
        // on, because the opponent may miss the repetition. If the table says that the mover loses, the mover prefers
        // to draw by repetition at once.
        let is_preferred = match table_result {
            Some(Ordering::Greater) => value < Value::Draw && !game.would_draw(reached),
            Some(Ordering::Less) => game.would_draw(reached),
            _ => false,
        };
        let bounds = if prover.has_history() { prover.bounds(reached) } else { Bounds::exactly(value) };
        Ranked { mv, reached, bounds: bounds.one_ply_earlier(), is_preferred }
    };
    let mut ranked: Vec<_> = children.into_iter().map(rank).collect();
    ranked.sort_by_key(|entry| Reverse(entry.standing()));
    ranked
}

/// Proves the exact values of the best moves, and sorts `ranked` again. It considers only the moves for which
/// `is_relevant` is true, and `wanted` is how many of those to prove.
///
/// Returns whether the proof was finished.
pub(super) fn settle(
    prover: &mut Prover,
    ranked: &mut [Ranked],
    is_relevant: impl Fn(&Ranked) -> bool,
    wanted: usize,
    give_up: GiveUp,
) -> bool {
    // The moves take turns, each with a limited budget of work, so that a hard proof does not delay an easy one. The
    // budget doubles after each round in which it was too small.
    let mut budget = 64;
    loop {
        let open = open_moves(ranked.iter().filter(|entry| is_relevant(entry)).collect(), wanted);
        if open.is_empty() || give_up(prover.work()) || prover.is_full() {
            return open.is_empty();
        }
        let mut was_cut_short = false;
        for reached in open {
            let end = prover.work() + budget;
            was_cut_short |= prover.refine(reached, &|work| work > end || give_up(work)).is_err();
        }
        budget <<= u32::from(was_cut_short);
        ranked.iter_mut().for_each(|entry| entry.bounds = prover.bounds(entry.reached).one_ply_earlier());
        ranked.sort_by_key(|entry| Reverse(entry.standing()));
    }
}

/// Finds the moves that still need a proof: those whose value is not exact yet, and that might be among the best
/// `wanted` moves. Returns the position after each such move.
fn open_moves(mut moves: Vec<&Ranked>, wanted: usize) -> Vec<Position> {
    moves.sort_by_key(|entry| Reverse(entry.bounds.best));
    let Some(bar) = moves.iter().take(wanted).next_back().map(|entry| entry.bounds.best) else { return Vec::new() };
    // `bar` is the value that a move must reach to be among the best. A move that might only tie with `bar` is proven
    // too, so that there are more best moves to choose from and games vary. The exception is when `bar` is a draw and
    // enough moves are known to draw. Then no time is spent on proving that a repetition saves yet another move.
    let has_enough = bar == Value::Draw && moves.iter().filter(|entry| entry.bounds.worst >= bar).count() >= wanted;
    let is_open = |bounds: Bounds| !bounds.is_exact() && (bounds.best > bar || bounds.best == bar && !has_enough);
    moves.into_iter().filter(|entry| is_open(entry.bounds)).map(|entry| entry.reached).collect()
}

/// Converts the `bounds` on a value to the most certain `Assessment` that they allow.
pub(super) fn assess(bounds: Bounds) -> Assessment {
    match (bounds.worst, bounds.best) {
        (worst, best) if worst == best => Assessment::Exact(worst),
        (slowest @ Value::Win(_), _) | (_, slowest @ Value::Loss(_)) => Assessment::Proven(slowest),
        _ => Assessment::Unproven(bounds.expected()),
    }
}
