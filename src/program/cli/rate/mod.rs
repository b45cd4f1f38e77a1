//! `rate`: how good an engine is, and what it should learn first.

mod reporter;
mod summary;

use std::io::Write;
use std::num::{NonZeroU32, NonZeroU64};
use std::path::PathBuf;

use anyhow::{Context, Result};
use clap::builder::NonEmptyStringValueParser;
use clap::value_parser;
use rand::{RngExt, SeedableRng};

use self::reporter::Reporter;
use super::common::{Seed, Variant, full_table};
use super::matches::{Clocks, End};
use super::record_file::RecordFile;
use super::signals::on_signal;
use crate::platform::control::StopToken;
use crate::player::{Player, Rng};
use crate::program::referee::{Entrant, Openings, OptionValue, Protocol, Rating, drawn_openings};
use crate::rules::Game;

const EXAMPLES: &str = "\
Examples:
  zlapmy-lwa rate \"python3 bot.py\"
  zlapmy-lwa rate ./bot --byoyomi 1000 --concurrency 2 --pgn games.pgn
  zlapmy-lwa rate fairy-stockfish --protocol uci --variant dobutsu --depth 8 --json";

const ENGINE: &str = "The engine";
const OUTPUT: &str = "Output";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Args {
    /// The engine's command line, in quotes if it has several words
    engine: String,
    /// Games to play; four times as many halve the interval
    #[arg(long, value_name = "N", default_value_t = 100, value_parser = value_parser!(u16).range(1..=10_000))]
    games: u16,
    /// Copies of the engine that play at a time
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = value_parser!(u16).range(1..=256))]
    concurrency: u16,
    #[command(flatten)]
    seed: Seed,
    #[command(flatten)]
    variant: Variant,
    #[command(flatten)]
    clocks: Clocks,

    /// Its protocol
    #[arg(long, value_name = "NAME", default_value = "usi", ignore_case = true, help_heading = ENGINE)]
    protocol: Protocol,
    /// Its name in the results [default: the one that it gives]
    #[arg(long, value_name = "NAME", value_parser = NonEmptyStringValueParser::new(), help_heading = ENGINE)]
    name: Option<String>,
    /// One of its options; may be repeated
    #[arg(long, value_name = "NAME=VALUE", help_heading = ENGINE)]
    option: Vec<OptionValue>,
    /// The plies that it may search
    #[arg(long, value_name = "N", help_heading = ENGINE)]
    depth: Option<NonZeroU32>,
    /// The nodes that it may search
    #[arg(long, value_name = "N", help_heading = ENGINE)]
    nodes: Option<NonZeroU64>,

    /// Print the result as one JSON object
    #[arg(long, help_heading = OUTPUT)]
    json: bool,
    /// Add the games to this file, as PGN
    #[arg(long, value_name = "FILE", help_heading = OUTPUT)]
    pgn: Option<PathBuf>,
    /// Add the engine's dialogue and stderr to a file in this folder
    #[arg(long, value_name = "DIR", help_heading = OUTPUT)]
    log: Option<PathBuf>,
}

pub(super) fn run(args: &Args, out: &mut dyn Write) -> Result<()> {
    let entrant = Entrant {
        command: args.engine.parse().with_context(|| format!("cannot start '{}' as the engine", args.engine))?,
        protocol: args.protocol,
        name: args.name.clone(),
        options: args.option.clone(),
        pace: args.clocks.pace(args.depth, args.nodes),
    };
    let pgn = args.pgn.as_deref().map(|path| RecordFile::open(path)?.writable()).transpose()?;

    // The table is built now, while no clock runs.
    let mut chooser = Player::new()?;
    let table = full_table(&mut chooser, args.variant.rules)?;
    table.remember_probes();
    let players =
        (0..args.concurrency).map(|_| Player::with_tables(chooser.tables().clone())).collect::<Result<_, _>>()?;
    let mut rng = Rng::seed_from_u64(args.seed.number());
    let seed = rng.random();
    let openings = drawn_openings(move |game, limits| chooser.evaluate(game, limits), args.variant.rules, rng);
    let terms = Rating {
        entrant,
        openings: Openings::new(openings.map(Game::new)),
        games: args.games.into(),
        table,
        seed,
        ready_timeout: args.clocks.ready_timeout,
        log_folder: args.log.clone(),
        stop: StopToken::new(),
    };
    let stop = terms.stop.clone();
    on_signal(move |_| stop.stop()).context("cannot catch Ctrl-C")?;

    let mut reporter = Reporter::new(&terms);
    let end = match terms.seat(players) {
        Ok(seated) => {
            reporter.greet(seated.introduction());
            seated.play(|events| reporter.follow(events, pgn))
        }
        Err(_) if terms.stop.is_stopped() => End::Interrupted,
        Err(error) => End::Broken(reporter.explain(error)),
    };
    reporter.close(end, args.json, out)
}
