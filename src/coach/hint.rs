//! Hints: the main danger or opportunity in a position, and a best move.

use super::theme::{Theme, WinningLine};
use super::{Coach, LOOKAHEAD_MARGIN, max_lookahead};
use crate::rules::{Game, Move, Position, Value};

/// A hint for the next move. Reveal it to the person in three steps: first `outlook`, then which piece to move, and
/// then the whole move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Hint {
    /// The main danger or opportunity in the position.
    pub outlook: Outlook,
    /// A best move. It does not depend on the coach's level.
    pub mv: Move,
    pub(crate) position: Position,
    /// Whether the player to move has already moved in this game, and so has a move to take back.
    pub(crate) has_moved: bool,
    /// The length in plies of the quickest proven loss among the legal moves. `None` if no move is proven to lose.
    pub(crate) quickest_loss: Option<u16>,
}

/// The situation of the player to move. If several variants apply, the first is chosen.
///
/// A win or a loss is reported only if it is near enough for a person of the coach's level to see. That number of plies
/// is the level's *maximum lookahead*.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Outlook {
    /// The player can force a win.
    #[non_exhaustive]
    Win {
        /// The length of the win, in plies.
        plies: u16,
        /// The tactical idea of the win, named as for a puzzle. `None` if no theme fits.
        theme: Option<Theme>,
    },
    /// Every move loses at once.
    Hopeless,
    /// The player's lion is attacked.
    LionAttacked,
    /// The opponent threatens a try: a safe step of the lion onto the far rank, which wins.
    TryThreatened,
    /// Every move loses, and the loss is near enough for a person of the coach's level to see.
    Lost,
    /// A best move captures a piece.
    Prey,
    /// At least one move loses, and that loss is near enough for a person of the coach's level to see.
    Pitfall,
    /// No move loses soon. "Soon" means four plies further than a person of the coach's level can see, and at least ten
    /// plies.
    Calm,
    /// No other variant applies. Either any danger is too far ahead for a person of the coach's level to see, or too
    /// little is proven about the moves.
    Unclear,
}

impl Coach<'_> {
    /// Returns a hint for the player to move in `game`, or `None` if the game has ended.
    pub fn hint(&mut self, game: &Game) -> Option<Hint> {
        /// At every level, a position is called calm only if no move loses within this many plies.
        const MIN_CALM_PLIES: u16 = 10;
        if game.outcome().is_some() {
            return None;
        }
        let position = game.position();
        let choices = self.value_moves(game, None);
        let max_lookahead = max_lookahead(self.level);
        let mv = choices.best_to_show()?.mv;
        let turn = position.turn();
        let bounds = || choices.moves.iter().map(|choice| choices.bounds(choice.mv));
        let quickest_loss = match bounds().map(|bounds| bounds.best).min() {
            Some(Value::Loss(plies)) => Some(plies),
            _ => None,
        };
        let near_loss = Value::Loss(max_lookahead.saturating_add(LOOKAHEAD_MARGIN).max(MIN_CALM_PLIES));
        let outlook = match choices.best.proven() {
            Some(Value::Win(plies)) if plies <= max_lookahead => {
                let line = self.best_line(game, &choices);
                Outlook::Win { plies, theme: WinningLine::of(position, &line).and_then(|win| win.theme_as_puzzle()) }
            }
            Some(Value::Loss(..=2)) => Outlook::Hopeless,
            _ if position.in_check(turn) => Outlook::LionAttacked,
            _ if position.threatens_try(!turn) => Outlook::TryThreatened,
            Some(Value::Loss(plies)) if plies <= max_lookahead => Outlook::Lost,
            _ if position.piece_at(mv.to()).is_some() => Outlook::Prey,
            _ if quickest_loss.is_some_and(|plies| plies <= max_lookahead) => Outlook::Pitfall,
            _ if bounds().all(|bounds| bounds.worst > near_loss) => Outlook::Calm,
            _ => Outlook::Unclear,
        };
        Some(Hint { outlook, mv, position, has_moved: game.moves().len() >= 2, quickest_loss })
    }
}
