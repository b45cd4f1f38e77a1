//! What is typed in a command: a game whose moves are not yet checked, and the name of an option.

use thiserror::Error;

use super::moves::MoveText;
use super::read_position::PositionText;
use super::{Notation, ParseError};
use crate::rules::{Game, IllegalMove, Move, Position, RuleSet};

/// A start and the moves from it, not yet tied to a rule set.
#[derive(Clone, Debug)]
pub(crate) struct GameText {
    pub(crate) start: PositionText,
    pub(crate) moves: Vec<MoveText>,
}

/// A move of a game that cannot be played.
#[derive(Debug, Error)]
#[error("illegal move '{typed}' at ply {ply}: {reason}")]
pub(crate) struct IllegalInGame {
    pub(crate) typed: MoveText,
    /// Its place in the game, from 1.
    pub(crate) ply: usize,
    pub(crate) reason: IllegalMove,
}

impl GameText {
    /// Plays the moves under `rules`. They may pass through a third occurrence.
    pub(crate) fn play(&self, rules: RuleSet) -> Result<Game, IllegalInGame> {
        let mut game = Game::new(self.start.under(rules));
        for (ply, &typed) in (1..).zip(&self.moves) {
            let played = typed.resolve(game.position()).and_then(|mv| game.play(mv));
            played.map_err(|reason| IllegalInGame { typed, ply, reason })?;
        }
        Ok(game)
    }
}

impl From<PositionText> for GameText {
    fn from(start: PositionText) -> Self {
        Self { start, moves: Vec::new() }
    }
}

impl MoveText {
    /// As [`MoveText::resolve`], for a `game` that a repetition ends too.
    pub(crate) fn resolve_in(self, game: &Game) -> Result<Move, IllegalMove> {
        if game.outcome().is_some() { Err(IllegalMove::GameOver) } else { self.resolve(game.position()) }
    }
}

impl PositionText {
    pub(crate) fn start() -> Self {
        Position::start(RuleSet::default()).into()
    }

    /// Reads a FEN if `text` has hands in brackets or a FEN's tail, and an SFEN otherwise.
    pub(crate) fn parse_either(text: &str) -> Result<Self, ParseError> {
        let is_fen = text.contains('[') || text.split_whitespace().skip(2).take(2).eq(["-", "-"]);
        Self::parse(text, if is_fen { Notation::Uci } else { Notation::Usi })
    }

    /// The rule set that its spelling points to.
    pub(crate) fn implied_rules(self) -> Option<RuleSet> {
        self.has_lishogi_letters.then_some(RuleSet::Dobutsu)
    }
}

/// An option's name without its letter case, its separators and its dialect's prefix.
pub(crate) fn plain_option_name(name: &str) -> String {
    let name = name.to_lowercase().replace('_', " ");
    let mut words = name.split_whitespace().peekable();
    words.next_if(|&word| word == "usi" || word == "uci");
    words.collect()
}
