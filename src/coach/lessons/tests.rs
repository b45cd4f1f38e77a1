//! Checks every task under both rule sets. The goals are judged again on a model of the board, `Grid`, that shares no
//! code with the lessons or the rules.

use super::*;

fn all_tasks() -> impl Iterator<Item = (&'static str, LessonTask)> {
    let tasks = |rules| STAGES.iter().flat_map(move |stage| stage.tasks(rules).map(|task| (stage.name, task)));
    RuleSet::ALL.iter().copied().flat_map(tasks)
}

/// The twelve squares, row by row from the top left. A piece is its SFEN letter, a hen is `H`, and `.` is empty.
#[derive(Clone, Copy)]
struct Grid([u8; 12]);

const LEARNER: bool = true;
const OPPONENT: bool = false;

/// Returns the index in a `Grid` of a square such as `2b`.
fn index(square: &[u8]) -> usize {
    3 * usize::from(square[1] - b'a') + usize::from(b'3' - square[0])
}

impl Grid {
    fn of(position: Position) -> Self {
        let sfen = position.to_string().replace("+C", "H").replace('/', "");
        let board = sfen.split(' ').next().unwrap().replace('1', ".").replace('2', "..").replace('3', "...");
        Self(board.as_bytes().try_into().unwrap())
    }

    fn belongs_to(self, side: bool, square: usize) -> bool {
        self.0[square] != b'.' && self.0[square].is_ascii_uppercase() == side
    }

    fn attacks(self, from: usize, to: usize) -> bool {
        let rows_up = (from / 3) as i32 - (to / 3) as i32;
        let forward = if self.belongs_to(LEARNER, from) { rows_up } else { -rows_up };
        let sideways = (from % 3).abs_diff(to % 3);
        matches!(
            (self.0[from].to_ascii_uppercase(), forward, sideways),
            (b'L' | b'G' | b'H' | b'C', 1, 0)
                | (b'L' | b'G' | b'H', -1, 0)
                | (b'L' | b'G' | b'H', 0, 1)
                | (b'L' | b'E' | b'H', 1, 1)
                | (b'L' | b'E', -1, 1)
        )
    }

    fn is_attacked_by(self, side: bool, square: usize) -> bool {
        (0..12).any(|from| self.belongs_to(side, from) && self.attacks(from, square))
    }

    fn lion(self, side: bool) -> Option<usize> {
        self.0.iter().position(|&piece| piece == if side == LEARNER { b'L' } else { b'l' })
    }

    fn with(mut self, square: usize, piece: u8) -> Self {
        self.0[square] = piece;
        self
    }

    fn after_step(self, from: usize, to: usize) -> Self {
        self.with(to, if self.0[from] == b'C' && to < 3 { b'H' } else { self.0[from] }).with(from, b'.')
    }

    /// Returns the board after each step of the opponent. In no task does the opponent hold a piece to drop.
    fn replies(self) -> impl Iterator<Item = Self> {
        let steps = (0..12).flat_map(|from| (0..12).map(move |to| (from, to)));
        steps
            .filter(move |&(from, to)| {
                self.belongs_to(OPPONENT, from) && !self.belongs_to(OPPONENT, to) && self.attacks(from, to)
            })
            .map(move |(from, to)| self.after_step(from, to))
    }

    fn can_opponent_win(self) -> bool {
        let is_try = |after: Self| after.lion(OPPONENT).is_some_and(|at| at >= 9 && !after.is_attacked_by(LEARNER, at));
        self.replies().any(|after| after.lion(LEARNER).is_none() || is_try(after))
    }

    fn is_opponent_in_check(self) -> bool {
        self.lion(OPPONENT).is_some_and(|at| self.is_attacked_by(LEARNER, at))
    }
}

