//! The text protocols USI, UCI and XBoard, here called *dialects*. A [`Server`] takes the lines that the host (a GUI or
//! script) sends, calls the engine's core, and returns the reply lines.
//!
//! Each dialect has three parts. Its `grammar` module parses a line into a command. Its `Session` executes commands and
//! handles the engine's output. The types in its `reply` module format the replies through `Display`. The server
//! decides when each command is executed.

mod command;
mod conversation;
mod diagram;
mod error;
mod options;
mod queue;
mod server;
mod tokens;
mod usi_uci;
mod xboard;

use std::collections::VecDeque;
use std::fmt::Display;
use std::time::Duration;

pub(crate) use self::diagram::Diagram;
pub(crate) use self::server::Server;
pub(crate) use self::usi_uci::Counts;
use crate::notation::Notation;
use crate::rules::Value;
use crate::search::{Assessment, Report};

/// The name that the engine reports in its handshake. The name is ASCII, because some hosts fail on other characters.
const ENGINE_NAME: &str = concat!("Zlapmy Lwa ", env!("CARGO_PKG_VERSION"));

/// A protocol that a host can speak. It is displayed as the command that selects it, such as `usi`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, strum::Display)]
#[strum(serialize_all = "lowercase")]
enum Dialect {
    #[default]
    Usi,
    Uci,
    Xboard,
}

impl Dialect {
    fn notation(self) -> Notation {
        if self == Self::Usi { Notation::Usi } else { Notation::Uci }
    }
}

/// The reply lines that the driver has not taken yet.
#[derive(Default)]
struct Output(VecDeque<String>);

impl Output {
    /// Formats `reply`, and appends each of its lines to the output.
    fn send(&mut self, reply: impl Display) {
        for line in reply.to_string().lines() {
            log::debug!("< {line}");
            self.0.push_back(line.to_owned());
        }
    }
}

impl Assessment {
    /// Returns the number to send as `score cp`, in hundredths of a chick (like centipawns in chess). Returns `None`
    /// for a proven win or loss, which is reported as a mate score.
    fn centichicks(self) -> Option<i32> {
        /// The base score for a win that the tablebase shows, but that a draw by repetition might still spoil. It is
        /// twice the search's largest estimate, so that such a win cannot be mistaken for an estimate.
        const UNPROVEN_WIN: i32 = 20_000;
        match self {
            Self::Exact(value) | Self::Proven(value) => (value == Value::Draw).then_some(0),
            Self::Unproven(value) => Some(UNPROVEN_WIN * value.result() as i32 - value.signed_plies()),
            Self::Estimate(centichicks) => Some(centichicks),
        }
    }
}

impl Report {
    /// Returns the nodes per second, given that the search took `elapsed`.
    pub(crate) fn speed(&self, elapsed: Duration) -> u128 {
        u128::from(self.nodes) * 1_000_000 / elapsed.as_micros().max(1)
    }
}
