//! The three dialects, on top of the engine's core. Lines go into a [`Server`], and lines come out.
//!
//! Each dialect has a grammar from lines to commands, a session that carries those out and listens to the engine, and
//! replies that implement `Display`. The server decides when each command's turn has come.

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
use std::fmt::{self, Display};
use std::time::Duration;

pub(crate) use self::diagram::Diagram;
pub(crate) use self::server::Server;
pub(crate) use self::usi_uci::Counts;
use crate::notation::Notation;
use crate::rules::Value;
use crate::search::{Assessment, Report};

/// The name that the engine gives. It is ASCII, since some hosts fail on anything else.
const ENGINE_NAME: &str = concat!("Zlapmy Lwa ", env!("CARGO_PKG_VERSION"));

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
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

/// The word that picks it.
impl Display for Dialect {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Usi => "usi",
            Self::Uci => "uci",
            Self::Xboard => "xboard",
        })
    }
}

/// The lines that are on their way to the host.
#[derive(Default)]
struct Output(VecDeque<String>);

impl Output {
    /// Adds each line of `reply`.
    fn send(&mut self, reply: impl Display) {
        for line in reply.to_string().lines() {
            log::debug!("< {line}");
            self.0.push_back(line.to_owned());
        }
    }
}

impl Assessment {
    /// The score in hundredths of a chick, unless it is a proven win or loss.
    fn centichicks(self) -> Option<i32> {
        /// Twice the search's largest guess.
        const UNPROVEN_WIN: i32 = 20_000;
        match self {
            Self::Exact(value) | Self::Proven(value) => (value == Value::Draw).then_some(0),
            Self::Unproven(value) => Some(UNPROVEN_WIN * value.result() as i32 - value.signed_plies()),
            Self::Estimate(centichicks) => Some(centichicks),
        }
    }
}

impl Report {
    /// Nodes a second, had the search taken `elapsed`.
    pub(crate) fn speed(&self, elapsed: Duration) -> u128 {
        u128::from(self.nodes) * 1_000_000 / elapsed.as_micros().max(1)
    }
}
