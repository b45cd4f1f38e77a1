//! A worker has its own process of each engine, and uses them to play one game or test position at a time.

use std::io;

use super::engine::{Engine, Failure};
use super::game::{FinishedGame, Seat};
use super::process::{ExitReport, LogError};
use super::reason::Reason;
use crate::coach::{Coach, Judgement};
use crate::platform::control::StopToken;
use crate::player::{Level, Player};
use crate::rules::{Color, Game, Position};
use crate::search::Limits;

/// One unit of work that a schedule gives to a worker.
pub(crate) enum Assignment {
    /// Play a game that starts from the end of `opening`. In `rate`, `level` holds the built-in opponent's level and
    /// the random seed for its moves.
    Game { index: usize, opening: Game, level: Option<(Level, u64)> },
    /// Ask the engine for one move in `position`. `index` is the position's index in the set of test positions.
    Position { index: usize, position: Position },
    /// Report a game that an earlier run of the match has already played.
    Finished(FinishedGame),
}

/// What a worker or a schedule reports.
pub(crate) enum Event {
    /// An engine failed between two assignments and was restarted. This does not count against the engine.
    Restart(Seat, Failure),
    Game(FinishedGame),
    /// A game has finished, but cannot be counted until a game with a lower index has finished too.
    Waiting(FinishedGame),
    Answer(Answer),
}

/// The engine's answer to one of the test positions of `rate`.
pub(crate) struct Answer {
    /// The position's index in the test set.
    pub(crate) index: usize,
    pub(crate) position: Position,
    /// The judgement of the engine's move, or the reason why the engine made no legal move.
    pub(crate) judgement: Result<Judgement, Reason>,
    /// The engine's exit status and stderr after a forfeit. `None` if there was no forfeit, or if the engine left
    /// neither.
    pub(crate) exit_report: Option<ExitReport>,
}

/// Why a match or a rating cannot begin or cannot continue.
#[derive(Debug, thiserror::Error)]
pub(crate) enum RunError {
    #[error("engine {0}: {1}")]
    Engine(Seat, Failure),
    #[error(transparent)]
    Log(#[from] LogError),
    #[error("cannot get a thread or the memory for a game: {0}")]
    System(io::Error),
}

pub(super) struct Worker {
    /// The engines in command-line order: two for `match`, and one for `rate`.
    pub(super) engines: Vec<Engine>,
    /// Our own player, which plays as the built-in opponent and judges the engines' moves. `None` if a tablebase is
    /// missing. `match` can run without it, but `rate` cannot.
    pub(super) player: Option<Player>,
    pub(super) max_plies: usize,
    pub(super) stop: StopToken,
}

impl Worker {
    /// Performs `assignment`. Calls `report` for each engine that had to be restarted, and then with the result. If the
    /// run is stopped first, no result is reported.
    pub(super) fn perform(&mut self, assignment: Assignment, report: impl Fn(Event)) -> Result<(), RunError> {
        let result = match assignment {
            Assignment::Game { index, opening, level } => {
                self.prepare(&format!("game {}", index + 1), &report)?;
                self.play(index, opening, level).map(Event::Game)
            }
            Assignment::Position { index, position } => {
                self.prepare(&format!("position {}", index + 1), &report)?;
                self.ask(index, position).map(Event::Answer)
            }
            Assignment::Finished(game) => Some(Event::Game(game)),
        };
        result.into_iter().for_each(report);
        Ok(self.engines.iter().try_for_each(|engine| engine.process.log.check())?)
    }

    /// Writes `title` to each engine's log, and gets the engine ready for a new game. Calls `report` for each engine
    /// that had to be restarted.
    fn prepare(&mut self, title: &str, report: impl Fn(Event)) -> Result<(), RunError> {
        Seat::ALL.into_iter().zip(&mut self.engines).try_for_each(|(seat, engine)| {
            engine.process.log.note(title);
            let on_restart = |failure| report(Event::Restart(seat, failure));
            engine.prepare(on_restart).map_err(|failure| RunError::Engine(seat, failure))
        })
    }

    /// Continues `game` until it ends. Returns `None` if the run is stopped first.
    fn play(&mut self, index: usize, mut game: Game, level: Option<(Level, u64)>) -> Option<FinishedGame> {
        let opening_plies = game.moves().len();
        let engines = Color::ALL.map(|side| self.engines.get(Seat::playing(side, index).index()));
        // The built-in opponent is not timed, but it needs a clock because `go` sends the engine both sides' times. It
        // gets a copy of the engine's clock, which never runs.
        let mut clocks = engines.map(|engine| engine.unwrap_or(&self.engines[0]).new_clock());
        let limits = Limits::new().stop_token(self.stop.clone());
        let mut built_in = level.map(|(level, seed)| {
            let player = self.player.as_mut().expect("a rating has a table");
            player.set_seed(seed);
            (player, level)
        });
        let reason = loop {
            if let Some(outcome) = game.outcome() {
                break Reason::Rule(outcome.ending());
            } else if game.moves().len() - opening_plies >= self.max_plies {
                break Reason::MoveLimit;
            }
            let answer = match (Seat::playing(game.position().turn(), index), &mut built_in) {
                (Seat::Two, Some((player, level))) => Ok(player.choose(&game, *level, &limits)?.mv),
                (seat, _) => self.engines[seat.index()].request_move(&game, opening_plies, &mut clocks)?,
            };
            match answer {
                Ok(mv) => game.play(mv).expect("the move has been checked"),
                Err(reason) => break reason,
            }
        };

        let mut finished = FinishedGame::new(index, game, opening_plies, reason);
        finished.level = level.map(|(level, _)| level);
        finished.late_moves = clocks.map(|clock| clock.late_moves);
        for (seat, engine) in Seat::ALL.into_iter().zip(&mut self.engines) {
            engine.game_over(finished.side(seat), finished.winner);
            // An engine that has forfeited may be in any state, so it is killed, and restarted before its next game.
            if finished.reason.is_forfeit() && finished.loser() == Some(seat) {
                finished.exit_report = engine.kill();
            }
        }
        // The blunders are counted now, while this worker's engines are idle, so that the counting uses their CPU core
        // and does not slow other games.
        if let (Some(player), None) = (&mut self.player, level) {
            finished.blunders = Some(finished.count_blunders(player, &self.stop)?);
        }
        Some(finished)
    }

    /// Asks for a move in a test position, with a full clock, and judges it. Returns `None` if the run is stopped
    /// first.
    fn ask(&mut self, index: usize, position: Position) -> Option<Answer> {
        let (engine, game) = (&mut self.engines[0], Game::new(position));
        let answer = engine.request_move(&game, 0, &mut [engine.new_clock(); 2])?;
        let exit_report = if answer.as_ref().is_err_and(Reason::is_forfeit) { engine.kill() } else { None };
        let mut coach = Coach::new(self.player.as_mut().expect("a rating has a table"), Level::PERFECT);
        let judgement = answer.map(|mv| coach.judge(&game, mv).expect("the move has been checked"));
        Some(Answer { index, position, judgement, exit_report })
    }
}
