//! The rules of the game. No other module implements any rule.
//!
//! This module defines positions, moves, the ways in which a game ends, and repetition. The module `notation` converts
//! positions and moves to and from text, and `docs/rules.md` states the rules in words.

mod bitboard;
mod derived;
mod game;
mod illegal;
mod material;
mod movegen;
mod moves;
mod outcome;
mod perft;
mod piece;
mod position;
mod rule_set;
mod setup;
mod square;
mod steps;
mod unmoves;
mod value;

pub(crate) use bitboard::Bitboard;
pub use game::Game;
pub use illegal::IllegalMove;
pub use material::Material;
pub use moves::{Move, MoveList};
pub use outcome::{Ending, Outcome};
pub(crate) use piece::Cell;
pub use piece::{Animal, Color, Hand, HandPiece, Piece};
pub use position::Position;
pub use rule_set::RuleSet;
pub use setup::{Setup, SetupError};
pub use square::Square;
pub use value::Value;
