//! The `perft` subcommand: counts the legal move sequences of a given length.

use std::io::Write;

use anyhow::Result;

use super::common::{SfenArg, Variant};
use crate::engine::core::Perft;
use crate::engine::input_limits::MAX_PERFT_DEPTH;
use crate::engine::protocol::Counts;
use crate::notation::Notation;

#[derive(clap::Args)]
#[command(after_help = "Example:\n  zlapmy-lwa perft 6 --variant dobutsu")]
pub(super) struct Args {
    /// The length of the sequences, in plies (a ply is one move by one player)
    #[arg(value_parser = clap::value_parser!(u8).range(..=i64::from(MAX_PERFT_DEPTH)))]
    depth: u8,
    /// Start from this position, in SFEN or FEN. Moves may follow: 'SFEN moves 2c2b 2a2b'
    #[arg(long)]
    sfen: Option<SfenArg>,
    #[command(flatten)]
    variant: Variant,
}

pub(super) fn run(args: &Args, out: &mut dyn Write) -> Result<()> {
    let record = SfenArg::or_start(args.sfen.as_ref(), args.variant.rules)?;
    let mut perft = Perft::new(record.game().position(), args.depth);
    let divide = loop {
        if let Some(divide) = perft.step() {
            break divide;
        }
    };
    Ok(writeln!(out, "{}", Counts(Notation::Usi, &divide))?)
}
