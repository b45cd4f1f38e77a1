//! Times the coach's commands, from sending the command to reading the reply.

use std::time::Duration;

use anyhow::Result;

use super::rig::{self, PATIENCE, RULES, print_row, spread};
use crate::notation::Notation;
use crate::player::{Level, Player};
use crate::rules::{Game, Position};
use crate::search::Limits;

pub(super) fn run() -> Result<()> {
    const PLIES: usize = 40;
    const ROUNDS: usize = 300;
    rig::table(RULES)?;
    let engine = rig::start(&rig::ours(&[])?)?;
    let time = |script: &str, word| Ok(engine.ask(script, word, PATIENCE, |_| {})?.took);
    println!("| measure | result |\n|---|---|");
    for kind in ["plies 1", "plies 3", "plies 5", "plies 7", "plies 9", "grade 5"] {
        let times = (1..=ROUNDS).map(|seed| time(&format!("puzzle {kind} seed {seed}"), "puzzle"));
        print_row(&format!("`puzzle {kind}`"), spread(times.collect::<Result<_>>()?));
    }

    let mut player = Player::new()?;
    player.set_seed(1);
    let games: Vec<_> = std::iter::repeat_with(|| game(&mut player, PLIES)).flatten().take(ROUNDS).collect();
    for word in ["hint", "review"] {
        let ask = |game: &Game| time(&format!("{}\n{word} level 20", Notation::Usi.position_command(game, 1)), word);
        let times: Vec<Duration> = games.iter().map(ask).collect::<Result<_>>()?;
        print_row(&format!("`{word}` after {PLIES} plies"), spread(times));
    }
    Ok(())
}

/// Plays `plies` plies at level 8. Returns `None` if the game ends before that.
fn game(player: &mut Player, plies: usize) -> Option<Game> {
    let mut game = Game::new(Position::start(RULES));
    while game.moves().len() < plies && game.outcome().is_none() {
        game.play(player.choose(&game, Level::clamped(8), &Limits::new())?.mv).ok()?;
    }
    game.outcome().is_none().then_some(game)
}
