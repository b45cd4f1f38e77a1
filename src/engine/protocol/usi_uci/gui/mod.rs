//! The commands that spare a GUI its own rules. Each reply is one line: the command's word, and a JSON object.

mod advice;
mod export;
mod grammar;
mod import;
mod position;
mod teaching;
mod tree;

use std::fmt::{self, Display};
use std::sync::Arc;

use serde::Serialize;

pub(super) use self::advice::send_advice;
use self::grammar::Question;
pub(in crate::engine::protocol) use self::grammar::{GuiCommand, command};
use crate::engine::core::{Engine, Ticket, Topic};
use crate::engine::protocol::Output;
use crate::engine::protocol::error::CommandError;
use crate::engine::words::Words;
use crate::notation::Notation;
use crate::rules::Position;

pub(in crate::engine::protocol) fn execute(
    command: GuiCommand,
    notation: Notation,
    ticket: Arc<Ticket>,
    engine: &mut Engine,
    out: &mut Output,
) -> Result<(), CommandError> {
    let board = &mut engine.board;
    match command {
        GuiCommand::Move(moves) => board.extend(&moves)?,
        GuiCommand::Undo(plies) => board.undo(plies)?,
        GuiCommand::State => out.send(Reply("state", position::State::of(board, notation)?)),
        GuiCommand::Handicap(giver, kinds) => board.set_start(Position::with_handicap(board.rules(), giver, &kinds)),
        GuiCommand::Table => out.send(Reply("table", position::Table::of(engine.request_table()))),
        GuiCommand::Ladder => out.send(Reply("ladder", teaching::ladder())),
        GuiCommand::Lessons => out.send(Reply("lessons", teaching::lessons(board.rules(), notation))),
        GuiCommand::Why(typed, words) => out.send(Reply("why", position::Why::of(board.game()?, typed, words))),
        GuiCommand::Export(export) => out.send(Reply("export", export.write(board, notation)?)),
        GuiCommand::Import(import) => out.send(Reply("import", import.read(board, notation)?)),
        GuiCommand::Consult { question, level, words } => {
            let topic = topic_of(question, words, engine)?;
            engine.consult(topic, level, ticket)?;
        }
    }
    Ok(())
}

fn topic_of(question: Question, words: Words, engine: &Engine) -> Result<Topic, CommandError> {
    Ok(match question {
        Question::About(topic) => topic,
        Question::Judge(typed) => {
            let resolved = typed.resolve_in(engine.board.game()?);
            Topic::Judge(resolved.map_err(|reason| CommandError::IllegalToJudge { typed, reason })?)
        }
        Question::Annotate(export) => {
            let format = export.format;
            let mut record = export.record(&engine.board, words.notation)?;
            record.settle_result();
            Topic::Annotate(Box::new(record), format, words)
        }
    })
}

struct Reply<T>(&'static str, T);

impl<T: Serialize> Display for Reply<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", self.0, serde_json::to_string(&self.1).map_err(|_| fmt::Error)?)
    }
}
