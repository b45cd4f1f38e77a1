//! The schedule of a match: each opening is played twice, with the sides swapped.

use std::collections::{BTreeMap, HashSet};

use crate::program::referee::game::FinishedGame;
use crate::program::referee::openings::Openings;
use crate::program::referee::runner::Schedule;
use crate::program::referee::stats::{MatchStats, Sprt};
use crate::program::referee::worker::{Assignment, Event};

pub(crate) struct MatchSchedule {
    openings: Openings,
    /// The number of games to play. `None` means until the SPRT is decided.
    pub(crate) games: Option<usize>,
    pub(crate) sprt: Option<Sprt>,
    pub(crate) stats: MatchStats,
    /// The SPRT's log-likelihood ratio after the games so far. It stays 0 without an SPRT.
    pub(crate) llr: f64,
    /// The index of the first game that has not been given out or skipped.
    next_index: usize,
    /// The indices of the games that are counted in `stats`.
    counted: HashSet<usize>,
    /// The games that have been given out but not counted, by index. The value is `None` while a game is running.
    pending: BTreeMap<usize, Option<FinishedGame>>,
}

impl MatchSchedule {
    pub(crate) fn new(openings: Openings, games: Option<usize>, sprt: Option<Sprt>) -> Self {
        let (stats, counted, pending) = Default::default();
        Self { openings, games, sprt, stats, llr: 0.0, next_index: 0, counted, pending }
    }

    /// Returns whether the game with this index belongs to the match and has not been counted yet.
    pub(crate) fn needs(&self, index: usize) -> bool {
        self.games.is_none_or(|games| index < games) && !self.counted.contains(&index) && !self.is_complete()
    }

    /// Counts a game. A game from an earlier run of the match that is counted here will not be played again.
    pub(crate) fn count(&mut self, game: &FinishedGame) {
        self.counted.insert(game.index);
        self.stats.add(game);
        self.llr = self.sprt.map_or(0.0, |sprt| sprt.llr(&self.stats.evidence));
    }

    /// Returns whether an SPRT without a limit on games cannot end, because every opening only repeats earlier games.
    pub(crate) fn only_repeats(&self) -> bool {
        /// With few openings, even engines that vary their moves repeat some games by chance.
        const MIN_REPEATS: usize = 200;
        self.games.is_none() && self.stats.repeats_in_a_row >= MIN_REPEATS.max(2 * self.openings.known())
    }
}

impl Schedule for MatchSchedule {
    fn next_assignment(&mut self) -> Option<Assignment> {
        let index =
            (self.next_index..).find(|index| !self.counted.contains(index)).filter(|&index| self.needs(index))?;
        self.next_index = index + 1;
        self.pending.insert(index, None);
        Some(Assignment::Game { index, opening: self.openings.of_pair(index / 2), level: None })
    }

    fn record(&mut self, event: Event) -> Vec<Event> {
        let Event::Game(game) = event else { return vec![event] };
        let index = game.index;
        self.pending.insert(index, Some(game));
        let mut counted = Vec::new();
        // An SPRT counts the games in the order of their indices. It then ends after the same game at any concurrency,
        // whether or not the match was resumed, and short games get no extra weight by finishing first.
        while !self.is_complete()
            && let Some(&next) = if self.sprt.is_some() { self.pending.keys().next() } else { Some(&index) }
            && let Some(game) = self.pending.get_mut(&next).and_then(Option::take)
        {
            self.pending.remove(&next);
            self.count(&game);
            counted.push(Event::Game(game));
        }
        counted
    }

    fn is_complete(&self) -> bool {
        self.games == Some(self.counted.len()) || Sprt::verdict(self.llr).is_some() || self.only_repeats()
    }
}
