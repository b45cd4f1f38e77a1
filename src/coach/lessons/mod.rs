//! Lessons: tasks of one move that teach the rules. The rules core alone judges them, so they need no table.

mod stages;

pub(crate) use self::stages::STAGES;
use crate::rules::{Ending, Move, Position, RuleSet, Square};

/// A few tasks on one idea.
pub(crate) struct Stage {
    pub(crate) name: &'static str,
    /// An SFEN and a goal for each.
    tasks: &'static [(&'static str, Goal<&'static str>)],
}

/// What a move must do. It must also never let the opponent win at once.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Goal<S = Square> {
    /// End on this square.
    Reach(S),
    /// Capture the lion.
    Catch,
    /// Nothing more.
    Save,
    /// Leave the animal on this square, where its captor could be captured.
    Guard(S),
    /// Make a try.
    Try,
    /// Attack the lion, and leave it no way out.
    Trap,
}

impl Goal {
    pub(crate) const fn name(self) -> &'static str {
        match self {
            Self::Reach(_) => "reach",
            Self::Catch => "catch",
            Self::Save => "save",
            Self::Guard(_) => "guard",
            Self::Try => "try",
            Self::Trap => "trap",
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Task {
    pub(crate) position: Position,
    pub(crate) goal: Goal,
}

impl Stage {
    pub(crate) fn tasks(&self, rules: RuleSet) -> impl Iterator<Item = Task> + use<> {
        const CHECKED: &str = "the tests read each task";
        self.tasks.iter().map(move |&(sfen, goal)| Task {
            position: Position::from_sfen(sfen, rules).expect(CHECKED),
            goal: match goal {
                Goal::Reach(square) => Goal::Reach(square.parse().expect(CHECKED)),
                Goal::Guard(square) => Goal::Guard(square.parse().expect(CHECKED)),
                Goal::Catch => Goal::Catch,
                Goal::Save => Goal::Save,
                Goal::Try => Goal::Try,
                Goal::Trap => Goal::Trap,
            },
        })
    }
}

impl Task {
    pub(crate) fn solutions(self) -> Vec<Move> {
        self.position.legal_moves().into_iter().filter(|&mv| self.is_solved_by(mv)).collect()
    }

    /// Whether the legal move `mv` meets the goal.
    pub(crate) fn is_solved_by(self, mv: Move) -> bool {
        let own = self.position.turn();
        let after = self.position.play_unchecked(mv);
        if let Some(outcome) = after.outcome() {
            let is_as_asked = match self.goal {
                Goal::Catch => outcome.ending() == Ending::Capture,
                Goal::Try => outcome.ending() == Ending::Try,
                _ => true,
            };
            return outcome.winner() == Some(own) && is_as_asked;
        }
        after.winning_move().is_none()
            && match self.goal {
                Goal::Reach(square) => mv.to() == square,
                Goal::Save => true,
                Goal::Guard(square) => after.occupied(own).contains(square) && after.is_attacked(square, own),
                Goal::Catch | Goal::Try => false,
                Goal::Trap => after.in_check(!own) && escape(after).is_none(),
            }
    }

    /// The square that the goal is about.
    pub(crate) fn square(self) -> Option<Square> {
        match self.goal {
            Goal::Reach(square) | Goal::Guard(square) => Some(square),
            Goal::Catch | Goal::Trap => self.position.lion(!self.position.turn()),
            Goal::Try => self.solutions().first().map(|mv| mv.to()),
            Goal::Save => None,
        }
    }

    /// What the opponent would do if it were to move, where that is the point.
    pub(crate) fn threat(self) -> Option<Move> {
        match self.goal {
            Goal::Save => self.position.passed().winning_move(),
            Goal::Guard(square) => capture_on(self.position.passed(), square),
            _ => None,
        }
    }

    /// What follows the wrong move `mv`, if anything shows why it is wrong.
    pub(crate) fn after_wrong(self, mv: Move) -> Vec<Move> {
        let after = self.position.play_unchecked(mv);
        let reply = after.winning_move().or_else(|| match self.goal {
            Goal::Guard(square) => capture_on(after, square).or_else(|| capture_on(after, mv.to())),
            Goal::Trap => escape(after),
            _ => None,
        });
        reply.into_iter().collect()
    }
}

fn capture_on(position: Position, square: Square) -> Option<Move> {
    position.piece_at(square)?;
    position.legal_moves().into_iter().find(|mv| mv.to() == square)
}

/// A move after which the other player cannot win at once.
fn escape(position: Position) -> Option<Move> {
    position.legal_moves().into_iter().find(|&mv| position.play_unchecked(mv).winning_move().is_none())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn all_tasks() -> impl Iterator<Item = Task> {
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
            let Task { position, goal } = task;
            assert_eq!(task.threat().is_some(), matches!(goal, Goal::Save | Goal::Guard(_)), "{position}");
            assert!(matches!(goal, Goal::Save) || position.passed().winning_move().is_none(), "{position}");
            let mut punished = 0;
            for mv in position.legal_moves().into_iter().filter(|&mv| !task.is_solved_by(mv)) {
                let after = position.play(mv).unwrap();
                assert!(after.outcome().is_none(), "{mv} ends the game in {position}, and is called wrong");
                let end = task.after_wrong(mv).into_iter().try_fold(after, Position::play).unwrap();
                let is_lost = end.outcome().is_some_and(|outcome| outcome.winner() == Some(after.turn()));
                assert!(is_lost || !matches!(goal, Goal::Save), "{mv} in {position}");
                punished += usize::from(end != after);
            }
            assert!(punished > 0 || matches!(goal, Goal::Reach(_) | Goal::Catch | Goal::Try), "{position}");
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
