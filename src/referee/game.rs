//! One game between two engines.

use std::fmt::{self, Display};

use super::engine::RunningEngine;
use super::pace::{GameClock, Pace};
use super::process::EngineError;
use super::protocol::Protocol;
use crate::notation::{Echo, MoveText};
use crate::rules::{Color, Ending, Game, Move, Position};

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

/// The alternate form adds what was wrong with an illegal move.
impl Display for Reason {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Rule(ending) => return ending.fmt(f),
            Self::MoveLimit => "move limit",
            Self::Resignation => "resignation",
            Self::Timeout => "timeout",
            Self::Crash => "crash",
            Self::LineTooLong => "line too long",
            Self::IllegalMove(detail) if f.alternate() => return write!(f, "illegal move {detail}"),
            Self::IllegalMove(_) => "illegal move",
        })
    }
}

impl Reason {
    /// The reason for which a silent engine loses, unless it is the user who has ended the wait.
    fn of_error(error: EngineError) -> Option<Self> {
        match error {
            EngineError::Stalled => Some(Self::Timeout),
            EngineError::Crashed => Some(Self::Crash),
            EngineError::LineTooLong => Some(Self::LineTooLong),
            EngineError::Interrupted => None,
        }
    }
}

/// The course and the end of a game.
#[derive(Clone, Debug)]
pub(crate) struct Played {
    /// With the moves of its opening.
    pub(crate) game: Game,
    pub(crate) opening_plies: usize,
    pub(crate) winner: Option<Color>,
    pub(crate) reason: Reason,
    /// By colour: the moves that came after the flag had fallen, though within the margin.
    pub(crate) late_moves: [u32; 2],
}

impl Played {
    /// Where the opening ended, and the engines took over.
    pub(crate) fn start(&self) -> Position {
        self.game.positions()[self.opening_plies]
    }

    /// The moves after the opening.
    pub(crate) fn moves(&self) -> &[Move] {
        &self.game.moves()[self.opening_plies..]
    }

    /// Whether `side` lost by a failure, after which its engine may be in any state.
    pub(crate) fn forfeited_by(&self, side: Color) -> bool {
        use Reason::{Crash, IllegalMove, LineTooLong, Timeout};
        self.winner == Some(!side) && matches!(self.reason, Timeout | Crash | LineTooLong | IllegalMove(_))
    }
}

/// Plays on from `opening`, with `engines` and their `paces` by colour. `None` if the match is stopped first.
pub(super) fn play(
    engines: [&RunningEngine; 2],
    paces: [&Pace; 2],
    opening: Game,
    most_plies: usize,
) -> Option<Played> {
    let opening_plies = opening.moves().len();
    let mut game = opening;
    let mut clocks = [0, 1].map(|side| GameClock::new(paces[side], engines[side].protocol.advances_increment()));
    let (winner, reason) = loop {
        if let Some(outcome) = game.outcome() {
            break (outcome.winner(), Reason::Rule(outcome.ending()));
        }
        if game.moves().len() - opening_plies >= most_plies {
            break (None, Reason::MoveLimit);
        }
        let turn = game.position().turn();
        let engine = engines[turn.index()];
        let left = clocks.map(|clock| clock.left);
        let go = engine.protocol.go(paces[turn.index()], left, turn);
        let clock = &mut clocks[turn.index()];
        engine.send(&engine.protocol.position(&game));
        let answer = match engine.ask(&go, "bestmove", clock.patience(), |_| {}) {
            Ok(answer) => answer,
            Err(error) => break (Some(!turn), Reason::of_error(error)?),
        };
        clock.press(answer.took);
        if let Err(reason) = make(&mut game, answer.words.get(1).map_or("", String::as_str), engine.protocol) {
            break (Some(!turn), reason);
        }
    };
    for (side, engine) in Color::ALL.into_iter().zip(engines) {
        if let Some(line) = engine.protocol.game_over(side, winner) {
            engine.send(&line);
        }
    }
    Some(Played { game, opening_plies, winner, reason, late_moves: clocks.map(|clock| clock.late_moves) })
}

fn make(game: &mut Game, text: &str, protocol: Protocol) -> Result<(), Reason> {
    if protocol.is_resignation(text) {
        return Err(Reason::Resignation);
    }
    let typed = MoveText::parse(text, protocol.notation()).map_err(|error| Reason::IllegalMove(error.to_string()))?;
    let played = typed.resolve(game.position()).and_then(|mv| game.play(mv));
    played.map_err(|reason| Reason::IllegalMove(format!("'{}': {reason}", Echo::short(text))))
}
