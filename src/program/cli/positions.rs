//! The `positions` subcommand: prints positions with the exact value of every move, as data for training a bot.

use std::io::{self, Write};

use anyhow::{Context, Result};
use clap::value_parser;
use rayon::ThreadPoolBuilder;
use rayon::prelude::*;

use super::common::{Seed, Variant, full_table, progress_bar};
use crate::notation::Notation;
use crate::player::{Player, Sample, Sampler};
use crate::rules::{Move, Value};

const EXAMPLES: &str = "\
Examples:
  zlapmy-lwa positions --count 100000 --seed 1 > train.jsonl
  zlapmy-lwa positions --count 5000 --critical --csv --variant dobutsu > critical.csv";

/// The largest `--count`. The sampler can supply well over this many positions, even when `--critical` keeps only those
/// in which a blunder is possible.
const MAX_COUNT: i64 = 5_000_000;

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Args {
    /// The number of positions, up to five million
    #[arg(long, value_name = "N", default_value_t = 1000, value_parser = value_parser!(u32).range(..=MAX_COUNT))]
    count: u32,
    /// Only positions in which a blunder can be made
    #[arg(long)]
    critical: bool,
    /// Print CSV instead of a JSON object for each position
    #[arg(long)]
    csv: bool,
    #[command(flatten)]
    seed: Seed,
    #[command(flatten)]
    variant: Variant,
}

pub(super) fn run(args: &Args, out: &mut dyn Write) -> Result<()> {
    /// The number of samples that are formatted before their text is written.
    const BATCH: usize = 4096;
    /// The number of samples that one thread formats at a time.
    const PART: usize = 256;
    ThreadPoolBuilder::new().build_global().context("cannot start the threads")?;
    let table = full_table(&mut Player::new()?, args.variant.rules)?;
    let sampler = Sampler::new(table, args.seed.number()).expect("the table has the full set");
    let mut samples = sampler.filter(|sample| !args.critical || sample.is_critical()).take(args.count as usize);
    let write_sample = if args.csv { write_row } else { write_object };
    let format = |part: &[Sample]| {
        let mut text = Vec::new();
        part.iter().try_for_each(|sample| write_sample(&mut text, sample)).map(|()| text)
    };

    if args.csv {
        writeln!(out, "variant,sfen,value,moves")?;
    }
    let bar = progress_bar(args.count.into());
    loop {
        let batch = Vec::from_iter(samples.by_ref().take(BATCH));
        if batch.is_empty() {
            return Ok(());
        }
        let parts = batch.par_chunks(PART).map(format).collect::<io::Result<Vec<_>>>()?;
        bar.suspend(|| parts.iter().try_for_each(|text| out.write_all(text)))?;
        bar.inc(batch.len() as u64);
    }
}

/// Writes a sample as one line of JSON. Nothing is escaped, because rule set names, SFENs and moves contain no
/// character that is special in JSON.
fn write_object(out: &mut Vec<u8>, Sample { position, value, moves }: &Sample) -> io::Result<()> {
    write!(out, r#"{{"variant":"{}","sfen":"{position}","value":{},"moves":"#, position.rules(), value.signed_plies())?;
    for (index, &(mv, value)) in moves.iter().enumerate() {
        out.extend(if index == 0 { br#"[{"move":""# } else { br#",{"move":""# });
        push_move(out, mv, br#"","value":"#, value);
        out.push(b'}');
    }
    writeln!(out, "]}}")
}

/// Appends `mv`, `separator` and `value`. This is several times as fast as `write!`, and makes most of the output.
fn push_move(out: &mut Vec<u8>, mv: Move, separator: &[u8], value: Value) {
    out.extend(Notation::Usi.move_token(mv).as_bytes());
    out.extend(separator);
    out.extend(itoa::Buffer::new().format(value.signed_plies()).as_bytes());
}

/// Writes a sample as one CSV row. Cells need no escaping, because rule set names, SFENs and moves contain no comma or
/// quote.
fn write_row(out: &mut Vec<u8>, Sample { position, value, moves }: &Sample) -> io::Result<()> {
    write!(out, "{},", position.rules())?;
    let sfen_start = out.len();
    write!(out, "{position}")?;
    // A spreadsheet treats a cell that begins with `+` as a formula. So an SFEN that begins with `+` is quoted and gets
    // a leading space: `" +C2/…"`. No other cell needs this: a value is a number, and a list of moves begins with a
    // digit or a letter.
    if out[sfen_start] == b'+' {
        out.splice(sfen_start..sfen_start, *b"\" ");
        out.push(b'"');
    }
    write!(out, ",{}", value.signed_plies())?;
    for (index, &(mv, value)) in moves.iter().enumerate() {
        out.push(if index == 0 { b',' } else { b' ' });
        push_move(out, mv, b"=", value);
    }
    writeln!(out)
}
