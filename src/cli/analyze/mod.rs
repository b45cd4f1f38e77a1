//! `analyze`: games, move by move, against best play.

mod json;
mod text;

use std::io::Write;
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};

use super::common::{Variant, complain, load_table, open_input};
use crate::player::Player;
use crate::record::{Entry, Records};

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
    let mut player = Player::new()?;
    let (mut games, mut faults) = (0, 0);
    for record in Records::new(open_input(args.file.as_deref())?, args.variant.rules) {
        let Entry { number, game, first_ply, fault } = record.context("cannot read the games")?;
        games = number;
        if let Some(game) = game.filter(|game| fault.is_none() || !game.moves().is_empty()) {
            let has_table = load_table(&mut player, game.start());
            match args.json {
                true => json::write(out, number, first_ply, &game, &mut player)?,
                false => text::write(out, number, &game, &mut player, has_table)?,
            }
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
