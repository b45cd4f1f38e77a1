//! USI and UCI. They share this code, because they differ mainly in their keywords and their notation.

mod go;
mod grammar;
pub(super) mod gui;
mod reply;

use std::sync::Arc;

use self::go::GoCommand;
pub(super) use self::grammar::{UsiCommand, command};
use self::gui::GuiCommand;
pub(crate) use self::reply::Counts;
use self::reply::{BestMove, Checkmate, Info};
pub(super) use self::reply::{Identity, InfoString};
use super::Output;
use super::error::CommandError;
use crate::engine::core::{Answer, Engine, NoPosition, Notice, RequestKind, Ticket};
use crate::engine::words::Words;
use crate::notation::{MoveText, Notation};
use crate::rules::Move;

/// The state that USI and UCI keep between commands.
#[derive(Default)]
pub(super) struct Session {
    /// The language and notation for the reply to the latest coach command. One value is enough, because a coach
    /// command is executed only after the previous one was answered.
    words: Words,
}

impl Session {
    pub(super) fn execute_for_gui(
        &mut self,
        mut command: GuiCommand,
        notation: Notation,
        ticket: Arc<Ticket>,
        engine: &mut Engine,
        out: &mut Output,
    ) -> Result<(), CommandError> {
        if let GuiCommand::Coach { words, .. }
        | GuiCommand::Why(_, words)
        | GuiCommand::Diagram(_, words)
        | GuiCommand::Sheet(_, words) = &mut command
        {
            words.notation = notation;
        }
        if let GuiCommand::Coach { words, .. } = command {
            self.words = words;
        }
        gui::execute(command, notation, ticket, engine, out)
    }

    pub(super) fn on_notice(&self, notice: Notice, notation: Notation, out: &mut Output) {
        match notice {
            Notice::Thinking(report, elapsed) => out.send(Info(notation, &report, elapsed)),
            Notice::Answer(RequestKind::ForcedWin, Answer::Line(line)) => out.send(Checkmate(notation, line.as_ref())),
            Notice::Answer(_, Answer::Line(line)) => {
                out.send(BestMove(notation, line.as_ref().map_or(&[], |line| &line.moves)));
            }
            Notice::Answer(_, Answer::Counts(Some(divide))) => out.send(Counts(notation, &divide)),
            Notice::Answer(_, Answer::Counts(None)) => out.send(InfoString("the perft count was stopped")),
            Notice::Answer(_, Answer::Coach(Ok(answer))) => gui::send_coach_answer(&answer, self.words, out),
            Notice::Answer(_, Answer::Coach(Err(refusal))) | Notice::Refused(refusal) => {
                send_error(&refusal.into(), out)
            }
            Notice::Table(event) => out.send(InfoString(event)),
        }
    }
}

pub(super) fn execute(
    command: UsiCommand,
    ticket: Arc<Ticket>,
    engine: &mut Engine,
    out: &mut Output,
) -> Result<(), CommandError> {
    match command {
        UsiCommand::IsReady => {
            engine.open_stored_tables();
            out.send("readyok");
        }
        UsiCommand::NewGame => engine.new_game(),
        UsiCommand::Set(setting) => engine.set(setting)?,
        UsiCommand::Position(Ok(game)) => engine.game_state.set(&game)?,
        UsiCommand::Position(Err(error)) => {
            engine.game_state.invalidate(NoPosition::Refused);
            return Err(error);
        }
        UsiCommand::Go(command) => go(*command, ticket, engine, out),
        UsiCommand::PonderHit(command) => {
            command.errors.iter().for_each(|error| send_error(error, out));
            engine.ponderhit(command.request.timing.clocks, ticket.issued);
        }
        // `stop` and `gameover` already took effect on arrival, through `UsiCommand::interrupt`.
        UsiCommand::Stop | UsiCommand::GameOver | UsiCommand::Ignore => {}
    }
    Ok(())
}

fn go(command: GoCommand, ticket: Arc<Ticket>, engine: &mut Engine, out: &mut Output) {
    let GoCommand { mut request, candidates, errors, .. } = command;
    errors.iter().for_each(|error| send_error(error, out));
    if request.kind != RequestKind::Perft {
        request.moves = legal_candidates(&candidates, engine, out);
    }
    engine.go(request, ticket);
}

/// Returns the legal moves among the `candidates` of `searchmoves`, in move generation order. Sends an error for each
/// illegal move.
fn legal_candidates(candidates: &[MoveText], engine: &Engine, out: &mut Output) -> Vec<Move> {
    let Ok(position) = engine.game_state.game().map(|game| game.position()) else { return Vec::new() };
    let mut named = Vec::new();
    for &typed in candidates {
        match typed.resolve(position) {
            Ok(mv) => named.push(mv),
            Err(reason) => send_error(&CommandError::IllegalCandidate { typed, reason }, out),
        }
    }
    position.legal_moves().into_iter().filter(|mv| named.contains(mv)).collect()
}

pub(super) fn send_error(error: &CommandError, out: &mut Output) {
    out.send(InfoString(format_args!("error: {error}")));
}
