//! Hints: what there is to notice in a position, and the move that follows from it.

use super::theme::{Theme, Win};
use super::{Coach, STRETCH, reach};
use crate::rules::{Game, Move, Position, Value};

/// Help with the next move. Give it in steps: the outlook, the piece that moves, and then the move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Hint {
    /// The danger or the chance.
    pub outlook: Outlook,
    /// A best move, whatever the level.
    pub mv: Move,
    pub(crate) position: Position,
    /// Whether the mover has made a move in this game, which could be taken back.
    pub(crate) has_moved: bool,
    /// The plies of the quickest loss that some move is proven to bring.
    pub(crate) quickest_loss: Option<u16>,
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
    /// No move loses within ten plies, or within four past the level's reach.
    Calm,
    /// There is nothing to tell: any danger lies beyond the level's reach, or too little is proven.
    Unclear,
}

impl Coach<'_> {
    /// A hint for the player who is to move in `game`. There is none once the game has ended.
    pub fn hint(&mut self, game: &Game) -> Option<Hint> {
        /// No loss within this many plies is far off, whatever the level.
        const QUICK: u16 = 10;
        if game.outcome().is_some() {
            return None;
        }
        let position = game.position();
        let choices = self.value_moves(game, None);
        let reach = reach(self.level);
        let mv = choices.plainest_best()?.mv;
        let turn = position.turn();
        let bounds = || choices.moves.iter().map(|choice| choices.bounds(choice.mv));
        let quickest_loss = match bounds().map(|bounds| bounds.best).min() {
            Some(Value::Loss(plies)) => Some(plies),
            _ => None,
        };
        let near_loss = Value::Loss(reach.saturating_add(STRETCH).max(QUICK));
        let outlook = match choices.best.proven() {
            Some(Value::Win(plies)) if plies <= reach => {
                let line = self.best_line(game, &choices);
                Outlook::Win { plies, theme: Win::of(position, &line).and_then(|win| win.posed()) }
            }
            Some(Value::Loss(..=2)) => Outlook::Hopeless,
            _ if position.in_check(turn) => Outlook::LionAttacked,
            _ if position.threatens_try(!turn) => Outlook::TryThreatened,
            Some(Value::Loss(plies)) if plies <= reach => Outlook::Lost,
            _ if position.piece_at(mv.to()).is_some() => Outlook::Prey,
            _ if quickest_loss.is_some_and(|plies| plies <= reach) => Outlook::Pitfall,
            _ if bounds().all(|bounds| bounds.worst > near_loss) => Outlook::Calm,
            _ => Outlook::Unclear,
        };
        Some(Hint { outlook, mv, position, has_moved: game.moves().len() >= 2, quickest_loss })
    }
}
