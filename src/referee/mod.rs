//! Referees games between USI engines that run as child processes. The rules core alone judges moves and endings.

mod game;
mod matches;
mod openings;
mod process;
mod tally;
mod usi;

#[cfg(feature = "lab")]
pub(crate) use game::Reason;
pub(crate) use game::{Finished, TimeControl};
pub(crate) use matches::Match;
pub(crate) use openings::drawn_openings;
pub(crate) use tally::Tally;
pub(crate) use usi::Entrant;
#[cfg(feature = "lab")]
pub(crate) use usi::UsiEngine;
