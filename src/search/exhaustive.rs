//! An exhaustive search for short wins and losses.
//!
//! The alpha-beta search prunes moves that look bad, so it can miss a win, and it cannot prove that there is none. This
//! search tries every move. Its answers are the table's answers, but it can afford only about twelve plies.

use arrayvec::ArrayVec;
use rustc_hash::FxHashMap;

use super::Evaluator;
use crate::rules::{Color, MoveList, Position, Value};

/// Answers whether a player can force a win within some number of plies. It remembers its results, so a series of
/// questions about related positions costs little more than the hardest of them.
pub(crate) struct ExhaustiveSearch<'a> {
    /// The positions that would draw the game by repetition if they were reached again.
    drawing: &'a [Position],
    /// What is known about the win of a player in a position, by the position's key and that player.
    known: FxHashMap<(u64, Color), WinLength>,
    /// The number of positions that have been visited.
    nodes: u64,
}

/// Bounds on the number of plies that a player needs to win.
#[derive(Clone, Copy)]
struct WinLength {
    min: u16,
    /// `u16::MAX` if no win has been found.
    max: u16,
}

impl<'a> ExhaustiveSearch<'a> {
    /// Creates a search in which reaching any of the `drawing` positions is a draw.
    pub(crate) fn new(drawing: &'a [Position]) -> Self {
        Self { drawing, known: FxHashMap::default(), nodes: 0 }
    }

    /// Returns the number of positions that the search has visited. Unlike time, this count is the same on every
    /// machine.
    pub(crate) fn nodes(&self) -> u64 {
        self.nodes
    }

    /// Returns the value of `position` if the game ends there within `plies` plies under best play, and otherwise
    /// `None`. The game is assumed to reach `position` next.
    pub(crate) fn value_within(&mut self, position: Position, plies: u16) -> Option<Value> {
        let winner = Color::ALL.into_iter().find(|&color| self.wins_within(position, color, plies))?;
        let length = (0..plies).find(|&fewer| self.wins_within(position, winner, fewer)).unwrap_or(plies);
        Some(if winner == position.turn() { Value::Win(length) } else { Value::Loss(length) })
    }

    /// Returns whether `winner` can force a win within `plies` plies, if the game reaches `position` next.
    pub(crate) fn wins_within(&mut self, position: Position, winner: Color, plies: u16) -> bool {
        /// A search of fewer plies than this is quicker than remembering its result, or sorting its moves.
        const MIN_DEEP_PLIES: u16 = 3;
        self.nodes += 1;
        let is_winners_turn = position.turn() == winner;
        // Under best play the winner makes the last move, so a win from the winner's turn has an odd length, and a win
        // from the opponent's turn an even length.
        let plies = plies.saturating_sub(u16::from((plies % 2 == 1) != is_winners_turn));
        if self.drawing.contains(&position) {
            return false;
        } else if position.is_decided() || plies == 0 {
            return position.outcome().is_some_and(|outcome| outcome.winner() == Some(winner));
        } else if position.can_win_at_once() {
            return is_winners_turn;
        } else if is_winners_turn && plies == 1 && position.opponent_can_always_drop() {
            // The only other way to win in one ply is to leave the opponent without a move.
            return false;
        }
        let moves = position.legal_moves();
        let children = moves.iter().map(|&mv| position.play_unchecked(mv));
        if plies < MIN_DEEP_PLIES {
            return self.wins_after(children, is_winners_turn, winner, plies - 1);
        }

        let key = (position.key(), winner);
        let mut length = self.known.get(&key).copied().unwrap_or(WinLength { min: 0, max: u16::MAX });
        if (length.min..length.max).contains(&plies) {
            let mut children = ArrayVec::<_, { MoveList::CAPACITY }>::from_iter(children);
            if !is_winners_turn && plies > MIN_DEEP_PLIES {
                // One defence that holds is enough, so the most promising one is tried first.
                let evaluator = Evaluator::new();
                children.sort_by_cached_key(|&child| (child.can_win_at_once(), evaluator.guess(child)));
            }
            match self.wins_after(children.into_iter(), is_winners_turn, winner, plies - 1) {
                true => length.max = plies,
                false => length.min = plies + 1,
            }
            self.known.insert(key, length);
        }
        length.max <= plies
    }

    /// Returns whether `winner` wins within `plies` plies after a move to one of `children`. On the winner's turn one
    /// such child is enough, and on the opponent's turn all of them must be wins.
    #[inline(always)]
    fn wins_after(
        &mut self,
        mut children: impl Iterator<Item = Position>,
        is_winners_turn: bool,
        winner: Color,
        plies: u16,
    ) -> bool {
        let wins = |child| self.wins_within(child, winner, plies);
        if is_winners_turn { children.any(wins) } else { children.all(wins) }
    }
}

#[cfg(test)]
mod tests {
    use rand::SeedableRng;
    use rand::seq::IndexedRandom;

    use super::*;
    use crate::rules::RuleSet;
    use crate::testing;

    #[test]
    fn values_within_seven_plies_are_those_of_the_table() {
        const PLIES: u16 = 7;
        let rng = &mut rand::rngs::Xoshiro256PlusPlus::seed_from_u64(1);
        for &rules in RuleSet::ALL {
            let table = testing::table(rules);
            let mut step = |at: &Position| Some(at.play_unchecked(*at.legal_moves().choose(rng)?));
            let play = |_| Vec::from_iter(std::iter::successors(Some(Position::start(rules)), &mut step));
            let mut longest = 0;
            for position in (0..testing::rounds(150)).flat_map(play) {
                let value = table.value(position);
                let is_near = value != Value::Draw && value.signed_plies().abs() <= PLIES.into();
                let found = ExhaustiveSearch::new(&[]).value_within(position, PLIES);
                assert_eq!(found, is_near.then_some(value), "{position:?}");
                longest = longest.max(found.map_or(0, Value::signed_plies));
            }
            assert_eq!(longest, i32::from(PLIES));
        }
    }

    #[test]
    fn a_win_through_a_drawing_position_does_not_count() {
        let position = Position::from_sfen("l2/g2/1LG/E2 b E2c 1", RuleSet::ZlapmyLwa).unwrap();
        assert_eq!(ExhaustiveSearch::new(&[]).value_within(position, 3), Some(Value::Win(3)));
        let drawing = [position.play(position.parse_move("2c1b").unwrap()).unwrap()];
        assert_eq!(ExhaustiveSearch::new(&drawing).value_within(position, 3), None);
    }
}
