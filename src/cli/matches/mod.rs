//! `match`: referees two engines.

mod args;
mod game;
mod report;
mod signals;
mod summary;
mod trouble;

use std::collections::HashSet;
use std::io::Write;

use anyhow::{Context, Result};
use rand::SeedableRng;

pub(super) use self::args::Args;
use self::report::{End, Report};
use super::common::{complain, load_table, read_openings};
use crate::control::StopToken;
use crate::player::{Player, Rng};
use crate::referee::{Judge, Match, Seat, drawn_openings};
use crate::rules::Position;

pub(super) fn run(args: &Args, out: &mut dyn Write) -> Result<()> {
    let entrants = [args.entrant(Seat::One)?, args.entrant(Seat::Two)?];
    let (openings, judge) = openings_and_judge(args)?;
    let terms = Match {
        entrants,
        openings,
        games: args.most_games(),
        most_plies: args.max_plies as usize,
        concurrency: args.concurrency.into(),
        ready_timeout: args.ready_timeout,
        log_folder: args.log.clone(),
        judge,
        stop: StopToken::new(),
    };
    signals::stop_on_signal(terms.stop.clone()).context("cannot catch Ctrl-C")?;

    let seated = match terms.seat() {
        Ok(seated) => seated,
        Err(_) if terms.stop.is_stopped() => return Report::new(args, &terms, out).close(End::Interrupted),
        Err(error) => return Err(trouble::error(&terms, error)),
    };
    seated.doubts().for_each(|doubt| complain(&format!("warning: {doubt}")));
    let mut report = Report::new(args, &terms, out);
    let end = seated.play(|events| report.follow(events))?;
    report.close(end)
}

/// The openings that will be played, and a judge if each has its table. Any table is built now, while no clock runs.
fn openings_and_judge(args: &Args) -> Result<(Vec<Position>, Option<Judge>)> {
    let (rules, pairs, mut player) = (args.variant.rules, args.most_games().div_ceil(2), Player::new()?);
    let (openings, has_tables) = if let Some(path) = &args.openings {
        let (mut openings, mut materials) = (read_openings(path, rules)?, HashSet::new());
        openings.truncate(pairs);
        let mut samples = openings.iter().filter(|opening| materials.insert(opening.material()));
        let has_tables = samples.all(|&opening| load_table(&mut player, opening));
        (openings, has_tables)
    } else {
        let has_table = load_table(&mut player, Position::start(rules));
        (drawn_openings(&mut player, rules, pairs, &mut Rng::seed_from_u64(args.seed.number())), has_table)
    };
    Ok((openings, has_tables.then(|| Judge::new(player))))
}
