//! The statistics of a match.
//!
//! Two deterministic engines repeat a game whenever they get the same opening again. A repeated game counts for the
//! score, but not for the error bar or the SPRT, since it is not new evidence.

use std::collections::{HashMap, HashSet};
use std::hash::BuildHasher;

use super::pentanomial::Pentanomial;
use super::tally::Tally;
use crate::coach::BlunderCount;
use crate::program::referee::game::{FinishedGame, Seat};

#[derive(Debug, Default)]
pub(crate) struct MatchStats {
    pub(crate) tally: Tally,
    /// Each opening is played as a pair of games. This counts the pairs in which engine 1 scored 0, ½, 1, 1½ and 2
    /// points.
    pub(crate) pairs: [u32; 5],
    /// Like `pairs`, but without repeated games, for computing the error bar and the SPRT. A pair counts as 1 if both
    /// of its games are new, as ½ if one of them repeats an earlier game, and as 0 if both do.
    pub(crate) evidence: Pentanomial,
    /// The counts for each engine, in command-line order.
    pub(crate) engines: [EngineStats; 2],
    /// How many of the most recent games in a row were exact repeats of earlier games.
    pub(crate) repeats_in_a_row: usize,
    /// A hash of each distinct game.
    seen: HashSet<u64>,
    /// The games that are waiting for the other game of their pair, keyed by the index of the pair.
    unpaired: HashMap<usize, UnpairedGame>,
}

/// One engine's numbers of moves, blunders and forfeited games.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct EngineStats {
    pub(crate) moves: u64,
    /// The engine's blunders. The count stays zero if no tablebase is available to detect them.
    pub(crate) blunders: BlunderCount,
    pub(crate) forfeits: u32,
}

#[derive(Debug)]
struct UnpairedGame {
    /// Engine 1's result: 2 for a win, 1 for a draw, 0 for a loss.
    half_points: usize,
    /// Whether the game differs from every earlier game.
    is_new: bool,
}

impl MatchStats {
    pub(crate) fn add(&mut self, finished: &FinishedGame) {
        let FinishedGame { index, game, opening_plies, winner, reason, blunders, .. } = finished;
        let identity = (finished.side(Seat::One), game.positions(), winner);
        let is_new = self.seen.insert(self.seen.hasher().hash_one(identity));
        self.repeats_in_a_row = if is_new { 0 } else { self.repeats_in_a_row + 1 };

        let half = UnpairedGame { half_points: self.tally.add(*index, *winner), is_new };
        if let Some(other) = self.unpaired.remove(&(index / 2)) {
            let result = half.half_points + other.half_points;
            self.pairs[result] += 1;
            self.evidence.0[result] += (f64::from(half.is_new) + f64::from(other.is_new)) / 2.0;
        } else {
            self.unpaired.insert(index / 2, half);
        }

        for (seat, engine) in Seat::ALL.into_iter().zip(&mut self.engines) {
            let side = finished.side(seat);
            let before_moves = &game.positions()[*opening_plies..game.moves().len()];
            engine.moves += before_moves.iter().filter(|position| position.turn() == side).count() as u64;
            engine.blunders += blunders.unwrap_or_default()[side.index()];
            engine.forfeits += u32::from(reason.is_forfeit() && finished.loser() == Some(seat));
        }
    }

    /// Returns the number of distinct games. Two games are the same if they have the same start position, moves and
    /// result, and the engines had the same colours.
    pub(crate) fn distinct_games(&self) -> usize {
        self.seen.len()
    }

    /// Returns half the width of the Elo difference's 95% interval, or `None` if there are too few distinct games.
    pub(crate) fn elo_error(&self) -> Option<f64> {
        // The reported Elo counts all games, but the error is computed from the distinct games only. So the interval is
        // widened by the gap between the Elo of all games and the Elo of the distinct games.
        let gap = (self.tally.elo()? - self.evidence.elo()?).abs();
        Some(self.evidence.elo_error()? + gap)
    }

