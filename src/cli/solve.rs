//! `solve`: builds a table in the foreground.

use std::io::Write;
use std::num::NonZeroUsize;
use std::time::Instant;

use anyhow::{Context, Result, bail};

use super::common::{Variant, table_progress};
use crate::rules::Position;
use crate::tablebase::{Origin, Step, TableCache};
use crate::tablebase::{Solver, Tablebase};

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
    let solver = args.threads.into_iter().fold(Solver::new(rules), Solver::threads);
    let solver = if args.portable { solver.portable() } else { solver };
    let (shelf, mut progress) = (TableCache::new(None, rules), table_progress());
    let obtained = if args.force {
        progress(Step::Building(&shelf));
        shelf.build(solver, true, &mut progress)
    } else {
        shelf.obtain(solver, &mut progress)
    };
    drop(progress);
    let (table, origin) = obtained.context("cannot build the table")?;
    if let Some(warning) = origin.warning(&shelf) {
        bail!("{warning}; ZLAPMY_LWA_CACHE names another folder");
    }

    let how = if matches!(origin, Origin::Found) { "already there and intact" } else { "solved" };
    writeln!(out, "Table: {shelf}\nSize: {} bytes", table.as_bytes().len())?;
    writeln!(out, "Time: {:.2} s ({how})", started.elapsed().as_secs_f64())?;
    writeln!(out, "Start position: {}", table.value(Position::start(rules)))?;
    out.flush()?;
    if args.verify { verify(table, out) } else { Ok(()) }
}

fn verify(mut table: Tablebase, out: &mut dyn Write) -> Result<()> {
    table.unpack().context("cannot unpack the table")?;
    let audit = table.audit(1);
    if let Some(position) = audit.wrong {
        bail!("the value of {position} does not follow from its successors");
    }
    Ok(writeln!(out, "Verified: {} wins, {} draws, {} losses", audit.wins, audit.draws, audit.losses)?)
}
