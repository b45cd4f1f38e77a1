//! `play`: a person against the engine, in a terminal or over a pipe.

mod language;
mod screen;
mod sitting;
mod typed;

use std::fs::File;
use std::io::{self, IsTerminal, Write};
use std::path::PathBuf;

use anyhow::{Context, Result};

use self::language::Language;
use self::sitting::Sitting;
use super::common::{Seed, Start, load_table};
use crate::lines::Lines;
use crate::player::{Level, Player};
use crate::record;
use crate::rules::Color;

const EXAMPLES: &str = "\
Examples:
  zlapmy-lwa play --level 0 --lang pl
  zlapmy-lwa play --level 10 --second --record games.txt";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Args {
    /// The engine's level, from 0 for a beginner to 20 for perfect play
    #[arg(long, value_name = "N", default_value_t = 3, value_parser = clap::value_parser!(i64).range(0..=Level::PERFECT.number().into()))]
    level: i64,
    /// Let the engine move first
    #[arg(long)]
    second: bool,
    /// The language [default: the system's]
    #[arg(long)]
    lang: Option<Language>,
    /// Add the game to this file, for `analyze`
    #[arg(long, value_name = "FILE")]
    record: Option<PathBuf>,
    #[command(flatten)]
    seed: Seed,
    #[command(flatten)]
    start: Start,
}

pub(super) fn run(args: &Args, out: &mut dyn Write) -> Result<()> {
    let game = args.start.game()?;
    let start = game.start();
    // Opened before the game, so that a bad path does not cost a game.
    let open = |path: &PathBuf| {
        File::options()
            .append(true)
            .create(true)
            .open(path)
            .with_context(|| format!("cannot write '{}'", path.display()))
    };
    let file = args.record.as_ref().map(open).transpose()?;
    let mut player = Player::new()?;
    player.set_seed(args.seed.number());
    load_table(&mut player, start);
    let (language, human) =
        (args.lang.unwrap_or_else(Language::of_system), if args.second { Color::Second } else { Color::First });

    let mut sitting = Sitting::new(game, human, Level::clamped(args.level), language, player);
    let played = sitting.run(&mut Lines::new(io::stdin().lock()), io::stdin().is_terminal(), out);
    let record = format!("{}\n{}", record::header(start.rules()), record::position_command(sitting.game()));
    if let Some(mut file) = file {
        writeln!(file, "\n{record}").context("cannot write the record")?;
    }
    played?;
    Ok(writeln!(
        out,
        "\n{}\n{record}",
        language.pick("The record, for `zlapmy-lwa analyze`:", "Zapis partii, dla `zlapmy-lwa analyze`:")
    )?)
}