    /// Returns whether forfeits decided the match. That is so if most games were forfeited, if forfeits gave the leader
    /// at least half of its lead, or if the score is tied only because of forfeits.
    pub(crate) fn is_decided_by_forfeits(&self) -> bool {
        let [one, two] = self.engines.map(|engine| i64::from(engine.forfeits));
        let lead = i64::from(self.tally.wins) - i64::from(self.tally.losses);
        let lead_by_forfeits = two - one;
        2 * (one + two) > self.tally.games().into()
            || lead_by_forfeits != 0 && 2 * lead_by_forfeits * lead.signum() >= lead.abs()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::program::referee::reason::Reason;
    use crate::rules::Color::{self, First, Second};
    use crate::rules::{Game, Position, RuleSet};

    /// Returns the statistics of games with these winners. In each game the pieces move back and forth, and `plies`
    /// gives the game's length from its index.
    fn stats(winners: &[Option<Color>], plies: impl Fn(usize) -> usize) -> MatchStats {
        let mut stats = MatchStats::default();
        for (index, &winner) in winners.iter().enumerate() {
            let mut game = Game::new(Position::start(RuleSet::Dobutsu));
            for text in ["1d1c", "3a3b", "1c1d", "3b3a"].into_iter().cycle().take(plies(index)) {
                game.play(game.position().parse_move(text).unwrap()).unwrap();
            }
            stats.add(&FinishedGame { winner, ..FinishedGame::new(index, game, 0, Reason::Resignation) });
        }
        stats
    }

    fn figures(stats: &MatchStats) -> [Option<f64>; 2] {
        [stats.tally.elo(), stats.elo_error()].map(|figure| figure.map(f64::round))
    }

    #[test]
    fn three_quarters_of_the_points_are_191_elo() {
        let stats = stats(&[Some(First), Some(Second), None, None].repeat(50), |index| index);
        assert_eq!((stats.pairs, stats.distinct_games()), ([0, 0, 50, 0, 50], 200));
        assert_eq!(figures(&stats), [Some(191.0), Some(46.0)]);
    }

    #[test]
    fn pairs_that_agree_leave_an_error() {
        assert_eq!(figures(&stats(&[None; 4], |index| index)), [Some(0.0), Some(360.0)]);
        assert_eq!(figures(&stats(&[Some(Second); 20], |index| index)), [Some(0.0), Some(92.0)]);
    }

    #[test]
    fn repeated_games_are_no_evidence() {
        let winners = [Some(First), Some(Second), None, None, Some(First), None];
        let [once, often] = [1, 50].map(|rounds| stats(&winners.repeat(rounds), |index| index % 6));
        assert_eq!((often.distinct_games(), often.repeats_in_a_row, often.pairs), (6, 294, [0, 0, 50, 50, 50]));
        assert_eq!((often.evidence, figures(&often)), (once.evidence, figures(&once)));
    }

    #[test]
    fn a_pair_with_one_new_game_counts_half() {
        let stats = stats(&[None; 10], |index| index % 2 * index);
        assert_eq!((stats.distinct_games(), stats.evidence.total()), (6, 3.0));
    }

    #[test]
    fn one_pair_that_is_won_over_and_over_proves_no_lead() {
        let winners = [[None; 2].repeat(50), [Some(First), Some(Second)].repeat(50)].concat();
        let [elo, error] = figures(&stats(&winners, |index| index.min(100)));
        assert!(elo == Some(191.0) && error > elo, "{error:?}");
    }

    #[test]
    fn a_clean_sweep_or_a_single_distinct_pair_has_no_figure() {
        assert_eq!(figures(&stats(&[Some(First), Some(Second)].repeat(5), |index| index)), [None, None]);
        assert_eq!(stats(&[None; 100], |_| 0).elo_error(), None);
    }
}
