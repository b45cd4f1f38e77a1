//! Runs a match: paired games, several at a time.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::mpsc;
use std::thread;

use super::event::{MatchError, MatchEvent};
use super::pairing::Pairing;
use super::terms::{Match, Seat};

/// What happens in a match, as it happens. It ends with the last game, or once the match is stopped.
pub(crate) type Events = mpsc::IntoIter<Result<MatchEvent, MatchError>>;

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
    /// A sentence for each sign that an engine is set up wrongly.
    pub(crate) fn doubts(&self) -> impl Iterator<Item = String> {
        let doubts = |seat| self.pairings[0].doubts(seat).iter().map(move |doubt| format!("engine {seat} {doubt}"));
        Seat::ALL.into_iter().flat_map(doubts)
    }

    /// Plays for as long as `follow` follows the events. No engine is left running on return.
    pub(crate) fn play<T>(self, follow: impl FnOnce(Events) -> T) -> T {
        let Self { terms, pairings } = self;
        let next_game = &AtomicUsize::new(0);
        let (sender, inbox) = mpsc::channel();
        thread::scope(|scope| {
            // Sending fails only when nobody follows any more.
            let report = move |news| drop(sender.send(news));
            for pairing in pairings {
                let report_there = report.clone();
                let work = move || match play_games(terms, pairing, next_game, &|event| report_there(Ok(event))) {
                    // After a stop no engine gets ready, which is no fault of its own.
                    Err(error) if !terms.stop.is_stopped() => report_there(Err(error)),
                    _ => {}
                };
                if let Err(error) = thread::Builder::new().spawn_scoped(scope, work) {
                    report(Err(MatchError::Thread(error)));
                }
            }
            drop(report);
            let followed = follow(inbox.into_iter());
            terms.stop.stop();
            followed
        })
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
