//! One game, and one turn in it.

use std::fmt::{self, Display};

use super::clock::{GameClock, Pace};
use super::engine::RunningEngine;
use super::process::EngineError;
use super::protocol::Protocol;
use crate::notation::{Echo, MoveText};
use crate::rules::{Color, Ending, Game, IllegalMove, Move, Position};

/// A game that lasts this long is a draw, unless the user says otherwise.
pub(crate) const DEFAULT_MAX_PLIES: usize = 1000;

/// Why a game ended.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Reason {
    Rule(Ending),
    MoveLimit,
    Resignation,
    /// It counts as a resignation, but the engine took the game to be over.
    NoMove,
    Timeout,
    Crash,
    LineTooLong,
    /// With what was wrong, as a fact and in words.
    IllegalMove(Breach, String),
}

/// How an engine's answer goes against the rules.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Breach {
    /// It has no move, although there are legal ones.
    NoMove,
    /// Its text is no move.
    Spelling,
    Rule(IllegalMove),
}

/// The alternate form adds what was wrong with a move, or with the lack of one.
impl Display for Reason {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Rule(ending) => return ending.fmt(f),
            Self::MoveLimit => "move limit",
            Self::NoMove if f.alternate() => "resignation: it found no move",
            Self::Resignation | Self::NoMove => "resignation",
            Self::Timeout => "timeout",
            Self::Crash => "crash",
            Self::LineTooLong => "line too long",
            Self::IllegalMove(Breach::Rule(_), detail) if f.alternate() => return write!(f, "illegal move {detail}"),
            Self::IllegalMove(_, detail) if f.alternate() => return write!(f, "illegal move: {detail}"),
            Self::IllegalMove(..) => "illegal move",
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

    /// Whether it is a failure, after which the engine may be in any state.
    pub(crate) fn is_forfeit(&self) -> bool {
        matches!(self, Self::Timeout | Self::Crash | Self::LineTooLong | Self::IllegalMove(..))
    }

    pub(super) fn breach(&self) -> Option<Breach> {
        match *self {
            Self::NoMove => Some(Breach::NoMove),
            Self::IllegalMove(breach, _) => Some(breach),
            _ => None,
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

    pub(crate) fn forfeited_by(&self, side: Color) -> bool {
        self.winner == Some(!side) && self.reason.is_forfeit()
    }
}

/// A legal move, or why the mover loses instead. `None` if the match is stopped first.
pub(super) type Turn = Option<Result<Move, Reason>>;

/// Who makes the moves of one side.
pub(super) trait Mover {
    /// Its clock at the start of a game.
    fn clock(&self) -> GameClock;

    /// Takes its turn in `game`, and presses its own of the `clocks`, which are by colour.
    fn take_turn(&mut self, game: &Game, clocks: &mut [GameClock; 2]) -> Turn;

    /// Hears who has won the game in which it played `side`.
    fn game_over(&self, _side: Color, _winner: Option<Color>) {}
}

/// Plays on from `opening`, with `movers` by colour. `None` if the match is stopped first.
pub(super) fn play(movers: [&mut dyn Mover; 2], opening: Game, max_plies: usize) -> Option<Played> {
    let opening_plies = opening.moves().len();
    let mut game = opening;
    let mut clocks = movers.each_ref().map(|mover| mover.clock());
    let (winner, reason) = loop {
        if let Some(outcome) = game.outcome() {
            break (outcome.winner(), Reason::Rule(outcome.ending()));
        }
        if game.moves().len() - opening_plies >= max_plies {
            break (None, Reason::MoveLimit);
        }
        let turn = game.position().turn();
        match movers[turn.index()].take_turn(&game, &mut clocks)? {
            Ok(mv) => game.play(mv).expect("a mover gives only legal moves"),
            Err(reason) => break (Some(!turn), reason),
        }
    };
    for (side, mover) in Color::ALL.into_iter().zip(movers) {
        mover.game_over(side, winner);
    }
    Some(Played { game, opening_plies, winner, reason, late_moves: clocks.map(|clock| clock.late_moves) })
}

/// An engine at its pace.
pub(super) struct Paced<'a>(pub(super) &'a RunningEngine, pub(super) &'a Pace);

impl Mover for Paced<'_> {
    fn clock(&self) -> GameClock {
        GameClock::new(self.1, self.0.protocol.advances_increment())
    }

    fn take_turn(&mut self, game: &Game, clocks: &mut [GameClock; 2]) -> Turn {
        let Self(engine, pace) = *self;
        let turn = game.position().turn();
        let go = engine.protocol.go(pace, clocks.map(|clock| clock.left), turn);
        let clock = &mut clocks[turn.index()];
        engine.send(&engine.protocol.position(game));
        // USI has only `resign` for an engine that sees no move, so its other lines must tell.
        let mut sees_no_move = false;
        let overhear = |words: &[&str]| {
            sees_no_move |=
                matches!(words, ["info", "depth", "0", "score", "mate", "0", ..] | ["info", "string", "error:", ..]);
        };
        let answer = match engine.ask(&go, "bestmove", clock.patience(), overhear) {
            Ok(answer) => answer,
            Err(error) => return Reason::of_error(error).map(Err),
        };
        clock.press(answer.took);
        let text = answer.words.get(1).map_or("", String::as_str);
        Some(match read_move(game.position(), text, engine.protocol) {
            Err(Reason::Resignation) if sees_no_move || game.position().winning_move().is_some() => Err(Reason::NoMove),
            read => read,
        })
    }

    fn game_over(&self, side: Color, winner: Option<Color>) {
        if let Some(line) = self.0.protocol.game_over(side, winner) {
            self.0.send(&line);
        }
    }
}

/// The legal move that `text` names after `bestmove`.
fn read_move(position: Position, text: &str, protocol: Protocol) -> Result<Move, Reason> {
    if text.eq_ignore_ascii_case("resign") {
        return Err(Reason::Resignation);
    } else if protocol == Protocol::Uci && text == "(none)" {
        return Err(Reason::NoMove);
    }
    let typed = MoveText::parse(text, protocol.notation()).map_err(|error| {
        let is_no_move = matches!(text, "(none)" | "0000");
        Reason::IllegalMove(if is_no_move { Breach::NoMove } else { Breach::Spelling }, error.to_string())
    })?;
    let illegal = |rule| Reason::IllegalMove(Breach::Rule(rule), format!("'{}': {rule}", Echo::short(text)));
    typed.resolve(position).map_err(illegal)
}
