//! `match`: referees two engines.

mod args;
mod clocks;
mod game;
mod reporter;
mod summary;
mod trouble;

use std::collections::HashSet;
use std::io::Write;

use anyhow::{Context, Result};
use rand::SeedableRng;

pub(super) use self::args::Args;
pub(super) use self::clocks::Clocks;
pub(super) use self::game::pgn_text;
pub(super) use self::reporter::End;
use self::reporter::Reporter;
pub(super) use self::trouble::Troubles;
use super::common::load_table;
use super::games::read_openings;
use super::record_file::RecordFile;
use super::signals::on_signal;
use crate::engine::words::Words;
use crate::platform::control::StopToken;
use crate::player::{Player, Rng};
use crate::program::referee::{Judge, Match, Openings, Seat, drawn_openings};
use crate::rules::{Game, Position};

pub(super) fn run(args: &Args, out: &mut dyn Write) -> Result<()> {
    let entrants = [args.entrant(Seat::One)?, args.entrant(Seat::Two)?];
    let pgn = args.pgn.as_deref().map(|path| RecordFile::open(path)?.writable()).transpose()?;
    let (openings, judge) = openings_and_judge(args)?;
    let terms = Match {
        entrants,
        openings,
        games: args.max_games(),
        max_plies: args.max_plies as usize,
        concurrency: args.concurrency.into(),
        ready_timeout: args.clocks.ready_timeout,
        log_folder: args.log.clone(),
        judge,
        stop: StopToken::new(),
    };
    let stop = terms.stop.clone();
    on_signal(move |_| stop.stop()).context("cannot catch Ctrl-C")?;

    let mut reporter = Reporter::new(args, &terms, out);
    let seated = match terms.seat() {
        Ok(seated) => seated,
        Err(_) if terms.stop.is_stopped() => return reporter.close(End::Interrupted),
        Err(error) => return Err(reporter.explain(error)),
    };
    Seat::ALL.into_iter().for_each(|seat| reporter.greet(seat, seated.introduction(seat)));
    let end = seated.play(|events| reporter.follow(events, pgn))?;
    reporter.close(end)
}

/// The openings, and a judge if each has its table. Any table is built now, while no clock runs.
fn openings_and_judge(args: &Args) -> Result<(Openings, Option<Judge>)> {
    let rules = args.variant.rules;
    let judge = Judge::new(Player::new()?);
    let has_table = |position| load_table(&mut judge.player(), position, Words::default()).is_some();
    let (has_tables, openings) = if let Some(path) = &args.openings {
        let openings = read_openings(path, rules)?;
        let mut materials = HashSet::new();
        let played = openings.iter().map(Game::position).take(args.max_games().div_ceil(2));
        (played.filter(|opening| materials.insert(opening.material())).all(has_table), Openings::new(openings))
    } else {
        let chooser = judge.clone();
        let rng = Rng::seed_from_u64(args.seed.number());
        let drawn = drawn_openings(move |game, limits| chooser.player().evaluate(game, limits), rules, rng);
        (has_table(Position::start(rules)), Openings::new(drawn.map(Game::new)))
    };
    Ok((openings, has_tables.then_some(judge)))
}
