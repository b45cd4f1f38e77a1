//! The developers' tools: benchmarks against other engines, matches between the levels, and the training of the
//! evaluation network.

mod clock_bench;
mod course_bench;
mod errors;
mod features_bench;
mod fit;
mod handicap_bench;
mod history_bench;
mod ladder;
mod opponent;
mod plain;
mod referee_bench;
mod rig;
mod sampling;
mod search_bench;
mod solve_bench;
mod table_bench;

use std::path::PathBuf;

use anyhow::Result;

#[derive(clap::Subcommand)]
pub(crate) enum LabCommand {
    /// Benchmark the search against Fairy-Stockfish
    Search(PeerArgs),
    /// Play against Fairy-Stockfish with the tablebase
    Table {
        /// The Fairy-Stockfish program
        peer: String,
    },
    /// Benchmark `solve` against another solver, clausecker/dobutsu
    Solve {
        /// The path of `gentb`, the table generator of clausecker/dobutsu
        gentb: PathBuf,
    },
    /// Play handicap games against Fairy-Stockfish
    Handicaps {
        /// The Fairy-Stockfish program
        peer: String,
    },
    /// Check the engine's scores in games with repetitions
    History,
    /// Measure play on short clocks, and while the table is still being built
    Clocks,
    /// Time probes, moves, the coach and the subcommands that use the tablebase
    Features {
        /// Another build of this program to time beside this one, such as the last release
        other: Option<String>,
    },
    /// Measure the time that the referee of `match` adds to each move
    Referee,
    /// Play each level against the one below
    Ladder(ladder::Args),
    /// Measure how often a simulated learner wins after each part of the course
    Course(course_bench::Args),
    /// Train the evaluation network on the tables' exact values
    Fit(fit::Args),
    /// Fit a model of a fallible opponent to Fairy-Stockfish's moves. Level 20 uses the model to set traps
    Opponent {
        /// The Fairy-Stockfish program
        peer: String,
    },
    /// Count the search's blunders in newly generated positions, for tuning the search
    Errors(errors::Args),
    /// Run as a USI engine that picks at random among the best moves
    Plain,
}

#[derive(clap::Args)]
pub(crate) struct PeerArgs {
    /// The Fairy-Stockfish program
    peer: String,
    /// Leave out the matches, which take minutes
    #[arg(long)]
    no_games: bool,
}

pub(crate) fn run(command: &LabCommand) -> Result<()> {
    match command {
        LabCommand::Search(args) => search_bench::run(&args.peer, args.no_games),
        LabCommand::Table { peer } => table_bench::run(peer),
        LabCommand::Solve { gentb } => solve_bench::run(gentb),
        LabCommand::Handicaps { peer } => handicap_bench::run(peer),
        LabCommand::History => history_bench::run(),
        LabCommand::Clocks => clock_bench::run(),
        LabCommand::Features { other } => features_bench::run(other.as_deref()),
        LabCommand::Referee => referee_bench::run(),
        LabCommand::Ladder(args) => ladder::run(args),
        LabCommand::Course(args) => course_bench::run(args),
        LabCommand::Plain => plain::run(),
        LabCommand::Fit(args) => fit::run(args),
        LabCommand::Opponent { peer } => opponent::run(peer),
        LabCommand::Errors(args) => errors::run(args),
    }
}
