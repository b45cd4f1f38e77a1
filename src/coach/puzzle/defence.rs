//! Defence puzzles: positions in which every move but one loses soon.

use std::ops::Range;

use super::{Puzzle, PuzzleKind, Puzzles};
use crate::coach::theme::Theme;
use crate::rules::{Move, Position, Value};

/// For each puzzle grade (difficulty) from 1 to 5, a number of plies. In a defence puzzle of that grade, every wrong
/// move loses within that many plies.
const HORIZONS: [u16; 5] = [2, 4, 6, 10, 16];

/// The values that the saving move may have. It must not win within nine plies, or the player could find it just by
/// looking for a win.
const SAVING_VALUES: Range<Value> = Value::Draw..Value::Win(9);

/// Returns the grade (difficulty) of a puzzle that takes `horizon` plies of lookahead to solve, or `None` if that is
/// too many for any grade.
pub(crate) fn grade_at(horizon: u16) -> Option<u8> {
    (1..).zip(HORIZONS).find(|&(_, max)| horizon <= max).map(|(grade, _)| grade)
}

/// Returns the theme that a defence puzzle in `position` would have.
fn defence_theme(position: Position) -> Theme {
    match position.turn() {
        own if position.in_check(own) => Theme::SaveLion,
        own if position.threatens_try(!own) => Theme::StopTry,
        _ => Theme::HiddenDanger,
    }
}

impl Puzzle {
    /// Returns the defence puzzle in `position`, or `None` if the position is not suitable. `moves` are the legal moves
    /// with their values, best first.
    pub(super) fn of_defence(position: Position, moves: &[(Move, Value)]) -> Option<Self> {
        let &[(saving, saved), (_, Value::Loss(horizon)), _, ..] = moves else { return None };
        let theme = defence_theme(position);
        let grade = grade_at(horizon).filter(|_| SAVING_VALUES.contains(&saved))?;
        Some(Self { position, solution: vec![saving], theme, grade })
    }
}

impl Puzzles {
    /// Plays one game, and examines the positions after each legal move. Returns the first of them that makes a defence
    /// puzzle of `kind`, or `None` if there is none or there is no table. If `theme` is given, the puzzle must have
    /// that theme.
    pub(super) fn find_defence_in_game(&mut self, kind: PuzzleKind, theme: Option<Theme>) -> Option<Puzzle> {
        self.find_in_game(theme, |puzzles, position| {
            let table = puzzles.table.as_deref()?;
            // The tests that need no table come first, because they rule out most positions.
            let fits = |&at: &Position| {
                !at.is_decided() && theme.is_none_or(|theme| theme == defence_theme(at)) && puzzles.is_new(at)
            };
            let reached = position.legal_moves().into_iter().map(|mv| position.play_unchecked(mv)).filter(fits);
            let valued = reached.map(|at| (at, table.value(at))).filter(|(_, value)| SAVING_VALUES.contains(value));
            let mut candidates = Vec::from_iter(valued);
            // The position after the best move is preferred, because it is the most likely to occur in a game.
            candidates.sort_by_key(|&(_, value)| value);
            let mut found =
                candidates.into_iter().filter_map(|(at, _)| Puzzle::of_defence(at, &table.ranked_moves(at)));
            found.find(|puzzle| PuzzleKind::grade(puzzle.grade) == Some(kind))
        })
    }
}
