//! The tables, which all games in the process share, and the levels, which choose their moves from them.

use std::sync::LazyLock;

use pyo3::exceptions::PyOSError;
use pyo3::prelude::*;
use rand::SeedableRng;

use super::workers;
use crate::platform::control::StopToken;
use crate::player::{Level, Rng, direct};
use crate::rules::{Game, Move, Position};
use crate::tablebase::{TableEvent, TableKey, Tablebase, Tablebases};

static TABLES: LazyLock<Tablebases> = LazyLock::new(Tablebases::new);

/// How many positions one thread takes at a time when it looks up every move of each.
pub(super) const PROBING_CHUNK: usize = 128;

/// Opens or builds the table of each of `positions`, unless it is loaded already.
pub(super) fn load(py: Python, positions: impl IntoIterator<Item = Position>) -> PyResult<()> {
    for key in positions.into_iter().map(TableKey::of).filter(|&key| TABLES.entry(key).table().is_none()) {
        let mut events = Vec::new();
        let loaded = workers::on_own_thread(py, |stop| TABLES.load(key, stop, &mut |event| events.push(event)))?;
        events.iter().try_for_each(|event| log(py, event))?;
        loaded.map_err(|cause| PyOSError::new_err(format!("cannot build the {key} table: {cause}")))?;
    }
    Ok(())
}

/// Passes `event` to Python's logger `zlapmy_lwa`. By default, Python prints only the warnings.
fn log(py: Python, event: &TableEvent) -> PyResult<()> {
    let method = match event {
        TableEvent::Building { .. } | TableEvent::Progress(_) => return Ok(()),
        TableEvent::Built { .. } => "info",
        _ => "warning",
    };
    let logger = py.import("logging")?.call_method1("getLogger", ("zlapmy_lwa",))?;
    logger.call_method1(method, (event.to_string(),)).map(drop)
}

/// Returns the table of `position`, which [`load`] must have loaded.
pub(super) fn loaded(position: Position) -> &'static Tablebase {
    TABLES.entry(TableKey::of(position)).table().expect("the table has been loaded")
}

/// Returns the move that `level` chooses in each of `games`, none of which may be over. Each game gets a random
/// generator of its own from `seed`, so the number of threads has no effect on the moves.
pub(super) fn choose(py: Python, games: &[Game], level: Level, seed: u64) -> PyResult<Vec<Move>> {
    load(py, games.iter().map(Game::position))?;
    let mut moves = vec![None; games.len()];
    let choose = |((games, moves), first_row): ((&[Game], &mut [Option<Move>]), u64), stop: &StopToken| {
        for ((game, mv), row) in games.iter().zip(moves).zip(first_row..).take_while(|_| !stop.is_stopped()) {
            let rng = Rng::seed_from_u64(seed.wrapping_add(row));
            *mv = Some(direct::choose(loaded(game.position()), game, level, rng, stop));
        }
    };
    // A level can need milliseconds for one move, and in rare games a second.
    let is_slow = |game| !direct::is_quick(game, level);
    let chunk = if level == Level::PERFECT { 1 } else { PROBING_CHUNK };
    let chunks = games.chunks(chunk).zip(moves.chunks_mut(chunk)).zip((0..).step_by(chunk));
    if games.len() > chunk || games.iter().any(is_slow) {
        workers::in_pool(py, chunks, choose)?;
    } else {
        chunks.for_each(|chunk| choose(chunk, &StopToken::new()));
    }
    Ok(moves.into_iter().flatten().collect())
}
