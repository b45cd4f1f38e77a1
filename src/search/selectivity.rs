//! Which moves come first, and which get a shallower search or none.
//!
//! The numbers were tuned for the fewest errors on positions from `lab`'s own games, at a few milliseconds a move.

use super::Score;
use super::node::Node;

/// How early a move is tried, given the `child` that it leads to and its `history`.
#[inline(always)]
pub(super) fn move_score(child: &Node, history: i32) -> i32 {
    const THREAT: i32 = 500;
    -child.estimate.0 + history / 16 + THREAT * i32::from(child.is_threatened)
}

/// The score to assume for a quiet move that no search of `depth` is likely to lift above `alpha`.
#[inline(always)]
pub(super) fn futile(child: &Node, alpha: Score, depth: i32) -> Option<Score> {
    const DEEPEST: i32 = 7;
    const MARGIN_PER_PLY: i32 = 100;
    let margin = if depth > 1 { MARGIN_PER_PLY * depth } else { 0 };
    (depth <= DEEPEST && !child.is_threatened && -child.estimate + margin <= alpha)
        .then(|| -child.estimate + margin / 2)
}

/// The plies by which a move is at first searched less deeply, after `tried` others have failed.
#[inline(always)]
pub(super) fn reduction(parent: &Node, child: &Node, alpha: Score, depth: i32, tried: usize, history: i32) -> i32 {
    let lateness = 70 + log2_in_sixteenths(depth as u32) * log2_in_sixteenths(tried as u32 + 1) / 10;
    let shortfall = (alpha.0 + child.estimate.0).clamp(-400, 400) / 2;
    let urgency = 50 * (i32::from(parent.is_threatened) + i32::from(child.is_threatened));
    let hundredths = lateness + shortfall - urgency - history / 100;
    hundredths / 100
}

/// Piecewise linear, and in integers so that every machine searches the same tree.
#[inline(always)]
fn log2_in_sixteenths(number: u32) -> i32 {
    (16 * number.ilog2() + (number << 4 >> number.ilog2()) - 16) as i32
}
