//! Measures the time that the referee adds to each move. The figure is an upper bound, because it includes the time of
//! the engines, which answer at once.

use std::time::Instant;

use anyhow::Result;

use super::rig::{self, Games, RULES, Row, print_row};
use crate::platform::control::StopToken;
use crate::player::Player;
use crate::program::referee::RunnerConfig;
use crate::rules::Position;

pub(super) fn run() -> Result<()> {
    const ROUNDS: usize = 5;
    let drawn = rig::reference("drawn")?;
    let mut player = Player::new()?;
    player.load_table(Position::start(RULES), &StopToken::new(), drop)?;
    let plain = rig::plain()?;
    let openings = Vec::from_iter(drawn.iter().cycle().take(ROUNDS * drawn.len()));
    let config = || RunnerConfig { concurrency: 1, ..rig::runner_config([&plain, &plain], rig::move_time(100)) };

    println!("| measure | result |\n|---|---|");
    print_row("a move, with the engine's own time", cost(&config(), &openings)?);
    print_row(
        "the same with a log",
        rig::in_new_folder(|logs| cost(&RunnerConfig { log_folder: Some(logs.into()), ..config() }, &openings))?,
    );
    print_row(
        "the same with blunders counted",
        cost(&RunnerConfig { tables: Some(player.tables().clone()), ..config() }, &openings)?,
    );
    Ok(())
}

fn cost(config: &RunnerConfig, openings: &[&Row]) -> Result<String> {
    let started = Instant::now();
    let moves: usize = Games::play_with(config, openings)?.0.iter().map(|game| game.game.moves().len()).sum();
    Ok(format!("{:.0?}, the mean of {moves}", started.elapsed().div_f64(moves as f64)))
}
