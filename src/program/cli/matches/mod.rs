//! The `match` subcommand: referees games between two engines.

mod game;
mod resume;
mod summary;

use std::io::Write;

use anyhow::{Result, ensure};
use clap::value_parser;

use self::resume::{MatchIdentity, SavedMatch};
use self::summary::Summary;
use super::common::write_json;
use super::refereeing::{CommonArgs, EngineArgs, PgnOutput, Reporter};
use crate::platform::control::StopToken;
use crate::player::Player;
use crate::program::referee::{DEFAULT_MAX_PLIES, Event, MatchSchedule, RunnerConfig, Schedule, Sprt};
use crate::record::{self, input_limits::MAX_GAME_PLIES};

const EXAMPLES: &str = "\
Examples:
  zlapmy-lwa match zlapmy-lwa zlapmy-lwa --option1 Skill_Level=6 --option2 Skill_Level=5 --games 100
  zlapmy-lwa match zlapmy-lwa fairy-stockfish --protocol2 uci --variant dobutsu --time 1000 --inc 10 --json
  zlapmy-lwa match ./new ./old --sprt 0,10 --nodes1 5000 --nodes2 5000 --concurrency 4 --pgn games.pgn --resume";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Args {
    /// The first engine's command line
    cmd1: String,
    /// The second engine's command line
    cmd2: String,
    /// Games to play; each opening is played twice, with the sides swapped [default: 10, or until --sprt is decided]
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..))]
    games: Option<u32>,
    /// Stop once a statistical test (SPRT) decides whether the first engine's lead is ELO0 or ELO1, in normalized Elo
    #[arg(long, value_name = "ELO0,ELO1", allow_hyphen_values = true)]
    sprt: Option<Sprt>,
    /// Continue the match in the --pgn file, and play only the games that are missing there
    #[arg(long, requires = "pgn")]
    resume: bool,
    /// Plies after which a game is a draw
    #[arg(long, value_name = "N", default_value_t = DEFAULT_MAX_PLIES as u32)]
    #[arg(value_parser = value_parser!(u32).range(1..=MAX_GAME_PLIES as i64))]
    max_plies: u32,
    #[command(flatten)]
    common: Box<CommonArgs>,
    #[command(flatten)]
    engine1: Box<EngineArgs<1>>,
    #[command(flatten)]
    engine2: Box<EngineArgs<2>>,
}

pub(super) fn run(args: &Args, out: &mut dyn Write) -> Result<()> {
    const DEFAULT_GAMES: usize = 10;
    let common = &*args.common;
    let engines = vec![args.engine1.config(&args.cmd1, common)?, args.engine2.config(&args.cmd2, common)?];
    let games = args.games.map(|games| games as usize).or(args.sprt.is_none().then_some(DEFAULT_GAMES));
    let openings = common.read_openings()?;
    let mut identity = MatchIdentity::new(&engines, openings.as_deref(), args.max_plies, args.sprt, common.seed);

    // If the user has deleted the PGN file to start again, the waiting games of the old match must not come back.
    common.pgn.as_deref().filter(|path| !path.exists()).into_iter().for_each(PgnOutput::discard_waiting);
    let _lock = common.pgn.as_deref().map(|path| resume::lock(path, args.resume)).transpose()?;
    let resumed = common.pgn.as_deref().filter(|_| args.resume);
    let saved = resumed.map(|path| SavedMatch::read(path, &mut identity, &engines)).transpose()?;
    let mut pgn = common.pgn.as_deref().map(PgnOutput::open).transpose()?;
    pgn.iter_mut().for_each(|pgn| pgn.tags = identity.tags());

    let max_games = games.unwrap_or(usize::MAX);
    let (openings, tables) = common.openings_and_tables(openings, identity.seed, max_games, Player::new()?);
    let mut schedule = MatchSchedule::new(openings, games, args.sprt);
    let config = RunnerConfig {
        engines,
        concurrency: max_games.min(common.concurrency.into()),
        max_plies: args.max_plies as usize,
        log_folder: common.log.clone(),
        tables,
        stop: StopToken::new(),
    };
    let (mut reporter, runner) = Reporter::start(&config, pgn)?;
    if let Some(saved) = saved {
        saved.restore(&config, &mut schedule, &mut reporter)?;
    }

    if !common.json {
        writeln!(out, "{}", record::header(common.variant.rules))?;
    }
    let result = reporter.run(runner, &mut schedule, |reporter, schedule, event| {
        let Event::Game(finished) = event else { return Ok(()) };
        show_progress(reporter, schedule);
        let write = if common.json { game::write_json_line } else { game::write_text };
        Ok(reporter.bar.suspend(|| write(out, finished, reporter.player_names(finished)).and_then(|()| out.flush()))?)
    });
    if let Some(path) = common.pgn.as_deref().filter(|_| schedule.is_complete() && result.is_ok()) {
        PgnOutput::discard_waiting(path);
    }
    if schedule.only_repeats() {
        reporter.warn("the games only repeat, so the test cannot end; give more --openings");
    }

    let played = schedule.stats.tally.games();
    // No summary is printed if the match failed before any game was finished.
    if result.is_ok() || played > 0 {
        let summary = Summary::new(&schedule, &reporter, config.tables.is_some());
        if common.json {
            write_json(out, &serde_json::json!({ "summary": summary }))?
        } else {
            summary.write_text(out)?
        }
    }
    result?;
    let total = games.map(|games| format!(" of {games}")).unwrap_or_default();
    let hint = if common.pgn.is_some() { "; the same command with --resume continues the match" } else { "" };
    ensure!(schedule.is_complete(), "interrupted after {played}{total} games{hint}");
    Ok(())
}

/// Shows the score and the progress. A match ends after its last game, or when the statistical test of `--sprt` reaches
/// a verdict. The bar shows the progress towards whichever end is nearer.
fn show_progress(reporter: &Reporter, schedule: &MatchSchedule) {
    let MatchSchedule { games, sprt, .. } = *schedule;
    let llr = sprt.map(|sprt| sprt.llr);
    let tally = schedule.stats.tally;
    let by_games = games.map_or(0.0, |games| f64::from(tally.games()) / games as f64);
    let test = llr.map(|llr| format!(", LLR {llr:.2}")).unwrap_or_default();
    let message = format!("+{} ={} -{}{test}", tally.wins, tally.draws, tally.losses);
    reporter.show_progress(by_games.max(llr.unwrap_or(0.0).abs() / Sprt::threshold()), message);
}
