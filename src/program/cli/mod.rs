//! The command line: the engine by default, and a file for each subcommand.

mod analyze;
mod bench;
#[cfg(feature = "board")]
mod board;
mod common;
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
mod signals;
mod solve;
mod terminal;

use std::io::{self, BufWriter, Write};
use std::process::ExitCode;

use anyhow::Result;
use clap::{CommandFactory, Parser, Subcommand};

use crate::engine::core::Resources;
use crate::engine::driver::serve;
use crate::notation::Echo;
use crate::platform::SystemClock;
use crate::player::Player;

const EXAMPLES: &str = "\
Examples:
  printf 'position startpos\\ngo\\n' | zlapmy-lwa       the perfect first move
  zlapmy-lwa play --level 3                           play in the terminal
  zlapmy-lwa puzzles                                  find the win
  echo '2c2b 2a2b 1d1c' | zlapmy-lwa analyze          where a game went wrong
  zlapmy-lwa match zlapmy-lwa zlapmy-lwa --option2 Skill_Level=15
  zlapmy-lwa rate \"python3 bot.py\"                    how good your bot is

The tables are kept in the folder that ZLAPMY_LWA_CACHE names, or else in the platform's cache folder.
RUST_LOG=debug writes a log to stderr.";

/// A perfect-play engine for Złapmy Lwa! and Dōbutsu shogi.
///
/// Without a subcommand it speaks USI, UCI or XBoard on stdin and stdout; type `help` there.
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
    /// Solve puzzles in the terminal, or list them
    Puzzles(puzzles::Args),
    /// Show the exact value of each move of a game, or convert games
    Analyze(analyze::Args),
    /// Referee a match between two USI or UCI engines
    Match(matches::Args),
    /// Find an engine's level, and show its blunders
    Rate(rate::Args),
    /// List positions with the exact value of every move, as data for a bot
    Positions(positions::Args),
    /// Build the table for perfect play, unless it is there and intact
    Solve(solve::Args),
    /// Count the move sequences of a given length
    Perft(perft::Args),
    /// Run a fixed search, and print its node count and speed
    Bench(bench::Args),
    /// Print a script that completes these commands in a shell
    Completions(manual::CompletionsArgs),
    /// Print a manual page
    Man(manual::ManArgs),
    /// Benchmarks and fitting, for developers
    #[cfg(feature = "lab")]
    #[command(subcommand)]
    Lab(crate::program::lab::LabCommand),
}

/// Runs the program, and returns its exit status.
pub fn run() -> ExitCode {
    env_logger::Builder::from_env(env_logger::Env::new().default_filter_or("off")).init();
    let Err(error) = dispatch(Arguments::parse().command) else { return ExitCode::SUCCESS };
    // Whoever was reading has left, which is their right.
    if error.downcast_ref::<io::Error>().is_some_and(|error| error.kind() == io::ErrorKind::BrokenPipe) {
        return ExitCode::SUCCESS;
    }
    common::complain(&format!("error: {}", Echo::long(&format!("{error:#}"))));
    ExitCode::FAILURE
}

fn dispatch(command: Option<CliCommand>) -> Result<()> {
    let Some(command) = command else {
        let output = BufWriter::new(io::stdout().lock());
        return Ok(serve(io::stdin(), output, Player::new()?, Resources::unlimited(&SystemClock))?);
    };
    // This drops the colours where the output is no terminal, or NO_COLOR is set.
    let out = &mut BufWriter::new(anstream::stdout());
    let result = match command {
        #[cfg(feature = "board")]
        CliCommand::Board(args) => board::run(&args, out),
        CliCommand::Play(args) => play::run(&args, out),
        CliCommand::Puzzles(args) => puzzles::run(&args, out),
        CliCommand::Analyze(args) => analyze::run(&args, out),
        CliCommand::Match(args) => matches::run(&args, out),
        CliCommand::Rate(args) => rate::run(&args, out),
        // It has no colours, and to look for them would take longer than all else.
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
