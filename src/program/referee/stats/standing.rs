//! All that is known after the games so far.
//!
//! Engines that leave nothing to chance repeat a game whenever they meet its opening again. It counts for the score,
//! but it is no new evidence.

use std::collections::{HashMap, HashSet};
use std::hash::BuildHasher;

use super::pentanomial::Pentanomial;
use super::tally::Tally;
use crate::coach::BlunderCount;
use crate::program::referee::{Finished, Seat};

#[derive(Debug, Default)]
pub(crate) struct Standing {
    pub(crate) tally: Tally,
    /// How many pairs have brought the first seat 0, ½, 1, 1½ and 2 points.
    pub(crate) pairs: [u32; 5],
    /// The same, where each distinct game counts as half a pair, and a repeated one as nothing.
    pub(crate) evidence: Pentanomial,
    /// By seat.
    pub(crate) conduct: [Conduct; 2],
    /// How many of the latest games were all repeats.
    pub(crate) repeats_in_a_row: usize,
    /// A hash of each distinct game.
    seen: HashSet<u64>,
    /// The games whose twin is still to come, by pair.
    unpaired: HashMap<usize, Half>,
}

/// How one engine has played, whatever came of it.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Conduct {
    pub(crate) moves: u64,
    /// Only of games that were judged.
    pub(crate) blunders: BlunderCount,
    pub(crate) forfeits: u32,
}

/// One game of a pair.
#[derive(Debug)]
struct Half {
    half_points: usize,
    is_new: bool,
}

impl Standing {
    pub(crate) fn add(&mut self, finished: &Finished) {
        let Finished { index, played, blunders, .. } = finished;
        let identity = (finished.side(Seat::One), played.game.positions(), played.winner);
        let is_new = self.seen.insert(self.seen.hasher().hash_one(identity));
        self.repeats_in_a_row = if is_new { 0 } else { self.repeats_in_a_row + 1 };

        let half = Half { half_points: self.tally.add(*index, played.winner), is_new };
        if let Some(twin) = self.unpaired.remove(&(index / 2)) {
            let result = half.half_points + twin.half_points;
            self.pairs[result] += 1;
            self.evidence.0[result] += (f64::from(half.is_new) + f64::from(twin.is_new)) / 2.0;
        } else {
            self.unpaired.insert(index / 2, half);
        }

        for (seat, conduct) in Seat::ALL.into_iter().zip(&mut self.conduct) {
            let side = finished.side(seat);
            let before_moves = &played.game.positions()[played.opening_plies..played.game.moves().len()];
            conduct.moves += before_moves.iter().filter(|position| position.turn() == side).count() as u64;
            conduct.blunders += blunders.unwrap_or_default()[side.index()];
            conduct.forfeits += u32::from(played.forfeited_by(side));
        }
    }

    /// How many games differ in their start, their moves, their result, or the engines' sides.
    pub(crate) fn distinct_games(&self) -> usize {
        self.seen.len()
    }

    /// Half the width of the Elo difference's 95% interval, if there is enough evidence for one.
    pub(crate) fn elo_error(&self) -> Option<f64> {
        // Repeats may have pulled the score away from what the evidence says, and the interval must reach that too.
        let pull = (self.tally.elo()? - self.evidence.elo()?).abs();
        Some(self.evidence.elo_error()? + pull)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::program::referee::game::{Played, Reason};
    use crate::rules::Color::{self, First, Second};
    use crate::rules::{Game, Position, RuleSet};

    /// Games with these winners. Game number `index` steps back and forth for `plies(index)`.
    fn standing(winners: &[Option<Color>], plies: impl Fn(usize) -> usize) -> Standing {
        let mut standing = Standing::default();
        for (index, &winner) in winners.iter().enumerate() {
            let mut game = Game::new(Position::start(RuleSet::Dobutsu));
            for text in ["1d1c", "3a3b", "1c1d", "3b3a"].into_iter().cycle().take(plies(index)) {
                game.play(game.position().parse_move(text).unwrap()).unwrap();
            }
            let played = Played { game, opening_plies: 0, winner, reason: Reason::Resignation, late_moves: [0; 2] };
            standing.add(&Finished { index, names: Default::default(), played, blunders: None, postmortem: None });
        }
        standing
    }

    fn figures(standing: &Standing) -> [Option<f64>; 2] {
        [standing.tally.elo(), standing.elo_error()].map(|figure| figure.map(f64::round))
    }

    #[test]
    fn three_quarters_of_the_points_are_191_elo() {
        let standing = standing(&[Some(First), Some(Second), None, None].repeat(50), |index| index);
        assert_eq!((standing.pairs, standing.distinct_games()), ([0, 0, 50, 0, 50], 200));
        assert_eq!(figures(&standing), [Some(191.0), Some(46.0)]);
    }

    #[test]
    fn pairs_that_agree_leave_an_error() {
        assert_eq!(figures(&standing(&[None; 4], |index| index)), [Some(0.0), Some(360.0)]);
        assert_eq!(figures(&standing(&[Some(Second); 20], |index| index)), [Some(0.0), Some(92.0)]);
    }

    #[test]
    fn repeated_games_are_no_evidence() {
        let winners = [Some(First), Some(Second), None, None, Some(First), None];
        let [once, often] = [1, 50].map(|rounds| standing(&winners.repeat(rounds), |index| index % 6));
        assert_eq!((often.distinct_games(), often.repeats_in_a_row, often.pairs), (6, 294, [0, 0, 50, 50, 50]));
        assert_eq!((often.evidence, figures(&often)), (once.evidence, figures(&once)));
    }

    #[test]
    fn a_pair_with_one_new_game_counts_half() {
        let standing = standing(&[None; 10], |index| index % 2 * index);
        assert_eq!((standing.distinct_games(), standing.evidence.total()), (6, 3.0));
    }

    #[test]
    fn one_pair_that_is_won_over_and_over_proves_no_lead() {
        let winners = [[None; 2].repeat(50), [Some(First), Some(Second)].repeat(50)].concat();
        let [elo, error] = figures(&standing(&winners, |index| index.min(100)));
        assert!(elo == Some(191.0) && error > elo, "{error:?}");
    }

    #[test]
    fn a_clean_sweep_or_a_single_distinct_pair_has_no_figure() {
        assert_eq!(figures(&standing(&[Some(First), Some(Second)].repeat(5), |index| index)), [None, None]);
        assert_eq!(standing(&[None; 100], |_| 0).elo_error(), None);
    }
}
