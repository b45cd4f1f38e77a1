//! A match: paired games, several at a time.

use std::io;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::mpsc;
use std::thread;

use super::engine::{Engine, Entrant};
use super::game::{self, Finished, Played, Reason, TimeControl};
use super::process::EngineError;
use crate::control::StopToken;
use crate::notation::Echo;
use crate::rules::{Color, Position};

/// The terms of a match.
pub(crate) struct Match {
    pub(crate) entrants: [Entrant; 2],
    /// Each is played twice in a row, with the sides swapped. At least one; they are reused if they run out.
    pub(crate) openings: Vec<Position>,
    pub(crate) games: usize,
    pub(crate) control: TimeControl,
    /// A game that lasts this long is a draw.
    pub(crate) most_plies: usize,
    pub(crate) concurrency: usize,
    /// Once this is stopped, the games under way are dropped and no more are begun.
    pub(crate) stop: StopToken,
}

impl Match {
    /// Plays the match, and hands each game to `finished` as it ends. `warn` hears doubts about the set-up.
    ///
    /// It fails if a program cannot be started, or if `finished` fails.
    pub(crate) fn run(
        &self,
        warn: &(dyn Fn(String) + Sync),
        mut finished: impl FnMut(Finished) -> io::Result<()>,
    ) -> io::Result<()> {
        let (next_game, (results, inbox)) = (&AtomicUsize::new(0), mpsc::channel());
        thread::scope(|scope| {
            for _ in 0..self.concurrency.min(self.games) {
                let results = results.clone();
                scope.spawn(move || {
                    let mut pairing = Pairing { terms: self, warn, engines: [None, None] };
                    let indices = std::iter::repeat_with(|| next_game.fetch_add(1, Ordering::Relaxed));
                    let games = indices
                        .take_while(|&index| index < self.games)
                        .map_while(|index| pairing.play(index).transpose());
                    // The receiver only goes once the match is called off.
                    let _ = games.into_iter().try_for_each(|game| results.send(game).map_err(drop));
                    pairing.engines.into_iter().flatten().for_each(Engine::quit);
                });
            }
            drop(results);
            inbox.into_iter().try_for_each(|game| finished(game?)).inspect_err(|_| self.stop.stop())
        })
    }
}

/// One thread's pair of engines, by entrant. One that has failed is started afresh for the next game.
struct Pairing<'a> {
    terms: &'a Match,
    warn: &'a dyn Fn(String),
    engines: [Option<Engine>; 2],
}

impl Pairing<'_> {
    /// Plays game number `index`, unless the user interrupts it.
    fn play(&mut self, index: usize) -> io::Result<Option<Finished>> {
        let Match { openings, control, most_plies, .. } = self.terms;
        let start = openings[index / 2 % openings.len()];
        let entrant_of = |color: Color| usize::from(color != Finished::first_entrant(index));
        let mut unready = Vec::new();
        for color in Color::ALL {
            unready.extend(self.prepare(entrant_of(color), start, index == 0)?.err().map(|error| (color, error)));
        }

        let engines = Color::ALL.map(|color| self.engines[entrant_of(color)].as_ref().expect("both were just started"));
        let names = engines.map(|engine| engine.name.clone());
        let played = match unready.first() {
            Some(&(color, error)) => Reason::of_error(error).map(|reason| Played::forfeit(start, color, reason)),
            None => game::play(engines, start, control, *most_plies),
        };
        let Some(played) = played else { return Ok(None) };
        let failed = played.winner.filter(|_| played.reason.is_failure()).map(|winner| !winner);
        let remains = failed.and_then(|color| self.engines[entrant_of(color)].take()?.end());
        for (color, _) in unready {
            self.engines[entrant_of(color)] = None;
        }
        Ok(Some(Finished { index, names, played, remains }))
    }

    /// Starts `entrant`'s engine if need be, and readies it for a game.
    fn prepare(&mut self, entrant: usize, start: Position, warns: bool) -> io::Result<Result<(), EngineError>> {
        let (slot, entrant) = (&mut self.engines[entrant], &self.terms.entrants[entrant]);
        if let Some(engine) = slot {
            return Ok(engine.new_game());
        }
        let cannot_start = |error: io::Error| {
            io::Error::other(format!("cannot start '{}': {error}", Echo::long(&entrant.command.program)))
        };
        let engine = slot.insert(Engine::spawn(entrant, self.terms.stop.clone()).map_err(cannot_start)?);
        let warn = if warns { self.warn } else { &drop };
        Ok(engine.introduce(entrant, start.rules(), warn).and_then(|()| engine.new_game()))
    }
}
