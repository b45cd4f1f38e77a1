//! The flags that `match` and `rate` share.

use std::collections::HashSet;
use std::num::{NonZeroU32, NonZeroU64};
use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use clap::builder::{NonEmptyStringValueParser, TypedValueParser};
use clap::value_parser;
use rand::SeedableRng;

use crate::engine::input_limits::MAX_CLOCK_MILLISECONDS;
use crate::engine::words::Words;
use crate::player::{Player, Rng};
use crate::program::cli::common::{Seed, Variant, load_table};
use crate::program::cli::games::read_openings;
use crate::program::referee::{
    CommandLine, EngineConfig, MoveLimits, Openings, OptionValue, Protocol, TimeControl, drawn_openings,
};
use crate::rules::{Game, Position};
use crate::tablebase::Tablebases;

const CLOCKS: &str = "Clocks";
const OUTPUT: &str = "Output";

#[derive(clap::Args)]
pub(in crate::program::cli) struct CommonArgs {
    /// A file of positions or games to start from [default: varied drawn positions]
    #[arg(long, value_name = "FILE")]
    openings: Option<PathBuf>,
    /// Games to play at a time
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = value_parser!(u16).range(1..=256))]
    pub(in crate::program::cli) concurrency: u16,
    #[command(flatten)]
    pub(in crate::program::cli) seed: Seed,
    #[command(flatten)]
    pub(in crate::program::cli) variant: Variant,

    /// Milliseconds for each move, on top of any --time [default: 100, unless --time or a depth or node limit is given]
    #[arg(long, value_name = "MS", value_parser = milliseconds(0), conflicts_with = "inc", help_heading = CLOCKS)]
    byoyomi: Option<Duration>,
    /// Milliseconds on each clock at the start
    #[arg(long, value_name = "MS", value_parser = milliseconds(0), help_heading = CLOCKS)]
    time: Option<Duration>,
    /// Milliseconds added after each move
    #[arg(long, value_name = "MS", value_parser = milliseconds(0), requires = "time", help_heading = CLOCKS)]
    inc: Option<Duration>,
    /// Milliseconds by which an engine may exceed its time before it loses the game
    #[arg(long, value_name = "MS", value_parser = milliseconds(0), default_value = "100", help_heading = CLOCKS)]
    margin: Duration,
    /// Milliseconds that an engine may take to answer usi, uci or isready
    #[arg(long, value_name = "MS", value_parser = milliseconds(1), default_value = "5000", help_heading = CLOCKS)]
    ready_timeout: Duration,

    /// Print JSON instead of text, one object on each line
    #[arg(long, help_heading = OUTPUT)]
    pub(in crate::program::cli) json: bool,
    /// Add the games to this file, as PGN
    #[arg(long, value_name = "FILE", help_heading = OUTPUT)]
    pub(in crate::program::cli) pgn: Option<PathBuf>,
    /// Add each engine's input, output and stderr to a file in this folder
    #[arg(long, value_name = "DIR", help_heading = OUTPUT)]
    pub(in crate::program::cli) log: Option<PathBuf>,
}

fn milliseconds(min: u64) -> impl TypedValueParser<Value = Duration> {
    value_parser!(u64).range(min..=MAX_CLOCK_MILLISECONDS).map(Duration::from_millis)
}

impl CommonArgs {
    /// Reads the games in the `--openings` file. Returns `None` if that flag is not given.
    pub(in crate::program::cli) fn read_openings(&self) -> Result<Option<Vec<Game>>> {
        self.openings.as_deref().map(|path| read_openings(path, self.variant.rules)).transpose()
    }

    /// Returns the openings to play, and the tables that the first `games` games need. The openings are those in
    /// `file`. Without a file, they are random positions whose value is a draw, generated from `seed`.
    ///
    /// The tables are loaded here, before any engine's clock runs. They are `None` if any of them cannot be built.
    pub(in crate::program::cli) fn openings_and_tables(
        &self,
        file: Option<Vec<Game>>,
        seed: u64,
        games: usize,
        mut player: Player,
    ) -> (Openings, Option<Tablebases>) {
        let rules = self.variant.rules;
        let starts = match &file {
            Some(openings) => openings.iter().map(Game::position).take(games.div_ceil(2)).collect(),
            None => vec![Position::start(rules)],
        };
        let mut materials = HashSet::new();
        let mut one_per_table = starts.into_iter().filter(|start| materials.insert(start.material()));
        let has_tables = one_per_table.all(|start| load_table(&mut player, start, Words::default()).is_some());
        let tables = has_tables.then(|| player.tables().clone());
        let random = drawn_openings(move |game, limits| player.evaluate(game, limits), rules, Rng::seed_from_u64(seed));
        (file.map_or_else(|| Openings::new(random.map(Game::new)), Openings::new), tables)
    }

