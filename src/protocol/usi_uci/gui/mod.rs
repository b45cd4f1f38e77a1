//! The commands that spare a GUI its own rules. Each reply is one line: the command's word, and a JSON object.

mod advice;
mod grammar;
mod position;
mod records;

use std::fmt::{self, Display};
use std::sync::Arc;

use serde::Serialize;

pub(super) use self::advice::send_advice;
pub(crate) use self::grammar::{Command, command};
use crate::engine::{Engine, Go, Goal, Ticket};
use crate::notation::Notation;
use crate::protocol::{CommandError, Output};
use crate::rules::Position;

pub(crate) fn execute(
    command: Command,
    notation: Notation,
    ticket: Arc<Ticket>,
    engine: &mut Engine,
    out: &mut Output,
) -> Result<(), CommandError> {
    let board = &mut engine.board;
    match command {
        Command::Move(moves) => board.extend(&moves)?,
        Command::Undo(plies) => board.undo(plies)?,
        Command::State => out.send(Reply("state", position::State::of(board, notation)?)),
        Command::Handicap(giver, kinds) => board.set_start(Position::with_handicap(board.rules(), giver, &kinds)),
        Command::Table => out.send(Reply("table", position::Table::of(engine.request_table()))),
        Command::Why(typed, words) => out.send(Reply("why", position::Why::of(board.game()?, typed, words))),
        Command::Export(export) => out.send(Reply("export", export.write(board)?)),
        Command::Import(import) => out.send(Reply("import", import.read(board, notation)?)),
        Command::Consult(query) => engine.go(Go { goal: Goal::Advice(query), ..Go::default() }, ticket),
    }
    Ok(())
}

struct Reply<T>(&'static str, T);

impl<T: Serialize> Display for Reply<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", self.0, serde_json::to_string(&self.1).map_err(|_| fmt::Error)?)
    }
}
