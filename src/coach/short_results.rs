//! What the coach knows exactly even without a table: the wins and losses that an exhaustive search can reach.

use crate::platform::control::StopToken;
use crate::player::Bounds;
use crate::rules::{Game, Move, Value};
use crate::search::ExhaustiveSearch;

/// Every win and loss of at most `plies` plies among the legal moves of one position.
#[derive(Clone, Debug)]
pub(super) struct ShortResults {
    pub(super) plies: u16,
    /// Each legal move, with its exact value if that is such a win or loss.
    moves: Vec<(Move, Option<Value>)>,
}

impl ShortResults {
    /// Searches the current position of `game` one ply deeper at a time, up to `max_plies`. The search ends earlier if
    /// it becomes too large or `stop` is stopped.
    pub(super) fn find(game: &Game, max_plies: u16, stop: &StopToken) -> Self {
        /// No deeper search is begun after this many positions have been visited. A further ply multiplies the count
        /// by about three, so a whole search takes some tens of milliseconds.
        const MAX_NODES: u64 = 200_000;
        let position = game.position();
        let mut search = ExhaustiveSearch::new(game.drawing_positions());
        let mut results = Self { plies: 0, moves: position.legal_moves().iter().map(|&mv| (mv, None)).collect() };
        while results.plies < max_plies && search.nodes() < MAX_NODES && !stop.is_stopped() {
            for (mv, value) in results.moves.iter_mut().filter(|(_, value)| value.is_none()) {
                *value = search.value_within(position.play_unchecked(*mv), results.plies).map(Value::one_ply_earlier);
            }
            results.plies += 1;
            if results.moves.iter().all(|(_, value)| value.is_some()) {
                results.plies = u16::MAX;
            }
        }
        results
    }

    /// Returns the exact value of the legal move `mv`, or `None` if it is not a short win or loss.
    pub(super) fn value(&self, mv: Move) -> Option<Value> {
        self.moves.iter().find(|&&(other, _)| other == mv)?.1
    }

    /// Returns a sort key for the legal move `mv`. Short wins come first and short losses last, each in the order that
    /// the table would give them. All other moves have equal keys.
    pub(super) fn sort_key(&self, mv: Move) -> impl Ord + use<> {
        let index = self.moves.iter().position(|&(other, value)| other == mv && value.is_some());
        (std::cmp::Reverse(self.value(mv).unwrap_or(Value::Draw)), index)
    }

    /// Returns `bounds`, which are known for the legal move `mv`, narrowed by the results of this search.
    pub(super) fn narrow(&self, mv: Move, bounds: Bounds) -> Bounds {
        let longer = self.plies.saturating_add(1);
        self.value(mv).map_or(
            Bounds { worst: bounds.worst.max(Value::Loss(longer)), best: bounds.best.min(Value::Win(longer)) },
            Bounds::exactly,
        )
    }
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;

    use crate::coach::{Coach, Outlook};
    use crate::player::{Level, Player, Sampler};
    use crate::rules::{Game, RuleSet, Value};
    use crate::tablebase::Tablebases;
    use crate::testing;

    #[test]
    fn settled_judgements_and_hints_without_a_table_agree_with_the_table() {
        let tables = Tablebases::in_folder(testing::tables());
        let [mut knowing, mut searching] = [(); 2].map(|()| Player::with_tables(tables.clone()).unwrap());
        searching.set_uses_tables(false);
        let (mut judged, mut unsettled, mut mistakes) = (0, 0, 0);
        for &rules in RuleSet::ALL {
            let samples = Sampler::new(Arc::new(testing::table(rules)), 5).unwrap().take(testing::rounds(20) as usize);
            for (sample, level) in samples.zip([0, 2, 3, 3, 20].map(Level::clamped).into_iter().cycle()) {
                let game = Game::new(sample.position);
                let (mut exact, mut early) = (Coach::new(&mut knowing, level), Coach::new(&mut searching, level));
                let choices = early.value_moves(&game, None);
                for &(mv, value) in &sample.moves {
                    let bounds = choices.bounds(mv);
                    assert!((bounds.worst..=bounds.best).contains(&value), "{mv} in {:?}", sample.position);
                    let (expected, found) = (exact.judge(&game, mv).unwrap(), early.judge_among(&game, &choices, mv));
                    judged += u32::from(level < Level::PERFECT);
                    unsettled += u32::from(level < Level::PERFECT && !found.is_settled);
                    if found.is_settled {
                        assert_eq!(found.is_good_enough, expected.is_good_enough, "{mv} in {:?}", sample.position);
                        assert!(expected.is_good_enough || found.refutation == expected.refutation, "{found:?}");
                        mistakes += u32::from(!found.is_good_enough);
                    }
                }
                let hint = early.hint(&game).unwrap();
                assert!(!hint.is_settled || exact.judge(&game, hint.mv).unwrap().is_good_enough, "{hint:?}");
                unsettled += u32::from(level < Level::PERFECT && !hint.is_settled);
                if matches!(hint.outlook, Outlook::Win { .. }) && choices.best.is_exact() {
                    let expected = exact.hint(&game).unwrap();
                    assert!(sample.value > Value::Draw && (hint.outlook, hint.mv) == (expected.outlook, expected.mv));
                }
            }
        }
        assert!(mistakes > 100 && 20 * unsettled < judged, "{mistakes} mistakes; {unsettled} of {judged} unsettled");
    }
}
