//! A person at a task: a puzzle, or a mistake to try again.

use std::io;

use super::{Input, Keyword, Terminal};
use crate::coach::{Aim, Coach, Judgement, Puzzle, Verdict};
use crate::engine::words::{Claim, paragraph};
use crate::rules::{Game, Move, Position, Value};

/// How a task has gone.
#[derive(Clone, Copy, Default)]
pub(in crate::program::cli) struct Attempts {
    pub(in crate::program::cli) is_solved: bool,
    /// There was a wrong move, or the solution was asked for.
    pub(in crate::program::cli) is_spoilt: bool,
}

impl Attempts {
    const SHOWN: Self = Self { is_solved: false, is_spoilt: true };
}

/// Each of these gives `None` if the person leaves.
impl Terminal<'_> {
    pub(in crate::program::cli) fn pose(
        &mut self,
        coach: &mut Coach,
        puzzle: &Puzzle,
        number: usize,
    ) -> io::Result<Option<Attempts>> {
        let words = self.words;
        let is_defence = Aim::of(puzzle.theme) == Aim::Defence;
        let mut game = Game::new(puzzle.position);
        let mut attempts = Attempts::default();
        self.human = puzzle.position.turn();
        self.show(&game)?;
        self.say(&words.puzzle_title(number, &words.puzzle(puzzle)))?;
        while game.moves().len() < puzzle.solution.len() {
            let rest = &puzzle.solution[game.moves().len()..];
            let judgement = match self.ask_move(&game, coach)? {
                Input::Move(mv) => coach.judge(&game, mv).expect("the move was found among the legal ones"),
                Input::Keyword(Keyword::Solution) => {
                    return self.say_solution(game.position(), rest).map(|()| Some(Attempts::SHOWN));
                }
                Input::Keyword(command) => return Ok((command == Keyword::Skip).then_some(attempts)),
            };
            let answer = if is_defence { words.attempt(&judgement) } else { words.puzzle_attempt(&judgement) };
            if judgement.verdict != Verdict::Best {
                attempts.is_spoilt |= judgement.played.assessment.proven() <= Some(Value::Draw);
                self.say(&[answer, words.try_again()].join(" "))?;
                continue;
            }
            // Only the last move can differ from the solution's.
            for (place, &mv) in [judgement.played.mv].iter().chain(rest.get(1)).enumerate() {
                if place > 0 {
                    self.pause()?;
                }
                game.play(mv).expect("the solution is legal");
                self.show(&game)?;
            }
            self.say(&answer)?;
        }
        Ok(Some(Attempts { is_solved: true, ..attempts }))
    }

    fn say_solution(&mut self, mut position: Position, moves: &[Move]) -> io::Result<()> {
        self.say(&self.words.puzzle_solution())?;
        for &mv in moves {
            self.say_move(position, mv)?;
            position = position.play_unchecked(mv);
        }
        Ok(())
    }

    /// Asks in `game` until a move is good enough, in place of the `mistake` that was made at `ply` of its own game.
    pub(in crate::program::cli) fn retry(
        &mut self,
        coach: &mut Coach,
        mut game: Game,
        mistake: &Judgement,
        ply: usize,
    ) -> io::Result<Option<Attempts>> {
        let words = self.words;
        let mut attempts = Attempts::default();
        self.human = game.position().turn();
        self.show(&game)?;
        self.say(&words.retry_task(ply.div_ceil(2), mistake.played.mv))?;
        let (mv, answer) = loop {
            let judgement = match self.ask_move(&game, coach)? {
                Input::Move(mv) => coach.judge(&game, mv).expect("the move was found among the legal ones"),
                Input::Keyword(Keyword::Solution) => {
                    attempts = Attempts::SHOWN;
                    break (mistake.best.mv, words.retry_solution());
                }
                Input::Keyword(command) => return Ok((command == Keyword::Skip).then_some(attempts)),
            };
            if judgement.is_good_enough {
                attempts.is_solved = true;
                let mended = Claim::mended(mistake, &judgement).map(|claim| words.say(&claim));
                break (judgement.played.mv, paragraph([mended, Some(words.attempt(&judgement))]));
            }
            attempts.is_spoilt = true;
            self.say(&[words.attempt(&judgement), words.try_again()].join(" "))?;
        };
        game.play(mv).expect("the coach has judged it");
        self.show(&game)?;
        self.say(&answer).map(|()| Some(attempts))
    }
}
