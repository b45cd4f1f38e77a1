//! The rules of Złapmy Lwa! and Dōbutsu shogi, their exact solution, and a player of any strength.
//!
//! - [`Position`] is a board with hands and a turn; [`Game`] adds the history that repetition needs.
//! - [`Position::from_sfen`], [`Position::parse_move`], `Display` and [`Notation`] read and write text.
//! - [`RecordFormat`] writes the [`Record`] of a game as PGN, KIF or USI.
//! - [`Player`] values the moves of a game, and chooses one at a [`Level`] within [`Limits`].
//! - [`Coach`] says why a move is bad, reviews a game and gives hints, fitted to a level. [`Puzzles`] never run out.
//! - [`Sampler`] gives positions from plausible games with every move's exact value, as data for a bot.
//! - [`Solver`] solves a [`RuleSet`] in seconds, and [`Tablebase`] gives the [`Value`] of any position with
//!   one [`Material`]. [`Tablebases`] does both for every game, handicaps too, and keeps the tables in the user's
//!   cache folder. So does a player.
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
//! Unoptimised, a solve takes many minutes instead of seconds. Use `--release`, or add this to your `Cargo.toml`:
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
//! | `engine` | `EmbeddedEngine`: the whole engine on your thread, spoken to in USI, UCI or XBoard. |
//! | `cli`, a default | The `zlapmy-lwa` program, and with it `engine`. |
//! | `board`, a default | The program's board in the browser, with its web server. |
//! | `lab` | The program's benchmarks and fitting tools, which are not a stable interface. |
//!
//! All else that these pages describe needs no feature.
//!
//! # WebAssembly
//!
//! The library and `engine` build for `wasm32-unknown-unknown`, where the clock needs `wasm-bindgen`. There are no files
//! and no background there: a missing table is solved within the call that first needs it, unless it was handed in with
//! [`Tablebases::insert`].

// A smaller build leaves some shared helpers unused. CI lints the build with all features, which has no such excuse.
#![cfg_attr(not(all(feature = "board", feature = "lab")), allow(dead_code, unused_imports))]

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
