//! Measures the engine when it plays from the tablebase: its speed, and its results against Fairy-Stockfish.

use std::time::{Duration, Instant};

use anyhow::{Result, ensure};

use super::rig::{self, Games, PATIENCE, RULES, Row, print_row, spread};
use crate::program::referee::{Engine, EngineConfig, Seat};

pub(super) fn run(peer: &str, skips_games: bool) -> Result<()> {
    let rows = rig::reference("values")?;
    let ours = rig::ours(&[])?;
    println!("| measure | result |\n|---|---|");
    probes(&rows)?;
    first_move(&ours)?;
    for level in ["20", "10", "0"] {
        let engine = rig::start(&rig::ours(&[("Skill_Level", level)])?)?;
        let times = answer_times(&engine, &rows)?;
        let memory = rig::memory_text(rig::megabytes(engine.process.id(), "RssAnon"));
        print_row(
            &format!("`go` to `bestmove` at level {level}"),
            format!("{}; private memory {memory}", spread(times)),
        );
    }
    let engine = rig::start(&ours)?;
    let drawn = rig::reference("drawn")?;
    print_row("the same in drawn positions at level 20", spread(answer_times(&engine, &drawn)?));
    if skips_games { Ok(()) } else { games([&ours, &rig::engine_config(peer, &[])]) }
}

fn answer_times(engine: &Engine, rows: &[Row]) -> Result<Vec<Duration>> {
    let answer = |row: &Row| engine.ask(&format!("position sfen {}\ngo", row.position), "bestmove", PATIENCE, |_| {});
    rows.iter().map(|row| Ok(answer(row)?.took)).collect()
}

/// Measures the mean time of one table lookup. The positions are those one move away from `rows`. Positions that are
/// finished or can be won at once are left out, because they need no lookup.
fn probes(rows: &[Row]) -> Result<()> {
    let table = rig::table(RULES)?;
    let reached =
        rows.iter().flat_map(|row| row.position.legal_moves().into_iter().map(|mv| row.position.play_unchecked(mv)));
    let positions: Vec<_> =
        reached.filter(|position| position.outcome().is_none() && !position.can_win_at_once()).collect();
    let started = Instant::now();
    for &position in &positions {
        std::hint::black_box(table.probe(position));
    }
    print_row("one probe", format!("mean {:.1?}", started.elapsed() / positions.len() as u32));
    Ok(())
}

fn first_move(ours: &EngineConfig) -> Result<()> {
    let time = |_| {
        let launched = Instant::now();
        let mut is_exact = false;
        let script = format!("setoption name USI_Variant value {RULES}\ngo");
        let engine = rig::spawn(ours)?;
        engine.ask(&script, "bestmove", PATIENCE, |words| is_exact = words.contains(&"-78"))?;
        ensure!(is_exact, "the first move did not come from the table");
        Ok(launched.elapsed())
    };
    print_row("process start to an exact `bestmove`", spread((0..50).map(time).collect::<Result<_>>()?));
    Ok(())
}

fn games(configs: [&EngineConfig; 2]) -> Result<()> {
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
