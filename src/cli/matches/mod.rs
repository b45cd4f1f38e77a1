//! `match`: referees two engines.

mod args;
mod game;
mod report;
mod signals;
mod summary;
mod trouble;

use std::io::Write;

use anyhow::{Context, Result};
use rand::SeedableRng;

pub(super) use self::args::Args;
use self::report::{End, Report};
use super::common::{complain, load_table, read_openings};
use crate::control::StopToken;
use crate::player::{Player, Rng};
use crate::referee::{Match, Seat, drawn_openings};
use crate::rules::Position;

pub(super) fn run(args: &Args, out: &mut dyn Write) -> Result<()> {
    let (rules, games) = (args.variant.rules, args.most_games());
    let entrants = [args.entrant(Seat::One)?, args.entrant(Seat::Two)?];
    let openings = match &args.openings {
        Some(path) => read_openings(path, rules)?,
        None => {
            let mut player = Player::new()?;
            load_table(&mut player, Position::start(rules));
            drawn_openings(&mut player, rules, games.div_ceil(2), &mut Rng::seed_from_u64(args.seed.number()))
        }
    };
    let terms = Match {
        entrants,
        openings,
        games,
        most_plies: args.max_plies as usize,
        concurrency: args.concurrency.into(),
        ready_timeout: args.ready_timeout,
        log_folder: args.log.clone(),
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
