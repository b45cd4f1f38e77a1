//! Lessons: one-move tasks that teach the rules. Answers are checked against the rules alone, so lessons need no table.

mod stages;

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

    /// Whether the legal move `mv` meets the goal.
    pub(crate) fn is_solved_by(self, mv: Move) -> bool {
        let own = self.position.turn();
        let after = self.position.play_unchecked(mv);
        if let Some(outcome) = after.outcome() {
            let is_as_asked = match self.goal {
                LessonGoal::Catch => outcome.ending() == Ending::Capture,
                LessonGoal::Try => outcome.ending() == Ending::Try,
                _ => true,
            };
            return outcome.winner() == Some(own) && is_as_asked;
        }
        after.winning_move().is_none()
            && match self.goal {
                LessonGoal::Reach(square) => mv.to() == square,
                LessonGoal::Save => true,
                LessonGoal::Guard(square) => after.occupied(own).contains(square) && after.is_attacked(square, own),
                LessonGoal::Catch | LessonGoal::Try => false,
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

#[cfg(test)]
mod tests {
    use super::*;

    fn all_tasks() -> impl Iterator<Item = LessonTask> {
        RuleSet::ALL.iter().flat_map(|&rules| STAGES.iter().flat_map(move |stage| stage.tasks(rules)))
    }

    #[test]
    fn each_task_can_be_solved_and_can_be_failed() {
        for task in all_tasks() {
            let solutions = task.solutions().len();
            assert!(0 < solutions && solutions < task.position.count_legal_moves(), "{}: {solutions}", task.position);
        }
    }

    #[test]
    fn a_wrong_move_is_punished_where_the_task_is_about_danger() {
        for task in all_tasks() {
            let LessonTask { position, goal } = task;
            assert_eq!(task.threat().is_some(), matches!(goal, LessonGoal::Save | LessonGoal::Guard(_)), "{position}");
            assert!(matches!(goal, LessonGoal::Save) || position.passed().winning_move().is_none(), "{position}");
            let mut punished = 0;
            for mv in position.legal_moves().into_iter().filter(|&mv| !task.is_solved_by(mv)) {
                let after = position.play(mv).unwrap();
                assert!(after.outcome().is_none(), "{mv} ends the game in {position}, and is called wrong");
                let end = task.after_wrong(mv).into_iter().try_fold(after, Position::play).unwrap();
                let is_lost = end.outcome().is_some_and(|outcome| outcome.winner() == Some(after.turn()));
                assert!(is_lost || !matches!(goal, LessonGoal::Save), "{mv} in {position}");
                punished += usize::from(end != after);
            }
            assert!(
                punished > 0 || matches!(goal, LessonGoal::Reach(_) | LessonGoal::Catch | LessonGoal::Try),
                "{position}"
            );
        }
    }

    #[test]
    fn the_goals_mean_what_they_say() {
        let solutions = |name: &str, rules| {
            let task = STAGES.iter().find(|stage| stage.name == name).unwrap().tasks(rules).next().unwrap();
            let mut moves: Vec<_> = task.solutions().iter().map(Move::to_string).collect();
            moves.sort();
            moves.join(" ")
        };
        for &rules in RuleSet::ALL {
            let found = ["hen", "catch", "save", "guard", "try", "stop_try"].map(|name| solutions(name, rules));
            assert_eq!(found, ["1b1a+", "2b2a+", "2d1d 2d3d", "3d2c 3d2d", "1b1a", "1d2d"]);
            assert!(solutions("trap", rules).contains("G*3b"));
        }
    }
}
