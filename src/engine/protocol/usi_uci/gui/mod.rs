//! This engine's own commands for GUIs, such as `state` and `hint`. A GUI that uses them need not implement the rules
//! of the game.
//!
//! Each reply is one line with the command's name and a JSON object, such as `table {"status":"ready","percent":100}`.
//! `docs/gui-commands.md` describes every command.

mod coach_replies;
mod drawings;
mod export;
mod grammar;
mod import;
mod position;
mod teaching;
mod tree;

use self::export::Exported;
use std::fmt::{self, Display};
use std::sync::Arc;

use serde::Serialize;

pub(super) use self::coach_replies::send_coach_answer;
use self::grammar::ParsedQuery;
pub(in crate::engine::protocol) use self::grammar::{GuiCommand, command};
use crate::engine::core::{CoachQuery, Engine, Ticket};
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
    let game_state = &mut engine.game_state;
    match command {
        GuiCommand::Move(moves) => game_state.extend(&moves)?,
        GuiCommand::Undo(plies) => game_state.undo(plies)?,
        GuiCommand::State => out.send(Reply("state", position::State::of(game_state, notation)?)),
        GuiCommand::Handicap(giver, kinds) => {
            game_state.set_start(Position::with_handicap(game_state.rules(), giver, &kinds))
        }
        GuiCommand::Table => out.send(Reply("table", position::TableFields::of(engine.request_table()))),
        GuiCommand::Ladder => out.send(Reply("ladder", teaching::ladder())),
        GuiCommand::Lessons => out.send(Reply("lessons", teaching::lessons(game_state.rules(), notation))),
        GuiCommand::Why(typed, words) => out.send(Reply("why", position::Why::of(game_state.game()?, typed, words))),
        GuiCommand::Export(export) => {
            out.send(Reply("export", Exported::new(export.format, export.record(game_state, notation)?, notation)));
        }
        GuiCommand::Import(import) => out.send(Reply("import", import.read(game_state, notation)?)),
        GuiCommand::Diagram(fields, words) => out.send(Reply("diagram", fields.draw(game_state.game()?, words)?)),
        GuiCommand::Sheet(fields, words) => out.send(Reply("sheet", fields.draw(words)?)),
        GuiCommand::Coach { query, options, words } => {
            let query = resolve_query(query, words, engine)?;
            engine.ask_coach(query, options, ticket)?;
        }
    }
    Ok(())
}

/// Completes a parsed coach command with the data that it needs from the engine's current game.
fn resolve_query(query: ParsedQuery, words: Words, engine: &Engine) -> Result<CoachQuery, CommandError> {
    Ok(match query {
        ParsedQuery::Complete(query) => query,
        ParsedQuery::Course => CoachQuery::Course(words),
        ParsedQuery::Judge(typed) => {
            let resolved = typed.resolve_in(engine.game_state.game()?);
            CoachQuery::Judge(resolved.map_err(|reason| CommandError::IllegalToJudge { typed, reason })?)
        }
        ParsedQuery::Annotate(export) => {
            let format = export.format;
            let record = export.record(&engine.game_state, words.notation)?;
            CoachQuery::Annotate(Box::new(record), format, words)
        }
    })
}

/// One reply line: a command's name, a space, and the value as JSON.
struct Reply<T>(&'static str, T);

impl<T: Serialize> Display for Reply<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", self.0, serde_json::to_string(&self.1).map_err(|_| fmt::Error)?)
    }
}
