//! Puzzles: positions with a unique shortest win, or with only one move that does not lose.

mod defence;
mod filter;
mod grade;
mod ladder;
mod source;

use std::ops::RangeInclusive;

pub(crate) use self::defence::grade_at;
pub use self::source::Puzzles;
pub(crate) use self::{
    filter::{Aim, PuzzleError, PuzzleFilter, THEMES, theme_named},
    ladder::Rung,
    source::PuzzleHistory,
};
use super::theme::{Theme, WinningLine};
use crate::player::{Oracle, natural_order};
use crate::rules::{Move, Position, Value};

/// A position in which the player to move can force a win. At each of that player's turns except the last, only one
/// move wins in the fewest plies.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Puzzle {
    /// The position to solve. No earlier positions count for repetition.
    pub position: Position,
    /// The winning line, with both sides' moves. The opponent's moves delay the loss as long as possible.
    pub solution: Vec<Move>,
    /// The tactical idea of the solution.
    pub theme: Theme,
    /// How hard the puzzle is for a person, within [`PuzzleKind::GRADES`].
    pub grade: u8,
}

/// Selects puzzles either by the length of the solution or by grade (difficulty).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct PuzzleKind(Kind);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Kind {
    Plies(u16),
    Grade(u8),
}

impl PuzzleKind {
    /// The range of solution lengths, in plies. A length is always odd, since the winner moves first and last.
    pub const PLIES: RangeInclusive<u16> = 1..=21;
    /// The range of grades. Grade 1 is the easiest.
    pub const GRADES: RangeInclusive<u8> = 1..=5;

    /// Selects wins in exactly `plies` plies. Returns `None` unless `plies` is odd and within [`PuzzleKind::PLIES`].
    pub fn plies(plies: u16) -> Option<Self> {
        (Self::PLIES.contains(&plies) && plies % 2 == 1).then_some(Self(Kind::Plies(plies)))
    }

    /// Selects puzzles of `grade`. Returns `None` unless `grade` is within [`PuzzleKind::GRADES`].
    pub fn grade(grade: u8) -> Option<Self> {
        Self::GRADES.contains(&grade).then_some(Self(Kind::Grade(grade)))
    }
}

/// The default selects puzzles of the easiest grade.
impl Default for PuzzleKind {
    fn default() -> Self {
        Self(Kind::Grade(*Self::GRADES.start()))
    }
}

impl Puzzle {
    /// Makes a puzzle from `position`, in which the player to move wins in `plies` plies. Returns `None` if there are
    /// too few legal moves, if the solution is not unique, or if no theme fits the solution.
    fn of(oracle: Oracle, position: Position, plies: u16) -> Option<Self> {
        /// A position with fewer legal moves than this is too easy to be a puzzle.
        const MIN_MOVES: usize = 3;
        let mut solution = Vec::new();
        if position.count_legal_moves() < MIN_MOVES || !find_unique_win(oracle, position, plies, &mut solution) {
            return None;
        }
        let win = WinningLine::of(position, &solution)?;
        let theme = win.theme_as_puzzle()?;
        let grade = grade::of(&win);
        Some(Self { position, solution, theme, grade })
    }
}

/// Looks for a line of best play from `position` that is `plies` long and has no alternative solution. At each of the
/// winner's turns except the last, only one move may win in the fewest plies. If there is such a line, appends it to
/// `line` and returns true.
fn find_unique_win(oracle: Oracle, position: Position, plies: u16, line: &mut Vec<Move>) -> bool {
    let is_winners_turn = plies % 2 == 1;
    let value = if is_winners_turn { Value::Win(plies) } else { Value::Loss(plies) };
    let mut best = oracle.best_moves(position, value, |mv| natural_order(position, mv));
    let first = best.next();
    if is_winners_turn && plies > 1 && best.next().is_some() {
        return false;
    }
    first.into_iter().chain(best).any(|mv| {
        line.push(mv);
        let is_solved = plies == 1 || find_unique_win(oracle, position.play_unchecked(mv), plies - 1, line);
        if !is_solved {
            line.pop();
        }
        is_solved
    })
}
