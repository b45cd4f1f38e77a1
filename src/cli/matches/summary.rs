//! The result of a match, as text or as JSON.

use std::io::{self, Write};

use serde::Serialize;

use crate::referee::Tally;

/// The result, from the first engine's side.
#[derive(Serialize)]
pub(super) struct Summary {
    engine1: String,
    engine2: String,
    games: u32,
    wins: u32,
    draws: u32,
    losses: u32,
    score: f64,
    elo: Option<f64>,
    elo_error: Option<f64>,
    pairs: [u32; 5],
    interrupted: bool,
}

impl Summary {
    pub(super) fn of(tally: &Tally, [engine1, engine2]: [String; 2], interrupted: bool) -> Self {
        let &Tally { wins, draws, losses, pairs, .. } = tally;
        let (games, score, elo, elo_error) = (tally.games(), tally.score(), tally.elo(), tally.elo_error());
        Self { engine1, engine2, games, wins, draws, losses, score, elo, elo_error, pairs, interrupted }
    }

    pub(super) fn write(&self, out: &mut dyn Write) -> io::Result<()> {
        let Self { engine1, engine2, games, wins, draws, losses, .. } = self;
        writeln!(out, "# [1] {engine1} v [2] {engine2}: {wins} won, {draws} drawn, {losses} lost of {games}")?;
        let elo = match (self.elo, self.elo_error) {
            (Some(elo), Some(error)) => format!("{elo:+.0} ± {error:.0} (95%)"),
            (Some(elo), None) => format!("{elo:+.0}, from too few pairs for an error bar"),
            (None, _) => "unbounded, since one side has all the points".to_owned(),
        };
        writeln!(out, "# Score {:.1}%, Elo difference {elo}", 100.0 * self.score)
    }
}
