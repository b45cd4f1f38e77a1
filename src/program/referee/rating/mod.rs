//! Rates one engine: by games against the levels, and then by a fixed set of critical positions.

mod examiner;
mod terms;

use std::sync::Mutex;

use rand::SeedableRng;

use self::examiner::{Examiner, Schedule};
pub(crate) use self::terms::{Answer, Rating, RatingEvent};
use super::contestant::Introduction;
use super::event::MatchError;
pub(crate) use super::stats::{Estimate, Results};
use super::threads::{self, Events};
use crate::player::test_set;
pub(crate) use crate::player::test_set::{SIZE as TEST_SET_SIZE, VERSION as TEST_SET_VERSION};
use crate::player::{Player, Rng};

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
        let positions = test_set::positions(terms.table.rules()).collect();
        let schedule = &Mutex::new(Schedule::new(positions, Rng::seed_from_u64(terms.seed)));
        threads::run(examiners, &terms.stop, |examiner, report| examiner.work(schedule, report), follow)
    }
}
