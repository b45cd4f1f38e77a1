//! The terms of a match: the two seats, how the engine in each is run, and what they play.

use std::fmt::{self, Display};
use std::path::PathBuf;
use std::time::Duration;

use super::config::Entrant;
use super::judge::Judge;
use super::openings::Openings;
use crate::platform::control::StopToken;
use crate::rules::Color;

/// One of the two engines of a match, whichever side it plays.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Seat {
    One,
    Two,
}

impl Seat {
    pub(crate) const ALL: [Self; 2] = [Self::One, Self::Two];

    pub(crate) const fn index(self) -> usize {
        self as usize
    }

    /// 1 or 2, as in the flags.
    pub(crate) const fn number(self) -> usize {
        self.index() + 1
    }

    /// The side that it plays in game number `game`, from 0. The sides are swapped after each.
    pub(crate) const fn side(self, game: usize) -> Color {
        Color::ALL[(game + self.index()) % 2]
    }

    /// The seat that plays `side` in game number `game`.
    pub(crate) const fn playing(side: Color, game: usize) -> Self {
        Self::ALL[(game + side.index()) % 2]
    }
}

impl Display for Seat {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.number().fmt(f)
    }
}

/// The terms of a match.
pub(crate) struct Match {
    /// By seat.
    pub(crate) entrants: [Entrant; 2],
    /// Each is played twice in a row, with the sides swapped.
    pub(crate) openings: Openings,
    pub(crate) games: usize,
    /// A game that lasts this long is a draw.
    pub(crate) max_plies: usize,
    pub(crate) concurrency: usize,
    /// How long an engine may take over a command that needs no thought.
    pub(crate) ready_timeout: Duration,
    /// Where each engine's dialogue is kept.
    pub(crate) log_folder: Option<PathBuf>,
    /// Without one, blunders are not counted.
    pub(crate) judge: Option<Judge>,
    /// Once this is stopped, the games under way are dropped and no more are begun.
    pub(crate) stop: StopToken,
}
