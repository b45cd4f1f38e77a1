//! Runs a match: paired games, several at a time.

use std::sync::atomic::{AtomicUsize, Ordering};

use super::contestant::Introduction;
use super::event::{MatchError, MatchEvent};
use super::pairing::Pairing;
use super::terms::{Match, Seat};
use super::threads::{self, Events};

/// A match in which every engine is ready.
pub(crate) struct Seated<'a> {
    terms: &'a Match,
    /// At least one.
    pairings: Vec<Pairing<'a>>,
}

impl Match {
    /// Starts the engines, one after another, so that none takes the processor from a game or from another's start.
    pub(crate) fn seat(&self) -> Result<Seated<'_>, MatchError> {
        let pairings = (1..=self.concurrency.min(self.games).max(1)).map(|number| Pairing::seat(self, number));
        Ok(Seated { terms: self, pairings: pairings.collect::<Result<_, _>>()? })
    }
}

impl Seated<'_> {
    pub(crate) fn introduction(&self, seat: Seat) -> &Introduction {
        self.pairings[0].introduction(seat)
    }

    /// Plays for as long as `follow` follows the events. No engine is left running on return.
    pub(crate) fn play<T>(self, follow: impl FnOnce(Events<MatchEvent>) -> T) -> T {
        let Self { terms, pairings } = self;
        let next_game = &AtomicUsize::new(0);
        threads::run(pairings, &terms.stop, |pairing, report| play_games(terms, pairing, next_game, report), follow)
    }
}

/// Has `pairing` play each game that no other has taken.
fn play_games(
    terms: &Match,
    mut pairing: Pairing,
    next_game: &AtomicUsize,
    report: &dyn Fn(MatchEvent),
) -> Result<(), MatchError> {
    let indices = std::iter::repeat_with(|| next_game.fetch_add(1, Ordering::Relaxed));
    for index in indices.take_while(|&index| index < terms.games && !terms.stop.is_stopped()) {
        if let Some(finished) = pairing.play(index, report)? {
            report(MatchEvent::Game(finished));
        }
        pairing.check_logs()?;
    }
    Ok(())
}
