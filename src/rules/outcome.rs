//! How a game ends.

use super::{Bitboard, Color, Position};

/// The rule that ended a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, strum::Display)]
#[strum(serialize_all = "lowercase")]
#[non_exhaustive]
pub enum Ending {
    /// A lion was captured.
    Capture,
    /// A lion has made a *try*: it stands on the far rank, and no enemy piece attacks it.
    Try,
    /// The loser has no legal move.
    #[strum(to_string = "no legal move")]
    NoLegalMove,
    /// A position occurred for the third time: a draw.
    Repetition,
    /// Both lions stand unattacked on their far ranks: a draw.
    #[strum(to_string = "both tries")]
    BothTries,
}

/// The result of a finished game, with its reason.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Outcome {
    winner: Option<Color>,
    ending: Ending,
}

impl Outcome {
    pub(super) const REPETITION: Self = Self { winner: None, ending: Ending::Repetition };

    /// Who won, or `None` for a draw.
    pub const fn winner(self) -> Option<Color> {
        self.winner
    }

    /// Why the game ended.
    pub const fn ending(self) -> Ending {
        self.ending
    }
}

impl Position {
    /// Returns how the game has ended, or `None` if it goes on. A position has no history, so only
    /// [`Game::outcome`](super::Game::outcome) detects a draw by repetition.
    pub fn outcome(self) -> Option<Outcome> {
        let won = |winner, ending| Some(Outcome { winner: Some(winner), ending });
        if !self.is_decided() {
            return if self.count_legal_moves() == 0 { won(!self.turn(), Ending::NoLegalMove) } else { None };
        }
        if let Some(loser) = Color::ALL.into_iter().find(|&color| self.lion(color).is_none()) {
            return won(!loser, Ending::Capture);
        }
        match Color::ALL.map(|color| self.lion_with_try(color).any()) {
            [true, true] => Some(Outcome { winner: None, ending: Ending::BothTries }),
            [true, false] => won(Color::First, Ending::Try),
            [false, _] => won(Color::Second, Ending::Try),
        }
    }

    /// Returns whether the game has ended because a lion was captured or stands unattacked on the far rank. It does not
    /// check whether the side to move has a legal move.
    #[inline]
    pub(crate) fn is_decided(self) -> bool {
        !self.lions().more_than_one() | (self.lion_with_try(Color::First) | self.lion_with_try(Color::Second)).any()
    }

    /// Returns the square of `color`'s lion if the lion stands unattacked on the far rank, and otherwise the empty set.
    #[inline]
    fn lion_with_try(self, color: Color) -> Bitboard {
        self.lion_board(color) & Bitboard::far_rank(color) & !self.attacks(!color)
    }
}
