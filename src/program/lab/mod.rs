//! The developers' tools: benchmarks beside the peers, the ladder of levels, and the fitting of the evaluation.

mod clock_bench;
mod coach_bench;
mod errors;
mod fit;
mod handicap_bench;
mod history_bench;
mod ladder;
mod opponent;
mod plain;
mod records_bench;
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
    /// Measure the search beside Fairy-Stockfish
    Search(Beside),
    /// Measure play from the table, and its results against Fairy-Stockfish
    Table(Beside),
    /// Measure `solve` beside clausecker/dobutsu
    Solve {
        /// The program `gentb`
        gentb: PathBuf,
    },
    /// Play handicap games against Fairy-Stockfish
    Handicaps {
        /// The Fairy-Stockfish program
        peer: String,
    },
    /// Check the engine's claims in games with repetitions
    History,
    /// Measure play on short clocks, and before there is a table
    Clocks,
    /// Measure `analyze` on large files of PGN and KIF
    Records,
    /// Measure puzzles, hints and reviews
    Coach,
    /// Measure what the referee of `match` adds to a move
    Referee,
    /// Play each level against the one below
    Ladder(ladder::Args),
    /// Fit the evaluation to the tables' exact values
    Fit(fit::Args),
    /// Fit the opponent of the traps to Fairy-Stockfish
    Opponent {
        /// The Fairy-Stockfish program
        peer: String,
    },
    /// Count the search's errors on fresh critical positions, for tuning
    Errors(errors::Args),
    /// Be a USI engine that picks at random among the best moves
    Plain,
}

#[derive(clap::Args)]
pub(crate) struct Beside {
    /// The Fairy-Stockfish program
    peer: String,
    /// Leave out the matches, which take minutes
    #[arg(long)]
    no_games: bool,
}

pub(crate) fn run(command: &LabCommand) -> Result<()> {
    match command {
        LabCommand::Search(beside) => search_bench::run(&beside.peer, beside.no_games),
        LabCommand::Table(beside) => table_bench::run(&beside.peer, beside.no_games),
        LabCommand::Solve { gentb } => solve_bench::run(gentb),
        LabCommand::Handicaps { peer } => handicap_bench::run(peer),
        LabCommand::History => history_bench::run(),
        LabCommand::Clocks => clock_bench::run(),
        LabCommand::Records => records_bench::run(),
        LabCommand::Coach => coach_bench::run(),
        LabCommand::Referee => referee_bench::run(),
        LabCommand::Ladder(args) => ladder::run(args),
        LabCommand::Plain => plain::run(),
        LabCommand::Fit(args) => fit::run(args),
        LabCommand::Opponent { peer } => opponent::run(peer),
        LabCommand::Errors(args) => errors::run(args),
    }
}
