//! What a search reports: its scored lines and its statistics.

use std::fmt::{self, Display};

use super::assessment::Assessment;
use crate::rules::Move;

/// A move with its value and its expected continuation.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Line {
    pub(crate) assessment: Assessment,
    /// The move and the moves that follow it, each legal after the one before. It is empty only in a finished game.
    pub(crate) moves: Vec<Move>,
}

/// What a search has found so far, as an `info` line reports it.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Report {
    pub(crate) depth: usize,
    pub(crate) seldepth: usize,
    /// The number of nodes searched. Each move that the search plays counts as one node.
    pub(crate) nodes: u64,
    pub(crate) hash_permille: u16,
    pub(crate) table_hits: u64,
    /// The scored moves, best first.
    pub(crate) lines: Vec<Line>,
}

/// Writes the depth and the counts, for the log.
impl Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { depth, seldepth, nodes, hash_permille, table_hits, .. } = self;
        write!(f, "depth {depth}/{seldepth}, {nodes} nodes, {table_hits} probes, hash {hash_permille}‰ full")
    }
}
