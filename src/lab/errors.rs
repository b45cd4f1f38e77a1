//! The search's error rate on positions from fresh games, so that tuning never sees the reference files.

use std::collections::HashSet;
use std::time::{Duration, Instant};

use anyhow::Result;
use rand::{RngExt, SeedableRng};

use super::rig;
use super::sampling::Playouts;
use crate::control::{Control, Deadlines};
use crate::player::Rng;
use crate::rules::{Game, RuleSet, Value};
use crate::search::{self, HashTable, Request};
use crate::system::SystemClock;

#[derive(clap::Args)]
pub(crate) struct Args {
    /// How many positions; 20,000 tell a tenth of a percent
    #[arg(long, default_value_t = 20_000)]
    positions: u32,
    /// Microseconds for each
    #[arg(long, default_value_t = 2500)]
    time: u64,
    /// The rule set
    #[arg(long, default_value_t)]
    variant: RuleSet,
}

pub(super) fn run(args: &Args) -> Result<()> {
    /// A result this near is plain to see.
    const OBVIOUS: u16 = 16;
    let (table, hash) = (rig::table(args.variant)?, HashTable::new(16)?);
    let mut playouts = Playouts::new(&table, Rng::seed_from_u64(777));
    let (mut seen, mut errors) = (HashSet::new(), 0u32);
    while seen.len() < args.positions as usize {
        let (position, ranked) = playouts.next();
        let is_error = |value: Value| value.result() < ranked[0].1.result();
        let has_trap = ranked.iter().any(|&(_, value)| is_error(value) && value > Value::Loss(OBVIOUS));
        if has_trap && ranked[0].1 < Value::Win(OBVIOUS) && playouts.rng.random_ratio(1, 3) && seen.insert(position) {
            let (game, moves, control) = (
                Game::new(position),
                position.legal_moves(),
                Control::new(crate::control::StopToken::new(), &SystemClock),
            );
            let deadline = Instant::now() + Duration::from_micros(args.time);
            control.limit(Deadlines::at(deadline));
            hash.clear();
            let report = search::search(Request::new(&game, &moves), &hash, &control, &mut |_| {});
            errors += u32::from(is_error(table.move_value(position, report.lines[0].moves[0])));
        }
    }
    println!(
        "{:.2}% of {} moves worsen the outcome",
        100.0 * f64::from(errors) / f64::from(args.positions),
        args.positions
    );
    Ok(())
}
