//! Lessons: one-move tasks that teach the rules. Answers are checked against the rules alone, so lessons need no table.

mod stages;
#[cfg(test)]
mod tests;

pub(crate) use self::stages::STAGES;
use crate::rules::{Ending, Move, Position, RuleSet, Square};

/// A group of tasks that teach one idea, such as how the giraffe moves.
pub(crate) struct LessonStage {
    pub(crate) name: &'static str,
    /// The position (as an SFEN) and the goal of each task.
    tasks: &'static [(&'static str, LessonGoal<&'static str>)],
}

/// What a move must achieve to solve a task. With any goal, the move must not let the opponent win at once.
///
/// `S` is the type of a square: text such as `"1c"` in [`STAGES`], and [`Square`] after parsing.
#[derive(Clone, Copy, Debug, strum::IntoStaticStr)]
#[strum(serialize_all = "snake_case")]
pub(crate) enum LessonGoal<S = Square> {
    /// Move or drop a piece onto this square.
    Reach(S),
    /// Capture the lion.
    Catch,
    /// Stop the opponent's threat. A move is correct if the opponent cannot win at once after it.
    Save,
    /// Protect the piece on this square without moving it. If an enemy piece then captured it, the player could capture
    /// that enemy piece.
    Guard(S),
    /// Win by a try: bring the lion to an unattacked square of the far rank.
    Try,
    /// Attack the enemy lion so that the opponent loses after any reply, like a checkmate.
    Trap,
}

impl LessonGoal {
    pub(crate) fn name(self) -> &'static str {
        self.into()
    }
}

/// One exercise of a lesson, which is solved with a single move.
#[derive(Clone, Copy, Debug)]
pub(crate) struct LessonTask {
    pub(crate) position: Position,
    pub(crate) goal: LessonGoal,
}

impl LessonStage {
    pub(crate) fn tasks(&self, rules: RuleSet) -> impl Iterator<Item = LessonTask> + use<> {
        const CHECKED: &str = "the tests read each task";
        self.tasks.iter().map(move |&(sfen, goal)| LessonTask {
            position: Position::from_sfen(sfen, rules).expect(CHECKED),
            goal: match goal {
                LessonGoal::Reach(square) => LessonGoal::Reach(square.parse().expect(CHECKED)),
                LessonGoal::Guard(square) => LessonGoal::Guard(square.parse().expect(CHECKED)),
                LessonGoal::Catch => LessonGoal::Catch,
                LessonGoal::Save => LessonGoal::Save,
                LessonGoal::Try => LessonGoal::Try,
                LessonGoal::Trap => LessonGoal::Trap,
            },
        })
    }
}

impl LessonTask {
    pub(crate) fn solutions(self) -> Vec<Move> {
        self.position.legal_moves().into_iter().filter(|&mv| self.is_solved_by(mv)).collect()
    }

    /// Whether the legal move `mv` meets the goal. Winning the game in some other way does not meet it.
    pub(crate) fn is_solved_by(self, mv: Move) -> bool {
        let own = self.position.turn();
        let after = self.position.play_unchecked(mv);
        let ending = after.outcome().filter(|outcome| outcome.winner() == Some(own)).map(|outcome| outcome.ending());
        let is_safe = ending.is_some() || after.outcome().is_none() && after.winning_move().is_none();
        is_safe
            && match self.goal {
                LessonGoal::Reach(square) => mv.to() == square,
                LessonGoal::Catch => ending == Some(Ending::Capture),
                LessonGoal::Save => true,
                LessonGoal::Guard(square) => after.occupied(own).contains(square) && after.is_attacked(square, own),
                LessonGoal::Try => ending == Some(Ending::Try),
                LessonGoal::Trap => after.in_check(!own) && escape(after).is_none(),
            }
    }

    /// Returns the square to highlight for the goal, or `None` if the goal has no such square.
    pub(crate) fn square(self) -> Option<Square> {
        match self.goal {
            LessonGoal::Reach(square) | LessonGoal::Guard(square) => Some(square),
            LessonGoal::Catch | LessonGoal::Trap => self.position.lion(!self.position.turn()),
            LessonGoal::Try => self.solutions().first().map(|mv| mv.to()),
            LessonGoal::Save => None,
        }
    }

    /// Returns the move that the opponent threatens, in a task about saving or guarding. Returns `None` for other
    /// goals.
    pub(crate) fn threat(self) -> Option<Move> {
        match self.goal {
            LessonGoal::Save => self.position.passed().winning_move(),
            LessonGoal::Guard(square) => capture_on(self.position.passed(), square),
            _ => None,
        }
    }

    /// Returns a list with one move: the opponent's reply that shows why `mv` is wrong. The list is empty if there is
    /// no such reply.
    pub(crate) fn after_wrong(self, mv: Move) -> Vec<Move> {
        let after = self.position.play_unchecked(mv);
        let reply = after.winning_move().or_else(|| match self.goal {
            LessonGoal::Guard(square) => capture_on(after, square).or_else(|| capture_on(after, mv.to())),
            LessonGoal::Trap => escape(after),
            _ => None,
        });
        reply.into_iter().collect()
    }
}

fn capture_on(position: Position, square: Square) -> Option<Move> {
    position.piece_at(square)?;
    position.legal_moves().into_iter().find(|mv| mv.to() == square)
}

/// Returns a move after which the opponent cannot win at once, if there is one.
fn escape(position: Position) -> Option<Move> {
    position.legal_moves().into_iter().find(|&mv| position.play_unchecked(mv).winning_move().is_none())
}
