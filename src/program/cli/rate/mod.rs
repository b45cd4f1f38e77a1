//! The `rate` subcommand: estimates an engine's level, and shows the blunders that it should learn to avoid first.

mod blunders;
mod summary;

use std::io::Write;

use anyhow::{Context, Result, bail, ensure};
use clap::value_parser;
use rand::{RngExt, SeedableRng};

use self::summary::Summary;
use super::common::{full_table, print_to_stderr, write_json};
use super::refereeing::{CommonArgs, EngineArgs, PgnOutput, Reporter};
use crate::platform::control::StopToken;
use crate::player::{Player, Rng, test_set};
use crate::program::referee::{DEFAULT_MAX_PLIES, Event, RatingSchedule, RunnerConfig, Schedule};
use crate::rules::Value;

const EXAMPLES: &str = "\
Examples:
  zlapmy-lwa rate \"python3 bot.py\"
  zlapmy-lwa rate ./bot --byoyomi 1000 --concurrency 2 --pgn games.pgn
  zlapmy-lwa rate fairy-stockfish --protocol uci --variant dobutsu --depth 8 --json";

/// `rate` gives up after the engine has forfeited this many times in a row. The engine is then clearly broken, and the
/// user should not have to wait for a thousand more forfeits.
const MAX_FORFEITS_IN_A_ROW: u32 = 10;

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Args {
    /// The engine's command line, in quotes if it has several words
    engine: String,
    /// Games to play; four times as many games make the level's confidence interval half as wide
    #[arg(long, value_name = "N", default_value_t = 100, value_parser = value_parser!(u16).range(1..=10_000))]
    games: u16,
    #[command(flatten)]
    common: Box<CommonArgs>,
    #[command(flatten)]
    settings: Box<EngineArgs<0>>,
}

pub(super) fn run(args: &Args, out: &mut dyn Write) -> Result<()> {
    let (common, games) = (&*args.common, usize::from(args.games));
    let engine = args.settings.config(&args.engine, common)?;
    let openings = common.read_openings()?;
    let pgn = common.pgn.as_deref().map(PgnOutput::open).transpose()?;

    let mut player = Player::new()?;
    full_table(&mut player, engine.rules)?;
    let mut rng = Rng::seed_from_u64(common.seed.number());
    let (openings, tables) = common.openings_and_tables(openings, rng.random(), games, player);
    let tables = tables.context("the levels cannot play the openings without a table for each")?;
    let mut schedule = RatingSchedule::new(openings, games, engine.rules, rng.random());
    let config = RunnerConfig {
        engines: vec![engine],
        concurrency: common.concurrency.into(),
        max_plies: DEFAULT_MAX_PLIES,
        log_folder: common.log.clone(),
        tables: Some(tables.clone()),
        stop: StopToken::new(),
    };

    let (mut reporter, runner) = Reporter::start(&config, pgn)?;
    let mut uneven_games = 0;
    let mut forfeits_in_a_row = 0;
    let result = reporter.run(runner, &mut schedule, |reporter, schedule, event| {
        let reason = match event {
            Event::Restart(..) | Event::Waiting(_) => return Ok(()),
            Event::Game(game) => {
                uneven_games += u32::from(tables.probe(game.start())? != Value::Draw);
                Some(&game.reason)
            }
            Event::Answer(answer) => answer.judgement.as_ref().err(),
        };
        show_progress(reporter, schedule, event);
        let forfeit = reason.filter(|reason| reason.is_forfeit());
        forfeits_in_a_row = if forfeit.is_some() { forfeits_in_a_row + 1 } else { 0 };
        if let Some(reason) = forfeit.filter(|_| forfeits_in_a_row >= MAX_FORFEITS_IN_A_ROW) {
            let advice = reporter.diagnostics[0].diagnosis().unwrap_or_else(|| "--log shows the dialogue".to_owned());
            bail!("given up after {forfeits_in_a_row} forfeits in a row, the last by {reason}; {advice}");
        }
        Ok(())
    });

    // If the run was cut short, a level can be estimated only if at least one game ended without a forfeit.
    if schedule.is_complete() || schedule.results_without_forfeits.games() > 0 {
        let summary = Summary::new(&schedule, &reporter, &config.engines[0], uneven_games);
        if common.json { write_json(out, &summary)? } else { summary.write_text(out)? }
    }
    result?;
    let (played, asked, size) = (schedule.results.games(), schedule.positions_asked, test_set::SIZE);
    ensure!(schedule.is_complete(), "interrupted after {played} of {games} games and {asked} of {size} positions");
    Ok(())
}

/// Updates the progress bar. If stderr is not a terminal, prints a progress line instead, after every 20% of the games
/// and after every 20% of the test positions.
fn show_progress(reporter: &Reporter, schedule: &RatingSchedule, event: &Event) {
    /// A game takes about as long as this many test positions.
    const GAME_WEIGHT: usize = 20;
    let (played, asked) = (schedule.results.games() as usize, schedule.positions_asked);
    let (done, total, unit) = match event {
        Event::Game(_) => {
            let level = schedule.results.estimate().clamped().level;
            (played, schedule.games, format!("games, level {level:.1} so far"))
        }
        _ => (asked, test_set::SIZE, "positions".to_owned()),
    };
    let message = format!("{done} of {total} {unit}");
    if reporter.bar.is_hidden() && 5 * done / total > 5 * (done - 1) / total {
        print_to_stderr(&message);
    }
    let all_work = GAME_WEIGHT * schedule.games + test_set::SIZE;
    reporter.show_progress((GAME_WEIGHT * played + asked) as f64 / all_work as f64, message);
}
