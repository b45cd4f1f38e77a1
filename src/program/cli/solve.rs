//! The `solve` subcommand: builds tablebases, stores them in the cache folder, and optionally verifies them.

use std::io::Write;
use std::num::NonZeroUsize;
use std::time::Instant;

use anyhow::{Context, Result, bail};

use super::common::{Variant, table_progress};
use crate::engine::words::{Words, pieces_named};
use crate::notation::Escaped;
use crate::platform::control::StopToken;
use crate::rules::{Material, Position};
use crate::tablebase::{Solver, TableCache, TableEvent, TableKey, Tablebase};

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  zlapmy-lwa solve --variant dobutsu --verify
  zlapmy-lwa solve --handicap chick,giraffe")]
pub(super) struct Args {
    /// Build the table for a handicap game without these pieces: a comma-separated list of chick, elephant and giraffe,
    /// each at most twice
    #[arg(long, value_name = "LIST", value_parser = material_without)]
    handicap: Option<Material>,
    /// Build the tables for all 27 sets of pieces: the full set and every handicap
    #[arg(long, conflicts_with = "handicap")]
    all: bool,
    /// The number of threads [default: one for each core]
    #[arg(long, value_name = "N")]
    threads: Option<NonZeroUsize>,
    /// Rebuild the table even if a valid one is already cached
    #[arg(long)]
    force: bool,
    /// Use only the CPU instructions that every processor of this architecture supports
    #[arg(long)]
    portable: bool,
    /// Also check the value of every position against the values after its legal moves; takes up to a minute or two
    #[arg(long)]
    verify: bool,
    #[command(flatten)]
    variant: Variant,
}

/// Parses a list such as `chick,giraffe`, and returns the full set of pieces minus the listed pieces.
fn material_without(list: &str) -> Result<Material> {
    pieces_named(list)?.into_iter().try_fold(Material::FULL, |material, kind| {
        material.without(kind).with_context(|| format!("the game has only two {}s", kind.animal()))
    })
}

pub(super) fn run(args: &Args, out: &mut dyn Write) -> Result<()> {
    let is_wanted = |material: &Material| args.all || *material == args.handicap.unwrap_or(Material::FULL);
    for (number, material) in Material::all().filter(is_wanted).enumerate() {
        if number > 0 {
            writeln!(out)?;
        }
        let table = solve(args, TableKey { rules: args.variant.rules, material }, out)?;
        if args.verify {
            verify(&table, out)?;
        }
    }
    Ok(())
}

fn solve(args: &Args, key: TableKey, out: &mut dyn Write) -> Result<Tablebase> {
    let started = Instant::now();
    let solver = args.threads.map_or(Solver::of(key), |threads| Solver::of(key).threads(threads));
    let solver = if args.portable { solver.portable() } else { solver };
    let cache = TableCache::default();
    let stop = StopToken::new();
    let mut progress = table_progress(Words::default());
    let mut status = "already there and intact";
    let mut write_error = None;
    let mut listener = |event| match event {
        TableEvent::NotStored { cause, .. } => write_error = Some(cause),
        TableEvent::Progress(_) => {
            status = "solved";
            progress(event);
        }
        _ => progress(event),
    };
    let built = match args.force {
        true => cache.build(solver, &stop, &mut listener, || None),
        false => cache.load_or_build(solver, &stop, &mut listener),
    };
    drop(progress);
    let table = built.context("cannot build the table")?;
    let path = Escaped::long(&cache.path(key).to_string_lossy()).to_string();
    if let Some(cause) = write_error {
        bail!("cannot write the table to {path}: {cause}; ZLAPMY_LWA_CACHE names another folder");
    }

    writeln!(out, "Table: {path}\nSize: {} bytes", table.as_bytes().len())?;
    writeln!(out, "Time: {:.2} s ({status})", started.elapsed().as_secs_f64())?;
    if let Some(value) = table.probe(Position::start(key.rules)) {
        writeln!(out, "Start position: {value}")?;
    }
    out.flush()?;
    Ok(table)
}

fn verify(table: &Tablebase, out: &mut dyn Write) -> Result<()> {
    let audit = table.audit(1)?;
    Ok(writeln!(out, "Verified: {} wins, {} draws, {} losses", audit.wins, audit.draws, audit.losses)?)
}
