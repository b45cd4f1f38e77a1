//! Dispatches the host's commands and the engine's output to the code for the selected protocol: USI, UCI or XBoard.

use std::fmt::Display;
use std::sync::Arc;

use super::command::Command;
use super::diagram::Diagram;
use super::error::CommandError;
use super::{Dialect, Output, usi_uci, xboard};
use crate::engine::core::{Engine, Notice, Request, RequestKind, Ticket};
use crate::notation::{Letters, Notation};
use crate::rules::Material;
use crate::tablebase::TableKey;

/// The protocol that the host has selected, and the state that each protocol keeps between commands.
#[derive(Default)]
pub(super) struct Conversation {
    dialect: Dialect,
    /// The set of piece letters that the host has used last, in a command that was not refused.
    host_letters: Letters,
    usi_uci: usi_uci::Session,
    xboard: xboard::Session,
}

impl Conversation {
    /// Executes `command`. If the command starts a search, `ticket` is the handle through which that search can be
    /// stopped.
    pub(super) fn execute(&mut self, command: Command, ticket: Arc<Ticket>, engine: &mut Engine, out: &mut Output) {
        let host_letters = command.letters().unwrap_or(self.host_letters);
        let notation = self.reply_notation(host_letters, engine);
        let mut result = Ok(());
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
            Command::Show => match engine.game_state.game() {
                Ok(game) => out.send(Diagram { notation, game, ply: engine.game_state.ply(game) }),
                Err(refusal) => self.send_error("d", &refusal.into(), out),
            },
            Command::Quit | Command::Blank => {}
            Command::Invalid(name, error) => self.send_error(&name, &error, out),
            Command::Usi(command) => result = usi_uci::execute(command, ticket, engine, out),
            Command::Gui(command) => result = self.usi_uci.execute_for_gui(command, notation, ticket, engine, out),
            Command::Xboard(command) => self.xboard.execute(command, ticket, engine, out),
        }
        match result {
            Ok(()) => self.host_letters = host_letters,
            Err(error) => usi_uci::send_error(&error, out),
        }
    }

    /// Returns the protocol's notation, with the letters that the option `Piece_Letters` selects. If that option is
    /// `auto`, the notation has `host_letters`.
    fn reply_notation(&self, host_letters: Letters, engine: &Engine) -> Notation {
        self.dialect.notation().with_letters(engine.settings().letters.unwrap_or(host_letters))
    }

    pub(super) fn on_notice(&mut self, notice: Notice, engine: &mut Engine, out: &mut Output) {
        match self.dialect {
            Dialect::Xboard => self.xboard.on_notice(notice, engine, out),
            _ => self.usi_uci.on_notice(notice, self.reply_notation(self.host_letters, engine), out),
        }
    }

    /// Starts pondering, if the protocol is XBoard and the engine has just moved. The server calls this when no command
    /// is queued.
    pub(super) fn ponder_if_xboard(&mut self, engine: &mut Engine) {
        self.xboard.ponder(engine);
    }

    /// Starts a substitute search for a search command that was dropped when the queue was full. The substitute is
    /// needed because the host still waits for an answer to the dropped command.
    pub(super) fn replace_dropped_search(&mut self, kind: RequestKind, engine: &mut Engine) {
        match self.dialect {
            Dialect::Xboard => self.xboard.move_if_playing(engine),
            _ => engine.go(Request { kind, ..Request::default() }, engine.ticket()),
        }
    }

    /// Warns the host that `quit` arrived while `table` was being built, and explains how to get exact answers.
    pub(super) fn warn_of_early_quit(&self, table: TableKey, out: &mut Output) {
        let sets = if table.material == Material::FULL { "" } else { " --all" };
        self.send_info(
            format_args!(
                "quit has cut short the build of the {table} table, and an answer without it is only a guess; \
                 for the exact answer leave out quit, or first run '{} solve --variant {}{sets}'",
                env!("CARGO_PKG_NAME"),
                table.rules,
            ),
            out,
        );
    }

    pub(super) fn send_error(&self, command: &str, error: &CommandError, out: &mut Output) {
        match self.dialect {
            Dialect::Xboard => out.send(xboard::Reply::Error(command, error)),
            _ => usi_uci::send_error(error, out),
        }
    }

    fn send_info(&self, sentence: impl Display, out: &mut Output) {
        match self.dialect {
            Dialect::Xboard => out.send(xboard::Reply::Comment(&sentence)),
            _ => out.send(usi_uci::InfoString(sentence)),
        }
    }
}
