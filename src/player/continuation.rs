//! Counting repetitions in a line that continues a game.

use crate::rules::{Game, Position};

/// A real game plus a line of moves that might follow it. Repetitions are counted over the game and the line together.
pub(super) struct Continuation<'a> {
    game: &'a Game,
    /// The positions of the line, after the game's current position.
    pub(super) ahead: Vec<Position>,
}

impl<'a> Continuation<'a> {
    pub(super) fn new(game: &'a Game) -> Self {
        Self { game, ahead: Vec::new() }
    }

    pub(super) fn occurrences(&self, position: Position) -> usize {
        self.game.occurrences(position) + self.ahead.iter().filter(|&&earlier| earlier == position).count()
    }

    /// Whether reaching `position` once more would draw the game.
    pub(super) fn would_draw(&self, position: Position) -> bool {
        self.occurrences(position) + 1 >= Game::DRAWING_OCCURRENCE
    }
}
