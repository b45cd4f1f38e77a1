//! Follows a match: games on stdout, warnings and progress on stderr, and the decision to end it.

use std::io::Write;

use anyhow::{Result, bail};
use indicatif::ProgressBar;

use super::args::Args;
use super::game::{self, GameLine};
use super::summary::Summary;
use super::trouble::Troubles;
use crate::program::cli::common::{complain, progress_bar, write_json};
use crate::program::cli::record_file::RecordFile;
use crate::program::referee::{Events, Finished, Introduction, Match, MatchError, MatchEvent, Seat, Sprt, Standing};
use crate::record;

/// How a match has ended.
pub(in crate::program::cli) enum End {
    /// Its games are played, or more of them would tell nothing.
    Complete,
    Interrupted,
    Broken(anyhow::Error),
}

pub(super) struct Reporter<'a> {
    args: &'a Args,
    terms: &'a Match,
    out: &'a mut dyn Write,
    bar: ProgressBar,
    /// These two are by seat.
    names: [String; 2],
    troubles: [Troubles<'a>; 2],
    standing: Standing,
}

impl<'a> Reporter<'a> {
    const STEPS: u16 = 1000;

    pub(super) fn new(args: &'a Args, terms: &'a Match, out: &'a mut dyn Write) -> Self {
        let names = Seat::ALL.map(|seat| args.first_name(seat));
        let troubles =
            Seat::ALL.map(|seat| Troubles::new(&terms.entrants[seat.index()], Some(seat), terms.ready_timeout));
        Self { args, terms, out, bar: progress_bar(Self::STEPS.into()), names, troubles, standing: Standing::default() }
    }

    /// Shows `events` for as long as they matter, and adds the games to `pgn`.
    pub(super) fn follow(&mut self, events: Events<MatchEvent>, mut pgn: Option<RecordFile>) -> Result<End> {
        if !self.args.json {
            writeln!(self.out, "{}", record::header(self.args.variant.rules))?;
        }
        for event in events {
            match event {
                Ok(MatchEvent::Game(finished)) => {
                    // Whichever of the two outputs fails, the other gets the game.
                    let saved = pgn.as_mut().map_or(Ok(()), |pgn| pgn.append(&game::pgn_text(&finished)));
                    self.add(&finished)?;
                    if let Err(error) = saved {
                        return Ok(End::Broken(error.into()));
                    }
                }
                Ok(MatchEvent::Restart(seat, failure)) => self.warn(&self.troubles[seat.index()].restart(&failure)),
                Err(error) => return Ok(End::Broken(self.explain(error))),
            }
            if self.llr().and_then(Sprt::verdict).is_some() {
                return Ok(End::Complete);
            }
            if self.is_in_vain() {
                self.warn("the games only repeat, so the test cannot end; give more --openings");
                return Ok(End::Complete);
            }
        }
        Ok(if self.is_cut_short() { End::Interrupted } else { End::Complete })
    }

    fn llr(&self) -> Option<f64> {
        Some(self.args.sprt?.llr(&self.standing.evidence))
    }

    /// Whether a test that is to run until it is decided has gone through every opening without a new game.
    fn is_in_vain(&self) -> bool {
        /// With few openings, engines that do vary repeat some games by chance.
        const FEWEST: usize = 200;
        self.args.is_open_ended() && self.standing.repeats_in_a_row >= FEWEST.max(2 * self.terms.openings.taken())
    }

    fn is_cut_short(&self) -> bool {
        (self.standing.tally.games() as usize) < self.terms.games
    }

    fn add(&mut self, finished: &Finished) -> Result<()> {
        self.standing.add(finished);
        self.names = Seat::ALL.map(|seat| finished.names[finished.side(seat).index()].clone());
        self.show_progress();
        self.note_troubles(finished);
        self.bar.suspend(|| {
            match self.args.json {
                true => write_json(self.out, &GameLine::of(finished))?,
                false => game::write_text(self.out, finished)?,
            }
            Ok(self.out.flush()?)
        })
    }

    fn note_troubles(&mut self, finished: &Finished) {
        let Finished { index, played, postmortem, .. } = finished;
        let Some(winner) = played.winner else { return };
        let loser = &mut self.troubles[finished.seat(!winner).index()];
        let loss = loser.note_loss(&format!("game {}", index + 1), &played.game, &played.reason, postmortem.as_ref());
        loss.into_iter().chain(loser.new_suspicion()).for_each(|warning| self.warn(&warning));
    }

    pub(super) fn greet(&mut self, seat: Seat, introduction: &Introduction) {
        self.troubles[seat.index()].greet(introduction).iter().for_each(|warning| self.warn(warning));
    }

    /// Why the match cannot begin, or cannot go on.
    pub(super) fn explain(&self, error: MatchError) -> anyhow::Error {
        match error {
            MatchError::Unready(seat, failure) => self.troubles[seat.index()].error(&failure),
            error => error.into(),
        }
    }

    /// The bar shows the way to the nearer end: the last game, or the test's verdict.
    fn show_progress(&self) {
        let tally = self.standing.tally;
        let llr = self.llr();
        let by_games = f64::from(tally.games()) / self.terms.games as f64;
        let done = by_games.max(llr.map_or(0.0, |llr| llr.abs() / Sprt::threshold()));
        let test = llr.map(|llr| format!(", LLR {llr:.2}")).unwrap_or_default();
        self.bar.set_message(format!("+{} ={} -{}{test}", tally.wins, tally.draws, tally.losses));
        self.bar.set_position((done * f64::from(Self::STEPS)) as u64);
    }

    fn warn(&self, warning: &str) {
        self.bar.suspend(|| complain(&format!("warning: {warning}")));
    }

    /// Writes the summary, and fails unless the match is complete.
    pub(super) fn close(self, end: End) -> Result<()> {
        let played = self.standing.tally.games();
        let interrupted = !matches!(end, End::Complete) && self.is_cut_short();
        drop(self.bar);
        let other_rules = self.troubles.each_ref().map(Troubles::other_rules);
        let summary = Summary::of(&self.standing, self.names, other_rules, self.terms, self.args.sprt, interrupted);
        match self.args.json {
            // A match that could not begin has no score.
            _ if matches!(end, End::Broken(_)) && played == 0 => {}
            true => write_json(self.out, &serde_json::json!({ "summary": summary }))?,
            false => summary.write_text(self.out)?,
        }
        match end {
            End::Complete => Ok(()),
            End::Interrupted if self.args.is_open_ended() => bail!("interrupted after {played} games"),
            End::Interrupted => bail!("interrupted after {played} of {} games", self.terms.games),
            End::Broken(error) => Err(error),
        }
    }
}
