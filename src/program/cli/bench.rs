//! The `bench` subcommand: searches fixed positions to a fixed depth. The total node count is the same on every
//! machine, so a different count shows that the search's behaviour has changed.

use std::io::Write;
use std::sync::Arc;
use std::time::Instant;

use anyhow::Result;

use super::common::Variant;
use crate::platform::SystemClock;
use crate::platform::control::{Control, Step, StopToken};
use crate::rules::{Game, Position};
use crate::search::{HashTable, Limits, Report, Scope, Search};

/// The positions to search: openings, middle games with many pieces in hand, races of the lions to the far rank, and
/// handicap games.
const POSITIONS: [&str; 8] = [
    "gle/1c1/1C1/ELG b - 1",
    "gl1/1e1/3/ELG b Cc 1",
    "1l1/ge1/1EG/1L1 b Cc 1",
    "1le/g2/1CG/EL1 w c 1",
    "3/l2/2L/3 b GECgec 1",
    "g2/l1c/1E1/1LG w Ce 1",
    "1l1/1c1/1C1/ELG w - 1",
    "gl1/1c1/1C1/1LG b - 1",
];
const DEPTH: u8 = 22;
const HASH_MEBIBYTES: u32 = 16;

#[derive(clap::Args)]
pub(super) struct Args {
    #[command(flatten)]
    variant: Variant,
}

pub(super) fn run(args: &Args, out: &mut dyn Write) -> Result<()> {
    let hash = Arc::new(HashTable::new(HASH_MEBIBYTES)?);
    let control = Control::new(StopToken::new(), &SystemClock);
    let started = Instant::now();
    let mut total = Report::default();
    for sfen in POSITIONS {
        let game = Game::new(Position::from_sfen(sfen, args.variant.rules)?);
        hash.clear();
        let mut search =
            Search::new(game.position(), Scope::default(), Limits::new().depth(DEPTH), Arc::clone(&hash), 1);
        total.nodes += control.run_to_end(|| Step::done_if(search.run(&game, &control, &|| false, &mut drop))).nodes;
    }
    Ok(writeln!(out, "Nodes searched: {}\nNodes/second: {}", total.nodes, total.speed(started.elapsed()))?)
}
