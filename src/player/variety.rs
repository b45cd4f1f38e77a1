//! The option `Variety`: in a lost position the engine may lose a few plies sooner, so that a person meets many
//! different and difficult lines.

use rand::seq::IndexedRandom;

use super::level::Rng;
use crate::rules::{Move, Position, Value};
use crate::tablebase::Tablebase;

/// Chooses a move that loses at most `variety` plies sooner than the best. `losses` must be sorted best first.
///
/// The fewer winning replies a move leaves to the opponent, the more likely it is to be chosen.
pub(super) fn choose(
    table: &Tablebase,
    position: Position,
    losses: &[(Move, Value)],
    variety: u16,
    rng: &mut Rng,
) -> Option<Move> {
    let &(_, Value::Loss(longest)) = losses.first()? else { return None };
    // Give up at most a quarter of the remaining plies. Near the end, a much quicker loss would look like an error.
    let shortest = Value::Loss(longest - variety.min(longest / 4));
    let near = &losses[..losses.partition_point(|&(_, value)| value >= shortest)];
    let odds = |&(mv, _): &(Move, Value)| {
        let replies = table.ranked_moves(position.play_unchecked(mv));
        let winning = replies.iter().filter(|&&(_, value)| value > Value::Draw).count();
        // The square root weakens the preference. A stronger one would choose the same few lines in every game.
        (winning.max(1) as f64).sqrt().recip()
    };
    near.choose_weighted(rng, odds).ok().map(|&(mv, _)| mv)
}
