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
    let odds = |&(mv, _): &(Move, Value)| {
        let replies = table.move_values(position.play_unchecked(mv));
        weight(replies.iter().filter(|&&(_, value)| value > Value::Draw).count())
    };
    candidates(losses, variety).choose_weighted(rng, odds).ok().map(|&(mv, _)| mv)
}

/// Returns those of `losses` that [`choose`] may choose. They are the first moves of the list.
pub(crate) fn candidates(losses: &[(Move, Value)], variety: u16) -> &[(Move, Value)] {
    let Some(&(_, Value::Loss(longest))) = losses.first() else { return &[] };
    // Shorten the loss by at most a quarter of its length. Near the end of the game, a much quicker loss would look
    // like an error.
    let shortest = Value::Loss(longest - variety.min(longest / 4));
    &losses[..losses.partition_point(|&(_, value)| value >= shortest)]
}

/// Returns the weight of a move in the random choice, given how many winning replies it leaves to the opponent.
pub(crate) fn weight(winning_replies: usize) -> f64 {
    // The square root weakens the preference for moves with few winning replies. Without it, the same few lines would
    // be chosen in every game.
    (winning_replies.max(1) as f64).sqrt().recip()
}
