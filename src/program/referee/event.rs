//! What a match reports: its games, and its engines' failures.

use std::io;

use super::game::Played;
use super::handshake::Unready;
use super::process::{Postmortem, TranscriptError};
use super::terms::Seat;
use crate::coach::BlunderCount;
use crate::rules::Color;

/// What happens in a match.
pub(crate) enum MatchEvent {
    /// The engine in a seat failed between two games, which costs it neither.
    Restart(Seat, Failure),
    Game(Finished),
}

/// A game of a match.
#[derive(Clone, Debug)]
pub(crate) struct Finished {
    /// From 0.
    pub(crate) index: usize,
    /// By colour.
    pub(crate) names: [String; 2],
    pub(crate) played: Played,
    /// By colour, if there is a judge.
    pub(crate) blunders: Option<[BlunderCount; 2]>,
    /// Of a loser that had to be ended.
    pub(crate) postmortem: Option<Postmortem>,
}

impl Finished {
    /// The side that `seat` played.
    pub(crate) fn side(&self, seat: Seat) -> Color {
        seat.side(self.index)
    }

    /// The seat that played `side`.
    pub(crate) fn seat(&self, side: Color) -> Seat {
        Seat::playing(side, self.index)
    }
}

/// An engine that did not get ready for a game.
#[derive(Debug)]
pub(crate) struct Failure {
    pub(crate) cause: Unready,
    pub(crate) postmortem: Option<Postmortem>,
}

/// Why a match cannot begin, or cannot go on.
#[derive(Debug, thiserror::Error)]
pub(crate) enum MatchError {
    #[error("engine {0}: {cause}", cause = .1.cause)]
    Unready(Seat, Failure),
    #[error(transparent)]
    Transcript(#[from] TranscriptError),
    #[error("cannot start a thread for a game: {0}")]
    Thread(io::Error),
}
