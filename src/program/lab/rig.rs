//! Helpers that the benchmarks share: starting engines, reading the reference data, and printing results.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::Arc;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};

use crate::platform::control::StopToken;
use crate::program::referee::{
    CommandLine, DEFAULT_MAX_PLIES, Engine, EngineConfig, EngineLog, Event, FinishedGame, MatchSchedule, MoveLimits,
    Openings, OptionValue, Protocol, Reason, RunError, Runner, RunnerConfig, Seat, Tally, TimeControl,
};
use crate::rules::{Game, Material, Position, RuleSet};
use crate::tablebase::{Tablebase, Tablebases};

/// The rule set of the benchmarks. It is the only rule set supported by the programs that we compare with,
/// Fairy-Stockfish and clausecker/dobutsu.
pub(super) const RULES: RuleSet = RuleSet::Dobutsu;
/// A timeout that no engine in a benchmark should ever reach.
pub(super) const PATIENCE: Duration = Duration::from_secs(60);

/// Returns the table of `rules` from the default cache folder, which the engine processes use too.
pub(super) fn table(rules: RuleSet) -> Result<Arc<Tablebase>> {
    Ok(Arc::clone(Tablebases::new().table(rules, Material::FULL)?))
}

/// Returns the settings for running `program` with a hash table of 16 MiB and with `options`.
pub(super) fn engine_config(program: &str, options: &[(&str, &str)]) -> EngineConfig {
    let options = [("Hash", "16")].iter().chain(options).map(|&(name, value)| OptionValue::new(name, value)).collect();
    EngineConfig {
        command: CommandLine::of_program(program),
        folder: None,
        protocol: Protocol::Usi,
        rules: RULES,
        name: None,
        options,
        limits: MoveLimits::default(),
        ready_timeout: PATIENCE,
    }
}

/// Returns the settings for running this executable as an engine.
pub(super) fn ours(options: &[(&str, &str)]) -> Result<EngineConfig> {
    Ok(engine_config(&std::env::current_exe()?.to_string_lossy(), options))
}

/// Returns the settings for running `lab plain` as an engine.
pub(super) fn plain() -> Result<EngineConfig> {
    let mut plain = EngineConfig { options: Vec::new(), ..ours(&[])? };
    plain.command.arguments = vec!["lab".to_owned(), "plain".to_owned()];
    Ok(plain)
}

pub(super) fn spawn(config: &EngineConfig) -> Result<Engine> {
    Engine::spawn(config, EngineLog::default(), StopToken::new())
        .with_context(|| format!("cannot start {}", config.command.program))
}

pub(super) fn start(config: &EngineConfig) -> Result<Engine> {
    start_under(RULES, config)
}

pub(super) fn start_under(rules: RuleSet, config: &EngineConfig) -> Result<Engine> {
    let config = EngineConfig { rules, ..config.clone() };
    let engine = Engine::start(&config, EngineLog::default(), StopToken::new())
        .with_context(|| format!("cannot start {}", config.command.program))?;
    print_warnings(&engine);
    Ok(engine)
}

fn print_warnings(engine: &Engine) {
    engine.warnings.iter().for_each(|warning| eprintln!("warning: {} {warning}", engine.name()));
}

/// Calls `work` with a new temporary folder, and removes the folder afterwards.
pub(super) fn in_new_folder<T>(work: impl FnOnce(&Path) -> Result<T>) -> Result<T> {
    let folder = std::env::temp_dir().join(format!("{}-bench-{}", env!("CARGO_PKG_NAME"), std::process::id()));
    std::fs::create_dir(&folder)?;
    let done = work(&folder);
    std::fs::remove_dir_all(&folder)?;
    done
}

/// A row of a reference file in `tests/data`: a game, its last position, the value of that position, and the value of
/// each legal move. If the file has no values, `value` is 0 and `values` is empty.
pub(super) struct Row {
    pub(super) game: Game,
    pub(super) position: Position,
    pub(super) value: i32,
    pub(super) values: HashMap<String, i32>,
}

pub(super) fn reference(name: &str) -> Result<Vec<Row>> {
    reference_under(RULES, name)
}

pub(super) fn reference_under(rules: RuleSet, name: &str) -> Result<Vec<Row>> {
    let path: PathBuf = [env!("CARGO_MANIFEST_DIR"), "tests", "data", &format!("{rules}-{name}.tsv")].iter().collect();
    let row = |line: &str| {
        let columns: Vec<_> = line.split('\t').collect();
        let (sfen, moves) = columns[0].split_once(" moves ").unwrap_or((columns[0], ""));
        let mut game = Game::new(Position::from_sfen(sfen, rules)?);
        for text in moves.split_whitespace() {
            game.play(game.position().parse_move(text)?)?;
        }
        let entries =
            columns.get(2).into_iter().flat_map(|moves| moves.split(' ')).filter_map(|entry| entry.split_once('='));
        let values = entries.map(|(text, value)| Ok((text.to_owned(), value.parse()?))).collect::<Result<_>>()?;
        Ok(Row { position: game.position(), game, value: columns.get(1).unwrap_or(&"0").parse()?, values })
    };
    std::fs::read_to_string(path)?.lines().skip(1).map(row).collect()
}

