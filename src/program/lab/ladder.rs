//! Plays each level against the level below it, and prints the scores.
//!
//! The games are played in this process by `Player`. They need no clocks, because a level that uses the tablebase is
//! equally strong at any time limit.

use anyhow::Result;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rayon::prelude::*;

use crate::platform::control::StopToken;
use crate::player::{Level, Player, Rng};
use crate::program::referee::{DEFAULT_MAX_PLIES, Seat, Tally, drawn_openings};
use crate::rules::{Color, Game, Position, RuleSet};
use crate::search::Limits;

#[derive(clap::Args)]
pub(crate) struct Args {
    /// How many games each pair of levels plays
    #[arg(long, default_value_t = 400)]
    games: usize,
    /// The seed for the openings and the players' random choices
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
    let mut player = Player::new()?;
    player.load_table(Position::start(rules), &StopToken::new(), drop)?;
    let openings = drawn_openings(|game, limits| player.evaluate(game, limits), rules, Rng::seed_from_u64(args.seed));
    let openings = Vec::from_iter(openings.take(args.games.div_ceil(2)));
    let step = |number: u8| {
        let [upper, lower] = [Some(number), number.checked_sub(1)].map(|n| n.map(|n| Level::clamped(n.into())));
        let mut player = Player::new()?;
        let mut rng = Rng::seed_from_u64(args.seed << 8 | u64::from(number));
        player.set_seed(rng.random());
        let mut tally = Tally::default();
        for index in 0..args.games {
            let levels = Color::ALL.map(|color| if color == Seat::One.side(index) { upper } else { lower });
            tally.add(index, play(&mut player, openings[index / 2 % openings.len()], levels, &mut rng));
        }
        Ok(tally)
    };
    (0..=Level::PERFECT.number()).into_par_iter().map(step).collect()
}

/// Plays a game between `levels`, indexed by colour, and returns the winner. A side whose level is `None` moves at
/// random.
fn play(player: &mut Player, start: Position, levels: [Option<Level>; 2], rng: &mut Rng) -> Option<Color> {
    let mut game = Game::new(start);
    while game.outcome().is_none() && game.moves().len() < DEFAULT_MAX_PLIES {
        let mv = match levels[game.position().turn().index()] {
            Some(level) => player.choose(&game, level, &Limits::new())?.mv,
            None => *game.position().legal_moves().choose(rng)?,
        };
        game.play(mv).expect("players choose among the legal moves");
    }
    game.outcome()?.winner()
}
