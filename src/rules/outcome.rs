//! How a game ends.

use super::{Bitboard, Color, Position};

/// The rule that ended a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Ending {
    /// A lion was captured.
    Capture,
    /// A lion stands on the far rank and nothing attacks it.
    Try,
    /// The loser has no legal move.
    NoLegalMove,
    /// A position occurred for the third time: a draw.
    Repetition,
    /// Both lions have made a try: a draw.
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
    /// How the game has ended, if it has. Only a [`Game`](super::Game) can see a repetition.
    pub fn outcome(self) -> Option<Outcome> {
        let won = |winner, ending| Some(Outcome { winner: Some(winner), ending });
        if !self.is_decided() {
            return if self.count_legal_moves() == 0 { won(!self.turn(), Ending::NoLegalMove) } else { None };
        }
        if let Some(loser) = Color::ALL.into_iter().find(|&color| self.lion(color).is_none()) {
            return won(!loser, Ending::Capture);
        }
        match Color::ALL.map(|color| self.tried(color).any()) {
            [true, true] => Some(Outcome { winner: None, ending: Ending::BothTries }),
            [true, false] => won(Color::First, Ending::Try),
            [false, _] => won(Color::Second, Ending::Try),
        }
    }

    /// Whether a capture or a try has ended the game.
    #[inline]
    pub(crate) fn is_decided(self) -> bool {
        !self.lions().more_than_one() | (self.tried(Color::First) | self.tried(Color::Second)).any()
    }

    /// `color`'s lion, if it has made a try.
    #[inline]
    fn tried(self, color: Color) -> Bitboard {
        self.lion_board(color) & Bitboard::far_rank(color) & !self.attacks(!color)
    }
}
