//! Measures how often a simulated learner wins after each part of the course.
//!
//! The learner plays the course's move in a position that it has learnt, or in its mirror image. Elsewhere it plays as
//! level 10.

use std::time::Instant;

use anyhow::{Context, Result};
use rayon::prelude::*;
use rustc_hash::FxHashMap;

use crate::coach::course::{CHALLENGE_VARIETY, Chapter, PART_ENDS, chapters};
use crate::platform::control::StopToken;
use crate::player::{Level, Opponent, Player};
use crate::program::referee::DEFAULT_MAX_PLIES;
use crate::rules::{Color, Game, Move, Position, RuleSet};
use crate::search::Limits;

#[derive(clap::Args)]
pub(crate) struct Args {
    /// How many games to play for each figure
    #[arg(long, default_value_t = 400)]
    games: usize,
    /// The seed for the players' random choices
    #[arg(long, default_value_t = 1)]
    seed: u64,
}

pub(super) fn run(args: &Args) -> Result<()> {
    let challenge = Opponent { variety: CHALLENGE_VARIETY, ..Level::PERFECT.into() };
    for &rules in RuleSet::ALL {
        let table = Player::new()?.load_table(Position::start(rules), &StopToken::new(), drop)?;
        let began = Instant::now();
        let chapters = chapters(table.as_deref().context("tables are turned off")?);
        println!("{rules}: {} chapters, derived in {:.2?}", chapters.len(), began.elapsed());
        let lessons = Vec::from_iter(chapters.iter().flat_map(Chapter::lessons));
        for known in [0].into_iter().chain(PART_ENDS) {
            let opponents = [challenge, Level::clamped(15).into()].into_par_iter();
            let wins = opponents.map(|opponent| win_percent(rules, &lessons[..known], opponent, args));
            let wins = wins.collect::<Result<Vec<_>>>()?;
            println!("{known:>6} positions: {:.0}% against Challenge, {:.0}% against level 15", wins[0], wins[1]);
        }
    }
    Ok(())
}

fn win_percent(rules: RuleSet, lessons: &[(Position, Move)], opponent: Opponent, args: &Args) -> Result<f64> {
    let keys =
        |&(position, mv): &(Position, Move)| (position.canonical_key(), position.play_unchecked(mv).canonical_key());
    let learnt = FxHashMap::from_iter(lessons.iter().map(keys));
    let mut player = Player::new()?;
    player.set_seed(args.seed);
    // The limit shortens only the proofs about repetitions, in games that the learner has already let slip.
    let limits = Limits::new().probes(10_000);
    let mut wins = 0;
    for _ in 0..args.games {
        let mut game = Game::new(Position::start(rules));
        while game.outcome().is_none() && game.moves().len() < DEFAULT_MAX_PLIES {
            let position = game.position();
            let target = learnt.get(&position.canonical_key()).filter(|_| position.turn() == Color::Second);
            let is_learnt = |&mv: &Move| Some(&position.play_unchecked(mv).canonical_key()) == target;
            let mover = if position.turn() == Color::First { opponent } else { Level::clamped(10).into() };
            let chosen = || Some(player.choose_as(&game, mover, &limits)?.mv);
            let mv = position.legal_moves().into_iter().find(is_learnt).or_else(chosen);
            game.play(mv.context("the game is not over")?)?;
        }
        wins += usize::from(game.outcome().and_then(|outcome| outcome.winner()) == Some(Color::Second));
    }
    Ok(100.0 * wins as f64 / args.games as f64)
}