    fn limits(&self, depth: Option<NonZeroU32>, nodes: Option<NonZeroU64>) -> MoveLimits {
        const DEFAULT_BYOYOMI: Duration = Duration::from_millis(100);
        let control = TimeControl {
            time: self.time.unwrap_or_default(),
            increment: self.inc.unwrap_or_default(),
            byoyomi: self.byoyomi.unwrap_or(if self.time.is_some() { Duration::ZERO } else { DEFAULT_BYOYOMI }),
            as_move_time: false,
            margin: self.margin,
        };
        // With a depth or node limit, the default clock is not used. It could stop a search before that limit, and the
        // moves would then depend on the machine's speed.
        let is_timed = self.time.is_some() || self.byoyomi.is_some() || depth.is_none() && nodes.is_none();
        MoveLimits { control: is_timed.then_some(control), depth, nodes }
    }
}

/// The heading in `--help` of the flags in `EngineArgs<N>`, indexed by `N`.
const HEADING: [&str; 3] = ["The engine", "The first engine", "The second engine"];

/// Expands to the name of a flag in `EngineArgs<N>`, such as `depth`, `depth1` or `depth2`.
macro_rules! flag {
    ($name:literal) => {
        [$name, concat!($name, 1), concat!($name, 2)][N]
    };
}

// The flags for one engine. `match` uses `N` = 1 and 2, which end the flags' names, as in `--depth1`. `rate` uses `N` =
// 0, which gives plain `--depth`. This is not a doc comment, because clap would show a doc comment in `--help`.
#[derive(clap::Args)]
#[group(skip)]
pub(in crate::program::cli) struct EngineArgs<const N: usize> {
    /// The protocol that the engine speaks [default: usi]
    #[arg(id = flag!("protocol"), long = flag!("protocol"), value_name = "NAME", help_heading = HEADING[N])]
    #[arg(ignore_case = true)]
    protocol: Option<Protocol>,
    /// The engine's name in the results [default: the name that the engine sends]
    #[arg(id = flag!("name"), long = flag!("name"), value_name = "NAME", help_heading = HEADING[N])]
    #[arg(value_parser = NonEmptyStringValueParser::new())]
    name: Option<String>,
    /// The folder to start the engine in [default: the current folder]
    #[arg(id = flag!("dir"), long = flag!("dir"), value_name = "DIR", help_heading = HEADING[N])]
    folder: Option<PathBuf>,
    /// Set one of the engine's options; may be repeated
    #[arg(id = flag!("option"), long = flag!("option"), value_name = "NAME=VALUE", help_heading = HEADING[N])]
    options: Vec<OptionValue>,
    /// Limit the engine's search to this many plies, and turn its Tablebase option off
    #[arg(id = flag!("depth"), long = flag!("depth"), value_name = "N", help_heading = HEADING[N])]
    depth: Option<NonZeroU32>,
    /// Limit the engine's search to this many nodes, and turn its Tablebase option off
    #[arg(id = flag!("nodes"), long = flag!("nodes"), value_name = "N", help_heading = HEADING[N])]
    nodes: Option<NonZeroU64>,
}

impl<const N: usize> EngineArgs<N> {
    /// Returns the settings of the engine that the command line `command` starts.
    pub(in crate::program::cli) fn config(&self, command: &str, common: &CommonArgs) -> Result<EngineConfig> {
        let cannot_start = format!("cannot start '{command}' as {}", ["the engine", "engine 1", "engine 2"][N]);
        if let Some(folder) = &self.folder {
            ensure!(folder.is_dir(), "{cannot_start}: --{} '{}' is not a folder", flag!("dir"), folder.display());
        }
        Ok(EngineConfig {
            command: CommandLine::parse(command, self.folder.as_deref()).context(cannot_start)?,
            folder: self.folder.clone(),
            protocol: self.protocol.unwrap_or(Protocol::Usi),
            rules: common.variant.rules,
            name: self.name.clone(),
            options: self.options.clone(),
            limits: common.limits(self.depth, self.nodes),
            ready_timeout: common.ready_timeout,
        })
    }
}
