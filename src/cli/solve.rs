//! `solve`: builds a table in the foreground.

use std::io::Write;
use std::num::NonZeroUsize;
use std::time::Instant;

use anyhow::{Context, Result, bail};

use super::common::{Variant, table_progress};
use crate::control::StopToken;
use crate::notation::Echo;
use crate::rules::Position;
use crate::tablebase::{Solver, TableCache, TableEvent, Tablebase};

#[derive(clap::Args)]
#[command(after_help = "Example:\n  zlapmy-lwa solve --variant dobutsu --verify")]
pub(super) struct Args {
    /// Threads to solve with [default: one for each core]
    #[arg(long, value_name = "N")]
    threads: Option<NonZeroUsize>,
    /// Build the table even if it is there and intact
    #[arg(long)]
    force: bool,
    /// Use only the instructions that every processor of this architecture has
    #[arg(long)]
    portable: bool,
    /// Then prove every stored value from its successors, which takes a minute or two
    #[arg(long)]
    verify: bool,
    #[command(flatten)]
    variant: Variant,
}

pub(super) fn run(args: &Args, out: &mut dyn Write) -> Result<()> {
    let (rules, started) = (args.variant.rules, Instant::now());
    let solver = args.threads.map_or(Solver::new(rules), |threads| Solver::new(rules).threads(threads));
    let solver = if args.portable { solver.portable() } else { solver };
    let (cache, stop, mut progress) = (TableCache::default(), StopToken::new(), table_progress());
    let (mut how, mut write_error) = ("already there and intact", None);
    let mut listener = |event| match event {
        TableEvent::NotStored { cause, .. } => write_error = Some(cause),
        TableEvent::Progress(_) => {
            how = "solved";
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
    let path = Echo::long(&cache.path(rules).to_string_lossy()).to_string();
    if let Some(cause) = write_error {
        bail!("cannot write the table to {path}: {cause}; ZLAPMY_LWA_CACHE names another folder");
    }

    writeln!(out, "Table: {path}\nSize: {} bytes", table.as_bytes().len())?;
    writeln!(out, "Time: {:.2} s ({how})", started.elapsed().as_secs_f64())?;
    writeln!(out, "Start position: {}", table.value(Position::start(rules)))?;
    out.flush()?;
    if args.verify { verify(table, out) } else { Ok(()) }
}

fn verify(mut table: Tablebase, out: &mut dyn Write) -> Result<()> {
    table.unpack().context("cannot unpack the table")?;
    let audit = table.audit(1)?;
    Ok(writeln!(out, "Verified: {} wins, {} draws, {} losses", audit.wins, audit.draws, audit.losses)?)
}
