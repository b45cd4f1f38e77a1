//! Defence puzzles: positions in which every move but one loses soon.

use super::Puzzle;
use crate::coach::theme::Theme;
use crate::rules::{Move, Position, Value};

/// For each puzzle grade (difficulty) from 1 to 5, a number of plies. In a defence puzzle of that grade, every wrong
/// move loses within that many plies.
const HORIZONS: [u16; 5] = [2, 4, 6, 10, 16];

/// Returns the grade (difficulty) of a puzzle that takes `horizon` plies of lookahead to solve, or `None` if that is
/// too many for any grade.
pub(crate) fn grade_at(horizon: u16) -> Option<u8> {
    (1..).zip(HORIZONS).find(|&(_, max)| horizon <= max).map(|(grade, _)| grade)
}

/// Returns the theme that a defence puzzle in `position` would have.
pub(super) fn defence_theme(position: Position) -> Theme {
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
        /// The saving move must not win this quickly, or the player could find it just by looking for a win.
        const QUICK_WIN: Value = Value::Win(9);
        let &[(saving, saved), (_, Value::Loss(horizon)), _, ..] = moves else { return None };
        let theme = defence_theme(position);
        let grade = grade_at(horizon).filter(|_| (Value::Draw..QUICK_WIN).contains(&saved))?;
        Some(Self { position, solution: vec![saving], theme, grade })
    }
}
