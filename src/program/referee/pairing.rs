//! Two engines that play one game after another.

use super::contestant::{Contestant, Introduction, Launcher};
use super::event::{Finished, MatchError, MatchEvent};
use super::game::{self, Paced};
use super::process::{Transcript, TranscriptError};
use super::terms::{Match, Seat};
use crate::rules::Color;

pub(super) struct Pairing<'a> {
    terms: &'a Match,
    /// By seat.
    contestants: [Contestant<'a>; 2],
}

impl<'a> Pairing<'a> {
    /// Starts both engines. `number` counts the pairings of a match from 1, and names their logs.
    pub(super) fn seat(terms: &'a Match, number: usize) -> Result<Self, MatchError> {
        let Match { entrants, openings, ready_timeout, log_folder, stop, .. } = terms;
        let open = |seat| Transcript::of_copy(log_folder.as_deref(), &format!("engine{seat}"), number);
        let [one, two] = [open(Seat::One)?, open(Seat::Two)?];
        let start = |seat: Seat, transcript| {
            let entrant = &entrants[seat.index()];
            let launcher =
                Launcher { entrant, rules: openings.rules(), ready_timeout: *ready_timeout, stop, transcript };
            Contestant::start(launcher).map_err(|failure| MatchError::Unready(seat, failure))
        };
        Ok(Self { terms, contestants: [start(Seat::One, one)?, start(Seat::Two, two)?] })
    }

    pub(super) fn introduction(&self, seat: Seat) -> &Introduction {
        &self.contestants[seat.index()].introduction
    }

    /// Whether the logs are whole so far.
    pub(super) fn check_logs(&self) -> Result<(), TranscriptError> {
        self.contestants.iter().try_for_each(Contestant::check_log)
    }

    /// Plays and judges game number `index`, unless the match is stopped first.
    pub(super) fn play(&mut self, index: usize, report: &dyn Fn(MatchEvent)) -> Result<Option<Finished>, MatchError> {
        let Match { entrants, openings, max_plies, judge, stop, .. } = self.terms;
        let seats = Color::ALL.map(|side| Seat::playing(side, index));
        let title = format!("game {}", index + 1);
        let mut ready = |seat: Seat| {
            let taken =
                self.contestants[seat.index()].take(&title, |failure| report(MatchEvent::Restart(seat, failure)));
            taken.map_err(|failure| MatchError::Unready(seat, failure))
        };
        let engines = [ready(seats[0])?, ready(seats[1])?];

        let [first, second] = &mut [0, 1].map(|side| Paced(&engines[side], &entrants[seats[side].index()].pace));
        let played = game::play([first, second], openings.of_pair(index / 2), *max_plies);
        let names = engines.each_ref().map(|engine| engine.name.clone());
        let mut postmortem = None;
        for (side, engine) in Color::ALL.into_iter().zip(engines) {
            let forfeited = played.as_ref().is_some_and(|played| played.forfeited_by(side));
            postmortem = self.contestants[seats[side.index()].index()].put_back(engine, forfeited).or(postmortem);
        }

        // Here both engines are idle, so judging takes the place of a game and adds nothing to the machine's load.
        Ok(played.and_then(|played| {
            let blunders = match judge {
                Some(judge) => Some(judge.blunders(&played, stop)?),
                None => None,
            };
            Some(Finished { index, names, played, blunders, postmortem })
        }))
    }
}
