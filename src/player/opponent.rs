//! How the engine chooses a move: as an analyst, which always takes the best move, or as an opponent whose strength can
//! be set.

use super::level::{Level, Rng};
use super::mercy::Mercy;

/// How a move is chosen once the values of the moves are known.
#[derive(Clone, Debug)]
pub(super) enum Style {
    /// Take the first of the best moves.
    Analyst,
    /// Play as this opponent would, with random choices from this generator.
    Opponent(Opponent, Rng),
}

/// The settings that decide how the engine plays against a person.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Opponent {
    pub(crate) level: Level,
    /// How hard the engine tries to let a beginner win. Above 0, `level` is ignored.
    pub(crate) mercy: Mercy,
    /// In a lost position, level 20 may choose a move that loses up to this many plies sooner, so that its games vary.
    pub(crate) variety: u16,
}

impl From<Level> for Opponent {
    fn from(level: Level) -> Self {
        Self { level, mercy: Mercy::default(), variety: 0 }
    }
}
