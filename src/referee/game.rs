//! One game between two engines.

use std::fmt::{self, Display};
use std::time::Duration;

use super::engine::Engine;
use super::process::{EngineError, Remains};
use crate::notation::{Echo, MoveText, Notation};
use crate::record::position_command;
use crate::rules::{Color, Ending, Game, Position};

/// The time that each side has.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct TimeControl {
    pub(crate) time: Duration,
    pub(crate) increment: Duration,
    pub(crate) byoyomi: Duration,
    /// Whether the byoyomi is sent as `movetime`, which some engines use more fully.
    pub(crate) as_move_time: bool,
    /// How late a move may be before it loses.
    pub(crate) margin: Duration,
}

impl TimeControl {
    fn go_command(&self, clocks: [Duration; 2]) -> String {
        let ([first, second], increment, byoyomi) =
            (clocks.map(|time| time.as_millis()), self.increment.as_millis(), self.byoyomi.as_millis());
        match (self.as_move_time, increment) {
            (true, _) => format!("go movetime {byoyomi}"),
            (false, 0) => format!("go btime {first} wtime {second} byoyomi {byoyomi}"),
            (false, _) => format!("go btime {first} wtime {second} binc {increment} winc {increment}"),
        }
    }
}

/// Why a game ended.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Reason {
    Rule(Ending),
    MoveLimit,
    Resignation,
    Timeout,
    Crash,
    LineTooLong,
    /// With what was wrong.
    IllegalMove(String),
}

impl Display for Reason {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Rule(ending) => return ending.fmt(f),
            Self::MoveLimit => "move limit",
            Self::Resignation => "resignation",
            Self::Timeout => "timeout",
            Self::Crash => "crash",
            Self::LineTooLong => "line too long",
            Self::IllegalMove(_) => "illegal move",
        })
    }
}

impl Reason {
    /// The reason for which a silent engine loses, unless it is the user who has ended the wait.
    pub(super) fn of_error(error: EngineError) -> Option<Self> {
        match error {
            EngineError::Stalled => Some(Self::Timeout),
            EngineError::Crashed => Some(Self::Crash),
            EngineError::LineTooLong => Some(Self::LineTooLong),
            EngineError::Interrupted => None,
        }
    }

    /// Whether the loser may be in any state, and should be started afresh.
    pub(super) fn is_failure(&self) -> bool {
        matches!(self, Self::Timeout | Self::Crash | Self::LineTooLong | Self::IllegalMove(_))
    }
}

/// The course and the end of a game.
#[derive(Clone, Debug)]
pub(crate) struct Played {
    pub(crate) game: Game,
    pub(crate) winner: Option<Color>,
    pub(crate) reason: Reason,
    /// By colour: the moves that came after the flag had fallen, though within the margin.
    pub(crate) late_moves: [u32; 2],
}

/// A game of a match.
#[derive(Clone, Debug)]
pub(crate) struct Finished {
    /// From 0. The first entrant has the first player's side in the even ones.
    pub(crate) index: usize,
    /// By colour.
    pub(crate) names: [String; 2],
    pub(crate) played: Played,
    /// Of a loser that had to be ended.
    pub(crate) remains: Option<Remains>,
}

impl Finished {
    /// The side of the first entrant in game number `index`.
    pub(crate) fn first_entrant(index: usize) -> Color {
        Color::ALL[index % 2]
    }

    pub(crate) fn detail(&self) -> Option<&str> {
        if let Reason::IllegalMove(detail) = &self.played.reason { Some(detail) } else { None }
    }
}

impl Played {
    pub(super) fn forfeit(start: Position, loser: Color, reason: Reason) -> Self {
        Self { game: Game::new(start), winner: Some(!loser), reason, late_moves: [0; 2] }
    }
}

/// Plays from `start` with `engines` by colour. `None` if the user interrupts it.
pub(super) fn play(engines: [&Engine; 2], start: Position, control: &TimeControl, most_plies: usize) -> Option<Played> {
    let (mut game, mut clocks, mut late_moves) = (Game::new(start), [control.time; 2], [0; 2]);
    let (winner, reason) = loop {
        if let Some(outcome) = game.outcome() {
            break (outcome.winner(), Reason::Rule(outcome.ending()));
        }
        if game.moves().len() >= most_plies {
            break (None, Reason::MoveLimit);
        }
        let turn = game.position().turn();
        let (engine, allowed) = (engines[turn.index()], clocks[turn.index()] + control.byoyomi);
        engine.send(&position_command(&game));
        let answer = match engine.ask(&control.go_command(clocks), "bestmove", allowed + control.margin, |_| {}) {
            Ok(answer) => answer,
            Err(error) => break (Some(!turn), Reason::of_error(error)?),
        };
        late_moves[turn.index()] += u32::from(answer.took > allowed);
        clocks[turn.index()] = clocks[turn.index()].saturating_sub(answer.took) + control.increment;
        if let Err(reason) = make(&mut game, answer.words.get(1).map_or("", String::as_str)) {
            break (Some(!turn), reason);
        }
    };
    for color in Color::ALL {
        let result = winner.map_or("draw", |winner| if winner == color { "win" } else { "lose" });
        engines[color.index()].send(&format!("gameover {result}"));
    }
    Some(Played { game, winner, reason, late_moves })
}

fn make(game: &mut Game, text: &str) -> Result<(), Reason> {
    if text.eq_ignore_ascii_case("resign") {
        return Err(Reason::Resignation);
    }
    let typed = MoveText::parse(text, Notation::Usi).map_err(|error| Reason::IllegalMove(error.to_string()))?;
    let played = typed.resolve(game.position()).and_then(|mv| game.play(mv));
    played.map_err(|reason| Reason::IllegalMove(format!("'{}': {reason}", Echo::short(text))))
}
