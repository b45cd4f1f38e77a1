//! Moves and rules in words.

use super::Words;
use crate::rules::{Animal, IllegalMove, Move, Position, Square};

/// A legal move as a person sees it.
#[derive(Clone, Copy)]
pub(super) struct MoveParts {
    pub(super) animal: Animal,
    /// `None` for the hand.
    pub(super) from: Option<Square>,
    pub(super) to: Square,
    pub(super) prey: Option<Animal>,
}

impl MoveParts {
    pub(super) fn of(position: Position, mv: Move) -> Self {
        let animal_at = |square| position.piece_at(square).map(|piece| piece.animal);
        match mv {
            Move::Drop { piece, to } => Self { animal: piece.animal(), from: None, to, prey: None },
            Move::Step { from, to, .. } => {
                let animal = animal_at(from).expect("a legal step has its piece");
                Self { animal, from: Some(from), to, prey: animal_at(to) }
            }
        }
    }
}

impl Words {
    /// A sentence on `mv`, which the person has played.
    pub(super) fn did(self, position: Position, mv: Move) -> String {
        match MoveParts::of(position, mv) {
            MoveParts { animal, from: None, to, .. } => self.did_drop(animal, to),
            MoveParts { animal, to, prey: None, .. } => self.did_step(animal, to),
            MoveParts { animal, to, prey: Some(prey), .. } => self.did_capture(animal, prey, to),
        }
    }

    /// `mv` as a phrase that can follow "can".
    pub(crate) fn to_do(self, position: Position, mv: Move) -> String {
        match MoveParts::of(position, mv) {
            MoveParts { animal, from: None, to, .. } => self.do_drop(animal, to),
            MoveParts { animal, to, prey: None, .. } => self.do_step(animal, to),
            MoveParts { animal, to, prey: Some(prey), .. } => self.do_capture(animal, prey, to),
        }
    }

    pub(crate) fn refusal(self, reason: IllegalMove) -> String {
        match reason {
            IllegalMove::GameOver => self.refused_game_over(),
            IllegalMove::NoPiece => self.refused_no_piece(),
            IllegalMove::NotYourPiece => self.refused_not_your_piece(),
            IllegalMove::OutOfReach(animal) => self.refused_out_of_reach(animal),
            IllegalMove::OwnPieceInTheWay => self.refused_own_piece_in_the_way(),
            IllegalMove::LionIntoAttack => self.refused_lion_into_attack(),
            IllegalMove::MustPromote | IllegalMove::CannotPromote => self.refused_promotion(),
            IllegalMove::NotInHand(piece) => self.refused_not_in_hand(piece.animal()),
            IllegalMove::DropOnPiece => self.refused_drop_on_piece(),
            IllegalMove::ChickOnFarRank => self.refused_chick_on_far_rank(),
        }
    }
}
