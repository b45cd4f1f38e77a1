//! The rules of Złapmy Lwa! and Dōbutsu shogi, and their exact solution.
//!
//! - [`Position`] is a board with hands and a turn; [`Game`] adds the history that repetition needs.
//! - [`Position::from_sfen`], [`Position::parse_move`], `Display` and [`Notation`] read and write text.
//! - [`Solver`] solves a [`RuleSet`] in seconds, and [`Tablebase`] gives the [`Value`] of any position.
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
//! The default feature `cli` builds the engine's program. A library user can switch it off.

// Much of the core's private surface is there for the program.
#![cfg_attr(not(feature = "cli"), allow(dead_code, unused_imports))]

mod notation;
mod pages;
mod rules;
mod tablebase;

#[cfg(feature = "cli")]
mod cli;
#[cfg(feature = "cli")]
mod engine;
#[cfg(feature = "lab")]
mod lab;
#[cfg(feature = "cli")]
mod limits;
#[cfg(feature = "cli")]
mod lines;
#[cfg(feature = "cli")]
mod player;
#[cfg(feature = "cli")]
mod protocol;
#[cfg(feature = "cli")]
mod record;
#[cfg(feature = "cli")]
mod referee;
#[cfg(feature = "cli")]
mod review;
#[cfg(feature = "cli")]
mod search;
#[cfg(feature = "cli")]
mod server;

/// The program's entry point, which is public only so that `main` can call it.
#[cfg(feature = "cli")]
#[doc(hidden)]
pub use cli::run as run_cli;
pub use notation::{Notation, ParseError};
pub use rules::{
    Animal, Color, Ending, Game, Hand, HandPiece, IllegalMove, Move, MoveList, Outcome, Piece, Position, RuleSet,
    Setup, SetupError, Square, Value,
};
pub use tablebase::{Solver, TableError, Tablebase};
