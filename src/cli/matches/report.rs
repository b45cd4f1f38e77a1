//! Shows a match as it goes: games on stdout, and warnings and progress on stderr.

use std::io::Write;

use anyhow::{Result, bail};
use indicatif::ProgressBar;

use super::args::Args;
use super::game::{self, GameLine};
use super::summary::Summary;
use super::trouble;
use crate::cli::common::{complain, progress_bar, write_json};
use crate::record;
use crate::referee::{Event, Events, Finished, Match, MatchError, Seat, Tally};

pub(super) struct Report<'a> {
    args: &'a Args,
    terms: &'a Match,
    out: &'a mut dyn Write,
    bar: ProgressBar,
    /// By seat.
    names: [String; 2],
    tally: Tally,
}

impl<'a> Report<'a> {
    pub(super) fn new(args: &'a Args, terms: &'a Match, out: &'a mut dyn Write) -> Self {
        let names = Seat::ALL.map(|seat| args.first_name(seat));
        Self { args, terms, out, bar: progress_bar(args.games.into()), names, tally: Tally::default() }
    }

    /// Shows `events` until they end, or until the match breaks down with the error that is returned.
    pub(super) fn follow(&mut self, events: Events) -> Result<Option<MatchError>> {
        if !self.args.json {
            self.bar.suspend(|| writeln!(self.out, "{}", record::header(self.args.variant.rules)))?;
        }
        for event in events {
            match event {
                Ok(Event::Game(finished)) => self.add(&finished)?,
                Ok(Event::Restart(seat, failure)) => self.warn(&trouble::restart(seat, &failure)),
                Err(error) => return Ok(Some(error)),
            }
        }
        Ok(None)
    }

    fn add(&mut self, finished: &Finished) -> Result<()> {
        self.tally.add(finished.index, finished.played.winner);
        self.names = Seat::ALL.map(|seat| finished.names[finished.side(seat).index()].clone());
        self.bar.set_message(format!("+{} ={} -{}", self.tally.wins, self.tally.draws, self.tally.losses));
        self.bar.inc(1);
        if let Some(warning) = trouble::forfeit(finished) {
            self.warn(&warning);
        }
        self.bar.suspend(|| {
            match self.args.json {
                true => write_json(self.out, &GameLine::of(finished))?,
                false => game::write_text(self.out, finished)?,
            }
            Ok(self.out.flush()?)
        })
    }

    fn warn(&self, warning: &str) {
        self.bar.suspend(|| complain(&format!("warning: {warning}")));
    }

    /// Writes the summary, and fails if the match has ended early.
    pub(super) fn close(self, breakdown: Option<MatchError>) -> Result<()> {
        drop(self.bar);
        let (played, planned) = (self.tally.games(), self.args.games);
        let summary = Summary::of(&self.tally, self.names, played < planned);
        match self.args.json {
            // A match that could not begin has no score.
            _ if breakdown.is_some() && played == 0 => {}
            true => write_json(self.out, &serde_json::json!({ "summary": summary }))?,
            false => summary.write(self.out)?,
        }
        match breakdown {
            Some(error) => Err(trouble::error(self.terms, error)),
            None if played < planned => bail!("interrupted after {played} of {planned} games"),
            None => Ok(()),
        }
    }
}
