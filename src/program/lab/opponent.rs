//! Fits the model in `player::fallible` to the moves that Fairy-Stockfish plays. The model predicts an opponent's
//! moves, and the engine uses it to set traps.
//!
//! Each move's weight is a product of factors, so this is a multinomial logit model, fitted by maximum likelihood.

use anyhow::Result;

use super::rig::{self, Games, RULES, print_row};
use crate::player::fallible::{
    BLUNDER_FACTORS, MOBILITY_FACTOR, REPEATED_BLUNDER_FACTOR, REPETITION_FACTOR, blunder_class, mobility,
};
use crate::program::referee::{FinishedGame, Seat};
use crate::rules::{Game, Move, Value};
use crate::tablebase::Tablebase;

/// The features of one move. The model weights a move by a product of factors, and these are the factors' exponents. In
/// order: the mobility after the move, whether the move repeats a position, whether it is a blunder in a repeated
/// position, and one entry for each class of blunder.
type Exponents = [f64; 3 + BLUNDER_FACTORS.len()];

/// One observed choice of a move: the features of every legal move in the position, and the index of the move that was
/// played.
struct Decision(Vec<Exponents>, usize);

pub(super) fn run(peer: &str) -> Result<()> {
    let table = rig::table(RULES)?;
    let openings = rig::reference("drawn")?;
    let configs = [&rig::ours(&[])?, &rig::engine_config(peer, &[])];
    let mut decisions = Vec::new();
    for FinishedGame { index, game: finished, .. } in
        Games::play(configs, &openings.iter().collect::<Vec<_>>(), rig::move_time(20))?.0
    {
        let mut game = Game::new(finished.start());
        for &mv in finished.moves() {
            if game.position().turn() != Seat::One.side(index) {
                decisions.extend(decision(&table, &game, mv));
            }
            game.play(mv)?;
        }
    }

    println!("{} choices in drawn positions\n\n| factor | fitted, and in use |\n|---|---|", decisions.len());
    let named = [
        ("a point of mobility", MOBILITY_FACTOR),
        ("a repetition", REPETITION_FACTOR),
        ("a blunder in a repeated position", REPEATED_BLUNDER_FACTOR),
    ];
    let blunders = BLUNDER_FACTORS.map(|(plies, odds)| match plies {
        u16::MAX => ("any other blunder".to_owned(), odds),
        _ => (format!("a blunder that loses within {plies} plies"), odds),
    });
    let factors = named.map(|(name, odds)| (name.to_owned(), odds)).into_iter().chain(blunders);
    for ((name, in_use), weight) in factors.zip(fit(&decisions)) {
        print_row(&name, format!("{:.3}, {in_use}", weight.exp()));
    }
    Ok(())
}

/// Returns a data point for the fit: the features of every legal move in `game`, and which of them was `played`.
/// Returns `None` if the position is not a draw.
fn decision(table: &Tablebase, game: &Game, played: Move) -> Option<Decision> {
    let position = game.position();
    let moves = table.ranked_moves(game.position());
    let exponents = |&(mv, value): &(Move, Value)| {
        let reached = position.play_unchecked(mv);
        let mut exponents = Exponents::default();
        exponents[0] = mobility(reached).into();
        if value == Value::Draw {
            exponents[1] = f64::from(game.occurrences(reached) > 0);
        } else {
            exponents[2] = f64::from(game.occurrences(position) > 1);
            exponents[3 + blunder_class(value)] = 1.0;
        }
        exponents
    };
    let place = moves.iter().position(|&(mv, _)| mv == played).filter(|_| moves[0].1 == Value::Draw)?;
    Some(Decision(moves.iter().map(exponents).collect(), place))
}

/// Fits the model's factors to `decisions` by gradient ascent on the log-likelihood, and returns their logarithms. Each
/// step is divided by the curvature (the second derivative).
fn fit(decisions: &[Decision]) -> Exponents {
    const ROUNDS: usize = 300;
    const RATE: f64 = 0.3;
    let mut weights = Exponents::default();
    for _ in 0..ROUNDS {
        let mut slopes = Exponents::default();
        let mut curvatures = [1.0; size_of::<Exponents>() / size_of::<f64>()];
        for Decision(moves, played) in decisions {
            let odds = |exponents: &Exponents| {
                exponents.iter().zip(weights).map(|(power, weight)| power * weight).sum::<f64>().exp()
            };
            let total: f64 = moves.iter().map(odds).sum();
            for factor in 0..weights.len() {
                let moment =
                    |n| moves.iter().map(|exponents| exponents[factor].powi(n) * odds(exponents) / total).sum::<f64>();
                slopes[factor] += moves[*played][factor] - moment(1);
                curvatures[factor] += moment(2) - moment(1).powi(2);
            }
        }
        for factor in 0..weights.len() {
            weights[factor] += RATE * (slopes[factor] / curvatures[factor]).clamp(-1.0, 1.0);
        }
    }
    weights
}
