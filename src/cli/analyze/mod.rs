//! `analyze`: games, move by move, against best play.

mod json;
mod text;

use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::io::Write;
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};

use super::common::{Variant, complain, obtain_table, open_input};
use crate::record::{Record, Records};
use crate::review::Reviewer;

const EXAMPLES: &str = "\
Examples:
  echo 'position startpos moves 2c2b 2a2b 1d1c' | zlapmy-lwa analyze
  zlapmy-lwa analyze games.pgn --json";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Args {
    /// Position lines, bare moves, SFENs or FENs, PGN, or the output of `match` [default: stdin]
    file: Option<PathBuf>,
    /// Print one JSON object for each move
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    variant: Variant,
}

pub(super) fn run(args: &Args, out: &mut dyn Write) -> Result<()> {
    let (reviewer, mut tables) = (Reviewer::new()?, HashMap::new());
    let (mut games, mut faults) = (0, 0);
    for record in Records::new(open_input(args.file.as_deref())?, args.variant.rules) {
        let Record { number, game, fault } = record.context("cannot read the games")?;
        games = number;
        if let Some(game) = game.filter(|game| fault.is_none() || !game.moves().is_empty()) {
            let table = match tables.entry(game.start().rules()) {
                _ if game.start().is_handicap() => None,
                Entry::Occupied(known) => Some(&*known.into_mut()),
                Entry::Vacant(new) => Some(&*new.insert(obtain_table(game.start().rules())?)),
            };
            let choices = &|position| reviewer.choices(position, table);
            if args.json {
                json::write(out, number, &game, choices)
            } else {
                text::write(out, number, &game, choices)
            }?;
        }
        if let Some(fault) = fault {
            faults += 1;
            out.flush()?;
            complain(&format!("error: game {number}, {fault}"));
        }
    }
    ensure!(games > 0, "no game found: expected a position line, moves such as 2c2b 2a2b, an SFEN or FEN, or PGN");
    ensure!(faults == 0, "{faults} of {games} games could not be read to the end");
    Ok(())
}
