//! USI and UCI, which are one protocol in two spellings.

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

/// All that these dialects remember between commands.
#[derive(Default)]
pub(super) struct Session {
    /// The language of the reply to the latest question for the coach. No other is asked before that is answered.
    words: Words,
}

impl Session {
    pub(super) fn execute_for_gui(
        &mut self,
        command: GuiCommand,
        notation: Notation,
        ticket: Arc<Ticket>,
        engine: &mut Engine,
        out: &mut Output,
    ) {
        if let GuiCommand::Coach { words, .. } = command {
            self.words = words;
        }
        if let Err(error) = gui::execute(command, notation, ticket, engine, out) {
            send_error(&error, out);
        }
    }

    pub(super) fn on_notice(&self, notice: Notice, notation: Notation, out: &mut Output) {
        match notice {
            Notice::Thinking(report, elapsed) => out.send(Info(notation, &report, elapsed)),
            Notice::Answer(RequestKind::ForcedWin, Answer::Line(line)) => out.send(Checkmate(line.as_ref())),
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

pub(super) fn execute(command: UsiCommand, ticket: Arc<Ticket>, engine: &mut Engine, out: &mut Output) {
    let mut result = Ok(());
    match command {
        UsiCommand::IsReady => {
            engine.open_stored_tables();
            out.send("readyok");
        }
        UsiCommand::NewGame => engine.new_game(),
        UsiCommand::Set(setting) => result = engine.set(setting),
        UsiCommand::Position(Ok(game)) => result = engine.game_state.set(&game),
        UsiCommand::Position(Err(error)) => {
            engine.game_state.invalidate(NoPosition::Refused);
            send_error(&error, out);
        }
        UsiCommand::Go(command) => go(*command, ticket, engine, out),
        UsiCommand::PonderHit(command) => {
            command.errors.iter().for_each(|error| send_error(error, out));
            engine.ponderhit(command.request.timing.clocks, ticket.issued);
        }
        // Their signals have done all there is to do.
        UsiCommand::Stop | UsiCommand::GameOver | UsiCommand::Ignore => {}
    }
    if let Err(refusal) = result {
        send_error(&refusal.into(), out);
    }
}

fn go(command: GoCommand, ticket: Arc<Ticket>, engine: &mut Engine, out: &mut Output) {
    let GoCommand { mut request, candidates, errors, .. } = command;
    errors.iter().for_each(|error| send_error(error, out));
    if request.kind != RequestKind::Perft {
        request.moves = legal_candidates(&candidates, engine, out);
    }
    engine.go(request, ticket);
}

/// The legal ones of the moves that `searchmoves` names, in the generator's order. Each of the others gets an error.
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
