//! A sparring partner: in a lost game it gives up a few plies, so that a person meets many lines, and hard ones.

use rand::seq::IndexedRandom;

use super::level::Rng;
use crate::rules::{Move, Position, Value};
use crate::tablebase::Tablebase;

/// Chooses among `losses`, the best of which comes first, one that loses at most `variety` plies sooner.
///
/// The fewer winning replies a move leaves, the likelier it is.
pub(super) fn choose(
    table: &Tablebase,
    position: Position,
    losses: &[(Move, Value)],
    variety: u16,
    rng: &mut Rng,
) -> Option<Move> {
    let &(_, Value::Loss(longest)) = losses.first()? else { return None };
    // Near the end, a loss that comes much sooner would only look like a blunder.
    let shortest = Value::Loss(longest - variety.min(longest / 4));
    let near = &losses[..losses.partition_point(|&(_, value)| value >= shortest)];
    let odds = |&(mv, _): &(Move, Value)| {
        let replies = table.ranked_moves(position.play_unchecked(mv));
        let winning = replies.iter().filter(|&&(_, value)| value > Value::Draw).count();
        // A stronger preference would lead down the same few lines again.
        (winning.max(1) as f64).sqrt().recip()
    };
    near.choose_weighted(rng, odds).ok().map(|&(mv, _)| mv)
}
