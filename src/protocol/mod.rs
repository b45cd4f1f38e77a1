//! The three dialects, on top of the engine's core.
//!
//! Each has a grammar from lines to commands, a session that carries those out and listens to the engine, and
//! replies that implement `Display`. When a command's turn comes is left to the server.

mod command;
mod diagram;
mod error;
mod options;
mod output;
mod tokens;
mod usi_uci;
mod xboard;

use std::sync::Arc;

use self::command::Dialect;
pub(crate) use self::command::{Command, CommandReader, Signal, Turn};
use self::diagram::Diagram;
pub(crate) use self::error::CommandError;
pub(crate) use self::options::plain_name;
pub(crate) use self::output::Output;
pub(crate) use self::usi_uci::Counts;
use crate::engine::{Engine, Go, Notice, Ticket};

/// The name that the engine gives. It is ASCII, since some hosts fail on anything else.
const ENGINE_NAME: &str = concat!("Zlapmy Lwa ", env!("CARGO_PKG_VERSION"));

/// One host's conversation with the engine.
#[derive(Default)]
pub(crate) struct Conversation {
    dialect: Dialect,
    xboard: xboard::Session,
}

impl Conversation {
    /// Carries out `command`. A search that it starts runs on `ticket`.
    pub(crate) fn execute(&mut self, command: Command, ticket: Arc<Ticket>, engine: &mut Engine, out: &mut Output) {
        let notation = self.dialect.notation();
        match command {
            Command::Handshake(dialect) => {
                self.dialect = dialect;
                if dialect != Dialect::Xboard {
                    out.send(usi_uci::Identity(dialect.notation()));
                }
            }
            Command::Help => out.send(match self.dialect {
                Dialect::Usi => include_str!("usi_uci/help-usi.txt"),
                Dialect::Uci => include_str!("usi_uci/help-uci.txt"),
                Dialect::Xboard => include_str!("xboard/help.txt"),
            }),
            Command::Show => match engine.board.game() {
                Ok(game) => out.send(Diagram { notation, game, ply: engine.board.ply(game) }),
                Err(refusal) => self.refuse("d", &refusal.into(), out),
            },
            Command::Signal(_) | Command::Ignore => {}
            Command::Refuse(name, error) => self.refuse(&name, &error, out),
            Command::UsiOrUci(command) => usi_uci::execute(command, ticket, engine, out),
            Command::Gui(command) => {
                if let Err(error) = usi_uci::gui::execute(command, notation, ticket, engine, out) {
                    usi_uci::refuse(&error, out);
                }
            }
            Command::Xboard(command) => self.xboard.execute(command, ticket, engine, out),
        }
    }

    /// The engine's listener.
    pub(crate) fn hear(&mut self, notice: Notice, engine: &mut Engine, out: &mut Output) {
        match self.dialect {
            Dialect::Xboard => self.xboard.hear(notice, engine, out),
            dialect => usi_uci::hear(notice, dialect.notation(), out),
        }
    }

    /// No command waits, so the engine's time is free.
    pub(crate) fn use_free_time(&mut self, engine: &mut Engine) {
        self.xboard.ponder(engine);
    }

    /// Starts a search in place of one that was dropped in a flood, since the host waits for its answer.
    pub(crate) fn replace_dropped_search(&mut self, engine: &mut Engine) {
        match self.dialect {
            Dialect::Xboard => self.xboard.move_if_playing(engine),
            _ => engine.go(Go::default(), engine.ticket()),
        }
    }

    pub(crate) fn refuse(&self, command: &str, error: &CommandError, out: &mut Output) {
        match self.dialect {
            Dialect::Xboard => out.send(xboard::Reply::Error(command, error)),
            _ => usi_uci::refuse(error, out),
        }
    }
}
