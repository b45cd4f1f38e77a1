//! The flags of `match`, and the entrants that they describe.

use std::num::{NonZeroU32, NonZeroU64};
use std::path::PathBuf;

use anyhow::{Context, Result};
use clap::builder::NonEmptyStringValueParser;
use clap::value_parser;

use super::clocks::Clocks;
use crate::notation::Echo;
use crate::program::cli::common::{Seed, Variant};
use crate::program::referee::{CommandLine, DEFAULT_MAX_PLIES, Entrant, OptionValue, Protocol, Seat, Sprt};
use crate::record::input_limits::MAX_GAME_PLIES;

const EXAMPLES: &str = "\
Examples:
  zlapmy-lwa match zlapmy-lwa zlapmy-lwa --option1 Skill_Level=6 --option2 Skill_Level=5 --games 100
  zlapmy-lwa match zlapmy-lwa fairy-stockfish --protocol2 uci --variant dobutsu --time 1000 --inc 10 --json
  zlapmy-lwa match ./new ./old --sprt 0,10 --nodes1 5000 --nodes2 5000 --concurrency 4";

const FIRST: &str = "The first engine";
const SECOND: &str = "The second engine";
const OUTPUT: &str = "Output";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(in crate::program::cli) struct Args {
    /// The first engine's command line
    cmd1: String,
    /// The second engine's command line
    cmd2: String,
    /// Games to play; each opening is played twice, with the sides swapped [default: 10, or until --sprt is decided]
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..))]
    games: Option<u32>,
    /// Stop once it is clear whether the first engine leads by ELO0 or by ELO1, in normalized Elo
    #[arg(long, value_name = "ELO0,ELO1", allow_hyphen_values = true)]
    pub(super) sprt: Option<Sprt>,
    /// A file of positions or games to start from [default: varied drawn positions]
    #[arg(long, value_name = "FILE")]
    pub(super) openings: Option<PathBuf>,
    /// Games to play at a time
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = value_parser!(u16).range(1..=256))]
    pub(super) concurrency: u16,
    /// Plies after which a game is a draw
    #[arg(long, value_name = "N", default_value_t = DEFAULT_MAX_PLIES as u32, value_parser = value_parser!(u32).range(1..=MAX_GAME_PLIES as i64))]
    pub(super) max_plies: u32,
    #[command(flatten)]
    pub(super) seed: Seed,
    #[command(flatten)]
    pub(super) variant: Variant,
    #[command(flatten)]
    pub(super) clocks: Clocks,
    #[command(flatten)]
    engines: Box<Engines>,

    /// Print one JSON object for each game, then a summary
    #[arg(long, help_heading = OUTPUT)]
    pub(super) json: bool,
    /// Add the games to this file, as PGN
    #[arg(long, value_name = "FILE", help_heading = OUTPUT)]
    pub(super) pgn: Option<PathBuf>,
    /// Add each engine's dialogue and stderr to a file in this folder
    #[arg(long, value_name = "DIR", help_heading = OUTPUT)]
    pub(super) log: Option<PathBuf>,
}

// The flags that each engine has for itself.
#[derive(clap::Args)]
struct Engines {
    /// Its protocol
    #[arg(long, value_name = "NAME", default_value = "usi", ignore_case = true, help_heading = FIRST)]
    protocol1: Protocol,
    /// Its name in the results [default: the one that it gives]
    #[arg(long, value_name = "NAME", value_parser = NonEmptyStringValueParser::new(), help_heading = FIRST)]
    name1: Option<String>,
    /// One of its options; may be repeated
    #[arg(long, value_name = "NAME=VALUE", help_heading = FIRST)]
    option1: Vec<OptionValue>,
    /// The plies that it may search
    #[arg(long, value_name = "N", help_heading = FIRST)]
    depth1: Option<NonZeroU32>,
    /// The nodes that it may search
    #[arg(long, value_name = "N", help_heading = FIRST)]
    nodes1: Option<NonZeroU64>,

    /// As --protocol1
    #[arg(long, value_name = "NAME", default_value = "usi", ignore_case = true, help_heading = SECOND)]
    protocol2: Protocol,
    /// As --name1
    #[arg(long, value_name = "NAME", value_parser = NonEmptyStringValueParser::new(), help_heading = SECOND)]
    name2: Option<String>,
    /// As --option1
    #[arg(long, value_name = "NAME=VALUE", help_heading = SECOND)]
    option2: Vec<OptionValue>,
    /// As --depth1
    #[arg(long, value_name = "N", help_heading = SECOND)]
    depth2: Option<NonZeroU32>,
    /// As --nodes1
    #[arg(long, value_name = "N", help_heading = SECOND)]
    nodes2: Option<NonZeroU64>,
}

impl Args {
    /// Whether only the test is to end the match.
    pub(super) fn is_open_ended(&self) -> bool {
        self.sprt.is_some() && self.games.is_none()
    }

    pub(super) fn max_games(&self) -> usize {
        const USUAL: u32 = 10;
        self.games.unwrap_or(if self.is_open_ended() { u32::MAX } else { USUAL }) as usize
    }

    pub(super) fn entrant(&self, seat: Seat) -> Result<Entrant> {
        let own = &self.engines;
        let (command, protocol, name, options, depth, nodes) = match seat {
            Seat::One => (&self.cmd1, own.protocol1, &own.name1, &own.option1, own.depth1, own.nodes1),
            Seat::Two => (&self.cmd2, own.protocol2, &own.name2, &own.option2, own.depth2, own.nodes2),
        };
        let command =
            command.parse::<CommandLine>().with_context(|| format!("cannot start '{command}' as engine {seat}"))?;
        Ok(Entrant {
            command,
            protocol,
            name: name.clone(),
            options: options.clone(),
            pace: self.clocks.pace(depth, nodes),
        })
    }

    /// What to call the engine in `seat` until it has played.
    pub(super) fn first_name(&self, seat: Seat) -> String {
        let (name, command) = [(&self.engines.name1, &self.cmd1), (&self.engines.name2, &self.cmd2)][seat.index()];
        name.as_deref().map_or(Echo::short(command), Echo::long).to_string()
    }
}
