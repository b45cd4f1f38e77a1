//! Hints: the main danger or opportunity in a position, and a best move.

use super::theme::{Theme, WinningLine};
use super::{Aim, Coach, LOOKAHEAD_MARGIN, MoveValues, grade_at, max_lookahead};
use crate::rules::{Ending, Game, Move, Position, Value};

/// A hint for the next move. Reveal it to the person in three steps: first `outlook`, then which piece to move, and
/// then the whole move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Hint {
    /// The main danger or opportunity in the position.
    pub outlook: Outlook,
    /// A best move. It does not depend on the coach's level. Without a table, it is the best move that a search finds.
    pub mv: Move,
    pub(crate) position: Position,
    /// Whether the player to move has already moved in this game, and so has a move to take back.
    pub(crate) has_moved: bool,
    /// The length in plies of the quickest proven loss among the legal moves. `None` if no move is proven to lose.
    pub(crate) quickest_loss: Option<u16>,
    /// If `mv` is the only defence: the number of plies within which every other move loses.
    pub(crate) others_lose_within: Option<u16>,
    /// The move with which the opponent would win, at once or by force, if the player could pass. `None` if there is no
    /// such move, or if the outlook is not about a danger.
    pub(crate) threat: Option<Move>,
    /// The player's move that loses most quickly. It is set only to show a danger that has no `threat`.
    pub(crate) losing_move: Option<Move>,
    /// Whether `mv` is proven to be a best move, or at least to be no mistake that a review at this level would
    /// mention. Without a table, the search may be too short to prove either.
    pub(crate) is_settled: bool,
}

/// The situation of the player to move. If several variants apply, the first is chosen.
///
/// A win or a loss is reported only if it is near enough for a person of the coach's level to see. That number of plies
/// is the level's *maximum lookahead*.
///
/// A danger takes priority over a win of more than nine plies. The dangers are an attacked lion, a threatened try, and
/// a position in which every move but one loses soon, which is reported as [`Outlook::Pitfall`].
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

/// A win within this many plies is mentioned in a hint even if the player is in danger. The only move of a defence
/// puzzle never wins as quickly.
const QUICK_WIN_PLIES: u16 = 9;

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
        let others_lose_within = others_lose_within(&choices, mv).filter(|&plies| plies <= max_lookahead);
        let immediate_threat = immediate_threat(position);
        let is_in_danger = immediate_threat.is_some() || others_lose_within.is_some();
        let mentions_win = |plies| match self.aim {
            Some(aim) => aim == Aim::Win,
            None => plies <= QUICK_WIN_PLIES || !is_in_danger,
        };
        let outlook = match choices.best.proven() {
            Some(Value::Win(plies)) if plies <= max_lookahead && mentions_win(plies) => {
                let line = self.best_line(game, &choices);
                Outlook::Win { plies, theme: WinningLine::of(position, &line).and_then(|win| win.theme_as_puzzle()) }
            }
            Some(Value::Loss(..=2)) => Outlook::Hopeless,
            _ if position.in_check(turn) => Outlook::LionAttacked,
            _ if position.threatens_try(!turn) => Outlook::TryThreatened,
            Some(Value::Loss(plies)) if plies <= max_lookahead => Outlook::Lost,
            _ if others_lose_within.is_some() => Outlook::Pitfall,
            _ if position.piece_at(mv.to()).is_some() => Outlook::Prey,
            _ if quickest_loss.is_some_and(|plies| plies <= max_lookahead) => Outlook::Pitfall,
            _ if bounds().all(|bounds| bounds.worst > near_loss) => Outlook::Calm,
            _ => Outlook::Unclear,
        };
        let others_lose_within = others_lose_within.filter(|_| outlook == Outlook::Pitfall);
        let threat = match outlook {
            Outlook::Win { .. } => None,
            _ => immediate_threat.or_else(|| self.hidden_threat(position, others_lose_within?)),
        };
        let worst = choices.moves.iter().map(|choice| choice.mv).min_by_key(|&mv| choices.bounds(mv).best);
        let losing_move = worst.filter(|_| others_lose_within.is_some() && threat.is_none());
        let has_moved = game.moves().len() >= 2;
        let is_settled =
            choices.compare(mv).is_best || choices.knows_results_within(max_lookahead.saturating_add(LOOKAHEAD_MARGIN));
        Some(Hint {
            outlook,
            mv,
            position,
            has_moved,
            quickest_loss,
            others_lose_within,
            threat,
            losing_move,
            is_settled,
        })
    }

    /// Returns the first move of a win within `plies` plies that the opponent would have if the player could pass.
    fn hidden_threat(&mut self, position: Position, plies: u16) -> Option<Move> {
        let choices = self.value_moves(&Game::new(position.passed()), None);
        choices.best_to_show().map(|best| best.mv).filter(|&mv| choices.bounds(mv).worst >= Value::Win(plies))
    }
}

/// Returns the move with which the opponent threatens to capture the lion or, if there is none, to win by a try.
pub(crate) fn immediate_threat(position: Position) -> Option<Move> {
    let passed = position.passed();
    let wins_by = |ending, mv| {
        let outcome = passed.play_unchecked(mv).outcome();
        outcome.is_some_and(|outcome| outcome.ending() == ending && outcome.winner() == Some(passed.turn()))
    };
    let ending = match position.turn() {
        own if position.in_check(own) => Ending::Capture,
        own if position.threatens_try(!own) => Ending::Try,
        _ => return None,
    };
    passed.legal_moves().into_iter().find(|&mv| wins_by(ending, mv))
}

/// If `best` is the only defence, returns the number of plies within which every other move loses. As in a defence
/// puzzle, there must be at least two other moves, and they must lose soon enough for the puzzle to have a grade.
fn others_lose_within(choices: &MoveValues, best: Move) -> Option<u16> {
    let others = choices.moves.iter().filter(|choice| choice.mv != best);
    let Value::Loss(plies) = others.map(|choice| choices.bounds(choice.mv).best).max()? else { return None };
    (choices.moves.len() >= 3 && choices.bounds(best).best >= Value::Draw && grade_at(plies).is_some()).then_some(plies)
}
