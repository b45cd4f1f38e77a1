//! How hard a puzzle is for a person, who looks at captures and attacks on the lion first, and at gifts last.

use std::ops::RangeInclusive;

use crate::coach::theme::Win;
use crate::rules::{Ending, Move, Position};

/// The points of each move that must be found before the last.
const MOVE: usize = 3;
/// A move that neither captures nor attacks the lion.
const QUIET: usize = 2;
const DROP: usize = 1;
const SACRIFICE: usize = 3;
/// Each wrong move that does capture or attack the lion adds a point, up to this many.
const MAX_TEMPTING: usize = 3;
/// The most points of each grade but the last.
const BOUNDS: [usize; 4] = [2, 6, 12, 19];

/// The grade of the puzzle that `win` solves.
pub(super) fn of(win: &Win) -> u8 {
    let points = match win.moves {
        // To leave the opponent no move is much harder to see than a capture or a try.
        [mv] if win.ending == Ending::NoLegalMove => MOVE + tempting(win.positions[0], *mv),
        [mv] => usize::from(win.ending == Ending::Try) + tempting(win.positions[0], *mv),
        moves => (0..moves.len() - 1).step_by(2).map(|place| points(win, place)).sum(),
    };
    // A beginner whose own lion is attacked should learn to save it, and not to look away.
    let start = win.positions[0];
    let least = if start.in_check(start.turn()) { BOUNDS[0] + 1 } else { 0 };
    1 + BOUNDS.iter().filter(|&&most| points.max(least) > most).count() as u8
}

/// The lengths at which puzzles of `grade` are looked for, in moves of the solver.
pub(super) fn lengths(grade: u8) -> RangeInclusive<u16> {
    match grade {
        1 => 1..=1,
        2 => 1..=2,
        _ => u16::from(grade) - 1..=u16::from(grade) + 1,
    }
}

fn points(win: &Win, place: usize) -> usize {
    let position = win.positions[place];
    let mv = win.moves[place];
    let traits = [
        (QUIET, !is_forcing(position, mv)),
        (DROP, matches!(mv, Move::Drop { .. })),
        (SACRIFICE, win.sacrifices(place)),
    ];
    MOVE + tempting(position, mv) + traits.iter().filter(|&&(_, holds)| holds).map(|&(points, _)| points).sum::<usize>()
}

fn is_forcing(position: Position, mv: Move) -> bool {
    position.piece_at(mv.to()).is_some() || position.play_unchecked(mv).in_check(!position.turn())
}

/// The points for the forcing moves other than `right` that do not end the game or hang the lion.
fn tempting(position: Position, right: Move) -> usize {
    let tempts = |&mv: &Move| {
        let after = position.play_unchecked(mv);
        mv != right && is_forcing(position, mv) && !after.is_decided() && !after.in_check(position.turn())
    };
    position.legal_moves().into_iter().filter(tempts).count().min(MAX_TEMPTING)
}
