//! Finds the positions that the learner may meet, and chooses the move to teach in each.

use rustc_hash::FxHashMap;

use super::CHALLENGE_VARIETY;
use crate::player::{Level, variety};
use crate::rules::{Position, RuleSet, Value};
use crate::tablebase::Tablebase;

/// The model of the learner, in a position that they have not learnt.
const LEARNER: Level = Level::clamped(10);
/// The model of a strong but imperfect first player, whose errors lead out of Challenge's lines.
const HUMAN_OPPONENT: Level = Level::clamped(15);
/// The learner always sees a win of up to this many plies.
const SEEN_PLIES: usize = 11;
/// The learner never sees a win of this many plies or more.
const UNSEEN_PLIES: usize = 23;
/// A position is followed further only if the learner is at least this likely to meet it and then miss the win.
const MIN_RISK: f64 = 1e-5;

/// A move of the first player.
#[derive(Clone, Copy)]
pub(super) struct Reply {
    /// The index of the [`Node`] that the move leads to.
    pub(super) node: usize,
    /// How likely Challenge is to play the move.
    by_challenge: f64,
    /// How likely [`HUMAN_OPPONENT`] is to play the move.
    by_human: f64,
}

impl Reply {
    /// Returns how likely the move is, if the opponent plays like a human with the probability `human_share`.
    pub(super) fn probability(self, human_share: f64) -> f64 {
        self.by_challenge * (1.0 - human_share) + self.by_human * human_share
    }
}

/// A quickest win.
pub(super) struct WinningMove {
    /// The position after the move.
    pub(super) reached: Position,
    /// How likely the learner is to play the move without having learnt it.
    pub(super) found_alone: f64,
    /// The opponent's possible replies. The list is empty if the graph ends here.
    pub(super) replies: Vec<Reply>,
}

/// A position in which the learner is to move and can win. It also stands for its mirror image.
pub(super) struct Node {
    pub(super) position: Position,
    /// The length of the quickest win.
    pub(super) plies: usize,
    /// How likely the learner is to win from here without learning anything more.
    pub(super) won_alone: f64,
    winning_moves: usize,
    /// The quickest wins. The first is the move to teach.
    moves: Vec<WinningMove>,
}

impl Node {
    pub(super) fn taught(&self) -> &WinningMove {
        &self.moves[0]
    }
}

pub(super) struct Graph {
    pub(super) rules: RuleSet,
    pub(super) nodes: Vec<Node>,
    /// The first player's first moves.
    pub(super) openings: Vec<Reply>,
    /// The nodes that the taught moves can lead to. Each comes before all the nodes that it leads to.
    pub(super) reachable: Vec<usize>,
}

impl Graph {
    pub(super) fn new(table: &Tablebase) -> Self {
        /// The choice of moves hardly changes after this many rounds.
        const ROUNDS: usize = 4;
        let mut graph = Explorer { table, nodes: Vec::new(), indices: FxHashMap::default() }.explore();
        let explored = graph.reachable.clone();
        let mut routes = vec![1; graph.nodes.len()];
        for _ in 0..ROUNDS {
            graph.choose_moves(&explored, &routes);
            routes = graph.count_routes(&explored);
        }
        graph.reachable.retain(|&index| routes[index] > 0);
        graph
    }

    /// Chooses in each node the move that leaves the least to learn. The work of learning a node is divided among the
    /// `routes` that lead to it, so a move is cheap if it transposes into positions that must be learnt anyway.
    fn choose_moves(&mut self, explored: &[usize], routes: &[u32]) {
        /// Where the graph ends, this many further positions are assumed for each missed win.
        const WORK_BEYOND: f64 = 3.0;
        let mut work = vec![0.0; self.nodes.len()];
        for &index in explored.iter().rev() {
            let node = &mut self.nodes[index];
            let work_after = |mv: &WinningMove| {
                let shares = mv.replies.iter().map(|reply| work[reply.node] / f64::from(routes[reply.node].max(1)));
                1.0 - mv.found_alone + shares.sum::<f64>()
            };
            node.moves.sort_by(|one, other| work_after(one).total_cmp(&work_after(other)));
            let is_end = node.taught().replies.is_empty();
            work[index] = if is_end { WORK_BEYOND * (1.0 - node.won_alone) } else { work_after(node.taught()) };
        }
    }

    /// Returns for each node how many of the opponent's moves lead to it, if the learner plays the taught moves.
    fn count_routes(&self, explored: &[usize]) -> Vec<u32> {
        let mut routes = vec![0; self.nodes.len()];
        self.openings.iter().for_each(|reply| routes[reply.node] += 1);
        for &index in explored {
            if routes[index] > 0 {
                self.nodes[index].taught().replies.iter().for_each(|reply| routes[reply.node] += 1);
            }
        }
        routes
    }

