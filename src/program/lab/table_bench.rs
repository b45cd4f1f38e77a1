//! Plays matches against Fairy-Stockfish, in which the engine takes its moves from the tablebase.

use anyhow::Result;

use super::rig::{self, Games, RULES, print_row};
use crate::program::referee::Seat;

pub(super) fn run(peer: &str) -> Result<()> {
    rig::table(RULES)?;
    let configs = [&rig::ours(&[])?, &rig::engine_config(peer, &[])];
    println!("| measure | result |\n|---|---|");
    let drawn = rig::reference("drawn")?;
    let critical = rig::reference("critical")?;
    let drawn: Vec<_> = drawn.iter().collect();
    let games = Games::play(configs, &drawn, rig::move_time(20))?;
    print_row("200 games from drawn positions at 20 ms", format!("{}; {}", games.score(), games.conduct()));

    let plain = rig::plain()?;
    print_row(
        "the same with a random choice among the best moves",
        Games::play([&plain, configs[1]], &drawn, rig::move_time(20))?.score(),
    );

    let won: Vec<_> = critical.iter().filter(|row| row.value.signum() > 0).take(20).collect();
    let mut games = Games::play(configs, &won, rig::move_time(100))?;
    games.0.retain(|game| game.game.start().turn() == game.side(Seat::One));
    print_row("20 won positions at 100 ms", games.score());
    print_row(
        "20 games from drawn positions at 100 ms",
        Games::play(configs, &drawn[..10], rig::move_time(100))?.score(),
    );
    Ok(())
}
