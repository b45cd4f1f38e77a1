//! Plays a whole game between level 8 and level 4, and prints each move with its value.
//!
//! Run it with `cargo run --no-default-features --example play_a_game`.

use zlapmy_lwa::{Color, Game, Level, Limits, Player, Position, RuleSet, StopToken, TableEvent};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let first = Level::clamped(8);
    let second = Level::clamped(4);
    let mut game = Game::new(Position::start(RuleSet::ZlapmyLwa));
    let mut player = Player::new()?;

    // Load the tablebase before the game starts. The first run builds it, and later runs read it from the cache folder.
    player.load_table(game.position(), &StopToken::new(), |event| match event {
        TableEvent::Progress(_) => {}
        event => eprintln!("{event}"),
    })?;

    let outcome = loop {
        if let Some(outcome) = game.outcome() {
            break outcome;
        }
        let level = if game.position().turn() == Color::First { first } else { second };
        let choice = player.choose(&game, level, &Limits::new()).ok_or("a game that goes on has a move")?;
        game.play(choice.mv)?;
        println!("level {level}: {:<6} {:>4}   {}", choice.mv, choice.assessment, game.position());
    };
    println!("After {} plies, {outcome}.", game.moves().len());
    Ok(())
}
