//! The three dialects, on top of the engine's core. Lines go into a [`Server`], and lines come out.
//!
//! Each dialect has a grammar from lines to commands, a session that carries those out and listens to the engine, and
//! replies that implement `Display`. The server decides when each command's turn has come.

mod backlog;
mod command;
mod conversation;
mod diagram;
mod error;
mod options;
mod server;
mod tokens;
mod usi_uci;
mod xboard;

use std::collections::VecDeque;
use std::fmt::{self, Display};

pub(crate) use self::server::{Host, Server};
#[cfg(feature = "cli")]
pub(crate) use self::usi_uci::Counts;
use crate::notation::Notation;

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
