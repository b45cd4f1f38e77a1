//! The command line. Without a subcommand the program runs the engine on stdin and stdout. Each subcommand has a module
//! here.

mod analyze;
mod bench;
#[cfg(feature = "board")]
mod board;
mod common;
mod course;
mod diagram;
mod games;
mod manual;
mod matches;
mod perft;
mod play;
mod positions;
mod prose;
mod puzzles;
mod rate;
mod record_file;
mod refereeing;
mod signals;
mod solve;
mod terminal;

use std::ffi::OsString;
use std::io::{self, BufWriter, Write};
use std::process::ExitCode;

use anyhow::Result;
use clap::{CommandFactory, Parser, Subcommand};

use crate::engine::core::Resources;
use crate::engine::driver::serve;
use crate::notation::Escaped;
use crate::platform::SystemClock;
use crate::player::Player;

const EXAMPLES: &str = "\
Examples:
  printf 'position startpos\\ngo\\n' | zlapmy-lwa       get the best first move
  zlapmy-lwa play --level 3                           play in the terminal
  zlapmy-lwa puzzles                                  solve puzzles
  echo '2c2b 2a2b 1d1c' | zlapmy-lwa analyze          find a game's mistakes
  zlapmy-lwa match zlapmy-lwa zlapmy-lwa --option2 Skill_Level=15
  zlapmy-lwa rate \"python3 bot.py\"                    measure your bot's level

Environment:
  ZLAPMY_LWA_CACHE   the folder for the tablebase files [default: the platform's cache folder]
  RUST_LOG=debug     write a log to stderr";

/// A perfect-play engine for Złapmy Lwa! and Dōbutsu shogi.
///
/// Without a subcommand, the program is an engine that speaks USI, UCI or XBoard on stdin and stdout. Type `help` there
/// to list the protocol's commands.
#[derive(Parser)]
#[command(name = env!("CARGO_PKG_NAME"), version, after_help = EXAMPLES)]
struct Arguments {
    #[command(subcommand)]
    command: Option<CliCommand>,
}

#[derive(Subcommand)]
enum CliCommand {
    /// Open a board in the browser: play, solve puzzles, or study a game
    #[cfg(feature = "board")]
    Board(board::Args),
    /// Play against the engine in the terminal
    Play(play::Args),
    /// Solve puzzles in the terminal, or export them as JSON or as a sheet to print
    Puzzles(puzzles::Args),
    /// Write the course that teaches how to beat a perfect first player, as PGN
    Course(course::Args),
    /// Show the exact value of each move of a game, or convert games to another format
    Analyze(analyze::Args),
    /// Write a picture of a position, as SVG
    Diagram(diagram::Args),
    /// Play a match between two USI or UCI engines
    Match(matches::Args),
    /// Measure an engine's playing level, and list its blunders
    Rate(rate::Args),
    /// List positions with the exact value of every move, as training data for a bot
    Positions(positions::Args),
    /// Build the tablebase for perfect play, unless a valid one is already cached
    Solve(solve::Args),
    /// Count the legal move sequences of a given length, to test a move generator
    Perft(perft::Args),
    /// Run a fixed search, and print its node count and speed
    Bench(bench::Args),
    /// Print a tab-completion script for a shell
    Completions(manual::CompletionsArgs),
    /// Print a manual page
    Man(manual::ManArgs),
    /// Tools for developers: benchmarks and parameter fitting
    #[cfg(feature = "lab")]
    #[command(subcommand)]
    Lab(crate::program::lab::LabCommand),
}

/// Runs the program, and returns its exit status. The first of `arguments` is the program's name.
pub fn run(arguments: impl IntoIterator<Item = OsString>) -> ExitCode {
    env_logger::Builder::from_env(env_logger::Env::new().default_filter_or("off")).init();
    let Err(error) = dispatch(Arguments::parse_from(arguments).command) else { return ExitCode::SUCCESS };
    // A broken pipe means that the program that reads our stdout has exited, as `head` does in
    // `zlapmy-lwa positions | head`. That is not a failure.
    if error.downcast_ref::<io::Error>().is_some_and(|error| error.kind() == io::ErrorKind::BrokenPipe) {
        return ExitCode::SUCCESS;
    }
    common::print_to_stderr(&format!("error: {}", Escaped::long(&format!("{error:#}"))));
    ExitCode::FAILURE
}

fn dispatch(command: Option<CliCommand>) -> Result<()> {
    let Some(command) = command else {
        let output = BufWriter::new(io::stdout().lock());
        return Ok(serve(io::stdin(), output, Player::new()?, Resources::unlimited(&SystemClock))?);
    };
    // `anstream` removes colour codes if stdout is not a terminal or if NO_COLOR is set.
    let out = &mut BufWriter::new(anstream::stdout());
    let result = match command {
        #[cfg(feature = "board")]
        CliCommand::Board(args) => board::run(&args, out),
        CliCommand::Play(args) => play::run(&args, out),
        CliCommand::Puzzles(args) => puzzles::run(&args, out),
        CliCommand::Course(args) => course::run(&args, out),
        CliCommand::Analyze(args) => analyze::run(&args, out),
        CliCommand::Diagram(args) => diagram::run(&args, out),
        CliCommand::Match(args) => matches::run(&args, out),
        CliCommand::Rate(args) => rate::run(&args, out),
        // `positions` prints no colours, so it bypasses `anstream`. Scanning its output for colour codes would take
        // longer than producing the output.
        CliCommand::Positions(args) => positions::run(&args, &mut io::stdout().lock()),
        CliCommand::Solve(args) => solve::run(&args, out),
        CliCommand::Perft(args) => perft::run(&args, out),
        CliCommand::Bench(args) => bench::run(&args, out),
        CliCommand::Completions(args) => manual::completions(&args, Arguments::command(), out),
        CliCommand::Man(args) => manual::man(&args, Arguments::command(), out),
        #[cfg(feature = "lab")]
        CliCommand::Lab(command) => crate::program::lab::run(&command),
    };
    let flushed = out.flush();
    result.and(flushed.map_err(Into::into))
}
