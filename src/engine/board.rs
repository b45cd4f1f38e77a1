//! The game that the engine is asked about, or the reason why there is none.

use std::sync::Arc;

use super::command::{GameText, Refusal, Subject};
use crate::limits::GAME_PLIES;
use crate::notation::MoveText;
use crate::rules::{Game, Move, Position, RuleSet};

/// The current game. A search holds on to the one that it was given, whatever happens here meanwhile.
pub(super) struct Board {
    game: Result<Arc<Game>, &'static str>,
    /// The number of the first ply.
    first_ply: u32,
}

impl Board {
    pub(super) fn new(rules: RuleSet) -> Self {
        Self { game: Ok(Arc::new(Game::new(Position::start(rules)))), first_ply: 1 }
    }

    /// The game, or the refusal that `command` gets for the lack of one.
    pub(super) fn game(&self, command: &str) -> Result<&Arc<Game>, Refusal> {
        self.game
            .as_ref()
            .map_err(|why| Refusal::of(command, format!("there is no position, since {why}: send a new one")))
    }

    /// The number of the ply that is about to be played in `game`.
    pub(super) fn ply(&self, game: &Game) -> u64 {
        u64::from(self.first_ply) + game.moves().len() as u64
    }

    /// Makes sure that no search answers for a position that the host has left.
    pub(super) fn forget(&mut self, why: &'static str) {
        self.game = Err(why);
    }

    pub(super) fn set(&mut self, text: &GameText, rules: RuleSet) -> Result<(), Refusal> {
        let mut game = Game::new(text.start.under(rules));
        for (ply, typed) in (1..).zip(&text.moves) {
            let played = typed.resolve(game.position()).and_then(|mv| game.play(mv));
            played.map_err(|reason| Refusal::of_position(format!("illegal move '{typed}' at ply {ply}: {reason}")))?;
        }
        *self = Self { game: Ok(Arc::new(game)), first_ply: text.start.ply };
        Ok(())
    }

    /// Replays the game under other `rules`.
    pub(super) fn change_rules(&mut self, rules: RuleSet) {
        let Ok(old) = &self.game else { return };
        let mut game = Game::new(old.start().with_rules(rules));
        let replayed = old.moves().iter().try_for_each(|&mv| game.play(mv));
        self.game = replayed.map(|()| Arc::new(game)).map_err(|_| "the last one has a move that this variant forbids");
    }

    pub(super) fn play_text(&mut self, typed: MoveText) -> Result<(), Refusal> {
        let refusal = |message: String| Refusal { subject: Subject::Move(typed.to_string()), message };
        let game = self.game("move").map_err(|missing| refusal(missing.message))?;
        if game.moves().len() >= GAME_PLIES {
            return Err(refusal(format!("a game may have at most {GAME_PLIES} plies")));
        }
        let mv = typed.resolve(game.position()).map_err(|reason| refusal(reason.to_string()))?;
        self.play(mv);
        Ok(())
    }

    /// Plays a move that was found for the current position.
    pub(super) fn play(&mut self, mv: Move) {
        if let Ok(game) = &mut self.game
            && let Err(reason) = Arc::make_mut(game).play(mv)
        {
            log::error!("{mv} was not played: {reason}");
        }
    }

    pub(super) fn undo(&mut self, plies: usize) -> Result<(), Refusal> {
        if self.game("undo")?.moves().len() < plies {
            return Err(Refusal::of("undo", "there is no move to take back"));
        }
        if let Ok(game) = &mut self.game {
            let game = Arc::make_mut(game);
            for _ in 0..plies {
                game.undo();
            }
        }
        Ok(())
    }
}
