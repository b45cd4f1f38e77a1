//! Sets traps: among equally good moves, chooses the one after which an imperfect opponent is most likely to blunder.
//!
//! In a drawn game, both sides often have very few moves that keep the draw. What matters most is then how long the
//! opponent has to keep finding those moves before a repetition ends the game. So the planner follows the moves that
//! keep the draw for several turns, and adds up the opponent's probabilities of a blunder along the way.

use std::rc::Rc;

use rand::RngExt;
use rustc_hash::FxHashMap;

use super::Rng;
use super::continuation::Continuation;
use super::fallible::{REPEATED_BLUNDER_FACTOR, REPETITION_FACTOR, WeightedMoves};
use crate::rules::{Game, Move, Position};
use crate::tablebase::ValuedMoves;

/// The maximum number of distinct positions whose moves are looked up in the table while planning a trap. This many
/// positions take a few milliseconds.
const MAX_POSITIONS: usize = 150;
/// The maximum number of positions visited while planning a trap, counting repeat visits. This second limit is needed
/// because even a few distinct positions can be reached by very many paths.
const MAX_VISITS: usize = 30 * MAX_POSITIONS;
/// When the planner stops looking ahead in a position that has not occurred before, it assumes that the opponent will
/// blunder later with this probability.
const CHANCE_BEYOND: f64 = 0.7;

/// Chooses the move that sets the best trap. `moves` must not be empty, and its moves must all be equally good and must
/// not win. `is_drawn` says whether the game's current position is a draw according to the table, and `moves_of` looks
/// up the moves of a position there.
///
/// The planner stops looking ahead when `hurry` returns true.
pub(super) fn choose(
    moves_of: &dyn Fn(Position) -> ValuedMoves,
    game: &Game,
    is_drawn: bool,
    moves: &[Move],
    rng: &mut Rng,
    hurry: &dyn Fn() -> bool,
) -> Move {
    let position = game.position();
    // In a lost position the planner looks only one move ahead, and more randomness is added so that games vary.
    let (max_turns, luck) = if is_drawn { (20, 0.01) } else { (1, 0.25) };
    let mut planner =
        Planner { moves_of, hurry, weighted: FxHashMap::default(), path: Continuation::new(game), visits: 0 };
    let mut chances = vec![0.0; moves.len()];
    for turns in (0..max_turns).take_while(|_| moves.len() > 1) {
        let deeper = moves.iter().map(|&mv| planner.before_reply(position.play_unchecked(mv), turns)).collect();
        let Some(deeper) = deeper else { break };
        chances = deeper;
    }
    // A move that continues the game gets a bonus of 1. It therefore always outranks a move that draws at once, despite
    // the random amount that is added to each rank.
    let goes_on = moves.iter().map(|&mv| !game.would_draw(position.play_unchecked(mv)));
    let ranks = goes_on.zip(chances).map(|(goes_on, chance)| f64::from(goes_on) + chance + rng.random_range(0.0..luck));
    moves.iter().zip(ranks).max_by(|a, b| a.1.total_cmp(&b.1)).map_or(moves[0], |(mv, _)| *mv)
}

/// Computes the probability that the opponent blunders before the game is drawn by repetition.
///
/// Its methods return `None` once the planner has used up its work or its time.
struct Planner<'a> {
    moves_of: &'a dyn Fn(Position) -> ValuedMoves,
    hurry: &'a dyn Fn() -> bool,
    weighted: FxHashMap<Position, Rc<WeightedMoves>>,
    path: Continuation<'a>,
    visits: usize,
}

impl Planner<'_> {
    /// Returns the probability that the opponent blunders at some point after `position` is reached. If reaching
    /// `position` draws the game, the probability is 0. Otherwise `weigh` computes it from the position's moves.
    fn enter(
        &mut self,
        position: Position,
        weigh: impl FnOnce(&mut Self, &WeightedMoves) -> Option<f64>,
    ) -> Option<f64> {
        if self.path.would_draw(position) {
            return Some(0.0);
        }
        self.visits += 1;
        // Only the time limit can stop the planner from examining the opponent's immediate reply. The limits on
        // positions and visits apply to deeper positions.
        let is_over_budget = self.weighted.len() >= MAX_POSITIONS || self.visits > MAX_VISITS;
        if is_over_budget && !self.path.ahead.is_empty() || (self.hurry)() {
            return None;
        }
        let moves = Rc::clone(
            self.weighted
                .entry(position)
                .or_insert_with(|| Rc::new(WeightedMoves::of(position, &(self.moves_of)(position)))),
        );
        self.path.ahead.push(position);
        let chance = weigh(self, &moves);
        self.path.ahead.pop();
        chance
    }

    /// Returns the probability that the opponent, who is to move in `position`, blunders now or later. `turns` is how
    /// many of the engine's own moves to look ahead.
    fn before_reply(&mut self, position: Position, turns: u32) -> Option<f64> {
        let risk = if self.path.occurrences(position) > 0 { REPEATED_BLUNDER_FACTOR } else { 1.0 };
        self.enter(position, |planner, moves| {
            let mut chance = risk * moves.unsound;
            let mut total = risk * moves.unsound + f64::MIN_POSITIVE;
            for &(reached, base_weight) in &moves.sound {
                let seen = planner.path.occurrences(reached);
                let weight = if seen > 0 { REPETITION_FACTOR * base_weight } else { base_weight };
                let later = match turns {
                    0 => CHANCE_BEYOND * (1.0 - seen.min(2) as f64 / 2.0),
                    _ => planner.before_own_move(reached, turns)?,
                };
                chance += weight * later;
                total += weight;
            }
            Some(chance / total)
        })
    }

    fn before_own_move(&mut self, position: Position, turns: u32) -> Option<f64> {
        self.enter(position, |planner, moves| {
            let better = |best: f64, &(reached, _)| Some(best.max(planner.before_reply(reached, turns - 1)?));
            moves.sound.iter().try_fold(0.0, better)
        })
    }
}
