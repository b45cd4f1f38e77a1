//! What a host can ask for, in no dialect's words.

use std::time::Duration;

use super::budget::Clocks;
use super::options::Setting;
use crate::notation::{MoveText, PositionText};

/// One request to the engine.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Command {
    /// Asks for a fixed reply, in its turn.
    Say(Topic),
    Signal(Signal),
    /// Answered once everything before it is done.
    Ping(String),
    Set(Setting),
    NewGame,
    Position(GameText),
    /// A move in the game that the engine keeps, and what to do if it is legal.
    Move(MoveText, Option<Box<Go>>),
    /// Takes back this many plies.
    Undo(usize),
    Go(Box<Go>),
    Show,
    /// A line that could not be understood.
    Refuse(Refusal),
}

/// A command that acts at once, where the others wait for a bounded search to end.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Signal {
    IsReady,
    /// Has the latest search before it answer now.
    Stop,
    /// Ends the latest search before it without an answer.
    Abort,
    /// Has every search answer now.
    StopAll,
    /// The move that was pondered on has been played. The clocks may have changed.
    PonderHit(Option<Clocks>),
    Quit,
}

/// A reply that depends on no state.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Topic {
    /// The engine's name and options.
    Identity,
    /// The board and the pieces, for a host that must be taught them.
    Variant,
    Help,
}

/// Why a command was not carried out.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Refusal {
    pub(crate) subject: Subject,
    /// What was wrong, and what would be right.
    pub(crate) message: String,
}

/// What was refused.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Subject {
    /// A command with this name. Nothing changes.
    Command(String),
    /// A move, as it was typed. Nothing changes.
    Move(String),
    /// A position. There is then none until a good one comes.
    Position,
}

impl Refusal {
    pub(crate) fn of(command: &str, message: impl ToString) -> Self {
        Self { subject: Subject::Command(command.to_owned()), message: message.to_string() }
    }

    pub(crate) fn of_position(message: impl ToString) -> Self {
        Self { subject: Subject::Position, message: message.to_string() }
    }
}

/// A start and moves, as they were typed.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct GameText {
    pub(crate) start: PositionText,
    pub(crate) moves: Vec<MoveText>,
}

impl GameText {
    pub(crate) fn from(start: PositionText) -> Self {
        Self { start, moves: Vec::new() }
    }
}

/// What a search is for, which decides how it is answered.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Purpose {
    /// Name the best move; the host keeps the game.
    #[default]
    Advise,
    /// Make the move in the engine's own game, and claim its result.
    Play,
    /// Suggest a move at full strength.
    Hint,
    /// Only report lines, at full strength.
    Analyse,
    /// Silently fill the hash table while the opponent thinks.
    Prepare,
    /// Name a forced win, if there is one.
    Mate,
    /// Count the move sequences of this length.
    Perft(u8),
}

/// A search and its limits. With no limit at all it gives the exact answer, or searches for a second.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Go {
    pub(crate) purpose: Purpose,
    pub(crate) clocks: Option<Clocks>,
    pub(crate) move_time: Option<Duration>,
    pub(crate) depth: Option<u8>,
    pub(crate) nodes: Option<u64>,
    /// It runs until it is stopped.
    pub(crate) infinite: bool,
    /// Its clock does not run, and it does not answer, before a ponder hit.
    pub(crate) ponder: bool,
    /// The moves to choose from; empty for all.
    pub(crate) only: Vec<MoveText>,
}

impl Go {
    /// A search for `purpose` that runs until it is stopped.
    pub(crate) fn endless(purpose: Purpose) -> Self {
        Self { purpose, infinite: true, ..Self::default() }
    }

    /// A short search for a move to suggest.
    pub(crate) fn hint() -> Self {
        Self { purpose: Purpose::Hint, move_time: Some(Duration::from_millis(250)), ..Self::default() }
    }

    /// Searches no deeper than `depth`.
    pub(crate) fn limit_depth(&mut self, depth: u8) {
        self.depth = Some(self.depth.map_or(depth, |other| other.min(depth)));
    }

    /// Searches only as deep as a win in so many `moves` calls for.
    pub(crate) fn limit_to_win_in(&mut self, moves: u8) {
        /// The search needs a few plies more than a win has, since it reduces late moves.
        const SPARE_PLIES: u8 = 8;
        self.limit_depth(moves.saturating_mul(2).saturating_add(SPARE_PLIES));
    }

    /// Whether it waits for the host, rather than the host for it.
    pub(super) fn is_unbounded(&self) -> bool {
        (self.infinite || self.ponder) && !matches!(self.purpose, Purpose::Perft(_))
    }

    pub(super) fn has_no_limit(&self) -> bool {
        self.clocks.is_none()
            && self.move_time.is_none()
            && self.depth.is_none()
            && self.nodes.is_none()
            && !self.infinite
    }

    pub(super) fn hit(&mut self, clocks: Option<Clocks>) {
        if std::mem::take(&mut self.ponder) {
            self.clocks = clocks.or(self.clocks);
        }
    }
}

impl Command {
    /// The search that this command starts, if any.
    pub(super) fn search(&mut self) -> Option<&mut Go> {
        match self {
            Self::Go(go) | Self::Move(_, Some(go)) => Some(go),
            _ => None,
        }
    }

    /// Roughly the memory that it takes beyond its own size.
    pub(super) fn heap_bytes(&self) -> usize {
        match self {
            Self::Position(game) => size_of_val(game.moves.as_slice()),
            Self::Go(go) => size_of::<Go>() + size_of_val(go.only.as_slice()),
            Self::Set(Setting::TablebasePath(Some(path))) => path.as_os_str().len(),
            Self::Refuse(refusal) => refusal.message.len(),
            _ => 0,
        }
    }
}
