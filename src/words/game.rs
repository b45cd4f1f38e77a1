//! Moves and rules in words.

use super::Words;
use crate::rules::{Animal, Ending, IllegalMove, Move, Position, Square};

/// A legal move as a person sees it.
#[derive(Clone, Copy)]
pub(super) struct Deed {
    pub(super) animal: Animal,
    /// `None` for the hand.
    pub(super) from: Option<Square>,
    pub(super) to: Square,
    pub(super) prey: Option<Animal>,
}

impl Deed {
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
    /// `mv` in notation and in a few words, as for a list.
    pub(crate) fn listed(self, position: Position, mv: Move) -> String {
        let text = match Deed::of(position, mv) {
            Deed { animal, from: None, to, .. } => self.listed_drop(animal, to),
            Deed { animal, from: Some(from), to, prey: None } => self.listed_step(animal, from, to),
            Deed { animal, from: Some(from), to, prey: Some(prey) } => self.listed_capture(animal, from, to, prey),
        };
        let text = if matches!(mv, Move::Step { promotes: true, .. }) { self.listed_promotion(&text) } else { text };
        format!("{} ({text})", self.notation.move_text(mv))
    }

    /// The shortest way to say `mv` by its animal. It may fit other moves too.
    pub(crate) fn by_animal(self, position: Position, mv: Move) -> String {
        format!("{} {}", self.animal(Deed::of(position, mv).animal), self.notation.square_text(mv.to()))
    }

    /// A sentence on `mv`, which the person has played.
    pub(super) fn did(self, position: Position, mv: Move) -> String {
        match Deed::of(position, mv) {
            Deed { animal, from: None, to, .. } => self.did_drop(animal, to),
            Deed { animal, to, prey: None, .. } => self.did_step(animal, to),
            Deed { animal, to, prey: Some(prey), .. } => self.did_capture(animal, prey, to),
        }
    }

    /// `mv` as a phrase that can follow "can".
    pub(crate) fn to_do(self, position: Position, mv: Move) -> String {
        match Deed::of(position, mv) {
            Deed { animal, from: None, to, .. } => self.do_drop(animal, to),
            Deed { animal, to, prey: None, .. } => self.do_step(animal, to),
            Deed { animal, to, prey: Some(prey), .. } => self.do_capture(animal, prey, to),
        }
    }

    pub(crate) fn ending(self, ending: Ending) -> String {
        match ending {
            Ending::Capture => self.ending_capture(),
            Ending::Try => self.ending_try(),
            Ending::NoLegalMove => self.ending_no_legal_move(),
            Ending::Repetition => self.ending_repetition(),
            Ending::BothTries => self.ending_both_tries(),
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