/// Returns whether the move `mv`, in USI notation, does what the text of the lesson `stage` asks for.
fn does_as_asked(stage: &str, task: LessonTask, mv: &[u8]) -> bool {
    let before = Grid::of(task.position);
    let (is_drop, to) = (mv[1] == b'*', index(&mv[2..]));
    let after = if is_drop { before.with(to, mv[0]) } else { before.after_step(index(mv), to) };
    let marked = task.square().map(|square| index(square.to_string().as_bytes()));
    let is_safe = !after.can_opponent_win();
    let reaches_mark = marked == Some(to) && is_safe;
    let steps_to_mark = |piece| reaches_mark && !is_drop && after.0[to] == piece;
    match stage {
        "chick" => steps_to_mark(b'C'),
        "giraffe" => steps_to_mark(b'G'),
        "elephant" => steps_to_mark(b'E'),
        "lion" => steps_to_mark(b'L'),
        "hen" => steps_to_mark(b'H'),
        "capture" => reaches_mark && before.belongs_to(OPPONENT, to),
        "drop" => reaches_mark && is_drop,
        "catch" => after.lion(OPPONENT).is_none(),
        "save" => before.is_attacked_by(OPPONENT, before.lion(LEARNER).unwrap()) && is_safe,
        "stop_try" => before.lion(OPPONENT) >= Some(6) && before.can_opponent_win() && is_safe,
        "guard" => {
            let guarded = marked.unwrap();
            let needs_guard = before.is_attacked_by(OPPONENT, guarded) && !before.is_attacked_by(LEARNER, guarded);
            needs_guard && after.belongs_to(LEARNER, guarded) && after.is_attacked_by(LEARNER, guarded) && is_safe
        }
        "try" => after.0[to] == b'L' && to < 3 && !after.is_attacked_by(OPPONENT, to),
        "trap" => {
            let had_way_out = before.replies().any(|it| it.lion(OPPONENT) != marked && !it.is_opponent_in_check());
            had_way_out && after.is_opponent_in_check() && after.replies().all(Grid::is_opponent_in_check) && is_safe
        }
        _ => panic!("the test does not know the lesson {stage}"),
    }
}

#[test]
fn a_move_solves_a_task_exactly_if_it_does_what_the_lesson_asks_for() {
    for (stage, task) in all_tasks() {
        for mv in task.position.legal_moves() {
            let expected = does_as_asked(stage, task, mv.to_string().as_bytes());
            assert_eq!(task.is_solved_by(mv), expected, "{stage}: {mv} in {}", task.position);
        }
    }
}

#[test]
fn each_task_has_a_solution_and_at_most_half_of_its_moves_solve_it() {
    for (stage, task) in all_tasks() {
        let (solutions, moves) = (task.solutions().len(), task.position.count_legal_moves());
        assert!((1..=moves / 2).contains(&solutions), "{stage}: {solutions} of {moves} in {}", task.position);
    }
}

#[test]
fn a_win_that_misses_the_goal_is_no_solution() {
    // Under the Polish rules, each of these moves wins by leaving the opponent without a legal move.
    for (sfen, goal, mv) in [
        ("l1+C/3/3/L2 b -", LessonGoal::Reach("1b".parse().unwrap()), "3d3c"),
        ("l2/2E/L2/3 b G", LessonGoal::Trap, "G*1d"),
    ] {
        let position = Position::from_sfen(sfen, RuleSet::ZlapmyLwa).unwrap();
        let mv = position.parse_move(mv).unwrap();
        assert!(position.play(mv).unwrap().outcome().is_some() && !LessonTask { position, goal }.is_solved_by(mv));
    }
}

#[test]
fn a_move_ends_the_game_only_if_it_solves_a_task_about_winning() {
    for (stage, task) in all_tasks() {
        let is_about_winning = matches!(task.goal, LessonGoal::Catch | LessonGoal::Try | LessonGoal::Trap);
        for mv in task.position.legal_moves() {
            let ends_game = task.position.play(mv).unwrap().outcome().is_some();
            assert!(!ends_game || is_about_winning && task.is_solved_by(mv), "{stage}: {mv} in {}", task.position);
        }
    }
}

#[test]
fn a_wrong_move_is_punished_where_the_task_is_about_danger() {
    for (_, task) in all_tasks() {
        let LessonTask { position, goal } = task;
        assert_eq!(task.threat().is_some(), matches!(goal, LessonGoal::Save | LessonGoal::Guard(_)), "{position}");
        assert!(matches!(goal, LessonGoal::Save) || position.passed().winning_move().is_none(), "{position}");
        let mut punished = 0;
        for mv in position.legal_moves().into_iter().filter(|&mv| !task.is_solved_by(mv)) {
            let after = position.play(mv).unwrap();
            let end = task.after_wrong(mv).into_iter().try_fold(after, Position::play).unwrap();
            let is_lost = end.outcome().is_some_and(|outcome| outcome.winner() == Some(after.turn()));
            assert!(is_lost || !matches!(goal, LessonGoal::Save), "{mv} in {position}");
            punished += usize::from(end != after);
        }
        let needs_no_punishment = matches!(goal, LessonGoal::Reach(_) | LessonGoal::Catch | LessonGoal::Try);
        assert!(punished > 0 || needs_no_punishment, "{position}");
    }
}
