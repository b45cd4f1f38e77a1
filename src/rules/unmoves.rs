//! Backward move generation: finds the positions from which a move leads to a given position.

use super::steps::lion_steps;
use super::{Animal, Bitboard, Move, Position};

impl Position {
    /// Returns every position from which one legal move leads to this position. This position must have both lions.
    pub(crate) fn predecessors(self) -> Vec<Self> {
        let mover = !self.turn();
        let mut found = Vec::new();
        let mut consider = |mv: Move, captured| {
            let before = self.unplay_unchecked(mv, captured);
            if before.check(mv).is_ok() {
                found.push(before);
            }
        };
        let is_held = |animal: &Animal| animal.in_hand().is_some_and(|piece| self.hand(mover).count(piece) > 0);
        let victims: Vec<_> = Animal::ALL.into_iter().filter(is_held).map(Some).chain([None]).collect();

        for (to, piece) in self.pieces().filter(|(_, piece)| piece.color == mover) {
            if let Some(piece) = piece.animal.in_hand().filter(|held| held.animal() == piece.animal) {
                consider(Move::Drop { piece, to }, None);
            }
            for from in lion_steps(Bitboard::of(to)) & self.vacant() {
                for &captured in &victims {
                    consider(Move::Step { from, to, promotes: false }, captured);
                    if piece.animal == Animal::Hen {
                        consider(Move::Step { from, to, promotes: true }, captured);
                    }
                }
            }
        }
        found
    }
}

#[cfg(test)]
mod tests {
    use rand::SeedableRng;
    use rand::seq::IndexedRandom;

    use crate::{Position, RuleSet};

    #[test]
    fn predecessors_are_exactly_the_positions_with_a_move_here() {
        let mut rng = rand::rngs::Xoshiro256PlusPlus::seed_from_u64(1);
        for &rules in RuleSet::ALL.iter().cycle().take(2000) {
            let mut before = Position::start(rules);
            while let Some(&mv) = before.legal_moves().choose(&mut rng)
                && let Some(position) = before.play(mv).ok().filter(|position| position.lions().more_than_one())
            {
                let leads_here =
                    |other: &Position| other.legal_moves().iter().any(|&mv| other.play(mv) == Ok(position));
                let found = position.predecessors();
                assert!(found.contains(&before) && found.iter().all(leads_here), "{position:?}");
                before = position;
            }
        }
    }
}
