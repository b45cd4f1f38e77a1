//! Two engines that play one game after another. One that has failed is started afresh.

use super::engine::RunningEngine;
use super::event::{Failure, Finished, MatchError, MatchEvent};
use super::game;
use super::handshake::Doubt;
use super::terms::{Match, Seat};
use super::transcript::{Source, Transcript, TranscriptError};
use crate::rules::Color;

/// Dropping it has both engines quit.
pub(super) struct Pairing<'a> {
    terms: &'a Match,
    /// Each of these is by seat.
    engines: [Option<RunningEngine>; 2],
    transcripts: [Transcript; 2],
    doubts: [Vec<Doubt>; 2],
}

impl<'a> Pairing<'a> {
    /// Starts both engines. `number` counts the pairings of a match from 1, and names their logs.
    pub(super) fn seat(terms: &'a Match, number: usize) -> Result<Self, MatchError> {
        let open = |seat| match (&terms.log_folder, number) {
            (None, _) => Ok(Transcript::default()),
            (Some(folder), 1) => Transcript::open(folder, &format!("engine{seat}.log")),
            (Some(folder), _) => Transcript::open(folder, &format!("engine{seat}-{number}.log")),
        };
        let transcripts = [open(Seat::One)?, open(Seat::Two)?];
        let mut pairing = Self { terms, engines: [None, None], transcripts, doubts: Default::default() };
        for seat in Seat::ALL {
            let (engine, doubts) = pairing.start(seat).map_err(|failure| MatchError::Unready(seat, failure))?;
            pairing.engines[seat.index()] = Some(engine);
            pairing.doubts[seat.index()] = doubts;
        }
        Ok(pairing)
    }

    /// What the first start of the engine in `seat` has suggested.
    pub(super) fn doubts(&self, seat: Seat) -> &[Doubt] {
        &self.doubts[seat.index()]
    }

    /// Whether the logs are whole so far.
    pub(super) fn check_logs(&self) -> Result<(), TranscriptError> {
        self.transcripts.iter().try_for_each(Transcript::check)
    }

    /// Plays and judges game number `index`, unless the match is stopped first.
    pub(super) fn play(&mut self, index: usize, report: &dyn Fn(MatchEvent)) -> Result<Option<Finished>, MatchError> {
        let Match { entrants, openings, most_plies, judge, stop, .. } = self.terms;
        let seats = Color::ALL.map(|side| Seat::playing(side, index));
        let mut ready = |seat| self.ready(seat, index, report).map_err(|failure| MatchError::Unready(seat, failure));
        let engines = [ready(seats[0])?, ready(seats[1])?];

        let paces = seats.map(|seat| &entrants[seat.index()].pace);
        let played = game::play(engines.each_ref(), paces, openings.of_pair(index / 2), *most_plies);
        let names = engines.each_ref().map(|engine| engine.name.clone());
        let mut postmortem = None;
        for (side, engine) in Color::ALL.into_iter().zip(engines) {
            if played.as_ref().is_some_and(|played| played.forfeited_by(side)) {
                postmortem = engine.end();
            } else {
                self.engines[seats[side.index()].index()] = Some(engine);
            }
        }

        // Here both engines are idle, so judging takes the place of a game and adds nothing to the machine's load.
        Ok(played.and_then(|played| {
            let blunders = match judge {
                Some(judge) => Some(judge.blunders(&played.game, stop)?),
                None => None,
            };
            Some(Finished { index, names, played, blunders, postmortem })
        }))
    }

    /// Takes the engine of `seat` out, ready for game number `index`.
    fn ready(&mut self, seat: Seat, index: usize, report: &dyn Fn(MatchEvent)) -> Result<RunningEngine, Failure> {
        self.transcripts[seat.index()].write(Source::Referee, &format!("game {}", index + 1));
        match self.engines[seat.index()].take().map(new_game) {
            Some(Ok(engine)) => return Ok(engine),
            Some(Err(failure)) if self.terms.stop.is_stopped() => return Err(failure),
            Some(Err(failure)) => report(MatchEvent::Restart(seat, failure)),
            None => {}
        }
        new_game(self.start(seat)?.0)
    }

    fn start(&self, seat: Seat) -> Result<(RunningEngine, Vec<Doubt>), Failure> {
        let Match { entrants, openings, ready_timeout, stop, .. } = self.terms;
        let entrant = &entrants[seat.index()];
        let transcript = self.transcripts[seat.index()].clone();
        let mut engine = RunningEngine::spawn(entrant, *ready_timeout, transcript, stop.clone())
            .map_err(|error| Failure { cause: error.into(), postmortem: None })?;
        match engine.introduce(entrant, openings.rules()) {
            Ok(doubts) => Ok((engine, doubts)),
            Err(cause) => Err(Failure { cause, postmortem: engine.end() }),
        }
    }
}

impl Drop for Pairing<'_> {
    fn drop(&mut self) {
        self.engines.iter_mut().filter_map(Option::take).for_each(RunningEngine::quit);
    }
}

fn new_game(engine: RunningEngine) -> Result<RunningEngine, Failure> {
    match engine.new_game() {
        Ok(()) => Ok(engine),
        Err(silence) => Err(Failure { cause: silence.into(), postmortem: engine.end() }),
    }
}
