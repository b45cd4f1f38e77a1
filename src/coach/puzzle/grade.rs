//! Estimates how hard a puzzle is for a person, as a grade from 1 to 5.
//!
//! Each move of the solution adds points of difficulty. People first consider captures and attacks on the lion, and
//! consider sacrifices last. So a move adds more points if it neither captures nor attacks the lion, or if it is a
//! sacrifice.

use std::ops::RangeInclusive;

use crate::coach::theme::WinningLine;
use crate::rules::{Ending, Move, Position};

/// The points of difficulty that each of the player's moves in the solution adds, except the last move.
const MOVE: usize = 3;
/// The extra points of difficulty for a quiet move: one that captures nothing and does not attack the lion.
const QUIET: usize = 2;
const DROP: usize = 1;
const SACRIFICE: usize = 3;
/// Each tempting wrong move in a position adds one point of difficulty, up to this maximum. A wrong move is tempting if
/// it captures a piece or attacks the lion.
const MAX_TEMPTING: usize = 3;
/// The maximum points of grades 1 to 4. A puzzle with more points has grade 5.
const MAX_POINTS: [usize; 4] = [2, 6, 12, 19];

/// Returns the grade of the puzzle whose solution is `win`.
pub(super) fn of(win: &WinningLine) -> u8 {
    let points = match win.moves {
        // A win by leaving the opponent no legal move is much harder to see than a capture or a try.
        [mv] if win.ending == Ending::NoLegalMove => MOVE + tempting(win.positions[0], *mv),
        [mv] => usize::from(win.ending == Ending::Try) + tempting(win.positions[0], *mv),
        moves => (0..moves.len() - 1).step_by(2).map(|index| points(win, index)).sum(),
    };
    // If the player's own lion is attacked, the grade is at least 2. The solution may ignore the attack, and grade 1 is
    // for beginners, who should first learn to save an attacked lion.
    let start = win.positions[0];
    let min_points = if start.in_check(start.turn()) { MAX_POINTS[0] + 1 } else { 0 };
    1 + MAX_POINTS.iter().filter(|&&max| points.max(min_points) > max).count() as u8
}

/// Returns the range of solution lengths in which to look for a puzzle of `grade`. A length counts only the player's
/// own moves.
pub(super) fn lengths(grade: u8) -> RangeInclusive<u16> {
    match grade {
        1 => 1..=1,
        2 => 1..=2,
        _ => u16::from(grade) - 1..=u16::from(grade) + 1,
    }
}

fn points(win: &WinningLine, index: usize) -> usize {
    let position = win.positions[index];
    let mv = win.moves[index];
    let traits = [
        (QUIET, !is_forcing(position, mv)),
        (DROP, matches!(mv, Move::Drop { .. })),
        (SACRIFICE, win.sacrifices(index)),
    ];
    MOVE + tempting(position, mv) + traits.iter().filter(|&&(_, holds)| holds).map(|&(points, _)| points).sum::<usize>()
}

fn is_forcing(position: Position, mv: Move) -> bool {
    position.piece_at(mv.to()).is_some() || position.play_unchecked(mv).in_check(!position.turn())
}

/// Returns the points for tempting wrong moves: captures and attacks on the lion, other than the `right` move. A move
/// that ends the game or leaves the player's own lion attacked does not count.
fn tempting(position: Position, right: Move) -> usize {
    let tempts = |&mv: &Move| {
        let after = position.play_unchecked(mv);
        mv != right && is_forcing(position, mv) && !after.is_decided() && !after.in_check(position.turn())
    };
    position.legal_moves().into_iter().filter(tempts).count().min(MAX_TEMPTING)
}
