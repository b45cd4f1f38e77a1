//! Groups the ranked positions into chapters of related lines.

use std::collections::BTreeSet;

use super::graph::Graph;
use super::{Chapter, PART_ENDS};
use crate::rules::{Game, Position};

/// The most positions that one chapter teaches.
const MAX_POSITIONS: usize = 12;
/// The most moves of the learner in a chapter, including the easy or known moves that connect its positions.
const MAX_MOVES: usize = 24;
/// The share of human play (see [`Reply::probability`](super::graph::Reply::probability)) for deciding which lines are
/// the main ones. It is not 0, so that every node has a likeliest route.
const HUMAN_SHARE: f64 = 0.05;

/// The nodes from an opening to a position, by the likeliest route.
type Route = Vec<usize>;

/// Returns the chapters that teach the first of the `ranked` nodes.
pub(super) fn group(graph: &Graph, ranked: &[usize]) -> Vec<Chapter> {
    let reach = graph.reach(HUMAN_SHARE, |_| 1.0);
    let parents = likeliest_parents(graph, &reach);
    let route_to = |&index: &usize| {
        let mut route = Route::from_iter(std::iter::successors(Some(index), |&index| parents[index]));
        route.reverse();
        route
    };
    // The order of two nodes: the more often a node is met, the earlier it comes.
    let rarity = |&index: &usize| (std::cmp::Reverse(reach[index].to_bits()), index);
    let mut chapters = Vec::new();
    let starts = [0].into_iter().chain(PART_ENDS);
    for (part, (start, end)) in (1..).zip(starts.zip(PART_ENDS)) {
        let mut routes = Vec::from_iter(ranked[start..end].iter().map(route_to));
        // This is the order of a walk through the tree of routes, so related lines become neighbours.
        routes.sort_by_cached_key(|route| Vec::from_iter(route.iter().map(rarity)));
        let mut groups = split(&routes);
        groups.sort_by_key(|group| group.iter().filter_map(|route| route.last()).map(rarity).min());
        chapters.extend(groups.into_iter().map(|group| Chapter {
            part,
            lines: group.iter().map(|route| replay(graph, route)).collect(),
            shared_plies: 2 * shared_nodes(group) - 1,
        }));
    }
    chapters
}

/// Returns for each node the node from which it is reached most often. An opening has none.
fn likeliest_parents(graph: &Graph, reach: &[f64]) -> Vec<Option<usize>> {
    let mut best = vec![(0.0, None); graph.nodes.len()];
    for &index in &graph.reachable {
        for reply in &graph.nodes[index].taught().replies {
            let flow = reach[index] * reply.probability(HUMAN_SHARE);
            if flow > best[reply.node].0 {
                best[reply.node] = (flow, Some(index));
            }
        }
    }
    graph.openings.iter().for_each(|reply| best[reply.node].1 = None);
    best.into_iter().map(|(_, parent)| parent).collect()
}

/// Returns how many nodes all the sorted `routes` begin with.
fn shared_nodes(routes: &[Route]) -> usize {
    routes[0].iter().zip(&routes[routes.len() - 1]).take_while(|(first, last)| first == last).count()
}

/// Cuts the sorted `routes` into runs that are as long as a chapter may be. The routes of a run share their opening.
fn split(mut routes: &[Route]) -> Vec<&[Route]> {
    let fits = |run: &[Route]| {
        let Some(first_question) = shared_nodes(run).checked_sub(1) else { return false };
        BTreeSet::from_iter(run.iter().flat_map(|route| &route[first_question..])).len() <= MAX_MOVES
    };
    let mut runs = Vec::new();
    while !routes.is_empty() {
        let length = (1..=routes.len().min(MAX_POSITIONS)).take_while(|&length| fits(&routes[..length])).count();
        let (run, rest) = routes.split_at(length);
        runs.push(run);
        routes = rest;
    }
    runs
}

/// Returns the game that follows `route`, and ends with the move that its last node teaches.
fn replay(graph: &Graph, route: &Route) -> Game {
    let mut game = Game::new(Position::start(graph.rules));
    for node in route.iter().map(|&index| &graph.nodes[index]) {
        // The game may have reached the mirror image of the node's position, so moves are found by where they lead.
        for target in [node.position, node.taught().reached] {
            let position = game.position();
            let leads_there = |&mv: &_| position.play_unchecked(mv).canonical_key() == target.canonical_key();
            let mv = position.legal_moves().into_iter().find(leads_there).expect("the graph has followed this move");
            game.play(mv).expect("the move is legal");
        }
    }
    game
}
