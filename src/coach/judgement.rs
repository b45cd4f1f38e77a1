//! One move beside a best one, and the line that shows the difference.

use super::move_values::{Comparison, MoveValues, Verdict};
use super::theme::{Theme, Win};
use super::{Coach, reach};
use crate::player::Choice;
use crate::rules::{Game, IllegalMove, Move, Position};

/// What a [`Coach`] thinks of one move. Its values count the game's history.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Judgement {
    /// The move's place in the game, from 1.
    pub ply: usize,
    /// The position before it.
    pub position: Position,
    /// The move.
    pub played: Choice,
    /// A best move.
    pub best: Choice,
    /// How the two compare.
    pub verdict: Verdict,
    /// False if it is a mistake that a person of the coach's level could see.
    pub is_good_enough: bool,
    /// Whether it draws a won game by repetition.
    pub repeats_win_away: bool,
    /// What is wrong with it. There is none for a best move, or where nothing is proven.
    pub refutation: Option<Refutation>,
    pub(crate) comparison: Comparison,
    /// How many plies a person of the coach's level is expected to see.
    pub(crate) reach: u16,
}

/// The win that a move missed, or the loss that it allowed: whichever is nearer.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Refutation {
    /// How many plies a player must see to tell the move from a best one, that move included.
    pub horizon: u16,
    /// If so, the line is played instead of the move. If not, it follows the move.
    pub is_missed_win: bool,
    /// Where the line begins. Its winner is to move.
    pub start: Position,
    /// Best play by both sides, to the end of the game. A search may give only its beginning.
    pub moves: Vec<Move>,
    /// What happens in it, if a rule says so.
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

    /// As [`Coach::judge`], for one of the `choices` in `game`.
    pub(crate) fn judge_among(&mut self, game: &Game, choices: &MoveValues, mv: Move) -> Judgement {
        let position = game.position();
        let (assessment, verdict) = choices.verdict_on(mv);
        let gap = choices.gap(mv);
        let best = choices.plainest_best().expect("there is a legal move");
        let refutation = gap.map(|gap| {
            let mut moves = self.line_after(game, if gap.is_missed_win { best.mv } else { mv });
            let start = if gap.is_missed_win { position } else { position.play_unchecked(moves.remove(0)) };
            let theme = Win::of(start, &moves).and_then(|win| match gap.is_missed_win {
                true => win.missed(),
                false => win.allowed(position.piece_at(mv.to()).is_some()),
            });
            Refutation { horizon: gap.horizon, is_missed_win: gap.is_missed_win, start, moves, theme }
        });
        Judgement {
            ply: game.moves().len() + 1,
            position,
            played: Choice { mv, assessment },
            best,
            verdict,
            is_good_enough: !gap.is_some_and(|gap| gap.shows_within(reach(self.level))),
            repeats_win_away: choices.repeats_win_away(game, mv),
            refutation,
            comparison: choices.compare(mv),
            reach: reach(self.level),
        }
    }
}
