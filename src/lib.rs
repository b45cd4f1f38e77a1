//! The rules of Złapmy Lwa! and Dōbutsu shogi.

mod notation;
mod pages;
mod rules;
mod tablebase;

pub use notation::{Notation, ParseError};
pub use rules::{
    Animal, Color, Ending, Game, Hand, HandPiece, IllegalMove, Move, MoveList, Outcome, Piece, Position, RuleSet,
    Setup, SetupError, Square, Value,
};
pub use tablebase::{Solver, TableError, Tablebase};
