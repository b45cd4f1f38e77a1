//! Referees games between USI engines that run as child processes. The rules core alone judges moves and endings.

mod command;
mod engine;
mod game;
mod matches;
mod openings;
mod process;
mod stderr;
mod stopwatch;
mod tally;
mod tree;

pub(crate) use command::CommandLine;
#[cfg(feature = "lab")]
pub(crate) use engine::Engine;
pub(crate) use engine::Entrant;
#[cfg(feature = "lab")]
pub(crate) use game::Reason;
pub(crate) use game::{Finished, TimeControl};
pub(crate) use matches::Match;
pub(crate) use openings::drawn_openings;
pub(crate) use tally::Tally;
