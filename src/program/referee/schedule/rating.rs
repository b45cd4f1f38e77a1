//! The schedule of `rate`. The engine first plays games against the built-in levels, and is then asked for one move in
//! each of a fixed set of test positions.

use std::iter::Enumerate;
use std::vec;

use rand::{RngExt, SeedableRng};

use crate::coach::{Judgement, Verdict};
use crate::player::{Level, Rng, test_set};
use crate::program::referee::openings::Openings;
use crate::program::referee::reason::Reason;
use crate::program::referee::runner::Schedule;
use crate::program::referee::stats::LevelResults;
use crate::program::referee::worker::{Assignment, Event};
use crate::rules::{Position, RuleSet};

pub(crate) struct RatingSchedule {
    openings: Openings,
    /// The number of games to play.
    pub(crate) games: usize,
    /// The index of the next game to send to a worker.
    next_index: usize,
    /// The opponent in the current pair of games.
    opponent: Level,
    /// The test positions that have not been sent to a worker yet, with their indices.
    positions: Enumerate<vec::IntoIter<Position>>,
    /// The random number generator that picks each opponent's level and the seed for its moves.
    rng: Rng,
    /// The results of all games so far. A forfeit counts as a loss.
    pub(crate) results: LevelResults,
    /// The results of the games that the engine did not forfeit.
    pub(crate) results_without_forfeits: LevelResults,
    /// The reason for each forfeited game.
    pub(crate) forfeits: Vec<Reason>,
    /// The number of test positions in which the engine has been asked for a move so far.
    pub(crate) positions_asked: usize,
    /// The engine's blunders in the test positions: for each, the position's index and the coach's judgement of the
    /// move.
    pub(crate) blunders: Vec<(usize, Judgement)>,
    /// One entry for each test position in which the engine resigned or forfeited, saying why it gave no legal move.
    pub(crate) unanswered: Vec<Reason>,
}

impl RatingSchedule {
    pub(crate) fn new(openings: Openings, games: usize, rules: RuleSet, seed: u64) -> Self {
        Self {
            openings,
            games,
            next_index: 0,
            opponent: Level::BEGINNER,
            positions: Vec::from_iter(test_set::positions(rules)).into_iter().enumerate(),
            rng: Rng::seed_from_u64(seed),
            results: LevelResults::default(),
            results_without_forfeits: LevelResults::default(),
            forfeits: Vec::new(),
            positions_asked: 0,
            blunders: Vec::new(),
            unanswered: Vec::new(),
        }
    }
}

impl Schedule for RatingSchedule {
    fn next_assignment(&mut self) -> Option<Assignment> {
        let index = self.next_index;
        if index == self.games {
            return self.positions.next().map(|(index, position)| Assignment::Position { index, position });
        }
        self.next_index += 1;
        if index.is_multiple_of(2) {
            self.opponent = self.results.next_opponent(&mut self.rng);
        }
        let level = Some((self.opponent, self.rng.random()));
        Some(Assignment::Game { index, opening: self.openings.of_pair(index / 2), level })
    }

    fn record(&mut self, event: Event) -> Vec<Event> {
        match &event {
            Event::Game(game) => {
                let level = game.level.expect("each game of a rating has a level");
                self.results.against(level).add(game.index, game.winner);
                if game.reason.is_forfeit() {
                    self.forfeits.push(game.reason.clone());
                } else {
                    self.results_without_forfeits.against(level).add(game.index, game.winner);
                }
            }
            Event::Answer(answer) => {
                self.positions_asked += 1;
                match &answer.judgement {
                    Ok(judged) if judged.verdict == Verdict::Blunder => {
                        self.blunders.push((answer.index, judged.clone()))
                    }
                    Ok(_) => {}
                    Err(reason) => self.unanswered.push(reason.clone()),
                }
            }
            Event::Restart(..) | Event::Waiting(_) => {}
        }
        vec![event]
    }

    fn is_complete(&self) -> bool {
        self.results.games() as usize == self.games && self.positions_asked == test_set::SIZE
    }
}
