//! Compares one move with a best move, and finds the line of play that shows the difference.

use super::move_values::{Comparison, MoveValues, Verdict};
use super::theme::{Theme, WinningLine};
use super::{Coach, max_lookahead};
use crate::player::Choice;
use crate::rules::{Game, IllegalMove, Move, Position};

/// A [`Coach`]'s evaluation of one move. The values take the game's earlier repetitions into account.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Judgement {
    /// The number of the move in the game, counting both players' moves from 1.
    pub ply: usize,
    /// The position before the move.
    pub position: Position,
    /// The move that was played, with its value.
    pub played: Choice,
    /// A best move in the position, with its value.
    pub best: Choice,
    /// How the played move compares with the best move.
    pub verdict: Verdict,
    /// False if the move is a mistake that a person of the coach's level could have seen, and true otherwise.
    pub is_good_enough: bool,
    /// Whether the player had a win, but the move draws the game by repetition.
    pub repeats_win_away: bool,
    /// What is wrong with the move. `None` for a best move, or if no missed win or forced loss is proven.
    pub refutation: Option<Refutation>,
    pub(crate) comparison: Comparison,
    /// How many plies ahead a person of the coach's level is expected to see.
    pub(crate) max_lookahead: u16,
    /// Whether `is_good_enough` is proven. Without a table, it may rest on too short a search.
    pub(crate) is_settled: bool,
}

/// The line of play that shows why a move is not best. It is either the win that the move missed, or the loss that the
/// move allowed. If there are both, it is the shorter of the two.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Refutation {
    /// How many plies ahead a player must look to see that the move is worse than a best move. The move itself counts
    /// as the first ply.
    pub horizon: u16,
    /// True if the line shows how the player could have won instead of playing the move. False if the line shows how
    /// the opponent wins after the move.
    pub is_missed_win: bool,
    /// The position in which the line begins. The winner of the line is to move there.
    pub start: Position,
    /// Best play by both sides, to the end of the game. Without a table, the line may stop before the end.
    pub moves: Vec<Move>,
    /// The tactical idea of the line, or `None` if no theme fits.
    pub theme: Option<Theme>,
}

impl Coach<'_> {
    /// Judges `mv` as the next move of `game`.
    ///
    /// # Errors
    ///
    /// The reason why the move is illegal.
    pub fn judge(&mut self, game: &Game, mv: Move) -> Result<Judgement, IllegalMove> {
        game.position().play(mv)?;
        let choices = self.value_moves(game, Some(mv));
        Ok(self.judge_among(game, &choices, mv))
    }

    /// Like [`Coach::judge`], but does not evaluate the moves again. `choices` must hold the values of the moves in the
    /// current position of `game`.
    pub(crate) fn judge_among(&mut self, game: &Game, choices: &MoveValues, mv: Move) -> Judgement {
        let position = game.position();
        let (played, verdict) = (Choice { mv, assessment: choices.value_of(mv) }, choices.verdict(mv));
        let gap = choices.gap(mv);
        let best = choices.best_to_show().expect("there is a legal move");
        let refutation = gap.map(|gap| {
            let mut moves = self.line_after(game, if gap.is_missed_win { best } else { played });
            let start = if gap.is_missed_win { position } else { position.play_unchecked(moves.remove(0)) };
            let theme = WinningLine::of(start, &moves).and_then(|win| match gap.is_missed_win {
                true => win.theme_if_missed(),
                false => win.theme_if_allowed(position.piece_at(mv.to()).is_some()),
            });
            Refutation { horizon: gap.horizon, is_missed_win: gap.is_missed_win, start, moves, theme }
        });
        Judgement {
            ply: game.moves().len() + 1,
            position,
            played,
            best,
            verdict,
            is_good_enough: !gap.is_some_and(|gap| gap.is_mistake_within(max_lookahead(self.level))),
            repeats_win_away: choices.repeats_win_away(game, mv),
            refutation,
            comparison: choices.compare(mv),
            max_lookahead: max_lookahead(self.level),
            is_settled: choices.settles(mv, max_lookahead(self.level)),
        }
    }
}
