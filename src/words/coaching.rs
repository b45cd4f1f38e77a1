//! What the coach has found, in sentences for a child. They count a player's own moves, never plies.

use super::game::MoveParts;
use super::{Words, paragraph};
use crate::coach::{Hint, Judgement, Outlook, Praise, Puzzle, Refutation, Review, Standard, Theme, Verdict};
use crate::rules::{Position, Value};

/// How many moves the winner makes in so many plies, whoever begins.
fn moves(plies: u16) -> usize {
    plies.div_ceil(2).into()
}

impl Words {
    /// The first sentences of a review.
    pub(crate) fn review_summary(self, review: &Review) -> String {
        let standard = match review.standard {
            Standard::NoMoves => self.review_no_moves(),
            Standard::Flawless if review.is_exact => self.review_flawless(),
            Standard::Flawless | Standard::Inexact => self.review_inexact(),
            Standard::HiddenMistakes => self.review_hidden(),
            Standard::HarderMistake => self.review_harder(),
            Standard::Mistakes => self.review_mistakes(review.mistakes.len()),
        };
        paragraph([Some(standard), (!review.is_exact).then(|| self.review_unsure())])
    }

    pub(crate) fn mistake(self, judgement: &Judgement) -> String {
        self.at_move(judgement.ply.div_ceil(2), &self.mistake_parts(judgement).join(" "))
    }

    /// What was played, what follows, and what was better.
    pub(crate) fn mistake_parts(self, judgement: &Judgement) -> [String; 3] {
        let &Judgement { position, played, best, ref refutation, .. } = judgement;
        let horizon = refutation.as_ref().map_or(0, |refutation| refutation.horizon);
        let is_lost_soon =
            best.assessment.proven().is_some_and(|value| value <= Value::Loss(horizon.saturating_add(4)));
        let better = if is_lost_soon { Self::holds_longer } else { Self::better };
        [
            self.did(position, played.mv),
            self.consequence(judgement),
            better(self, &self.to_do(position, best.mv), best.mv),
        ]
    }

    pub(crate) fn praise(self, praise: Praise) -> String {
        let why = if praise.wins { Self::praise_win } else { Self::praise_defence };
        let well_done = self.well_done(praise.ply.div_ceil(2));
        [well_done, self.did(praise.position, praise.played.mv), why(self, moves(praise.horizon))].join(" ")
    }

    /// The answer to a second attempt. It does not give the best move away.
    pub(crate) fn attempt(self, judgement: &Judgement) -> String {
        match judgement.verdict {
            Verdict::Best => self.attempt_best(),
            Verdict::Good if judgement.is_good_enough => self.attempt_good(),
            Verdict::Blunder if judgement.is_good_enough => self.attempt_enough(),
            _ => self.consequence(judgement),
        }
    }

    pub(crate) fn puzzle(self, puzzle: &Puzzle) -> String {
        self.puzzle_task(puzzle.solution.len().div_ceil(2))
    }

    /// The answer to a move in a puzzle.
    pub(crate) fn puzzle_attempt(self, judgement: &Judgement) -> String {
        match (judgement.verdict, judgement.played.assessment.proven()) {
            (Verdict::Best, Some(Value::Win(1))) => self.puzzle_solved(),
            (Verdict::Best, _) => self.puzzle_right(),
            (_, Some(Value::Win(plies))) => self.puzzle_slower(moves(plies)),
            _ => {
                let loss = judgement.refutation.as_ref().filter(|refutation| !refutation.is_missed_win);
                paragraph([Some(self.puzzle_wrong()), loss.map(|loss| self.allowed_by(loss))])
            }
        }
    }

