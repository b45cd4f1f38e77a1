//! The two interactive exercises: solving a puzzle, and finding a better move in place of a mistake from a game.

use std::io;

use super::{Input, Keyword, Terminal};
use crate::coach::{Aim, Coach, Judgement, Puzzle, Verdict};
use crate::engine::words::{Claim, MoveParts};
use crate::rules::{Game, Move, Position, Value};

/// The result of one exercise. If both fields are false, the user skipped the exercise without playing a wrong move.
#[derive(Clone, Copy, Default)]
pub(in crate::program::cli) struct ExerciseResult {
    pub(in crate::program::cli) is_solved: bool,
    /// Whether the user played a wrong move or asked for the solution. An exercise that is solved on a later attempt
    /// still counts as failed.
    pub(in crate::program::cli) has_failed: bool,
}

impl ExerciseResult {
    const SOLUTION_SHOWN: Self = Self { is_solved: false, has_failed: true };
}

impl Terminal<'_> {
    /// Shows `puzzle` and asks for moves until the user solves it, skips it or asks for the solution. `number` appears
    /// in the title. Returns `None` if the user quits.
    pub(in crate::program::cli) fn run_puzzle(
        &mut self,
        coach: &mut Coach,
        puzzle: &Puzzle,
        number: usize,
    ) -> io::Result<Option<ExerciseResult>> {
        let words = self.words;
        let is_defence = Aim::of(puzzle.theme) == Aim::Defence;
        coach.aim = Some(Aim::of(puzzle.theme));
        let mut game = Game::new(puzzle.position);
        let mut result = ExerciseResult::default();
        self.human = puzzle.position.turn();
        self.show(&game)?;
        self.print(&words.puzzle_title(number, &words.puzzle(puzzle)))?;
        while game.moves().len() < puzzle.solution.len() {
            let rest = &puzzle.solution[game.moves().len()..];
            let judgement = match self.ask_move(&game, coach)? {
                Input::Move(mv) => coach.judge(&game, mv).expect("the move was found among the legal ones"),
                Input::Keyword(Keyword::Solution) => {
                    return self.print_solution(game.position(), rest).map(|()| Some(ExerciseResult::SOLUTION_SHOWN));
                }
                Input::Keyword(command) => return Ok((command == Keyword::Skip).then_some(result)),
            };
            let answer = if is_defence { words.attempt(&judgement) } else { words.puzzle_attempt(&judgement) };
            if judgement.verdict != Verdict::Best {
                result.has_failed |= judgement.played.assessment.proven() <= Some(Value::Draw);
                self.print(&words.paragraph([answer, words.try_again()]))?;
                continue;
            }
            // Play the user's move and then the opponent's reply from the stored solution. The reply is always legal,
            // because a correct move can differ from the stored solution only at the end of a puzzle, where no reply
            // follows.
            for (index, &mv) in [judgement.played.mv].iter().chain(rest.get(1)).enumerate() {
                if index > 0 {
                    self.pause()?;
                }
                game.play(mv).expect("the solution is legal");
                self.show(&game)?;
            }
            self.print(&answer)?;
        }
        Ok(Some(ExerciseResult { is_solved: true, ..result }))
    }

    fn print_solution(&mut self, mut position: Position, moves: &[Move]) -> io::Result<()> {
        self.print(&self.words.puzzle_solution())?;
        for &mv in moves {
            self.print_move(position, mv)?;
            position = position.play_unchecked(mv);
        }
        Ok(())
    }

    /// Asks the user for a better move than `mistake`, until the coach accepts a move or the user skips or asks for the
    /// solution. Returns `None` if the user quits.
    ///
    /// `game` ends in the position before the mistake. `ply` is the number of the mistaken ply in the original game,
    /// and is used only in the prompt.
    pub(in crate::program::cli) fn retry_mistake(
        &mut self,
        coach: &mut Coach,
        mut game: Game,
        mistake: &Judgement,
        ply: usize,
    ) -> io::Result<Option<ExerciseResult>> {
        let words = self.words;
        let mut result = ExerciseResult::default();
        self.human = game.position().turn();
        self.show(&game)?;
        self.print(&words.retry_task(ply.div_ceil(2), MoveParts::of(mistake.position, mistake.played.mv)))?;
        let (mv, answer) = loop {
            let judgement = match self.ask_move(&game, coach)? {
                Input::Move(mv) => coach.judge(&game, mv).expect("the move was found among the legal ones"),
                Input::Keyword(Keyword::Solution) => {
                    result = ExerciseResult::SOLUTION_SHOWN;
                    break (mistake.best.mv, words.retry_solution());
                }
                Input::Keyword(command) => return Ok((command == Keyword::Skip).then_some(result)),
            };
            if judgement.is_good_enough {
                result.is_solved = true;
                let improvement = Claim::retry_improved(mistake, &judgement).map(|claim| words.say(&claim));
                break (judgement.played.mv, words.paragraph([improvement, Some(words.attempt(&judgement))]));
            }
            result.has_failed = true;
            self.print(&words.paragraph([words.attempt(&judgement), words.try_again()]))?;
        };
        game.play(mv).expect("the coach has judged it");
        self.show(&game)?;
        self.print(&answer).map(|()| Some(result))
    }
}
