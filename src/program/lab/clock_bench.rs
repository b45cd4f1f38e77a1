//! Measures how the engine plays with very little time, and how it plays just after its first start, while the
//! tablebase is still being built.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::Result;

use super::rig::{self, Games, PATIENCE, RULES, Row, print_row, spread};
use crate::program::referee::{EngineConfig, Reason, TimeControl};
use crate::rules::Position;
use crate::tablebase::{TableCache, TableKey};

pub(super) fn run() -> Result<()> {
    let drawn = rig::reference("drawn")?;
    rig::table(RULES)?;
    println!("| measure | result |\n|---|---|");

    let engine = rig::start(&rig::ours(&[])?)?;
    let time = |row: Row| {
        Ok(engine.ask(&format!("position sfen {}\ngo btime 0", row.position), "bestmove", PATIENCE, |_| {})?.took)
    };
    print_row("`go` on a zero clock", spread(rig::reference("values")?.into_iter().map(time).collect::<Result<_>>()?));
    print_row("games with 100 ms in all", flags(vec![self_play(&rig::ours(&[])?, &drawn[..50], 100, 0)?]));

    let first_games = |opening| rig::in_new_folder(|folder| self_play(&ours_in(folder)?, opening, 3000, 30));
    print_row("first games at 3 s + 30 ms", flags(drawn[..10].chunks(1).map(first_games).collect::<Result<_>>()?));

    for time in [1000, 10_000] {
        let beside_builder = rig::in_new_folder(|folder| {
            let lock = File::create(table_in(folder).with_extension("lock"))?;
            lock.lock()?;
            clock_left(&ours_in(folder)?, &drawn[..12], time)
        })?;
        let searching = clock_left(&rig::ours(&[("Tablebase", "false")])?, &drawn[..12], time)?;
        let left = format!("{beside_builder:.2?} beside a suspended builder, {searching:.2?} with the table off");
        print_row(&format!("left of {time} ms after 12 moves"), left);
    }
    print_row("a first table while eight engines think", format!("{:.1?}", rig::in_new_folder(first_table)?));
    Ok(())
}

fn table_in(folder: &Path) -> PathBuf {
    TableCache { folder: folder.to_owned(), ..TableCache::default() }.path(TableKey::of(Position::start(RULES)))
}

fn ours_in(folder: &Path) -> Result<EngineConfig> {
    rig::ours(&[("TablebasePath", &folder.to_string_lossy())])
}

/// Plays the engine against itself. A move that exceeds the clock by any amount loses the game.
fn self_play(ours: &EngineConfig, openings: &[Row], time: u64, increment: u64) -> Result<Games> {
    let [time, increment] = [time, increment].map(Duration::from_millis);
    Games::play(
        [ours, ours],
        &openings.iter().collect::<Vec<_>>(),
        TimeControl { time, increment, ..TimeControl::default() },
    )
}

fn flags(matches: Vec<Games>) -> String {
    let games: Vec<_> = matches.into_iter().flat_map(|games| games.0).collect();
    let lost = games.iter().filter(|game| game.reason == Reason::Timeout).count();
    let longest = games.iter().map(|game| game.game.moves().len()).max().unwrap_or(0);
    format!("{lost} of {} lost on time; the longest had {longest} plies", games.len())
}

/// Starts a clock at `time` milliseconds, asks for one move in each of `rows`, and returns the time that is left.
fn clock_left(config: &EngineConfig, rows: &[Row], time: u64) -> Result<Duration> {
    let engine = rig::start(config)?;
    let mut left = Duration::from_millis(time);
    for row in rows {
        let go = format!("position sfen {}\ngo btime {1} wtime {1}", row.position, left.as_millis());
        left = left.saturating_sub(engine.ask(&go, "bestmove", PATIENCE, |_| {})?.took);
    }
    Ok(left)
}

/// Returns how long it takes to build the table in an empty `folder`, while eight engines are continuously asked for
/// moves.
fn first_table(folder: &Path) -> Result<Duration> {
    let started = Instant::now();
    let path = table_in(folder);
    let think = || {
        let engine = rig::start(&ours_in(folder)?)?;
        while !fs::exists(&path)? {
            engine.ask("go byoyomi 30", "bestmove", PATIENCE, |_| {})?;
        }
        anyhow::Ok(())
    };
    thread::scope(|scope| {
        [(); 8].map(|()| scope.spawn(think)).into_iter().try_for_each(|engine| engine.join().expect("no panic"))
    })?;
    Ok(started.elapsed())
}
