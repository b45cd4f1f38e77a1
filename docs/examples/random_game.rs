//! Plays a game of random moves with the rules core: `cargo run --example random_game`.

use rand::seq::IndexedRandom;
use zlapmy_lwa::{Game, IllegalMove, Position, RuleSet};

fn main() -> Result<(), IllegalMove> {
    let mut game = Game::new(Position::start(RuleSet::ZlapmyLwa));
    while game.outcome().is_none()
        && let Some(&next) = game.position().legal_moves().choose(&mut rand::rng())
    {
        game.play(next)?;
        println!("{next:<6} {}", game.position());
    }
    if let Some(outcome) = game.outcome() {
        println!("After {} plies, {outcome}.", game.moves().len());
    }
    Ok(())
}
