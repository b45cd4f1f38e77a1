//! Types and helpers for the arguments of commands: a game whose moves are not yet checked, and the name of an option.

use thiserror::Error;

use super::moves::MoveText;
use super::read_position::PositionText;
use super::{Letters, Notation, ParseError};
use crate::rules::{Game, IllegalMove, Move, Position, RuleSet};

/// A parsed starting position and move list. The moves are checked later, when [`GameText::play`] is called with a rule
/// set.
#[derive(Clone, Debug)]
pub(crate) struct GameText {
    pub(crate) start: PositionText,
    pub(crate) moves: Vec<MoveText>,
}

/// The error for an illegal move in a move list.
#[derive(Debug, Error)]
#[error("illegal move '{typed}' at ply {ply}: {reason}")]
pub(crate) struct IllegalInGame {
    pub(crate) typed: MoveText,
    /// The number of the illegal move in the list, counted from 1.
    pub(crate) ply: usize,
    pub(crate) reason: IllegalMove,
}

impl GameText {
    /// Parses an SFEN or a FEN that may be followed by moves, as in `gle/1c1/1C1/ELG b - 1 moves 2c2b`. If
    /// `allows_capture` is true, the lion of the player to move may be missing, as it is after its capture.
    pub(crate) fn parse(text: &str, allows_capture: bool) -> Result<Self, ParseError> {
        let mut words = text.split_whitespace();
        let start = Vec::from_iter(words.by_ref().take_while(|word| !word.eq_ignore_ascii_case("moves"))).join(" ");
        let start = PositionText::parse_with(&start, PositionText::notation_of(&start), allows_capture)?;
        Ok(Self { start, moves: words.map(MoveText::parse_either).collect::<Result<_, _>>()? })
    }

    /// Plays the moves under `rules`, and returns the game. Moves after a draw by repetition are accepted, because a
    /// GUI may count repetitions differently from this engine.
    pub(crate) fn play(&self, rules: RuleSet) -> Result<Game, IllegalInGame> {
        let mut game = Game::new(self.start.under(rules));
        for (ply, &typed) in (1..).zip(&self.moves) {
            let played = typed.resolve(game.position()).and_then(|mv| game.play(mv));
            played.map_err(|reason| IllegalInGame { typed, ply, reason })?;
        }
        Ok(game)
    }

    /// Returns the set of letters that the text uses last. Returns `None` if the text has no piece letter, as in
    /// `startpos moves 2c2b`.
    pub(crate) fn letters(&self) -> Option<Letters> {
        MoveText::last_letters(&self.moves).or(self.start.letters)
    }
}

impl From<PositionText> for GameText {
    fn from(start: PositionText) -> Self {
        Self { start, moves: Vec::new() }
    }
}

impl MoveText {
    /// Returns the set of letters of the last drop in `moves`, or `None` if there is no drop.
    pub(crate) fn last_letters(moves: &[Self]) -> Option<Letters> {
        moves.iter().rev().find_map(Self::letters)
    }

    /// Like [`MoveText::resolve`], but also refuses the move if `game` has ended in a draw by repetition.
    pub(crate) fn resolve_in(self, game: &Game) -> Result<Move, IllegalMove> {
        if game.outcome().is_some() { Err(IllegalMove::GameOver) } else { self.resolve(game.position()) }
    }
}

impl PositionText {
    pub(crate) fn start() -> Self {
        Position::start(RuleSet::default()).into()
    }

    /// Returns `Uci` if `text` looks like a FEN: it has hands in brackets, or `- -` after the side to move. Otherwise
    /// returns `Usi`.
    pub(crate) fn notation_of(text: &str) -> Notation {
        let is_fen = text.contains('[') || text.split_whitespace().skip(2).take(2).eq(["-", "-"]);
        if is_fen { Notation::Uci } else { Notation::Usi }
    }

    /// Returns the Japanese rules if the text uses lishogi's piece letters, since lishogi plays by those rules. Returns
    /// `None` if the text implies no rule set.
    pub(crate) fn implied_rules(self) -> Option<RuleSet> {
        (self.letters == Some(Letters::Shogi)).then_some(RuleSet::Dobutsu)
    }
}

/// Normalises an option's name for comparison: converts it to lower case, and removes spaces, underscores and a leading
/// `USI` or `UCI`. For example, `USI_Hash` becomes `hash`.
pub(crate) fn plain_option_name(name: &str) -> String {
    let name = name.to_lowercase().replace('_', " ");
    let mut words = name.split_whitespace().peekable();
    words.next_if(|&word| word == "usi" || word == "uci");
    words.collect()
}
