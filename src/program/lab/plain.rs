//! A minimal USI engine that picks at random among the best moves. Comparing our engine with this baseline shows how
//! much our engine gains by preferring the best moves that set traps.

use std::io::BufRead;

use anyhow::{Context, Result};
use rand::seq::IndexedRandom;

use super::rig::{self, RULES};
use crate::rules::Position;

/// Runs the engine on stdin and stdout. It understands only the commands that the referee sends.
pub(super) fn run() -> Result<()> {
    let table = rig::table(RULES)?;
    let mut position = Position::start(RULES);
    for line in std::io::stdin().lock().lines() {
        let line = line?;
        if let Some(game) = line.strip_prefix("position sfen ") {
            let (sfen, moves) = game.split_once(" moves ").unwrap_or((game, ""));
            let play = |position: Position, text| position.parse_move(text).map(|mv| position.play_unchecked(mv));
            position = moves.split_whitespace().try_fold(Position::from_sfen(sfen, RULES)?, play)?;
        } else if line.starts_with("go ") {
            let ranked = table.ranked_moves(position);
            let best = ranked.chunk_by(|a, b| a.1 == b.1).next().and_then(|best| best.choose(&mut rand::rng()));
            println!("bestmove {}", best.context("the game is over")?.0);
        } else if line == "usi" || line == "isready" {
            println!("{}ok", line.trim_start_matches("is"));
        }
    }
    Ok(())
}
