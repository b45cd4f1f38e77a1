//! Plays each level against the one below, from the table.
//!
//! The games are played within this process, by the code that chooses the engine's moves: with the table a
//! level depends on no clock, and eight thousand games then take seconds.

use anyhow::Result;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rayon::prelude::*;

use super::rig;
use crate::player::{self, Level, Rng, Style};
use crate::referee::{Finished, Tally, drawn_openings};
use crate::rules::{Color, Game, Position, RuleSet};
use crate::tablebase::Tablebase;

#[derive(clap::Args)]
pub(crate) struct Args {
    /// Games for each step of the ladder
    #[arg(long, default_value_t = 400)]
    games: usize,
    /// Chooses the openings and the players' luck
    #[arg(long, default_value_t = 1)]
    seed: u64,
}

pub(super) fn run(args: &Args) -> Result<()> {
    let ladders = RuleSet::ALL.iter().map(|&rules| ladder(rules, args)).collect::<Result<Vec<_>>>()?;
    println!("| level | against | `{}` | `{}` |\n|---|---|---|---|", RuleSet::ALL[0], RuleSet::ALL[1]);
    for (level, steps) in ladders[0].iter().zip(&ladders[1]).enumerate() {
        let below = level.checked_sub(1).map_or("random moves".to_owned(), |below| below.to_string());
        println!("| {level} | {below} | {:.0}% | {:.0}% |", 100.0 * steps.0.score(), 100.0 * steps.1.score());
    }
    Ok(())
}

fn ladder(rules: RuleSet, args: &Args) -> Result<Vec<Tally>> {
    let mut table = rig::table(rules)?;
    table.unpack()?;
    let openings = drawn_openings(&table, args.games.div_ceil(2), &mut Rng::seed_from_u64(args.seed));
    let step = |level: u8| {
        let (upper, lower) =
            (Some(Level::clamped(level.into())), level.checked_sub(1).map(|below| Level::clamped(below.into())));
        let (mut tally, mut rng) = (Tally::default(), Rng::seed_from_u64(args.seed << 8 | u64::from(level)));
        for index in 0..args.games {
            let players = Color::ALL.map(|color| if color == Finished::first_entrant(index) { upper } else { lower });
            tally.add(index, play(&table, openings[index / 2 % openings.len()], players, &mut rng));
        }
        tally
    };
    Ok((0..=Level::PERFECT.level()).into_par_iter().map(step).collect())
}

/// The winner of a game between `players`, by colour. One without a level moves at random.
fn play(table: &Tablebase, start: Position, players: [Option<Level>; 2], rng: &mut Rng) -> Option<Color> {
    /// As in `match`.
    const MOST_PLIES: usize = 1000;
    let mut game = Game::new(start);
    while game.outcome().is_none() && game.moves().len() < MOST_PLIES {
        let mv = match players[game.position().turn().index()] {
            Some(skill) => {
                player::move_from_table(table, &game, Style::Opponent(skill, Rng::seed_from_u64(rng.random())))
            }
            None => *game.position().legal_moves().choose(rng)?,
        };
        game.play(mv).expect("players choose among the legal moves");
    }
    game.outcome()?.winner()
}
