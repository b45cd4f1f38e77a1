//! Measures how often the search blunders. The positions come from newly generated games, so that tuning the search
//! never uses the test data.

use std::collections::HashSet;
use std::time::Duration;

use anyhow::{Context, Result};
use rand::{RngExt, SeedableRng};

use super::rig;
use super::sampling::Playouts;
use crate::player::{Player, Rng};
use crate::rules::{Game, RuleSet, Value};
use crate::search::Limits;

#[derive(clap::Args)]
pub(crate) struct Args {
    /// How many positions to search; with 20,000, the blunder rate is accurate to a tenth of a percent
    #[arg(long, default_value_t = 20_000)]
    positions: u32,
    /// The time for each position, in microseconds
    #[arg(long, default_value_t = 2500)]
    time: u64,
    /// The rule set
    #[arg(long, default_value_t)]
    variant: RuleSet,
}

pub(super) fn run(args: &Args) -> Result<()> {
    /// A win or a loss within this many plies is too easy to be a useful test.
    const OBVIOUS: u16 = 16;
    let table = rig::table(args.variant)?;
    let limits = Limits::new().time(Duration::from_micros(args.time));
    let mut player = Player::new()?;
    player.set_uses_tables(false);
    let mut playouts = Playouts::new(&table, Rng::seed_from_u64(777));
    let mut seen = HashSet::new();
    let mut errors = 0u32;
    while seen.len() < args.positions as usize {
        let (position, ranked) = playouts.next();
        let is_error = |value: Value| value.result() < ranked[0].1.result();
        let has_trap = ranked.iter().any(|&(_, value)| is_error(value) && value > Value::Loss(OBVIOUS));
        if has_trap && ranked[0].1 < Value::Win(OBVIOUS) && playouts.rng.random_ratio(1, 3) && seen.insert(position) {
            player.clear_hash();
            let chosen = player.advise(&Game::new(position), &limits).context("the game is over")?;
            errors += u32::from(is_error(table.move_value(position, chosen.mv)));
        }
    }
    println!(
        "{:.2}% of {} moves worsen the outcome",
        100.0 * f64::from(errors) / f64::from(args.positions),
        args.positions
    );
    Ok(())
}
