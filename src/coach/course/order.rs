//! Ranks the positions by how much learning them adds to the chance of a win.
//!
//! Learning one position gains almost nothing while the positions after it are unknown. So the ranking starts from a
//! learner who knows everything, and repeatedly forgets the positions that matter least.

use super::graph::{Graph, win_chance};

/// Returns the indices of the nodes that have a move to learn, the most important first.
pub(super) fn rank(graph: &Graph) -> Vec<usize> {
    /// One in this many of the known positions is forgotten in each round.
    const ROUND_SHARE: usize = 50;
    let has_lesson = |&index: &usize| !graph.nodes[index].taught().replies.is_empty();
    let mut ranked = Vec::from_iter(graph.reachable.iter().copied().filter(has_lesson));
    let mut is_known = vec![true; graph.nodes.len()];
    let mut known = ranked.len();
    while known > graph.openings.len() {
        let mut gains = gains(graph, &is_known, human_share(known));
        // The answers to the first moves are taught even if they are easy.
        graph.openings.iter().for_each(|reply| gains[reply.node] += 1.0);
        ranked[..known].sort_by(|&one, &other| gains[other].total_cmp(&gains[one]));
        let kept = known - known.div_ceil(ROUND_SHARE);
        ranked[kept..known].iter().for_each(|&index| is_known[index] = false);
        known = kept;
    }
    ranked
}

/// Returns how often the opponent is assumed to play like a human rather than like Challenge, for a learner who knows
/// this many positions. The course first teaches how to beat Challenge, and then more and more of the likely errors.
fn human_share(known: usize) -> f64 {
    const SHARE_AT_A_THOUSAND: f64 = 0.11;
    let thousands = known as f64 / 1000.0;
    (SHARE_AT_A_THOUSAND * thousands * thousands).min(0.5)
}

/// Returns for each node how much more likely a whole game is won if the learner knows that node.
fn gains(graph: &Graph, is_known: &[bool], human_share: f64) -> Vec<f64> {
    let plays_taught = |index: usize| if is_known[index] { 1.0 } else { graph.nodes[index].taught().found_alone };
    let mut gains = graph.reach(human_share, plays_taught);
    let mut won = vec![0.0; graph.nodes.len()];
    for &index in graph.reachable.iter().rev() {
        let node = &graph.nodes[index];
        let taught = node.taught();
        if taught.replies.is_empty() {
            won[index] = node.won_alone;
            continue;
        }
        let if_known: f64 = taught.replies.iter().map(|reply| reply.probability(human_share) * won[reply.node]).sum();
        // After another move the learner is alone, and does no better than after the taught move.
        let by_other_moves = node.won_alone - taught.found_alone * win_chance(node.plies - 2);
        let if_unknown = taught.found_alone * if_known + by_other_moves.min((1.0 - taught.found_alone) * if_known);
        won[index] = if is_known[index] { if_known } else { if_unknown };
        gains[index] *= if_known - if_unknown;
    }
    gains
}
