//! The course: the positions that a person should learn, in order to beat a perfect first player.
//!
//! It is derived from the table in three steps, which `docs/course.md` explains.
//!
//! 1. [`graph`] finds the positions that the learner may meet, and chooses a winning move in each.
//! 2. [`order`] ranks those positions by how much learning them adds to the chance of a win.
//! 3. [`mod@chapters`] groups the best positions into short chapters.
//!
//! Each chosen move is a quickest win. The distance to the win therefore shrinks with every move of a line, whatever
//! the opponent replies, and no position can repeat.
//!
//! The result is the same on every machine. The code uses only those floating-point operations that IEEE 754 defines
//! exactly, and never iterates over a hash table.

mod chapters;
mod graph;
mod order;
mod reason;

use std::sync::OnceLock;

use self::graph::Graph;
pub(crate) use self::reason::Reason;
use crate::rules::{Game, Move, Position, RuleSet};
use crate::tablebase::Tablebase;

/// The value of the option `Variety` for the opponent that the course prepares for: the web page's Challenge.
pub(crate) const CHALLENGE_VARIETY: u16 = 10;

/// The number of positions that have been taught at the end of each part of the course.
pub(crate) const PART_ENDS: [usize; 5] = [50, 200, 400, 1000, 1500];

#[derive(Debug)]
pub(crate) struct Chapter {
    /// The part of the course, counted from 1. See [`PART_ENDS`].
    pub(crate) part: usize,
    /// A game for each position that the chapter teaches. Its last move is the move to learn.
    pub(crate) lines: Vec<Game>,
    /// How many plies all the lines share before the chapter's first question. The learner is to move after them.
    pub(crate) shared_plies: usize,
}

impl Chapter {
    /// Returns each position that the chapter teaches, with its move.
    pub(crate) fn lessons(&self) -> impl Iterator<Item = (Position, Move)> {
        self.lines.iter().filter_map(|line| Some((*line.positions().iter().nth_back(1)?, *line.moves().last()?)))
    }
}

/// Returns the chapters in teaching order. `table` must be that of the full set of pieces. The first call for a rule
/// set takes about half a second.
pub(crate) fn chapters(table: &Tablebase) -> &'static [Chapter] {
    static COURSES: [OnceLock<Vec<Chapter>>; RuleSet::ALL.len()] = [const { OnceLock::new() }; _];
    COURSES[table.rules() as usize].get_or_init(|| {
        let graph = Graph::new(table);
        chapters::group(&graph, &order::rank(&graph))
    })
}
