//! The engine's current game, which commands such as `position`, `move` and `undo` change.

use std::sync::Arc;

use super::refusal::{NoPosition, Refusal};
use crate::notation::{GameText, IllegalInGame, MoveText};
use crate::record::Record;
use crate::record::input_limits::MAX_GAME_PLIES;
use crate::rules::{Game, Move, Position, RuleSet};

/// The current game and its rule set, or the reason why there is no game.
///
/// A running search keeps its own reference to the game that it started with, so later changes do not affect that
/// search.
pub(crate) struct GameState {
    rules: RuleSet,
    game: Result<Arc<Game>, NoPosition>,
    /// The number of the game's first ply. It is 1 unless the text of the start position gave another number. For
    /// example, an SFEN that ends in `b - 7` starts at ply 7.
    first_ply: u32,
    /// The record that the game was loaded from, kept so that `export` can write its headers, comments and variations
    /// again. It is `None` if the game did not come from a record, as after `position`.
    source: Option<Box<Record>>,
}

impl GameState {
    pub(super) fn new(rules: RuleSet) -> Self {
        Self { rules, game: Ok(Arc::new(Game::new(Position::start(rules)))), first_ply: 1, source: None }
    }

    pub(crate) fn rules(&self) -> RuleSet {
        self.rules
    }

    pub(crate) fn game(&self) -> Result<&Arc<Game>, Refusal> {
        self.game.as_ref().map_err(|&why| why.into())
    }

    /// Returns the current position, or the start position if there is no game.
    pub(super) fn position_or_start(&self) -> Position {
        self.game.as_ref().map_or(Position::start(self.rules), |game| game.position())
    }

    fn game_mut(&mut self) -> Result<&mut Game, Refusal> {
        self.game.as_mut().map(Arc::make_mut).map_err(|&mut why| why.into())
    }

    /// Returns the number of the next ply of `game`. The game's first ply has the number `first_ply`, which need not be
    /// 1.
    pub(crate) fn ply(&self, game: &Game) -> u64 {
        u64::from(self.first_ply) + game.moves().len() as u64
    }

    /// Discards the game, and stores the reason `why`. For example, after an invalid `position` command the next `go`
    /// must not search the previous position.
    pub(crate) fn invalidate(&mut self, why: NoPosition) {
        self.game = Err(why);
        self.source = None;
    }

    /// Replaces the game with the one that `text` describes. If a move in `text` is illegal, this returns an error and
    /// leaves the engine without a game.
    pub(crate) fn set(&mut self, text: &GameText) -> Result<(), Refusal> {
        self.invalidate(NoPosition::Refused);
        self.game = Ok(Arc::new(text.play(self.rules)?));
        self.first_ply = text.start.ply;
        Ok(())
    }

    /// Replaces the game and the rule set with those of `record`.
    pub(crate) fn load(&mut self, record: Record) {
        let game = record.game().clone();
        *self = Self {
            rules: game.start().rules(),
            game: Ok(Arc::new(game)),
            first_ply: record.first_ply,
            source: Some(record.into()),
        };
    }

    pub(crate) fn set_start(&mut self, start: Position) {
        self.load(Record::new(Game::new(start)));
    }

    /// Returns the game as a record. If the game was loaded from a record, the headers and comments that still apply
    /// are kept.
    pub(crate) fn record(&self) -> Result<Record, Refusal> {
        let game = self.game()?;
        Ok(match &self.source {
            Some(source) => source.following(game),
            None => Record::new(Game::clone(game)).numbered_from(self.first_ply),
        })
    }

    /// Plays all of `moves`, or none of them if one is illegal. A move after a draw by repetition counts as illegal.
    pub(crate) fn extend(&mut self, moves: &[MoveText]) -> Result<(), Refusal> {
        if self.game()?.moves().len() + moves.len() > MAX_GAME_PLIES {
            return Err(Refusal::GameTooLong);
        }
        for (played, &typed) in moves.iter().enumerate() {
            let game = self.game_mut()?;
            if let Err(reason) = typed.resolve_in(game).and_then(|mv| game.play(mv)) {
                let ply = game.moves().len() + 1;
                return self.undo(played).and(Err(IllegalInGame { typed, ply, reason }.into()));
            }
        }
        Ok(())
    }

    /// Changes the rule set, and replays the game under it. If a move is illegal under `rules`, the game is discarded.
    pub(super) fn set_rules(&mut self, rules: RuleSet) {
        if std::mem::replace(&mut self.rules, rules) != rules
            && let Ok(old) = &self.game
        {
            let mut game = Game::new(old.start().with_rules(rules));
            let replayed = old.moves().iter().try_for_each(|&mv| game.play(mv));
            self.game = replayed.map(|()| Arc::new(game)).map_err(|_| NoPosition::OtherRules);
        }
    }

    /// Returns the legal move that `typed` names. Fails if the move is illegal or the game has reached its maximum
    /// length.
    pub(crate) fn resolve(&self, typed: MoveText) -> Result<Move, Refusal> {
        match self.game()? {
            game if game.moves().len() >= MAX_GAME_PLIES => Err(Refusal::GameTooLong),
            game => Ok(typed.resolve(game.position())?),
        }
    }

    pub(crate) fn play(&mut self, mv: Move) -> Result<(), Refusal> {
        Ok(self.game_mut()?.play(mv)?)
    }

    pub(crate) fn undo(&mut self, plies: usize) -> Result<(), Refusal> {
        let game = self.game_mut()?;
        let kept = match game.moves().len() {
            0 if plies > 0 => return Err(Refusal::NothingToUndo),
            played => played.checked_sub(plies).ok_or(Refusal::TooFewToUndo { plies, played })?,
        };
        while game.moves().len() > kept {
            game.undo();
        }
        Ok(())
    }
}
