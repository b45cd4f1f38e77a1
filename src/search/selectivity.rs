//! Pruning and reductions: which moves are skipped, and which are searched less deeply.

use super::Score;
use super::node::Node;
use super::params::*;

/// Futility pruning: skips a move that threatens nothing, if its evaluation is so far below `alpha` that a search of
/// `depth` is unlikely to reach `alpha`. Returns the score to assume for the skipped move, or `None` if the move must
/// be searched.
#[inline(always)]
pub(super) fn futility_score(child: &Node, alpha: Score, depth: i32) -> Option<Score> {
    let margin = if depth > 1 { FUTILITY_MARGIN_PER_DEPTH * depth } else { 0 };
    (depth <= FUTILITY_MAX_DEPTH && !child.is_threatened && -child.estimate + margin <= alpha)
        .then(|| -child.estimate + margin / 2)
}

/// Returns how many plies to subtract from the depth when a move is first searched. `tried` is the number of moves that
/// were searched before it without a cutoff.
#[inline(always)]
pub(super) fn late_move_reduction(
    parent: &Node,
    child: &Node,
    alpha: Score,
    depth: i32,
    tried: usize,
    history: i32,
) -> i32 {
    let lateness = log2_in_sixteenths(depth as u32) * log2_in_sixteenths(tried as u32 + 1) / LMR_LOG_DIVISOR;
    let shortfall = (alpha.0 + child.estimate.0).clamp(-LMR_MAX_SHORTFALL, LMR_MAX_SHORTFALL) / LMR_SHORTFALL_DIVISOR;
    let threats = LMR_THREAT_RELIEF * (i32::from(parent.is_threatened) + i32::from(child.is_threatened));
    (LMR_BASE + lateness + shortfall - threats - history / LMR_HISTORY_DIVISOR) / 100
}

/// Approximates `16 * log2(number)` piecewise linearly. It uses integers, so that every machine searches the same tree.
#[inline(always)]
fn log2_in_sixteenths(number: u32) -> i32 {
    (16 * number.ilog2() + (number << 4 >> number.ilog2()) - 16) as i32
}
