//! The schedule of a match: each opening is played twice, with the sides swapped.

use std::collections::{BTreeMap, HashMap, HashSet};

use crate::program::referee::game::FinishedGame;
use crate::program::referee::openings::Openings;
use crate::program::referee::runner::Schedule;
use crate::program::referee::stats::{MatchStats, Sprt, SprtState};
use crate::program::referee::worker::{Assignment, Event};

pub(crate) struct MatchSchedule {
    openings: Openings,
    /// The number of games to play. `None` means that play continues until the statistical test in `sprt` reaches a
    /// verdict.
    pub(crate) games: Option<usize>,
    pub(crate) sprt: Option<SprtState>,
    pub(crate) stats: MatchStats,
    /// The games that an earlier run of the match finished but did not count, keyed by index. They are counted in
    /// index order like the other games, but are not played again.
    pub(crate) uncounted: HashMap<usize, FinishedGame>,
    /// The index of the first game that has been neither sent to a worker nor skipped as already played.
    next_index: usize,
    /// The indices of the games that are counted in `stats`.
    counted: HashSet<usize>,
    /// The games that have been sent to a worker but are not in `stats` yet, keyed by index. The value is `None` while
    /// a game is running.
    pending: BTreeMap<usize, Option<FinishedGame>>,
}

impl MatchSchedule {
    pub(crate) fn new(openings: Openings, games: Option<usize>, sprt: Option<Sprt>) -> Self {
        let (stats, uncounted, counted, pending): (MatchStats, _, _, _) = Default::default();
        let sprt = sprt.map(|sprt| sprt.state(&stats.evidence));
        Self { openings, games, sprt, stats, uncounted, next_index: 0, counted, pending }
    }

    /// Returns whether the game with this index belongs to the match and has not been counted yet.
    pub(crate) fn needs(&self, index: usize) -> bool {
        self.games.is_none_or(|games| index < games) && !self.counted.contains(&index) && !self.is_complete()
    }

    /// Adds a game to the statistics. A resumed match also calls this for its saved games, so that they are not played
    /// again.
    pub(crate) fn count(&mut self, game: &FinishedGame) {
        self.counted.insert(game.index);
        self.stats.add(game);
        self.sprt = self.sprt.map(|sprt| sprt.bounds.state(&self.stats.evidence));
    }

    /// Returns whether a match without a fixed length should be given up, because the engines keep replaying earlier
    /// games move for move. Repeated games add no evidence, so the statistical test (SPRT) would never reach a verdict.
    pub(crate) fn only_repeats(&self) -> bool {
        /// The minimum number of repeated games in a row. It is high because, with few openings, even engines that vary
        /// their moves repeat some games by chance.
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
        // The opening is generated even for a finished game, because `only_repeats` depends on the number of openings.
        let new_game = Assignment::Game { index, opening: self.openings.of_pair(index / 2), level: None };
        Some(self.uncounted.remove(&index).map_or(new_game, Assignment::Finished))
    }

    fn record(&mut self, event: Event) -> Vec<Event> {
        let Event::Game(game) = event else { return vec![event] };
        // With an SPRT (the statistical test that ends the match), games are counted in index order and not in the
        // order in which they finish. The test then ends after the same game at any concurrency, and whether or not the
        // match was resumed. It also keeps short games from getting extra weight by finishing first.
        if self.sprt.is_some() && self.pending.keys().next() != Some(&game.index) {
            self.pending.insert(game.index, Some(game.clone()));
            return vec![Event::Waiting(game)];
        }
        let mut counted = Vec::new();
        let mut next = Some(game);
        while let Some(game) = next.filter(|_| !self.is_complete()) {
            self.pending.remove(&game.index);
            self.count(&game);
            counted.push(Event::Game(game));
            next = self.pending.values_mut().next().and_then(Option::take);
        }
        counted
    }

    fn is_complete(&self) -> bool {
        self.games == Some(self.counted.len())
            || self.sprt.is_some_and(|sprt| sprt.verdict.is_some())
            || self.only_repeats()
    }
}
