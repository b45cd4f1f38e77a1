//! Uses the tablebase to generate positions like those of real games, so that training and tuning need no data file.

use rand::RngExt;
use rand::seq::IndexedRandom;

use crate::player::Rng;
use crate::rules::{Move, Position, Value};
use crate::tablebase::Tablebase;

/// An endless series of positions from games between fallible players.
pub(super) struct Playouts<'a> {
    table: &'a Tablebase,
    pub(super) rng: Rng,
    position: Position,
    /// The players of the current game avoid any loss within this many plies.
    lookahead: u16,
}

impl<'a> Playouts<'a> {
    pub(super) fn new(table: &'a Tablebase, rng: Rng) -> Self {
        Self { table, rng, position: Position::start(table.rules()), lookahead: 10 }
    }

    /// Returns the next position, with its moves and their values, best first.
    pub(super) fn next(&mut self) -> (Position, Vec<(Move, Value)>) {
        const MEAN_GAME_LENGTH: u32 = 80;
        loop {
            let position = self.position;
            let ranked = self.table.ranked_moves(self.position);
            let plausible: Vec<_> = ranked.iter().filter(|(_, value)| *value > Value::Loss(self.lookahead)).collect();
            match plausible.choose(&mut self.rng) {
                Some((mv, _)) if ranked[0].1 < Value::Win(5) && !self.rng.random_ratio(1, MEAN_GAME_LENGTH) => {
                    self.position = position.play_unchecked(*mv);
                    return (position, ranked);
                }
                _ => {
                    self.position = Position::start(self.table.rules());
                    self.lookahead = [4, 8, 12, 16, 24, 40][self.rng.random_range(0..6)];
                }
            }
        }
    }
}
