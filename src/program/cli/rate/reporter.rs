//! Follows a rating: warnings and progress on stderr, and the decision to give up.

use std::io::Write;

use anyhow::{Result, anyhow, bail};
use indicatif::ProgressBar;

use super::summary::{Findings, Summary};
use crate::coach::Verdict;
use crate::player::Level;
use crate::program::cli::common::{complain, progress_bar, write_json};
use crate::program::cli::matches::{End, Troubles, pgn_text};
use crate::program::cli::record_file::RecordFile;
use crate::program::referee::{
    Answer, Events, Finished, Introduction, MatchError, Postmortem, Rating, RatingEvent, Reason, Seat, TEST_SET_SIZE,
};
use crate::rules::Game;

pub(super) struct Reporter<'a> {
    terms: &'a Rating,
    bar: ProgressBar,
    troubles: Troubles<'a>,
    findings: Findings,
    /// In games and in positions.
    forfeits: u32,
    forfeits_in_a_row: u32,
    restarts: u32,
}

impl<'a> Reporter<'a> {
    /// Of each kind of trouble. More would only bury the first.
    const MAX_WARNINGS: u32 = 3;
    /// After so many the engine is taken to be broken, which spares the wait for a thousand more.
    const MAX_FORFEITS_IN_A_ROW: u32 = 10;
    /// A game takes about as long as so many positions.
    const STEPS_OF_A_GAME: usize = 20;

    pub(super) fn new(terms: &'a Rating) -> Self {
        Self {
            terms,
            bar: progress_bar((Self::STEPS_OF_A_GAME * terms.games + TEST_SET_SIZE) as u64),
            troubles: Troubles::new(&terms.entrant, None, terms.ready_timeout),
            findings: Findings::default(),
            forfeits: 0,
            forfeits_in_a_row: 0,
            restarts: 0,
        }
    }

    pub(super) fn greet(&mut self, introduction: &Introduction) {
        self.troubles.greet(introduction).into_iter().for_each(|warning| self.warn(Some(warning)));
    }

    /// Takes in `events` until they end or the engine is given up, and adds the games to `pgn`.
    pub(super) fn follow(&mut self, events: Events<RatingEvent>, mut pgn: Option<RecordFile>) -> End {
        for event in events {
            let taken = match event {
                Ok(RatingEvent::Game(opponent, finished)) => {
                    let saved = pgn.as_mut().map_or(Ok(()), |pgn| pgn.append(&pgn_text(&finished)));
                    self.add_game(opponent, &finished).and(saved.map_err(Into::into))
                }
                Ok(RatingEvent::Answer(answer)) => self.add_answer(answer),
                Ok(RatingEvent::Restart(failure)) => {
                    self.restarts += 1;
                    self.warn((self.restarts <= Self::MAX_WARNINGS).then(|| self.troubles.restart(&failure)));
                    Ok(())
                }
                Err(error) => Err(self.explain(error)),
            };
            if let Err(error) = taken {
                return End::Broken(error);
            }
        }
        let is_whole = self.games() == self.terms.games && self.findings.positions == TEST_SET_SIZE;
        if is_whole { End::Complete } else { End::Interrupted }
    }

    /// Why the rating cannot begin, or cannot go on.
    pub(super) fn explain(&self, error: MatchError) -> anyhow::Error {
        match error {
            MatchError::Unready(_, failure) => self.troubles.error(&failure),
            error => error.into(),
        }
    }

    fn games(&self) -> usize {
        self.findings.results.games() as usize
    }

    fn add_game(&mut self, opponent: Level, finished: &Finished) -> Result<()> {
        let Finished { index, names, played, postmortem, .. } = finished;
        let side = finished.side(Seat::One);
        self.findings.name.clone_from(&names[side.index()]);
        self.findings.results.against(opponent).add(*index, played.winner);
        self.findings.forfeited_games += u32::from(played.forfeited_by(side));

        let level = self.findings.results.estimate().level.clamp(0.0, Level::PERFECT.number().into());
        let what = format!("games, level {level:.1} so far");
        self.show_progress(Self::STEPS_OF_A_GAME, self.games(), self.terms.games, &what);
        let loss = (played.winner == Some(!side)).then_some(&played.reason);
        self.note_conduct(&format!("game {}", index + 1), &played.game, loss, postmortem.as_ref())
    }

