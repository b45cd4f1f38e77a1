//! What only a terminal needs in words: lists of moves, and reviews with their lines.

use super::game::MoveParts;
use super::{Words, paragraph};
use crate::coach::{Judgement, Review};
use crate::rules::{Ending, Move, Position};

impl Words {
    /// `mv` in notation and in a few words, as for a list.
    pub(crate) fn listed(self, position: Position, mv: Move) -> String {
        let text = match MoveParts::of(position, mv) {
            MoveParts { animal, from: None, to, .. } => self.listed_drop(animal, to),
            MoveParts { animal, from: Some(from), to, prey: None } => self.listed_step(animal, from, to),
            MoveParts { animal, from: Some(from), to, prey: Some(prey) } => self.listed_capture(animal, from, to, prey),
        };
        let text = if matches!(mv, Move::Step { promotes: true, .. }) { self.listed_promotion(&text) } else { text };
        format!("{} ({text})", self.notation.move_text(mv))
    }

    /// The shortest way to say `mv` by its animal. It may fit other moves too.
    pub(crate) fn by_animal(self, position: Position, mv: Move) -> String {
        format!("{} {}", self.animal(MoveParts::of(position, mv).animal), self.notation.square_text(mv.to()))
    }

    pub(crate) fn ending(self, ending: Ending) -> String {
        match ending {
            Ending::Capture => self.ending_capture(),
            Ending::Try => self.ending_try(),
            Ending::NoLegalMove => self.ending_no_legal_move(),
            Ending::Repetition => self.ending_repetition(),
            Ending::BothTries => self.ending_both_tries(),
        }
    }

    /// A paragraph for each mistake of a review, with its line, and one for the others together.
    pub(crate) fn review_mistakes_in_full(self, review: &Review) -> impl Iterator<Item = String> {
        let in_full = move |mistake: &Judgement| {
            let [played, follows, better] = self.mistake_parts(mistake).map(Some);
            let line = self.short_line(mistake);
            let is_missed_win = mistake.refutation.as_ref().is_some_and(|refutation| refutation.is_missed_win);
            let sentences =
                if is_missed_win { [played, follows, better, line] } else { [played, follows, line, better] };
            self.at_move(mistake.ply.div_ceil(2), &paragraph(sentences))
        };
        review.mistakes.iter().map(in_full).chain(self.more_mistakes(review))
    }

    /// The refutation in notation, if it is more than a sentence has told, and few enough moves to follow.
    fn short_line(self, judgement: &Judgement) -> Option<String> {
        let moves = &judgement.refutation.as_ref()?.moves;
        (3..=9).contains(&moves.len()).then(|| self.line(&self.notation.line_text(moves)))
    }

    fn more_mistakes(self, review: &Review) -> Option<String> {
        let numbers: Vec<_> = review.more_mistakes.iter().map(|ply| ply.div_ceil(2).to_string()).collect();
        let (last, earlier) = numbers.split_last()?;
        Some(self.review_more(numbers.len(), &earlier.join(", "), last))
    }
}
