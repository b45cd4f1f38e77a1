//! An analysis as JSON lines.

use std::io::{self, Write};

use serde::Serialize;

use crate::cli::common::write_json;
use crate::player::Player;
use crate::review::{Choices, Verdict};
use crate::rules::Game;
use crate::search::Assessment;

#[derive(Serialize)]
struct MoveLine {
    game: usize,
    ply: usize,
    /// The position before the move.
    sfen: String,
    /// Absent, with the verdict, for a position that came without moves.
    r#move: Option<String>,
    value: i32,
    best_value: i32,
    best_moves: Vec<String>,
    verdict: Option<Verdict>,
    estimate: bool,
    /// The search's guesses, where it has proven nothing and the values are 0.
    #[serde(skip_serializing_if = "Option::is_none")]
    cp: Option<i32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    best_cp: Option<i32>,
}

pub(super) fn write(out: &mut dyn Write, number: usize, game: &Game, player: &mut Player) -> io::Result<()> {
    let plies = |worth: Assessment| worth.proven().map_or(0, |value| value.signed_plies());
    let guess = |worth| if let Assessment::Estimate(centichicks) = worth { Some(centichicks) } else { None };
    for (before, &position) in game.positions().iter().take(game.moves().len().max(1)).enumerate() {
        let (choices, played) = (Choices::of(player, position), game.moves().get(before));
        let judged = played.map(|&played| choices.judge(played));
        let worth = judged.map_or(choices.best, |(worth, _)| worth);
        let line = MoveLine {
            game: number,
            ply: before + usize::from(played.is_some()),
            sfen: position.to_string(),
            r#move: played.map(ToString::to_string),
            value: plies(worth),
            best_value: plies(choices.best),
            best_moves: choices.best_moves().iter().map(ToString::to_string).collect(),
            verdict: judged.map(|(_, verdict)| verdict),
            estimate: !choices.best.is_exact(),
            cp: guess(worth),
            best_cp: guess(choices.best),
        };
        write_json(out, &line)?;
    }
    Ok(())
}
