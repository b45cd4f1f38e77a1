//! A game that is being read.

use super::line_kind::Token;
use super::{Entry, Fault};
use crate::limits::GAME_PLIES;
use crate::notation::{Echo, Notation, PositionText, San};
use crate::rules::{Game, IllegalMove, Move, Position, RuleSet};

/// Why a move of a record cannot be played. The texts in it are safe to print.
#[derive(Debug, thiserror::Error)]
enum MoveError {
    #[error("bad move '{0}': expected a move such as 2c2b, C*2b, b2b3 or Cxb3")]
    Malformed(String),
    #[error("ambiguous move '{}': it fits {}", .0, Notation::Usi.line_text(.1))]
    Ambiguous(String, Vec<Move>),
    #[error("illegal move '{0}': {1}")]
    Illegal(String, IllegalMove),
    #[error("a game may have at most {GAME_PLIES} plies")]
    GameTooLong,
}

/// Where a game begins, and under which rules.
pub(super) type Start = (PositionText, RuleSet);

/// The game so far. After a fault the rest of its moves are passed over.
pub(super) struct Draft {
    game: Option<Game>,
    first_ply: u32,
    fault: Option<Fault>,
}

impl Draft {
    pub(super) fn new((start, rules): Start) -> Self {
        Self { game: Some(Game::new(start.under(rules))), first_ply: start.ply, fault: None }
    }

    pub(super) fn failed(fault: Fault) -> Self {
        Self { game: None, first_ply: 1, fault: Some(fault) }
    }

    /// The position that further moves would be played in.
    pub(super) fn position(&self) -> Option<Position> {
        self.game.as_ref().filter(|_| self.fault.is_none()).map(Game::position)
    }

    pub(super) fn has_moves(&self) -> bool {
        self.game.as_ref().is_some_and(|game| !game.moves().is_empty())
    }

    pub(super) fn fail(&mut self, fault: Fault) {
        self.fault.get_or_insert(fault);
    }

    /// Plays the move spelled `text`, which stands on `line`.
    pub(super) fn play(&mut self, text: &str, line: usize) {
        let (Some(game), None) = (&mut self.game, &self.fault) else { return };
        let ply = game.moves().len() + 1;
        let played = match read_move(game.position(), text) {
            _ if ply > GAME_PLIES => Err(MoveError::GameTooLong),
            mv => mv.and_then(|mv| game.play(mv).map_err(|reason| MoveError::Illegal(mv.to_string(), reason))),
        };
        self.fault = played.err().map(|problem| Fault { line, message: format!("ply {ply}: {problem}") });
    }

    pub(super) fn finish(self, number: usize) -> Entry {
        Entry { number, game: self.game, first_ply: self.first_ply, fault: self.fault }
    }
}

/// How many of the moves in `tokens` can be played in turn from `position`.
pub(super) fn playable(mut position: Position, tokens: &[Token]) -> usize {
    let texts = tokens.iter().filter_map(|token| if let Token::Move(text) = token { Some(text) } else { None });
    texts.map_while(|text| read_move(position, text).map(|mv| position = position.play_unchecked(mv)).ok()).count()
}

fn read_move(position: Position, text: &str) -> Result<Move, MoveError> {
    let shown = || Echo::short(text).to_string();
    let san = San::parse(text, Notation::Usi).or_else(|| San::parse(text, Notation::Uci));
    match san.ok_or_else(|| MoveError::Malformed(shown()))?.resolve_as_written(position) {
        Ok(moves) if moves.len() == 1 => Ok(moves[0]),
        Ok(several) => Err(MoveError::Ambiguous(shown(), several)),
        Err(reason) => Err(MoveError::Illegal(shown(), reason)),
    }
}
