//! Referees games between USI and UCI engines that run as child processes. The rules core alone judges moves and
//! endings.
//!
//! From the bottom: a process [`tree`] is spoken to as a [`process`], which after the [`handshake`] is an [`engine`].
//! A [`pairing`] of two plays each [`game`], and [`matches`](mod@matches) runs a thread for each pairing.

mod command;
mod engine;
mod entrant;
mod event;
mod game;
mod handshake;
mod judge;
mod matches;
mod openings;
mod options;
mod pace;
mod pairing;
mod process;
mod protocol;
mod stats;
mod stderr;
mod stopwatch;
mod terms;
mod transcript;
mod tree;

pub(crate) use self::{
    command::CommandLine,
    engine::Silence,
    entrant::{Entrant, Seat},
    event::{Failure, Finished, MatchError, MatchEvent},
    game::Reason,
    handshake::Unready,
    judge::Judge,
    matches::Events,
    openings::{Openings, drawn_openings},
    options::OptionValue,
    pace::{Pace, TimeControl},
    process::EngineError,
    protocol::Protocol,
    stats::{Hypothesis, Sprt, Standing},
    terms::Match,
};
#[cfg(feature = "lab")]
pub(crate) use self::{engine::RunningEngine, stats::Tally, transcript::Transcript};
