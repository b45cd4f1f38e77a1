//! Implements the option `Variety`. In a lost position, the engine may choose a move that loses a few plies sooner than
//! its best move. A person who practises against the engine then meets many different, difficult defences.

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
    // Shorten the loss by at most a quarter of its length. Near the end of the game, a much quicker loss would look
    // like an error.
    let shortest = Value::Loss(longest - variety.min(longest / 4));
    let near = &losses[..losses.partition_point(|&(_, value)| value >= shortest)];
    let odds = |&(mv, _): &(Move, Value)| {
        let replies = table.ranked_moves(position.play_unchecked(mv));
        let winning = replies.iter().filter(|&&(_, value)| value > Value::Draw).count();
        // The square root weakens the preference for moves with few winning replies. Without it, the same few lines
        // would be chosen in every game.
        (winning.max(1) as f64).sqrt().recip()
    };
    near.choose_weighted(rng, odds).ok().map(|&(mv, _)| mv)
}
