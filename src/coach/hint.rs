//! Hints: what there is to notice in a position, and the move that follows from it.

use super::theme::{Theme, Win};
use super::{Coach, reach};
use crate::rules::{Game, Move, Value};

/// Help with the next move. Give it in steps: the outlook, the piece that moves, and then the move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Hint {
    /// The danger or the chance.
    pub outlook: Outlook,
    /// A best move, whatever the level.
    pub mv: Move,
}

/// The first of these that holds for the mover. It tells of no result that lies beyond the coach's level.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Outlook {
    /// There is a win.
    #[non_exhaustive]
    Win {
        /// Its length.
        plies: u16,
        /// What happens in it, named as in a puzzle.
        theme: Option<Theme>,
    },
    /// Every move loses at once.
    Hopeless,
    /// The lion is attacked.
    LionAttacked,
    /// The opponent is about to make a try.
    TryThreatened,
    /// Every move loses soon.
    Lost,
    /// A best move captures a piece.
    Prey,
    /// Some move loses soon.
    Pitfall,
    /// Nothing is near.
    Calm,
}

impl Coach<'_> {
    /// A hint for the player who is to move in `game`. There is none once the game has ended.
    pub fn hint(&mut self, game: &Game) -> Option<Hint> {
        if game.outcome().is_some() {
            return None;
        }
        let position = game.position();
        let choices = self.value_moves(game, None);
        let reach = reach(self.level);
        let mv = choices.plainest_best()?.mv;
        let turn = position.turn();
        let is_near_loss = |value| matches!(value, Some(Value::Loss(plies)) if plies <= reach);
        let outlook = match choices.best.proven() {
            Some(Value::Win(plies)) if plies <= reach => {
                let line = self.best_line(game, &choices);
                Outlook::Win { plies, theme: Win::of(position, &line).and_then(|win| win.posed()) }
            }
            Some(Value::Loss(..=2)) => Outlook::Hopeless,
            _ if position.in_check(turn) => Outlook::LionAttacked,
            _ if position.threatens_try(!turn) => Outlook::TryThreatened,
            value if is_near_loss(value) => Outlook::Lost,
            _ if position.piece_at(mv.to()).is_some() => Outlook::Prey,
            _ if choices.moves.iter().any(|choice| is_near_loss(choice.assessment.proven())) => Outlook::Pitfall,
            _ => Outlook::Calm,
        };
        Some(Hint { outlook, mv })
    }
}
