//! Puzzles: positions with a forced win that has only one way, or with only one move that does not lose.

mod defence;
mod filter;
mod grade;
mod ladder;
mod source;

use std::ops::RangeInclusive;

pub(crate) use self::defence::grade_at;
pub use self::source::Puzzles;
pub(crate) use self::{
    filter::{Aim, NoPuzzle, PuzzleFilter, THEMES, theme_named},
    ladder::Rung,
    source::Posed,
};
use super::theme::{Theme, Win};
use crate::player::oddness;
use crate::rules::{Move, Position, Value};
use crate::tablebase::Tablebase;

/// A position in which the mover wins. Each of that player's moves but the last is the only shortest win.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Puzzle {
    /// The position, which has no history.
    pub position: Position,
    /// The win, with the longest defence between its moves.
    pub solution: Vec<Move>,
    /// What happens in it.
    pub theme: Theme,
    /// How hard it is for a person, within [`PuzzleKind::GRADES`].
    pub grade: u8,
}

/// Which puzzles are wanted: those of one length, or those of one grade.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct PuzzleKind(Kind);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Kind {
    Plies(u16),
    Grade(u8),
}

impl PuzzleKind {
    /// The lengths of puzzles, of which only the odd ones exist.
    pub const PLIES: RangeInclusive<u16> = 1..=21;
    /// The grades of puzzles, from the easiest.
    pub const GRADES: RangeInclusive<u8> = 1..=5;

    /// Wins in this many plies, if that is an odd one of [`PuzzleKind::PLIES`].
    pub fn plies(plies: u16) -> Option<Self> {
        (Self::PLIES.contains(&plies) && plies % 2 == 1).then_some(Self(Kind::Plies(plies)))
    }

    /// Puzzles of this grade, if it is one of [`PuzzleKind::GRADES`].
    pub fn grade(grade: u8) -> Option<Self> {
        Self::GRADES.contains(&grade).then_some(Self(Kind::Grade(grade)))
    }
}

/// The easiest grade.
impl Default for PuzzleKind {
    fn default() -> Self {
        Self(Kind::Grade(*Self::GRADES.start()))
    }
}

impl Puzzle {
    /// The puzzle in `position`, which is won in `plies`, if it makes one.
    fn of(table: &Tablebase, position: Position, plies: u16) -> Option<Self> {
        /// With fewer there is nothing to find.
        const MIN_MOVES: usize = 3;
        let mut solution = Vec::new();
        if position.count_legal_moves() < MIN_MOVES || !solve(table, position, plies, &mut solution) {
            return None;
        }
        let win = Win::of(position, &solution)?;
        let theme = win.posed()?;
        let grade = grade::of(&win);
        Some(Self { position, solution, theme, grade })
    }
}

/// Adds to `line` the win in `plies` from `position`, if some longest defence leaves the winner only one way.
fn solve(table: &Tablebase, position: Position, plies: u16, line: &mut Vec<Move>) -> bool {
    let is_winners = plies % 2 == 1;
    let value = if is_winners { Value::Win(plies) } else { Value::Loss(plies) };
    let mut best = position.legal_moves().to_vec();
    best.retain(|&mv| table.move_value(position, mv) == value);
    if is_winners && plies > 1 && best.len() > 1 {
        return false;
    }
    best.sort_by_cached_key(|&mv| oddness(position, mv));
    best.into_iter().any(|mv| {
        line.push(mv);
        let is_solved = plies == 1 || solve(table, position.play_unchecked(mv), plies - 1, line);
        if !is_solved {
            line.pop();
        }
        is_solved
    })
}
