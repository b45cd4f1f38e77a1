//! Puzzles of defence: positions in which every move but one loses soon.

use super::Puzzle;
use crate::coach::theme::Theme;
use crate::rules::{Move, Position, Value};

/// For each grade, the most plies that a wrong move may take to lose.
const HORIZONS: [u16; 5] = [2, 4, 6, 10, 16];

/// The grade of a puzzle in which it takes so many plies to see what is right.
pub(crate) fn grade_at(horizon: u16) -> Option<u8> {
    (1..).zip(HORIZONS).find(|&(_, most)| horizon <= most).map(|(grade, _)| grade)
}

/// The theme that a puzzle of defence in `position` has.
pub(super) fn danger_in(position: Position) -> Theme {
    match position.turn() {
        own if position.in_check(own) => Theme::SaveLion,
        own if position.threatens_try(!own) => Theme::StopTry,
        _ => Theme::HiddenDanger,
    }
}

impl Puzzle {
    /// The puzzle of defence in `position`, which has these `moves`, best first, if it makes one.
    pub(super) fn of_defence(position: Position, moves: &[(Move, Value)]) -> Option<Self> {
        /// A move that wins sooner would be found by looking for a win.
        const QUICK_WIN: Value = Value::Win(9);
        let &[(saving, saved), (_, Value::Loss(horizon)), _, ..] = moves else { return None };
        let theme = danger_in(position);
        let grade = grade_at(horizon).filter(|_| (Value::Draw..QUICK_WIN).contains(&saved))?;
        Some(Self { position, solution: vec![saving], theme, grade })
    }
}