    /// The three steps of `hint`: the danger or the chance, the piece, and the move.
    pub(crate) fn hint_steps(self, position: Position, hint: Hint) -> [String; 3] {
        let outlook = match hint.outlook {
            Outlook::Win { theme: Some(Theme::Capture), .. } => self.hint_capture(),
            Outlook::Win { theme: Some(Theme::Try), .. } => self.hint_try(),
            Outlook::Win { plies: 1, .. } => [self.hint_win(1), self.your_no_move()].join(" "),
            Outlook::Hopeless => self.hint_hopeless(),
            Outlook::Win { plies, theme } => {
                paragraph([Some(self.hint_win(moves(plies))), theme.and_then(|theme| self.your_idea(theme))])
            }
            Outlook::LionAttacked => self.hint_lion_attacked(),
            Outlook::TryThreatened => self.hint_try_threatened(),
            Outlook::Lost => self.hint_lost(),
            Outlook::Prey => self.hint_prey(),
            Outlook::Pitfall => self.hint_pitfall(),
            Outlook::Calm => self.hint_calm(),
        };
        let MoveParts { animal, from, .. } = MoveParts::of(position, hint.mv);
        let piece = from.map_or_else(|| self.hint_hand(animal), |from| self.hint_piece(animal, from));
        [outlook, piece, self.hint_move(&self.to_do(position, hint.mv), hint.mv)]
    }

    fn consequence(self, judgement: &Judgement) -> String {
        match &judgement.refutation {
            None => self.attempt_bad(),
            Some(loss) if !loss.is_missed_win => self.allowed_by(loss),
            Some(win) => {
                /// A loss within this many plies is told beside a win that was missed.
                const SOON: u16 = 4;
                let value = judgement.played.assessment.proven();
                let is_slower = win.horizon > 1 && matches!(value, Some(Value::Win(_)));
                let loss = if let Some(Value::Loss(plies @ ..=SOON)) = value { Some(moves(plies)) } else { None };
                paragraph([
                    judgement.repeats_win_away.then(|| self.repeated()),
                    is_slower.then(|| self.still_wins()),
                    Some(self.missed(win)),
                    loss.map(|moves| self.loses_instead(moves)),
                ])
            }
        }
    }

    fn missed(self, win: &Refutation) -> String {
        let idea = match win.theme {
            Some(Theme::MissedCapture) => return self.missed_capture(),
            Some(Theme::MissedTry) => return self.missed_try(),
            _ if win.horizon == 1 => Some(self.your_no_move()),
            theme => theme.and_then(|theme| self.your_idea(theme)),
        };
        paragraph([Some(self.missed_win(moves(win.horizon))), idea])
    }

    /// What the opponent does in `loss`.
    fn allowed_by(self, loss: &Refutation) -> String {
        let Some(&first) = loss.moves.first() else { return self.allowed_loss() };
        let MoveParts { animal, from, to, prey } = MoveParts::of(loss.start, first);
        let idea = match (loss.theme, from) {
            (Some(Theme::HungLion), Some(from)) => return self.hung_lion(animal, from),
            (Some(Theme::AllowedTry), _) => return self.allowed_try(to),
            _ if loss.horizon == 2 => Some(self.their_no_move()),
            (Some(Theme::Fork), _) => Some(self.their_fork(animal)),
            (Some(Theme::Sacrifice), _) => Some(self.their_sacrifice(animal)),
            (Some(Theme::LostPiece), _) => prey.map(|prey| self.their_free_piece(prey)),
            (Some(Theme::Zugzwang), _) => Some(self.their_zugzwang()),
            (Some(Theme::Stalemate), _) => Some(self.their_no_move()),
            (Some(Theme::Drop), _) => Some(self.their_drop()),
            (Some(Theme::Promotion), _) => Some(self.their_promotion()),
            (Some(Theme::LionRun), _) => Some(self.their_lion_run()),
            (Some(Theme::LionTrap), _) => Some(self.their_lion_trap()),
            _ => None,
        };
        paragraph([Some(self.allowed_win(&self.to_do(loss.start, first), moves(loss.horizon))), idea])
    }

    /// The idea of the person's own win, without its move. A win at once needs none.
    fn your_idea(self, theme: Theme) -> Option<String> {
        Some(match theme {
            Theme::Fork => self.your_fork(),
            Theme::Sacrifice => self.your_sacrifice(),
            Theme::FreePiece => self.your_free_piece(),
            Theme::Zugzwang => self.your_zugzwang(),
            Theme::Stalemate => self.your_no_move(),
            Theme::Drop => self.your_drop(),
            Theme::Promotion => self.your_promotion(),
            Theme::LionRun => self.your_lion_run(),
            Theme::LionTrap => self.your_lion_trap(),
            _ => return None,
        })
    }
}
