//! Checks whether a single move is legal, and gives the reason if it is not.

use thiserror::Error;

use super::{Animal, HandPiece, Move, Position, Square};

/// The reason why a move cannot be played.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Error)]
#[non_exhaustive]
pub enum IllegalMove {
    /// The game has already ended: a lion was captured, a lion stands unattacked on the far rank (a try), or the player
    /// has no legal move.
    #[error("the game is over")]
    GameOver,
    /// The step starts from an empty square.
    #[error("there is no piece on the starting square")]
    NoPiece,
    /// The step starts from a square with an opponent's piece.
    #[error("that piece belongs to the other player")]
    NotYourPiece,
    /// The animal does not move that way.
    #[error("the {0} does not move that way")]
    OutOfReach(Animal),
    /// The step ends on one of the mover's pieces.
    #[error("the mover's own piece stands on that square")]
    OwnPieceInTheWay,
    /// Polish rules only: the lion would step onto an attacked square.
    #[error("under the Polish rules a lion may not step onto an attacked square")]
    LionIntoAttack,
    /// A chick steps onto the far rank, but the move is not marked as a promotion.
    #[error("a chick that steps onto the far rank must become a hen")]
    MustPromote,
    /// The step is marked as a promotion, but is not a chick's step onto the far rank.
    #[error("only a chick that steps onto the far rank is promoted")]
    CannotPromote,
    /// The piece to be dropped is not in the player's hand.
    #[error("the mover has no {} in hand", .0.animal())]
    NotInHand(HandPiece),
    /// The drop lands on a piece.
    #[error("a piece can only be dropped on an empty square")]
    DropOnPiece,
    /// Polish rules only: a chick would be dropped on the far rank.
    #[error("under the Polish rules a chick may not be dropped on the far rank")]
    ChickOnFarRank,
}

impl Position {
    /// Checks that `mv` is legal, and returns the position after it.
    ///
    /// # Errors
    ///
    /// The reason why the move is illegal.
    pub fn play(self, mv: Move) -> Result<Self, IllegalMove> {
        self.check(mv)?;
        Ok(self.play_unchecked(mv))
    }

    /// Checks whether `mv` is legal, without generating the list of legal moves.
    pub(crate) fn check(self, mv: Move) -> Result<(), IllegalMove> {
        if self.is_decided() {
            return Err(IllegalMove::GameOver);
        }
        match mv {
            Move::Step { from, to, promotes } => self.check_step(from, to, promotes),
            Move::Drop { piece, to } => self.check_drop(piece, to),
        }
        .map_err(|reason| if self.count_legal_moves() == 0 { IllegalMove::GameOver } else { reason })
    }

    fn check_step(self, from: Square, to: Square, promotes: bool) -> Result<(), IllegalMove> {
        let piece = self.piece_at(from).ok_or(IllegalMove::NoPiece)?;
        if piece.color != self.turn() {
            Err(IllegalMove::NotYourPiece)
        } else if !piece.steps(from).contains(to) {
            Err(IllegalMove::OutOfReach(piece.animal))
        } else if self.occupied(piece.color).contains(to) {
            Err(IllegalMove::OwnPieceInTheWay)
        } else if piece.animal == Animal::Lion && !self.open_to_lion().contains(to) {
            Err(IllegalMove::LionIntoAttack)
        } else if promotes != piece.promotes_on(to) {
            Err(if promotes { IllegalMove::CannotPromote } else { IllegalMove::MustPromote })
        } else {
            Ok(())
        }
    }

    fn check_drop(self, piece: HandPiece, to: Square) -> Result<(), IllegalMove> {
        if self.hand(self.turn()).count(piece) == 0 {
            Err(IllegalMove::NotInHand(piece))
        } else if !self.vacant().contains(to) {
            Err(IllegalMove::DropOnPiece)
        } else if !self.rules().drop_zone(self.turn(), piece).contains(to) {
            Err(IllegalMove::ChickOnFarRank)
        } else {
            Ok(())
        }
    }
}
