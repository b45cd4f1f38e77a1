//! The search, for positions that the table lacks and for the seconds before there is one.
//!
//! [`root`] deepens with aspiration windows, [`worker`] has the steps of a node, and [`params`] the tuning
//! numbers. The threads share only the hash table (Lazy SMP). It reports through a callback, and is stopped
//! through a [`Control`].

mod assessment;
mod eval;
mod features;
mod hash;
mod history;
mod node;
mod params;
mod picker;
mod root;
mod score;
mod selectivity;
mod worker;

use std::fmt::{self, Display};
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};
use std::time::Duration;

pub use self::assessment::Assessment;
pub(crate) use self::eval::Evaluator;
pub(crate) use self::hash::HashTable;
#[cfg(feature = "cli")]
pub(crate) use self::params::PROOF_SPARE_DEPTH;
use self::root::Root;
use self::score::Score;
#[cfg(feature = "lab")]
pub(crate) use self::{
    eval::{ACTIVATION_UNIT, HIDDEN, LARGEST_OUTPUT, Network, OUTPUT_UNIT},
    features::{BUCKETS, Features, INPUTS},
};
use crate::control::Control;
use crate::rules::{Game, Move, Position};
use crate::system;

/// The deepest iteration.
pub(crate) const MAX_DEPTH: u8 = 250;
/// The longest line, quiescence included.
const MAX_PLY: usize = 255;

/// What to search, and how far.
#[derive(Clone, Copy)]
pub(crate) struct Request<'a> {
    pub(crate) game: &'a Game,
    /// The legal moves to choose from: at least one. Of equal ones, the earlier is preferred.
    pub(crate) moves: &'a [Move],
    /// How many of the best moves get an exact score and a line.
    pub(crate) lines: usize,
    pub(crate) depth: Option<u8>,
    pub(crate) nodes: Option<u64>,
    pub(crate) threads: usize,
    /// Asked now and then whether the answer is no longer needed.
    pub(crate) give_up: &'a (dyn Fn() -> bool + Sync),
}

#[cfg(feature = "cli")]
impl<'a> Request<'a> {
    /// One line, on one thread, without a limit.
    pub(crate) fn new(game: &'a Game, moves: &'a [Move]) -> Self {
        Self { game, moves, lines: 1, depth: None, nodes: None, threads: 1, give_up: &|| false }
    }
}

/// A move with its expected continuation.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Line {
    pub(crate) assessment: Assessment,
    /// Legal in turn. Empty only in a finished game.
    pub(crate) moves: Vec<Move>,
}

/// What has been found so far.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Report {
    pub(crate) depth: usize,
    pub(crate) seldepth: usize,
    /// Moves made.
    pub(crate) nodes: u64,
    pub(crate) hash_permille: u16,
    pub(crate) table_hits: u64,
    /// Best first.
    pub(crate) lines: Vec<Line>,
}

#[cfg(feature = "cli")]
impl Report {
    /// Nodes a second, had the search taken `elapsed`.
    pub(crate) fn speed(&self, elapsed: Duration) -> u128 {
        u128::from(self.nodes) * 1_000_000 / elapsed.as_micros().max(1)
    }
}

/// The effort, for the log.
impl Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { depth, seldepth, nodes, hash_permille, table_hits, .. } = self;
        write!(f, "depth {depth}/{seldepth}, {nodes} nodes, {table_hits} probes, hash {hash_permille}‰ full")
    }
}

/// Every thread writes it, so it keeps its cache line to itself.
#[derive(Default)]
#[repr(align(128))]
struct Counter(AtomicU64);

/// What the threads of one search have in common.
struct Shared<'a> {
    request: Request<'a>,
    hash: &'a HashTable,
    control: &'a Control,
    /// The sorted keys of the positions whose next occurrence draws the game.
    drawing_keys: Vec<u64>,
    /// Whether a lion hangs in one of them. Only then can a move that is not searched be better than a loss.
    has_hanging_draw: bool,
    nodes: Counter,
    leader_is_done: AtomicBool,
}

impl Shared<'_> {
    #[inline(always)]
    fn would_draw(&self, position: Position) -> bool {
        !self.drawing_keys.is_empty() && self.drawing_keys.binary_search(&position.key()).is_ok()
    }

    /// The best score in `position`, given the `best` of the moves that keep the lion safe.
    #[inline(always)]
    fn with_unsafe_moves(&self, position: Position, best: Score) -> Score {
        let can_repeat = || position.legal_moves().iter().any(|&mv| self.would_draw(position.play_unchecked(mv)));
        if self.has_hanging_draw && best < Score::DRAW && can_repeat() { Score::DRAW } else { best }
    }

    fn must_stop(&self, nodes: u64) -> bool {
        self.leader_is_done.load(Relaxed)
            || self.request.nodes.is_some_and(|limit| nodes >= limit)
            || self.control.must_stop()
            || (self.request.give_up)()
    }
}

/// Searches until a limit of `request` or `control` is reached, and returns the final report.
///
/// The first iteration always finishes, so there is always a line. `progress` hears the earlier reports.
pub(crate) fn search(
    request: Request,
    hash: &HashTable,
    control: &Control,
    progress: &mut dyn FnMut(Report),
) -> Report {
    let mut drawing_keys: Vec<_> = request.game.drawing_positions().iter().map(|position| position.key()).collect();
    drawing_keys.sort_unstable();
    hash.begin_search(&drawing_keys);
    let shared = &Shared {
        request,
        hash,
        control,
        drawing_keys,
        has_hanging_draw: request.game.drawing_positions().iter().any(|position| position.in_check(!position.turn())),
        nodes: Counter::default(),
        leader_is_done: AtomicBool::new(false),
    };

    let mut root = Root::new(shared);
    let helpers = (1..request.threads).take_while(|_| !control.must_stop());
    system::with_helpers(helpers, &|helper| Root::new(shared).assist(helper), || {
        root.lead(progress);
        shared.leader_is_done.store(true, Relaxed);
    });
    root.report()
}