/// Returns a time control with a fixed time for each move. An engine may overrun that time by a wide margin, so that no
/// game is lost on time.
pub(super) fn move_time(milliseconds: u64) -> TimeControl {
    TimeControl {
        byoyomi: Duration::from_millis(milliseconds),
        as_move_time: true,
        margin: PATIENCE,
        ..TimeControl::default()
    }
}

/// Returns the settings for a match that plays two games at a time.
pub(super) fn runner_config(configs: [&EngineConfig; 2], control: TimeControl) -> RunnerConfig {
    let limits = MoveLimits { control: Some(control), ..MoveLimits::default() };
    RunnerConfig {
        engines: configs.map(|config| EngineConfig { limits, ..config.clone() }).into(),
        concurrency: 2,
        max_plies: DEFAULT_MAX_PLIES,
        log_folder: None,
        tables: None,
        stop: StopToken::new(),
    }
}

/// The finished games of a match. The methods give results from the first engine's point of view.
pub(super) struct Games(pub(super) Vec<FinishedGame>);

impl Games {
    /// Plays a match with the settings of [`runner_config`].
    pub(super) fn play(configs: [&EngineConfig; 2], openings: &[&Row], control: TimeControl) -> Result<Self> {
        Self::play_with(&runner_config(configs, control), openings)
    }

    /// Plays each of `openings` twice, with the sides swapped. Fails if an engine has to be restarted.
    pub(super) fn play_with(config: &RunnerConfig, openings: &[&Row]) -> Result<Self> {
        let starts = Openings::new(Vec::from_iter(openings.iter().map(|row| Game::new(row.position))));
        let runner = Runner::start(config)?;
        runner.engines().iter().for_each(print_warnings);
        let mut games = Vec::new();
        runner.run(&mut MatchSchedule::new(starts, Some(2 * openings.len()), None), |_, event| {
            match event {
                Event::Game(game) => games.push(game),
                Event::Restart(seat, failure) => return Err(RunError::Engine(seat, failure)),
                Event::Waiting(_) | Event::Answer(_) => {}
            }
            Ok(())
        })?;
        Ok(Self(games))
    }

    /// Formats the wins, draws and losses, and the share of the points.
    pub(super) fn score(&self) -> String {
        let mut tally = Tally::default();
        for game in &self.0 {
            tally.add(game.index, game.winner);
        }
        format!("+{} ={} -{}, {:.1}%", tally.wins, tally.draws, tally.losses, 100.0 * tally.score())
    }

    /// Formats how many moves exceeded the clock, and how many games were forfeited.
    pub(super) fn conduct(&self) -> String {
        let side = |game: &FinishedGame| game.side(Seat::One);
        let late: u32 = self.0.iter().map(|game| game.late_moves[side(game).index()]).sum();
        let is_forfeit =
            |game: &&FinishedGame| game.winner == Some(!side(game)) && !matches!(game.reason, Reason::Rule(_));
        let moves: usize = self.0.iter().map(|game| game.game.moves().len() / 2).sum();
        format!("{late} of {moves} moves late, {} forfeits", self.0.iter().filter(is_forfeit).count())
    }
}

/// Reads a memory `field` such as `VmHWM` from a Linux process's status, in megabytes.
pub(super) fn megabytes(process: u32, field: &str) -> Option<f64> {
    let status = std::fs::read_to_string(format!("/proc/{process}/status")).ok()?;
    let kibibytes: f64 =
        status.lines().find_map(|line| line.strip_prefix(field))?.split_whitespace().nth(1)?.parse().ok()?;
    Some(kibibytes * 1024.0 / 1e6)
}

/// Runs `command`, and returns its wall time and its peak memory in megabytes.
pub(super) fn measure(command: &mut Command) -> Result<(Duration, Option<f64>)> {
    let started = Instant::now();
    let mut peak = None;
    let mut child = command
        .stdout(Stdio::null())
        .stderr(Stdio::null())
        .spawn()
        .with_context(|| format!("cannot start {command:?}"))?;
    loop {
        if let Some(status) = child.try_wait()? {
            ensure!(status.success(), "{command:?} failed");
            return Ok((started.elapsed(), peak));
        }
        peak = megabytes(child.id(), "VmHWM").or(peak);
        std::thread::sleep(Duration::from_millis(5));
    }
}

pub(super) fn memory_text(megabytes: Option<f64>) -> String {
    megabytes.map_or("measured on Linux only".to_owned(), |megabytes| format!("{megabytes:.1} MB"))
}

pub(super) fn median(mut times: Vec<Duration>) -> Duration {
    times.sort();
    times[times.len() / 2]
}

/// Formats the median and the longest of `times`.
pub(super) fn spread(times: Vec<Duration>) -> String {
    let longest = times.iter().copied().max().unwrap_or_default();
    format!("median {:.1?}, longest {longest:.1?}", median(times))
}

pub(super) fn print_row(measure: &str, result: impl std::fmt::Display) {
    println!("| {measure} | {result} |");
}
