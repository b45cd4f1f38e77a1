//! Plays a game of random legal moves. It uses only the rules, so it needs no tablebase.
//!
//! Run it with `cargo run --no-default-features --example random_game`.

use rand::seq::IndexedRandom;
use zlapmy_lwa::{Game, IllegalMove, Position, RuleSet};

fn main() -> Result<(), IllegalMove> {
    let mut game = Game::new(Position::start(RuleSet::ZlapmyLwa));
    while game.outcome().is_none()
        && let Some(&mv) = game.position().legal_moves().choose(&mut rand::rng())
    {
        game.play(mv)?;
        println!("{mv:<6} {}", game.position());
    }
    if let Some(outcome) = game.outcome() {
        println!("After {} plies, {outcome}.", game.moves().len());
    }
    Ok(())
}
