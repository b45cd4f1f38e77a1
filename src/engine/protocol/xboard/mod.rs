//! The XBoard protocol (CECP), version 2.
//!
//! Under XBoard the engine keeps track of the game, and replies to the opponent's move without waiting for a `go`. The
//! [`Session`] implements this with the game state and the methods `go` and `stop` of the engine's core. The session
//! also announces results, gives hints, and runs analysis and pondering.

mod grammar;
mod highlight;
mod reply;
mod time_control;

use std::sync::Arc;
use std::time::Duration;

pub(super) use self::grammar::{XboardCommand, command};
use self::highlight::Highlight;
pub(super) use self::reply::Reply;
use self::time_control::TimeLimits;
use super::Output;
use super::error::CommandError;
use crate::engine::core::{
    Answer, Engine, NoPosition, Notice, Refusal, Request, RequestKind, Setting, StopRequest, Ticket, Timing,
};
use crate::notation::{MoveText, PositionText};
use crate::rules::{Ending, Move, Outcome};

/// What the engine does when the game changes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
enum Mode {
    /// The engine replies to each of the opponent's moves with a move of its own.
    #[default]
    Playing,
    /// XBoard's force mode: the engine records the moves that it receives, and does not move.
    Forced,
    /// The engine restarts its analysis after each change to the game.
    Analysing,
}

/// The reason why a search was started. It decides how the search's output is reported.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
enum Purpose {
    Move,
    Hint,
    Analysis,
    /// The search fills the hash table while the opponent thinks, and prints nothing.
    #[default]
    Pondering,
}

/// The state that the XBoard protocol keeps between commands.
#[derive(Debug, Default)]
pub(super) struct Session {
    mode: Mode,
    shows_thinking: bool,
    limits: TimeLimits,
    /// The reason why the latest search was started.
    purpose: Purpose,
    /// Whether the engine has just moved, and no later command has changed the game or the mode. Pondering can start
    /// only while this is true.
    has_just_moved: bool,
}

impl Session {
    pub(super) fn execute(
        &mut self,
        command: XboardCommand,
        ticket: Arc<Ticket>,
        engine: &mut Engine,
        out: &mut Output,
    ) {
        self.has_just_moved &= matches!(
            command,
            XboardCommand::MoveNow
                | XboardCommand::Ignore
                | XboardCommand::Ping(_)
                | XboardCommand::Post(_)
                | XboardCommand::Lift(_)
                | XboardCommand::Time(_)
        );
        match command {
            XboardCommand::Protover => out.send(Reply::Features),
            XboardCommand::New => {
                self.enter(if self.mode == Mode::Analysing { Mode::Analysing } else { Mode::Playing }, engine);
                self.limits.new_game();
                engine.new_game();
                self.set_board(Ok(PositionText::start()), engine, out);
            }
            XboardCommand::Variant(rules) => {
                report_error("variant", engine.set(Setting::Variant(rules)), out);
                out.send(Reply::Setup);
                self.set_board(Ok(PositionText::start()), engine, out);
            }
            XboardCommand::SetBoard(start) => self.set_board(start, engine, out),
            XboardCommand::UserMove(typed) => {
                if let Err(refusal) = self.user_move(typed, ticket, engine, out) {
                    out.send(Reply::IllegalMove(&typed.to_string(), &refusal.into()));
                }
            }
            XboardCommand::BadMove(token, error) => out.send(Reply::IllegalMove(&token, &error.into())),
            XboardCommand::Undo(plies) => {
                report_error("undo", engine.game_state.undo(plies), out);
                self.restart_analysis(engine);
            }
            XboardCommand::Force => self.enter(Mode::Forced, engine),
            XboardCommand::PlayOther => self.enter(Mode::Playing, engine),
            XboardCommand::Go => {
                self.mode = Mode::Playing;
                self.start(Purpose::Move, ticket, engine);
            }
            XboardCommand::Analyze => {
                self.mode = Mode::Analysing;
                self.restart_analysis(engine);
            }
            XboardCommand::Hint => self.start(Purpose::Hint, ticket, engine),
            XboardCommand::Lift(lifted) => {
                if let Ok(game) = engine.game_state.game() {
                    out.send(Highlight(game.position(), lifted));
                }
            }
            XboardCommand::AcceptedHighlight => out.send(Reply::SpacedOptions),
            XboardCommand::Ping(token) => {
                engine.open_stored_tables();
                out.send(Reply::Pong(&token));
            }
            XboardCommand::Post(shows_thinking) => self.shows_thinking = shows_thinking,
            XboardCommand::Set(setting) => {
                report_error("option", engine.set(setting), out);
                if self.purpose == Purpose::Pondering && !engine.settings().ponder {
                    engine.stop(StopRequest::Cancel);
                }
                self.restart_analysis(engine);
            }
            XboardCommand::Time(setting) => self.limits.set(setting, plies(engine)),
            // `?` already took effect on arrival, through `XboardCommand::interrupt`.
            XboardCommand::MoveNow | XboardCommand::Ignore => {}
        }
    }

