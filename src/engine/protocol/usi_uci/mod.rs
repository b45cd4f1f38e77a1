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
use super::backlog::GoKind;
use super::error::CommandError;
use crate::engine::core::{Answer, Engine, Goal, NoPosition, Notice, Ticket};
use crate::engine::words::Words;
use crate::notation::{MoveText, Notation};
use crate::rules::Move;
use crate::search::Limits;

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
        if let GuiCommand::Consult { words, .. } = command {
            self.words = words;
        }
        if let Err(error) = gui::execute(command, notation, ticket, engine, out) {
            refuse(&error, out);
        }
    }

    pub(super) fn on_notice(&self, notice: Notice, notation: Notation, out: &mut Output) {
        match notice {
            Notice::Thinking(report, elapsed) => out.send(Info(notation, &report, elapsed)),
            Notice::Answer(Answer::Move(line)) => {
                out.send(BestMove(notation, line.as_ref().map_or(&[], |line| &line.moves)));
            }
            Notice::Answer(Answer::ForcedWin(line)) => out.send(Checkmate(line.as_ref())),
            Notice::Answer(Answer::Perft(Some(divide))) => out.send(Counts(notation, &divide)),
            Notice::Answer(Answer::Perft(None)) => out.send(InfoString("the perft count was stopped")),
            Notice::Answer(Answer::Advice(Ok(advice))) => gui::send_advice(&advice, self.words, out),
            Notice::Answer(Answer::Advice(Err(refusal))) | Notice::Refused(refusal) => refuse(&refusal.into(), out),
            Notice::Table(event) => out.send(InfoString(event)),
        }
    }
}

pub(super) fn execute(command: UsiCommand, ticket: Arc<Ticket>, engine: &mut Engine, out: &mut Output) {
    let mut done = Ok(());
    match command {
        UsiCommand::IsReady => {
            engine.get_ready();
            out.send("readyok");
        }
        UsiCommand::NewGame => engine.new_game(),
        UsiCommand::Set(setting) => done = engine.set(setting),
        UsiCommand::Position(Ok(game)) => done = engine.board.set(&game),
        UsiCommand::Position(Err(error)) => {
            engine.board.forget(NoPosition::Refused);
            refuse(&error, out);
        }
        UsiCommand::Go(command) => go(*command, ticket, engine, out),
        UsiCommand::PonderHit(command) => {
            command.faults.iter().for_each(|fault| refuse(fault, out));
            engine.ponderhit(command.limits.clocks, ticket.issued);
        }
        // Their signals have done all there is to do.
        UsiCommand::Stop | UsiCommand::GameOver | UsiCommand::Ignore => {}
    }
    if let Err(refusal) = done {
        refuse(&refusal.into(), out);
    }
}

fn go(command: GoCommand, ticket: Arc<Ticket>, engine: &mut Engine, out: &mut Output) {
    let GoCommand { kind, perft_depth, mut limits, candidates, faults, .. } = command;
    faults.iter().for_each(|fault| refuse(fault, out));
    if kind == GoKind::Perft {
        return engine.perft(perft_depth, limits, ticket);
    }
    limits.moves = legal_candidates(&candidates, engine, out);
    engine.go(if kind == GoKind::Checkmate { Goal::ForcedWin } else { Goal::Move }, limits, ticket);
}

/// The legal ones of the moves that `searchmoves` names, in the generator's order. Each of the others gets an error.
fn legal_candidates(candidates: &[MoveText], engine: &Engine, out: &mut Output) -> Vec<Move> {
    let Ok(position) = engine.board.game().map(|game| game.position()) else { return Vec::new() };
    let mut named = Vec::new();
    for &typed in candidates {
        match typed.resolve(position) {
            Ok(mv) => named.push(mv),
            Err(reason) => refuse(&CommandError::IllegalCandidate { typed, reason }, out),
        }
    }
    position.legal_moves().into_iter().filter(|mv| named.contains(mv)).collect()
}

/// Has the engine, which has no position, answer a `go` that was dropped in a flood.
pub(super) fn answer_dropped(kind: GoKind, engine: &mut Engine) {
    match kind {
        GoKind::Move => engine.go(Goal::Move, Limits::new(), engine.ticket()),
        GoKind::Checkmate => engine.go(Goal::ForcedWin, Limits::new(), engine.ticket()),
        GoKind::Perft => engine.perft(None, Limits::new(), engine.ticket()),
    }
}

pub(super) fn refuse(error: &CommandError, out: &mut Output) {
    out.send(InfoString(format_args!("error: {error}")));
}
