//! Measures the time that the referee adds to each move. The figure is an upper bound, because it includes the time of
//! the engines, which answer at once.

use std::time::Instant;

use anyhow::Result;

use super::rig::{self, Games, RULES, print_row};
use crate::platform::control::StopToken;
use crate::player::Player;
use crate::program::referee::{Judge, Match};
use crate::rules::Position;

pub(super) fn run() -> Result<()> {
    const ROUNDS: usize = 5;
    let drawn = rig::reference("drawn")?;
    let mut player = Player::new()?;
    player.load_table(Position::start(RULES), &StopToken::new(), drop)?;
    let plain = rig::plain()?;
    let openings = Vec::from_iter(drawn.iter().cycle().take(ROUNDS * drawn.len()));
    let terms = || Match { concurrency: 1, ..rig::terms([&plain, &plain], &openings, rig::move_time(100)) };

    println!("| measure | result |\n|---|---|");
    print_row("a move, with the engine's own time", cost(&terms())?);
    print_row(
        "the same with a log",
        rig::in_new_folder(|logs| cost(&Match { log_folder: Some(logs.into()), ..terms() }))?,
    );
    print_row("the same with blunders counted", cost(&Match { judge: Some(Judge::new(player)), ..terms() })?);
    Ok(())
}

fn cost(terms: &Match) -> Result<String> {
    let started = Instant::now();
    let moves: usize = Games::of(terms)?.0.iter().map(|game| game.played.game.moves().len()).sum();
    Ok(format!("{:.0?}, the mean of {moves}", started.elapsed().div_f64(moves as f64)))
}
