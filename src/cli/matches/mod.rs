//! `match`: referees two engines.

mod signals;

use std::io::{self, Write};
use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use clap::builder::TypedValueParser;
use clap::value_parser;
use rand::SeedableRng;
use serde::Serialize;

use super::common::{Seed, Variant, complain, load_table, progress_bar, read_openings, write_json};
use crate::control::StopToken;
use crate::limits::{CLOCK_MILLISECONDS, GAME_PLIES};
use crate::notation::{Echo, score_text};
use crate::player::{Player, Rng};
use crate::record::{self, FORMAT_VERSION};
use crate::referee::{CommandLine, Entrant, Finished, Match, Tally, TimeControl, drawn_openings};
use crate::rules::Position;

const EXAMPLES: &str = "\
Examples:
  zlapmy-lwa match zlapmy-lwa zlapmy-lwa --option1 Skill_Level=6 --option2 Skill_Level=5 --games 100
  zlapmy-lwa match zlapmy-lwa fairy-stockfish --variant dobutsu --time 1000 --inc 10 --json";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Args {
    /// The first engine's command line
    cmd1: String,
    /// The second engine's command line
    cmd2: String,
    /// Games to play; each opening is played twice, with the sides swapped
    #[arg(long, value_name = "N", default_value_t = 10, value_parser = value_parser!(u32).range(1..))]
    games: u32,
    /// Milliseconds for each move, on top of any --time [default without --time and --inc: 100]
    #[arg(long, value_name = "MS", value_parser = milliseconds(), conflicts_with = "inc")]
    byoyomi: Option<Duration>,
    /// Milliseconds on each clock at the start
    #[arg(long, value_name = "MS", value_parser = milliseconds())]
    time: Option<Duration>,
    /// Milliseconds added after each move
    #[arg(long, value_name = "MS", value_parser = milliseconds(), requires = "time")]
    inc: Option<Duration>,
    /// Milliseconds by which a move may be late before it loses
    #[arg(long, value_name = "MS", value_parser = milliseconds(), default_value = "100")]
    margin: Duration,
    /// An option of the first engine; may be repeated
    #[arg(long, value_name = "NAME=VALUE", value_parser = option)]
    option1: Vec<(String, String)>,
    /// An option of the second engine; may be repeated
    #[arg(long, value_name = "NAME=VALUE", value_parser = option)]
    option2: Vec<(String, String)>,
    /// A file of positions or games to start from [default: varied drawn positions]
    #[arg(long, value_name = "FILE")]
    openings: Option<PathBuf>,
    /// Games to play at a time
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = value_parser!(u16).range(1..=256))]
    concurrency: u16,
    /// Plies after which a game is a draw
    #[arg(long, value_name = "N", default_value_t = 1000, value_parser = value_parser!(u32).range(1..=GAME_PLIES as i64))]
    max_plies: u32,
    /// Print one JSON object for each game, then a summary
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    seed: Seed,
    #[command(flatten)]
    variant: Variant,
}

fn milliseconds() -> impl TypedValueParser<Value = Duration> {
    value_parser!(u64).range(..=CLOCK_MILLISECONDS).map(Duration::from_millis)
}

#[derive(Debug, thiserror::Error)]
#[error("expected NAME=VALUE on one line")]
struct BadOption;

fn option(text: &str) -> Result<(String, String), BadOption> {
    let (name, value) = text.split_once('=').filter(|_| !text.contains(['\n', '\r'])).ok_or(BadOption)?;
    Ok((name.trim().to_owned(), value.to_owned()))
}

fn entrant(command: &str, options: &[(String, String)]) -> Result<Entrant> {
    let command = command.parse::<CommandLine>().with_context(|| format!("cannot start '{command}'"))?;
    Ok(Entrant { command, options: options.to_vec() })
}

