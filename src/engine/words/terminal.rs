//! The sentences that only the command-line program needs: for the end of a game, for reviews with move lists, and for
//! `analyze`.

use super::coaching::{at_move, move_number};
use super::{Claim, MoveParts, Words};
use crate::coach::{Judgement, MoveValues, Review};
use crate::rules::{Color, Ending, Game, Move, Outcome, Position, Value};

impl Words {
    /// Describes `mv` for a list of moves, such as "1d1c (giraffe 1d → 1c)".
    pub(crate) fn listed(self, position: Position, mv: Move) -> String {
        self.say(&Claim::Listed { listed: MoveParts::of(position, mv) })
    }

    /// Describes `mv` as an instruction, such as "move your giraffe to 1c".
    pub(crate) fn to_do(self, position: Position, mv: Move) -> String {
        self.say(&Claim::Action { action: MoveParts::of(position, mv) })
    }

    /// Describes `mv` by its animal and target square, such as "chick 2b". The description can be ambiguous, because
    /// another legal move may have the same animal and target.
    pub(crate) fn by_animal(self, position: Position, mv: Move) -> String {
        format!("{} {}", self.animal(MoveParts::of(position, mv).animal), self.square_text(mv.to()))
    }

    /// Returns a paragraph for each mistake in `review.mistakes`, including the moves that show why it is bad. If the
    /// player made further mistakes, a last paragraph gives their move numbers.
    pub(crate) fn review_mistakes_in_full(self, review: &Review) -> impl Iterator<Item = String> {
        let in_full = |mistake| [vec![at_move(mistake)], Claim::mistake_with_line(mistake)].concat();
        let more = more_mistakes(review).map(|claim| vec![claim]);
        review.mistakes.iter().map(in_full).chain(more).map(move |claims| self.tell(&claims))
    }
}

impl Claim {
    /// Compares a player's `mistake` with `attempt`, their second try in the same position, and returns the claim that
    /// the second try is better. Returns `None` if that is not proven. Also returns `None` if the second try is a best
    /// move, because another sentence praises such a move.
    pub(crate) fn retry_improved(mistake: &Judgement, attempt: &Judgement) -> Option<Self> {
        let is_better = attempt.comparison.played.worst > mistake.comparison.played.best;
        (is_better && !attempt.comparison.is_best).then_some(Self::RetryImproved)
    }

    /// Returns two sentences: how the game ended, and who won. They are addressed to the person who played `side`
    /// against the computer.
    pub(crate) fn end_of_game(outcome: Outcome, side: Color) -> [Self; 2] {
        let result = Value::of_outcome(outcome, side).result();
        let how = match (outcome.ending(), result.is_gt()) {
            (Ending::Capture, true) => Self::WonByCapture,
            (Ending::Capture, false) => Self::LostByCapture,
            (Ending::Try, true) => Self::WonByTry,
            (Ending::Try, false) => Self::LostByTry,
            (Ending::NoLegalMove, true) => Self::WonByNoMove,
            (Ending::NoLegalMove, false) => Self::LostByNoMove,
            (Ending::Repetition, _) => Self::DrawnByRepetition,
            (Ending::BothTries, _) => Self::DrawnByTries,
        };
        [how, Self::Result { result }]
    }

    /// Returns the claim that says how the game ended, addressed to neither player.
    pub(crate) fn outcome(outcome: Outcome) -> Self {
        let ending = outcome.ending();
        outcome.winner().map_or(Self::Drawn { ending }, |side| Self::SideWon { side, ending })
    }
}

pub(super) fn more_mistakes(review: &Review) -> Option<Claim> {
    let mut earlier: Vec<_> = review.more_mistakes.iter().map(|&ply| move_number(ply)).collect();
    let last = earlier.pop()?;
    Some(Claim::ReviewMore { count: review.more_mistakes.len(), earlier, last })
}

/// Tracks a game's turning point: the last move that is proven to have changed the result under best play.
pub(crate) struct TurningPoint(pub(crate) Claim);

impl TurningPoint {
    pub(crate) fn new() -> Self {
        Self(Claim::NeverTurned)
    }

    /// Updates the turning point with the next move, `mv`, which `player` made in the current position of `game`.
    /// `choices` holds the values of the legal moves in that position.
    pub(crate) fn add(&mut self, game: &Game, choices: &MoveValues, mv: Move, player: impl FnOnce() -> String) {
        let changes_result = choices.changes_result(mv);
        if changes_result.is_none() && self.0 == Claim::NeverTurned {
            self.0 = Claim::NoTurnFound;
        } else if changes_result == Some(true) {
            let (before, after) = (choices.best.result(), choices.compare(mv).played.best.result());
            let ply = game.moves().len() + 1;
            let keeps_result = |&best: &Move| choices.compare(best).played.worst.result() == before;
            let parts = |mv| MoveParts::of(game.position(), mv);
            let best = choices.best_moves().filter(keeps_result).map(parts).collect();
            self.0 = match choices.repeats_win_away(game, mv) {
                true => Claim::RepeatedAway { ply, player: player(), mv: parts(mv), best },
                false => Claim::Turned { ply, player: player(), mv: parts(mv), before, after, best },
            };
        }
    }
}
