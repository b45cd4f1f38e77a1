//! Benchmarks the search against Fairy-Stockfish, with the table switched off.

use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};

use super::rig::{self, Games, PATIENCE, Row, median, print_row, spread};
use crate::program::referee::{Engine, EngineConfig, TimeControl};

const NO_TABLE: (&str, &str) = ("Tablebase", "false");

pub(super) fn run(peer: &str, skips_games: bool) -> Result<()> {
    let ours = rig::ours(&[NO_TABLE])?;
    let peer = rig::engine_config(peer, &[]);
    let engines = [rig::start(&ours)?, rig::start(&peer)?, rig::start(&rig::ours(&[NO_TABLE, ("Threads", "2")])?)?];
    println!("| measure | result |\n|---|---|");
    perft([&engines[0], &engines[1]])?;
    critical(&engines)?;
    latency(&ours)?;
    engines[0].send("position startpos");
    engines[0].ask("go movetime 3000", "bestmove", PATIENCE, |_| {})?;
    print_row("peak memory with a hash of 16.8 MB", rig::memory_text(rig::megabytes(engines[0].process.id(), "VmHWM")));
    if skips_games { Ok(()) } else { games([&ours, &peer]) }
}

fn perft(engines: [&Engine; 2]) -> Result<()> {
    let mut times = [Vec::new(), Vec::new()];
    for (engine, side) in engines.into_iter().zip(0..).cycle().take(10) {
        engine.send("position startpos");
        let answer = engine.ask("go perft 9", "Nodes", PATIENCE, |_| {})?;
        ensure!(
            answer.words.last().is_some_and(|count| count == "53105138"),
            "{} miscounts: {:?}",
            engine.name(),
            answer.words
        );
        times[side].push(answer.took);
    }
    let [ours, peers] = times.map(median);
    print_row("`go perft 9`", format!("{ours:.1?} against {peers:.2?}: {:.1}×", peers.div_duration_f64(ours)));
    Ok(())
}

/// One engine's totals over the test positions in which a blunder is possible.
#[derive(Default)]
struct Totals {
    errors: u32,
    nodes: f64,
    seconds: f64,
}

impl Totals {
    fn add(&mut self, engine: &Engine, row: &Row) -> Result<()> {
        engine.new_game()?;
        engine.send(&format!("position sfen {}", row.position));
        let mut last = (0.0, 1.0);
        let answer = engine.ask("go movetime 20", "bestmove", PATIENCE, |words| {
            let field = |name| words.iter().skip_while(|&&word| word != name).nth(1)?.parse::<f64>().ok();
            last = field("nodes").zip(field("nps").filter(|&speed| speed > 0.0)).unwrap_or(last);
        })?;
        let value = answer.words.get(1).and_then(|text| row.values.get(text)).context("an illegal move")?;
        self.errors += u32::from(value.signum() < row.value.signum());
        self.nodes += last.0;
        self.seconds += last.0 / last.1;
        Ok(())
    }

    fn millions_a_second(&self) -> f64 {
        self.nodes / self.seconds / 1e6
    }
}

/// Measures each engine's speed and blunder rate on the test positions in which a blunder is possible. The engines take
/// turns on each position, so that changes in the machine's load affect them equally.
fn critical(engines: &[Engine; 3]) -> Result<()> {
    let rows = rig::reference("critical")?;
    let mut showings = <[Totals; 3]>::default();
    for row in &rows {
        showings.iter_mut().zip(engines).try_for_each(|(showing, engine)| showing.add(engine, row))?;
    }
    let [ours, peers, doubled] = showings.each_ref().map(Totals::millions_a_second);
    let errors =
        showings.each_ref().map(|showing| format!("{:.1}%", 100.0 * f64::from(showing.errors) / rows.len() as f64));
    print_row("nodes a second", format!("{ours:.1} against {peers:.2} million: {:.1}×", ours / peers));
    print_row("moves that worsen the outcome", format!("{} against {}", errors[0], errors[1]));
    print_row("two threads", format!("{:.2}× the nodes a second, {} errors", doubled / ours, errors[2]));
    Ok(())
}

fn latency(ours: &EngineConfig) -> Result<()> {
    let mut starts = Vec::new();
    let mut stops = Vec::new();
    for _ in 0..50 {
        let launched = Instant::now();
        let engine = rig::spawn(ours)?;
        engine.ask("usi", "usiok", PATIENCE, |_| {})?;
        starts.push(launched.elapsed());
        engine.send("setoption name Tablebase value false\ngo infinite");
        std::thread::sleep(Duration::from_millis(100));
        stops.push(engine.ask("stop", "bestmove", PATIENCE, |_| {})?.took);
    }
    print_row("start to `usiok`", spread(starts));
    print_row("`stop` to `bestmove`", spread(stops));
    Ok(())
}

fn games(configs: [&EngineConfig; 2]) -> Result<()> {
    let rows = rig::reference("drawn")?;
    let fixed = rig::move_time(20);
    let openings: Vec<_> = rows.iter().collect();
    let byoyomi = TimeControl { as_move_time: false, ..fixed };
    let increment = TimeControl {
        time: Duration::from_secs(1),
        increment: Duration::from_millis(10),
        byoyomi: Duration::ZERO,
        ..byoyomi
    };
    for (name, control) in [("`movetime 20`", fixed), ("20 ms byoyomi", byoyomi), ("1 s + 10 ms", increment)] {
        let games = Games::play(configs, &openings, control)?;
        print_row(&format!("200 games at {name}"), format!("{}; {}", games.score(), games.conduct()));
    }
    Ok(())
}
