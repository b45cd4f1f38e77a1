//! Helpers that several test modules share.

pub(crate) mod builder;
#[cfg(feature = "cli")]
pub(crate) mod engine;
#[cfg(feature = "cli")]
pub(crate) mod program;
pub(crate) mod reference;
mod scale;
pub(crate) mod tables;

use std::path::Path;

use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng};
use zlapmy_lwa::{Animal, Color, HandPiece, Piece, Player, Position, RuleSet, Setup, Square};

pub(crate) use self::scale::rounds;

pub(crate) fn rng(seed: u64) -> Xoshiro256PlusPlus {
    Xoshiro256PlusPlus::seed_from_u64(seed)
}

/// Returns a player that keeps its tables in `folder`.
pub(crate) fn player_in(folder: &Path) -> Player {
    let mut player = Player::new().unwrap();
    player.set_table_folder(folder);
    player
}

/// Returns a random valid position with the full set of pieces. The position need not be reachable from the start of a
/// game.
pub(crate) fn random_position(rules: RuleSet, rng: &mut impl RngExt) -> Position {
    let mut setup = Setup::new(rules);
    let mut squares = Square::all().collect::<Vec<_>>();
    squares.shuffle(rng);
    for color in Color::ALL {
        setup.put(squares.pop().unwrap(), Piece::new(color, Animal::Lion));
    }
    for (kind, square) in HandPiece::ALL.repeat(2).into_iter().zip(squares) {
        let owner = Color::ALL[rng.random_range(0..2)];
        match rng.random_range(0..4) {
            0 => setup.give(owner, kind),
            1 if kind == HandPiece::Chick => setup.put(square, Piece::new(owner, Animal::Hen)),
            _ => setup.put(square, Piece::new(owner, kind.animal())),
        };
    }
    setup.turn(Color::ALL[rng.random_range(0..2)]).build().unwrap()
}
