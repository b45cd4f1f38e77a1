//! Who plays a match: the two seats, and how the engine in each is to be run.

use std::fmt::{self, Display};

use super::command::CommandLine;
use super::options::OptionValue;
use super::pace::Pace;
use super::protocol::Protocol;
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

/// An engine as the user has entered it.
#[derive(Clone, Debug)]
pub(crate) struct Entrant {
    pub(crate) command: CommandLine,
    pub(crate) protocol: Protocol,
    /// In place of the one that it gives itself.
    pub(crate) name: Option<String>,
    pub(crate) options: Vec<OptionValue>,
    pub(crate) pace: Pace,
}
