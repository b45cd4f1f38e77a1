//! Rates one engine: by games against the levels, and then by a fixed set of critical positions.

mod estimate;
mod examiner;

use std::path::PathBuf;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use rand::SeedableRng;

pub(crate) use self::estimate::{Estimate, Results};
use self::examiner::{Examiner, Schedule};
use super::contestant::Introduction;
use super::event::{Failure, Finished, MatchError};
use super::game::Reason;
use super::openings::Openings;
use super::process::Postmortem;
use super::terms::Entrant;
use super::threads::{self, Events};
use crate::coach::Judgement;
use crate::platform::control::StopToken;
use crate::player::{Level, Player, Rng};
use crate::player::{Sample, Sampler};
use crate::rules::Position;
use crate::tablebase::Tablebase;

/// Any change to the test set needs a new one, since figures from different sets do not compare.
pub(crate) const TEST_SET_VERSION: u32 = 1;
pub(crate) const TEST_SET_SIZE: usize = 1000;

/// The critical positions that are put to every engine under the rules of `table`, which must have the full set.
fn test_set(table: Arc<Tablebase>) -> Vec<Position> {
    let samples = Sampler::held_out(table, TEST_SET_VERSION.into()).into_iter().flatten();
    samples.filter(Sample::is_critical).take(TEST_SET_SIZE).map(|sample| sample.position).collect()
}

/// The terms of a rating. The engine has the first seat, and the levels have the second.
pub(crate) struct Rating {
    pub(crate) entrant: Entrant,
    /// Each is played twice in a row against one level, with the sides swapped.
    pub(crate) openings: Openings,
    pub(crate) games: usize,
    /// That of the full set of pieces, under the rules of the openings.
    pub(crate) table: Arc<Tablebase>,
    /// Chooses the opponents, and their moves.
    pub(crate) seed: u64,
    /// How long the engine may take over a command that needs no thought.
    pub(crate) ready_timeout: Duration,
    /// Where the engine's dialogue is kept.
    pub(crate) log_folder: Option<PathBuf>,
    /// Once this is stopped, the work under way is dropped and no more is begun.
    pub(crate) stop: StopToken,
}

/// What happens in a rating.
pub(crate) enum RatingEvent {
    /// The engine failed between two games or positions, which costs it neither.
    Restart(Failure),
    Game(Level, Finished),
    Answer(Answer),
}

/// What the engine did in a position of the test set.
pub(crate) struct Answer {
    /// The position's place in the set, from 0.
    pub(crate) index: usize,
    pub(crate) position: Position,
    /// Of its move, or else why it made none.
    pub(crate) judgement: Result<Judgement, Reason>,
    /// If it had to be ended.
    pub(crate) postmortem: Option<Postmortem>,
}

/// A rating in which each copy of the engine is ready.
pub(crate) struct Seated<'a> {
    terms: &'a Rating,
    /// At least one.
    examiners: Vec<Examiner<'a>>,
}

impl Rating {
    /// Starts a copy of the engine for each of `players`, which play the levels and must have loaded their table.
    pub(crate) fn seat(&self, players: Vec<Player>) -> Result<Seated<'_>, MatchError> {
        let examiners = (1..).zip(players).map(|(number, player)| Examiner::seat(self, number, player));
        Ok(Seated { terms: self, examiners: examiners.collect::<Result<_, _>>()? })
    }
}

impl Seated<'_> {
    pub(crate) fn introduction(&self) -> &Introduction {
        self.examiners[0].introduction()
    }

    /// Plays for as long as `follow` follows the events. No engine is left running on return.
    pub(crate) fn play<T>(self, follow: impl FnOnce(Events<RatingEvent>) -> T) -> T {
        let Self { terms, examiners } = self;
        // This takes all the cores for a second, so it comes before any clock runs.
        let positions = test_set(Arc::clone(&terms.table));
        let schedule = &Mutex::new(Schedule::new(positions, Rng::seed_from_u64(terms.seed)));
        threads::run(examiners, &terms.stop, |examiner, report| examiner.work(schedule, report), follow)
    }
}