    fn add_answer(&mut self, Answer { index, position, judgement, postmortem }: Answer) -> Result<()> {
        self.findings.positions += 1;
        self.findings.unanswered += usize::from(judgement.is_err());
        let blunder = judgement.as_ref().ok().filter(|judgement| judgement.verdict == Verdict::Blunder);
        self.findings.blunders.extend(blunder.map(|blunder| (index, blunder.clone())));

        self.show_progress(1, self.findings.positions, TEST_SET_SIZE, "positions");
        let game = Game::new(position);
        self.note_conduct(&format!("position {}", index + 1), &game, judgement.as_ref().err(), postmortem.as_ref())
    }

    /// Notes how `game` has ended for the engine, and fails if that is one forfeit too many.
    fn note_conduct(
        &mut self,
        title: &str,
        game: &Game,
        loss: Option<&Reason>,
        postmortem: Option<&Postmortem>,
    ) -> Result<()> {
        let title = format!("{title} at {}", game.position());
        let explained = loss.and_then(|reason| self.troubles.note_loss(&title, game, reason, postmortem));
        let forfeit = loss.filter(|reason| reason.is_forfeit());
        self.forfeits += u32::from(forfeit.is_some());
        self.forfeits_in_a_row = if forfeit.is_some() { self.forfeits_in_a_row + 1 } else { 0 };
        if let Some(reason) = forfeit.filter(|_| self.forfeits <= Self::MAX_WARNINGS) {
            self.warn(explained.or_else(|| Some(format!("the engine lost {title} ({reason:#})"))));
        }
        let suspicion = self.troubles.new_suspicion();
        self.warn(suspicion);
        match forfeit.filter(|_| self.forfeits_in_a_row >= Self::MAX_FORFEITS_IN_A_ROW) {
            None => Ok(()),
            Some(reason) => {
                let cure = self.troubles.other_rules().unwrap_or_else(|| "--log shows the dialogue".to_owned());
                Err(anyhow!(
                    "given up after {} forfeits in a row, the last by {reason}; {cure}",
                    self.forfeits_in_a_row
                ))
            }
        }
    }

    /// A terminal gets a bar, and a log gets a line at each fifth.
    fn show_progress(&self, steps: usize, done: usize, all: usize, what: &str) {
        let message = format!("{done} of {all} {what}");
        if self.bar.is_hidden() && 5 * done / all > 5 * (done - 1) / all {
            complain(&message);
        }
        self.bar.set_message(message);
        self.bar.inc(steps as u64);
    }

    fn warn(&self, warning: Option<String>) {
        if let Some(warning) = warning {
            self.bar.suspend(|| complain(&format!("warning: {warning}")));
        }
    }

    /// Writes the summary, and fails unless the rating is complete.
    pub(super) fn close(self, end: End, as_json: bool, out: &mut dyn Write) -> Result<()> {
        let (games, positions) = (self.games(), self.findings.positions);
        drop(self.bar);
        // An engine that has finished no game has no level.
        if games > self.findings.forfeited_games as usize || matches!(end, End::Complete) {
            let summary =
                Summary::of(self.terms, self.findings, self.troubles.other_rules(), !matches!(end, End::Complete));
            if as_json { write_json(out, &summary)? } else { summary.write_text(out)? }
        }
        match end {
            End::Complete => Ok(()),
            End::Interrupted => bail!(
                "interrupted after {games} of {} games and {positions} of {TEST_SET_SIZE} positions",
                self.terms.games
            ),
            End::Broken(error) => Err(error),
        }
    }
}
