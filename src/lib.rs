//! The rules of Złapmy Lwa! and Dōbutsu shogi, their exact solution, and a player of any strength.
//!
//! - [`Position`] holds the board, the pieces in hand and the side to move. [`Game`] adds the earlier positions, which
//!   are needed to detect a draw by repetition.
//! - [`Position::from_sfen`], [`Position::parse_move`], `Display` and [`Notation`] read and write text.
//! - [`RecordFormat`] writes the [`Record`] of a game as PGN, KIF or USI.
//! - [`Player`] evaluates the legal moves and chooses one. A [`Level`] sets its strength, and [`Limits`] bound its
//!   search.
//! - [`Coach`] explains why a move is bad, reviews a game and gives hints, all adapted to the learner's level.
//!   [`Puzzles`] generates an endless supply of puzzles.
//! - [`Sampler`] generates training data for a bot: positions from plausible games, each with the exact value of every
//!   move.
//! - [`Solver`] solves a [`RuleSet`] in seconds. The result is a [`Tablebase`], which gives the [`Value`] of every
//!   position that has one particular set of pieces (a [`Material`]).
//! - [`Tablebases`] solves or opens the table that a game needs, also for a handicap game, and keeps the tables in the
//!   user's cache folder. A `Player` gets its tables in the same way.
//!
//! ```
//! use zlapmy_lwa::{Color, Ending, Game, Position, RuleSet};
//!
//! let mut game = Game::new(Position::start(RuleSet::ZlapmyLwa));
//! for text in ["2c2b", "3a3b", "2b2a+"] {
//!     game.play(game.position().parse_move(text)?)?;
//! }
//! let outcome = game.outcome().ok_or("the game goes on")?;
//! assert_eq!((outcome.winner(), outcome.ending()), (Some(Color::First), Ending::Capture));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! # Debug builds
//!
//! Without optimisation, solving the game takes many minutes instead of seconds. Use `--release`, or add this to your
//! `Cargo.toml`:
//!
//! ```toml
//! [profile.dev.package."*"]
//! opt-level = 3
//! ```
//!
//! # Features
//!
//! | feature | adds |
//! |---|---|
//! | `engine` | `EmbeddedEngine`: the whole engine on your thread, controlled by USI, UCI or XBoard commands. |
//! | `cli`, a default | The `zlapmy-lwa` program. This feature also enables `engine`. |
//! | `board`, a default | The web page for playing in a browser, and the program's web server for it. |
//! | `lab` | The program's benchmarks and its tools for fitting parameters, which are not a stable interface. |
//! | `python` | The extension module of the Python package. Only this feature needs Python. |
//!
//! Everything else in this documentation is available without any feature.
//!
//! # WebAssembly
//!
//! The library and the `engine` feature can be built for `wasm32-unknown-unknown`. On that target, reading the clock
//! needs `wasm-bindgen`, and there are no files and no background threads. A missing table is therefore solved inside
//! the call that first needs it. To avoid that, supply the table beforehand with [`Tablebases::insert`].

// A build without some features leaves some shared helpers unused. CI lints the build with all features, where unused
// code is still reported.
#![cfg_attr(not(all(feature = "lab", feature = "python")), allow(dead_code, unused_imports))]

mod coach;
mod notation;
mod platform;
mod player;
mod record;
mod rules;
mod search;
mod tablebase;

#[cfg(feature = "engine")]
mod engine;
#[cfg(feature = "cli")]
mod program;
#[cfg(feature = "python")]
mod python;

pub use coach::{
    Coach, Hint, Judgement, Outlook, Praise, Puzzle, PuzzleKind, Puzzles, Refutation, Review, Standard, Theme, Verdict,
};
#[cfg(feature = "engine")]
pub use engine::driver::EmbeddedEngine;
pub use notation::{Notation, ParseError};
pub use platform::control::StopToken;
pub use player::{Choice, Level, Player, Sample, Sampler};
/// The program's entry point, which is public only so that `main` can call it.
#[cfg(feature = "cli")]
#[doc(hidden)]
pub use program::cli::run as run_cli;
pub use record::{GameResult, Record, RecordFormat};
pub use rules::{
    Animal, Color, Ending, Game, Hand, HandPiece, IllegalMove, Material, Move, MoveList, Outcome, Piece, Position,
    RuleSet, Setup, SetupError, Square, Value,
};
pub use search::{Assessment, Limits};
pub use tablebase::{Solver, TableError, TableEvent, Tablebase, Tablebases};

// The test helpers below import this crate by its name, as the integration tests do.
#[cfg(test)]
extern crate self as zlapmy_lwa;

#[cfg(test)]
#[path = "../tests/suite/support"]
mod testing {
    mod scale;
    mod tables;

    pub(crate) use self::scale::rounds;
    pub(crate) use self::tables::{table, tables};
}
