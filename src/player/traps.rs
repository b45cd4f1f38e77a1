//! Among equally good moves, the one after which a fallible opponent is likeliest to go wrong.

use rand::seq::IndexedRandom;

use super::Rng;
use super::oracle::Oracle;
use super::skill::Sight;
use crate::rules::{Move, Position, Value};

/// The opponents in mind, from a beginner to a strong engine.
const OPPONENTS: [Sight; 5] = [Sight(4), Sight(10), Sight(16), Sight(24), Sight(36)];

/// Chooses among `moves`, which are equally good and not winning. There is at least one.
pub(super) fn choose(oracle: &Oracle, moves: &[Move], rng: &mut Rng) -> Move {
    /// Gives a move without a trap some chance, and so keeps games varied where there is none.
    const FLOOR: f64 = 0.1;
    /// Twice the risk makes a move four times as likely.
    const KEENNESS: i32 = 2;
    let position = oracle.game().position();
    let prospects: Vec<_> = moves.iter().map(|&next| (next, Prospect::of(oracle, position.after(next)))).collect();
    let least_stale = prospects.iter().map(|(_, prospect)| prospect.staleness).min();
    let fresh: Vec<_> = prospects.iter().filter(|(_, prospect)| Some(prospect.staleness) == least_stale).collect();
    fresh
        .choose_weighted(rng, |(_, prospect)| (FLOOR + prospect.risk).powi(KEENNESS))
        .map_or(moves[0], |(next, _)| *next)
}

/// What a position offers against the opponent, who is to move in it.
struct Prospect {
    /// How near it brings a draw by repetition, while the game is drawn.
    staleness: usize,
    /// The chance that the opponent's reply worsens the result.
    risk: f64,
}

impl Prospect {
    fn of(oracle: &Oracle, position: Position) -> Self {
        let game = oracle.game();
        let replies: Vec<_> = position.legal_moves().into_iter().map(|next| position.after(next)).collect();
        let values: Vec<_> = replies.iter().map(|&reached| oracle.value(reached).one_ply_earlier()).collect();
        let Some(&best) = values.iter().max() else { return Self { staleness: 0, risk: 0.0 } };

        let risk = |sight: Sight| {
            let seen_best = values.iter().map(|&value| sight.perceive(value)).max();
            let plausible = values.iter().filter(|&&value| Some(sight.perceive(value)) == seen_best);
            let errors = plausible.clone().filter(|value| value.result() < best.result()).count();
            errors as f64 / plausible.count() as f64
        };
        // Ending the game oneself is worst, then letting the opponent end it, then any second occurrence.
        let staleness = match best {
            _ if game.would_draw(position) => 3,
            Value::Draw if replies.iter().any(|&reached| game.would_draw(reached)) => 2,
            Value::Draw => game.occurrences(position),
            _ => 0,
        };
        Self { staleness, risk: OPPONENTS.into_iter().map(risk).sum::<f64>() / OPPONENTS.len() as f64 }
    }
}