pub(super) fn run(args: &Args, out: &mut dyn Write) -> Result<()> {
    const DEFAULT_BYOYOMI: Duration = Duration::from_millis(100);
    let (rules, games) = (args.variant.rules, args.games as usize);
    let openings = match &args.openings {
        Some(path) => read_openings(path, rules)?,
        None => {
            let mut player = Player::new()?;
            load_table(&mut player, Position::start(rules));
            drawn_openings(&mut player, rules, games.div_ceil(2), &mut Rng::seed_from_u64(args.seed.number()))
        }
    };
    let terms = Match {
        entrants: [entrant(&args.cmd1, &args.option1)?, entrant(&args.cmd2, &args.option2)?],
        openings,
        games,
        control: TimeControl {
            time: args.time.unwrap_or_default(),
            increment: args.inc.unwrap_or_default(),
            byoyomi: args.byoyomi.unwrap_or(if args.time.is_some() { Duration::ZERO } else { DEFAULT_BYOYOMI }),
            as_move_time: false,
            margin: args.margin,
        },
        most_plies: args.max_plies as usize,
        concurrency: args.concurrency.into(),
        stop: StopToken::new(),
    };
    signals::stop_on_signal(terms.stop.clone()).context("cannot catch Ctrl-C")?;

    if !args.json {
        writeln!(out, "{}", record::header(rules))?;
    }
    let (bar, mut tally) = (progress_bar(args.games.into()), Tally::default());
    let mut names = [&args.cmd1, &args.cmd2].map(|command| Echo::short(command).to_string());
    terms.run(&|warning| bar.suspend(|| complain(&format!("warning: {warning}"))), |finished| {
        tally.add(finished.index, finished.played.winner);
        let first = Finished::first_entrant(finished.index);
        names = [first, !first].map(|color| finished.names[color.index()].clone());
        bar.set_message(format!("+{} ={} -{}", tally.wins, tally.draws, tally.losses));
        bar.inc(1);
        if let Some(remains) = &finished.remains {
            bar.suspend(|| complain(&format!("warning: game {}: {remains}", finished.index + 1)));
        }
        bar.suspend(|| if args.json { write_json(out, &GameLine::of(&finished)) } else { write_game(out, &finished) })?;
        out.flush()
    })?;
    drop(bar);

    let summary = Summary::of(&tally, names, tally.games() < args.games);
    if args.json {
        write_json(out, &serde_json::json!({ "summary": summary }))?;
    } else {
        summary.write(out)?;
    }
    ensure!(!summary.interrupted, "interrupted after {} of {} games", summary.games, args.games);
    Ok(())
}

#[derive(Serialize)]
struct GameLine<'a> {
    format: u32,
    game: usize,
    variant: String,
    first: &'a str,
    second: &'a str,
    /// 1 or 2: which of the two commands had the first player's side.
    first_engine: usize,
    start: String,
    moves: Vec<String>,
    result: &'static str,
    reason: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    detail: Option<&'a str>,
    /// Of the first and the second player: the moves that were late, but within the margin.
    late_moves: [u32; 2],
}

impl<'a> GameLine<'a> {
    fn of(finished: &'a Finished) -> Self {
        let Finished { index, names: [first, second], played, .. } = finished;
        Self {
            format: FORMAT_VERSION,
            game: index + 1,
            variant: played.game.start().rules().to_string(),
            first,
            second,
            first_engine: 1 + Finished::first_entrant(*index).index(),
            start: played.game.start().to_string(),
            moves: played.game.moves().iter().map(ToString::to_string).collect(),
            result: score_text(played.winner),
            reason: played.reason.to_string(),
            detail: finished.detail(),
            late_moves: played.late_moves,
        }
    }
}

/// A comment and a `position` line, so that `analyze` reads this form too.
fn write_game(out: &mut dyn Write, finished: &Finished) -> io::Result<()> {
    let GameLine { game, first, second, first_engine, result, reason, detail, .. } = GameLine::of(finished);
    let detail = detail.map(|detail| format!(" {detail}")).unwrap_or_default();
    writeln!(
        out,
        "# Game {game}: [{first_engine}] {first} v [{}] {second}: {result}, {reason}{detail}",
        3 - first_engine
    )?;
    writeln!(out, "{}", record::position_command(&finished.played.game))
}

/// The result, from the first engine's side.
#[derive(Serialize)]
struct Summary {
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
    fn of(tally: &Tally, [engine1, engine2]: [String; 2], interrupted: bool) -> Self {
        let &Tally { wins, draws, losses, pairs, .. } = tally;
        let (games, score, elo, elo_error) = (tally.games(), tally.score(), tally.elo(), tally.elo_error());
        Self { engine1, engine2, games, wins, draws, losses, score, elo, elo_error, pairs, interrupted }
    }

    fn write(&self, out: &mut dyn Write) -> io::Result<()> {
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