    pub(super) fn on_notice(&mut self, notice: Notice, engine: &mut Engine, out: &mut Output) {
        match (notice, self.purpose) {
            (Notice::Thinking(report, elapsed), Purpose::Analysis) => out.send(Reply::Thinking(&report, elapsed)),
            (Notice::Thinking(report, elapsed), Purpose::Move) if self.shows_thinking => {
                out.send(Reply::Thinking(&report, elapsed));
            }
            (Notice::Answer(_, Answer::Line(line)), Purpose::Move) => {
                self.own_move(line.and_then(|line| line.moves.first().copied()), engine, out);
            }
            (Notice::Answer(_, Answer::Line(line)), Purpose::Hint) => {
                if let Some(&mv) = line.as_ref().and_then(|line| line.moves.first()) {
                    out.send(Reply::Hint(mv));
                }
                self.restart_analysis(engine);
            }
            (Notice::Refused(refusal), _) => report_error("go", Err(refusal), out),
            (Notice::Table(event), _) => out.send(Reply::Comment(&event)),
            (Notice::Thinking(..) | Notice::Answer(..), _) => {}
        }
    }

    /// Starts thinking on the opponent's time, if the engine has just moved and the host has enabled pondering.
    pub(super) fn ponder(&mut self, engine: &mut Engine) {
        if std::mem::take(&mut self.has_just_moved) && engine.settings().ponder {
            self.start(Purpose::Pondering, engine.ticket(), engine);
        }
    }

    pub(super) fn move_if_playing(&mut self, engine: &mut Engine) {
        if self.mode == Mode::Playing {
            self.start(Purpose::Move, engine.ticket(), engine);
        }
    }

    fn enter(&mut self, mode: Mode, engine: &mut Engine) {
        self.mode = mode;
        engine.stop(StopRequest::Cancel);
    }

    /// Cancels any running analysis or pondering, and starts a search for `purpose`.
    fn start(&mut self, purpose: Purpose, ticket: Arc<Ticket>, engine: &mut Engine) {
        const HINT_TIME: Duration = Duration::from_millis(250);
        let analysis = |timing| Request { kind: RequestKind::Analysis, timing, ..Request::default() };
        let request = match purpose {
            Purpose::Move => self.limits.move_request(plies(engine)),
            Purpose::Hint => analysis(Timing { move_time: Some(HINT_TIME), ..Timing::default() }),
            Purpose::Analysis | Purpose::Pondering => analysis(Timing { infinite: true, ..Timing::default() }),
        };
        self.purpose = purpose;
        engine.stop(StopRequest::Cancel);
        engine.go(request, ticket);
    }

    /// Restarts the analysis if the engine is in analysis mode.
    ///
    /// The command `?` (move now) does not stop this search. That command stops searches through the tickets (stop
    /// handles) in the command queue, and this search gets a new ticket that is not in the queue.
    fn restart_analysis(&mut self, engine: &mut Engine) {
        if self.mode == Mode::Analysing {
            self.start(Purpose::Analysis, engine.ticket(), engine);
        }
    }

    fn set_board(&mut self, start: Result<PositionText, CommandError>, engine: &mut Engine, out: &mut Output) {
        self.limits.restart();
        if let Err(error) = start.and_then(|start| Ok(engine.game_state.set(&start.into())?)) {
            engine.game_state.invalidate(NoPosition::Refused);
            out.send(Reply::IllegalPosition(&error));
        }
        self.restart_analysis(engine);
    }

    fn user_move(
        &mut self,
        typed: MoveText,
        ticket: Arc<Ticket>,
        engine: &mut Engine,
        out: &mut Output,
    ) -> Result<(), Refusal> {
        engine.game_state.play(engine.game_state.resolve(typed)?)?;
        engine.stop(StopRequest::Cancel);
        match (self.mode, outcome(engine)) {
            (Mode::Analysing, _) => self.restart_analysis(engine),
            (Mode::Playing, None) => self.start(Purpose::Move, ticket, engine),
            (Mode::Forced, None) => {}
            // In force mode the host may be loading a game that continued after a threefold repetition, so do not
            // announce the draw.
            (Mode::Forced, Some(outcome)) if outcome.ending() == Ending::Repetition => {}
            (_, Some(outcome)) => out.send(Reply::Result(outcome)),
        }
        Ok(())
    }

    /// Plays the move `found` that a search has chosen, and sends it to the host. Then announces the result if the game
    /// is over. The move must be sent before the result, or XBoard ignores the move.
    fn own_move(&mut self, found: Option<Move>, engine: &mut Engine, out: &mut Output) {
        if let Some(mv) = found {
            out.send(Reply::Move(mv));
            report_error("go", engine.game_state.play(mv), out);
        }
        match outcome(engine) {
            Some(outcome) => out.send(Reply::Result(outcome)),
            None if found.is_none() => out.send(Reply::Resign),
            None => self.has_just_moved = true,
        }
    }
}

fn plies(engine: &Engine) -> usize {
    engine.game_state.game().map_or(0, |game| game.moves().len())
}

fn outcome(engine: &Engine) -> Option<Outcome> {
    engine.game_state.game().ok()?.outcome()
}

/// Sends an error about `command` to the host if `result` is an error.
fn report_error(command: &str, result: Result<(), Refusal>, out: &mut Output) {
    if let Err(refusal) = result {
        out.send(Reply::Error(command, &refusal.into()));
    }
}