    /// Returns how likely a game is to reach each node. `plays_taught` returns how likely the learner is to play the
    /// taught move in a node. For `human_share`, see [`Reply::probability`].
    pub(super) fn reach(&self, human_share: f64, plays_taught: impl Fn(usize) -> f64) -> Vec<f64> {
        let mut reach = vec![0.0; self.nodes.len()];
        self.openings.iter().for_each(|reply| reach[reply.node] += reply.probability(human_share));
        for &index in &self.reachable {
            let goes_on = reach[index] * plays_taught(index);
            for reply in &self.nodes[index].taught().replies {
                reach[reply.node] += goes_on * reply.probability(human_share);
            }
        }
        reach
    }
}

/// Estimates how likely the learner is to win without help, if the quickest win takes `plies` plies. At each move at
/// which the learner does not see the win, they keep it half of the time.
pub(super) fn win_chance(plies: usize) -> f64 {
    let sees = |plies: usize| UNSEEN_PLIES.saturating_sub(plies) as f64 / (UNSEEN_PLIES - SEEN_PLIES) as f64;
    (SEEN_PLIES + 1..=plies).rev().step_by(2).map(|plies| (1.0 + sees(plies)) / 2.0).product()
}

fn length(value: Value) -> usize {
    value.signed_plies().unsigned_abs() as usize
}

/// Looks the nodes of a [`Graph`] up in the table.
struct Explorer<'a> {
    table: &'a Tablebase,
    nodes: Vec<Node>,
    /// The index of each node, by the key that its position shares with its mirror image.
    indices: FxHashMap<u64, usize>,
}

impl Explorer<'_> {
    /// Follows every quickest win and every likely reply, starting with the longest wins. Every reply leads to a
    /// shorter win, so all routes to a node are known before it is followed.
    fn explore(mut self) -> Graph {
        let rules = self.table.rules();
        let start = Position::start(rules);
        let openings = self.replies(start);
        let mut reach = FxHashMap::<usize, f64>::from_iter(openings.iter().map(|it| (it.node, it.probability(0.5))));
        let mut reachable = Vec::new();
        for plies in (0..length(self.table.value(start))).rev() {
            let first = reachable.len();
            reachable.extend((0..self.nodes.len()).filter(|&index| self.nodes[index].plies == plies));
            for &index in &reachable[first..] {
                let (here, Node { won_alone, moves, .. }) = (reach[&index], &self.nodes[index]);
                let count = if plies > SEEN_PLIES && here * (1.0 - won_alone) >= MIN_RISK { moves.len() } else { 0 };
                for choice in 0..count {
                    let replies = self.replies(self.nodes[index].moves[choice].reached);
                    for reply in &replies {
                        *reach.entry(reply.node).or_default() += here * reply.probability(0.5) / count as f64;
                    }
                    self.nodes[index].moves[choice].replies = replies;
                }
            }
        }
        Graph { rules, nodes: self.nodes, openings, reachable }
    }

    /// Returns the moves that either model of the opponent may play in `position`, which the opponent has lost.
    fn replies(&mut self, position: Position) -> Vec<Reply> {
        let moves = self.table.ranked_moves(position);
        let challenge_moves = variety::candidates(&moves, CHALLENGE_VARIETY).len();
        let mut replies = Vec::new();
        for (rank, by_human) in HUMAN_OPPONENT.probabilities(position, &moves).into_iter().enumerate() {
            if rank < challenge_moves || by_human > 0.0 {
                let node = self.node(position.play_unchecked(moves[rank].0));
                let weight = if rank < challenge_moves { variety::weight(self.nodes[node].winning_moves) } else { 0.0 };
                replies.push(Reply { node, by_challenge: weight, by_human });
            }
        }
        let total: f64 = replies.iter().map(|reply| reply.by_challenge).sum();
        replies.iter_mut().for_each(|reply| reply.by_challenge /= total);
        replies
    }

    /// Returns the index of the node for `position`, and adds the node if it is new.
    fn node(&mut self, position: Position) -> usize {
        *self.indices.entry(position.canonical_key()).or_insert_with(|| {
            let moves = self.table.ranked_moves(position);
            let chosen = moves.iter().zip(LEARNER.probabilities(position, &moves));
            let wins = Vec::from_iter(chosen.take_while(|&(&(_, value), _)| value > Value::Draw));
            let quickest = wins.iter().filter(|&&(&(_, value), _)| value == moves[0].1);
            let winning_move = |&(&(mv, _), found_alone): &(&(_, Value), f64)| WinningMove {
                reached: position.play_unchecked(mv),
                found_alone,
                replies: Vec::new(),
            };
            let won_after = |&(&(_, value), probability): &(&(_, Value), f64)| {
                probability * win_chance(length(value).saturating_sub(2))
            };
            self.nodes.push(Node {
                position,
                plies: length(moves[0].1),
                won_alone: wins.iter().map(won_after).sum(),
                winning_moves: wins.len(),
                moves: quickest.map(winning_move).collect(),
            });
            self.nodes.len() - 1
        })
    }
}
