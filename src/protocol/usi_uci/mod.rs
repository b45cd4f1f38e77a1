//! USI and UCI, which are one protocol in two spellings. There is no state here.

mod go;
mod grammar;
pub(super) mod gui;
mod reply;

use std::sync::Arc;

pub(super) use self::grammar::{Command, command};
pub(crate) use self::reply::Counts;
pub(super) use self::reply::Identity;
use self::reply::{BestMove, Checkmate, Info, InfoString};
use super::{CommandError, Output};
use crate::engine::{Engine, Goal, NoPosition, Notice, Ticket};
use crate::notation::Notation;

pub(super) fn execute(command: Command, ticket: Arc<Ticket>, engine: &mut Engine, out: &mut Output) {
    let mut done = Ok(());
    match command {
        Command::IsReady => {
            engine.get_ready();
            out.send("readyok");
        }
        Command::NewGame => engine.new_game(),
        Command::Set(setting) => done = engine.set(setting),
        Command::Position(Ok((start, moves))) => done = engine.board.set(start, &moves),
        Command::Position(Err(error)) => {
            engine.board.forget(NoPosition::Refused);
            refuse(&error, out);
        }
        Command::Go(limits) => {
            limits.faults.iter().for_each(|fault| refuse(fault, out));
            engine.go(limits.go, ticket);
        }
        Command::PonderHit(limits) => {
            limits.faults.iter().for_each(|fault| refuse(fault, out));
            engine.ponderhit(limits.go.clocks, ticket.issued);
        }
    }
    if let Err(refusal) = done {
        refuse(&refusal.into(), out);
    }
}

pub(super) fn hear(notice: Notice, notation: Notation, out: &mut Output) {
    match notice {
        Notice::Thinking(report, elapsed) => out.send(Info(notation, &report, elapsed)),
        Notice::Answer(Goal::ForcedWin, line) => out.send(Checkmate(line.as_ref())),
        Notice::Answer(_, line) => out.send(BestMove(notation, line.as_ref().map_or(&[], |line| &line.moves))),
        Notice::Count(Some(breakdown)) => out.send(Counts(notation, &breakdown)),
        Notice::Count(None) => out.send(InfoString("the perft count was stopped")),
        Notice::Advice(advice, words) => gui::send_advice(&advice, words, out),
        Notice::Refused(refusal) => refuse(&refusal.into(), out),
        Notice::Table(event) => out.send(InfoString(event)),
    }
}

pub(super) fn refuse(error: &CommandError, out: &mut Output) {
    out.send(InfoString(format_args!("error: {error}")));
}
