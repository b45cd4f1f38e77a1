//! The alpha-beta search. It plays while the table is being built, and whenever the table is switched off.
//!
//! [`root`] does iterative deepening with aspiration windows, [`worker`] has the numbered steps of a node, and
//! [`params`] has the tuning parameters. The threads share only the hash table (Lazy SMP). A [`Search`] keeps to its
//! [`Limits`], reports through a callback, and is stopped through a [`Control`](crate::platform::control::Control).

mod assessment;
mod eval;
mod features;
mod hash;
mod history;
mod limits;
mod node;
mod params;
mod picker;
mod root;
mod score;
mod selectivity;
mod worker;

use std::fmt::{self, Display};
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};

pub use self::assessment::Assessment;
pub(crate) use self::eval::Evaluator;
pub(crate) use self::hash::HashTable;
use self::history::History;
pub use self::limits::Limits;
use self::root::Root;
use self::score::Score;
use self::worker::Worker;
pub(crate) use self::{
    eval::{ACTIVATION_UNIT, HIDDEN, LARGEST_OUTPUT, Network, OUTPUT_UNIT},
    features::{BUCKETS, Features, INPUTS},
};
pub(crate) use self::{limits::Scope, params::PROOF_SPARE_DEPTH};
use crate::platform;
use crate::platform::control::Control;
use crate::rules::{Game, Move, Position};

/// The maximum depth of an iteration, in plies.
pub(crate) const MAX_DEPTH: u8 = 250;
/// The maximum length of a line, including the quiescence search.
const MAX_PLY: usize = 255;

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
    /// The number of moves that the search has made.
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

/// The node count of all threads. It has a cache line of its own, to avoid false sharing.
#[derive(Default)]
#[repr(align(128))]
struct Counter(AtomicU64);

/// A callback that returns true once a search's answer is no longer needed.
pub(crate) type GiveUp<'a> = &'a (dyn Fn() -> bool + Sync);

/// The data that all threads of one search share.
struct Shared<'a> {
    position: Position,
    limits: &'a Limits,
    hash: &'a HashTable,
    control: &'a Control,
    /// Called along with each check of the clock. If it returns true, the search stops.
    give_up: GiveUp<'a>,
    /// The node count at which this slice ends and the search pauses.
    end_of_slice: u64,
    /// The sorted keys of the positions whose next occurrence draws the game.
    drawing_keys: Vec<u64>,
    /// Whether a lion can be captured in one of the drawing positions. Only then can a move that exposes the lion,
    /// which the search otherwise skips, be a draw instead of a loss.
    has_hanging_draw: bool,
    nodes: Counter,
    main_thread_is_done: AtomicBool,
}

impl Shared<'_> {
    #[inline(always)]
    fn would_draw(&self, position: Position) -> bool {
        !self.drawing_keys.is_empty() && self.drawing_keys.binary_search(&position.key()).is_ok()
    }

    /// Returns the best score in `position`, given the `best` score of its safe moves. A move that exposes the lion is
    /// better only if it draws by repetition.
    #[inline(always)]
    fn with_unsafe_moves(&self, position: Position, best: Score) -> Score {
        let can_repeat = || position.legal_moves().iter().any(|&mv| self.would_draw(position.play_unchecked(mv)));
        if self.has_hanging_draw && best < Score::DRAW && can_repeat() { Score::DRAW } else { best }
    }

    fn must_stop(&self, nodes: u64) -> bool {
        self.main_thread_is_done.load(Relaxed)
            || self.limits.nodes.is_some_and(|limit| nodes >= limit)
            || self.control.must_stop()
            || (self.give_up)()
    }
}

/// A search of one position. It keeps its state between calls, so that it can run in slices.
pub(crate) struct Search {
    scope: Scope,
    limits: Limits,
    hash: Arc<HashTable>,
    threads: usize,
    root: Root,
    history: Option<History>,
    seldepth: usize,
    nodes: u64,
}

impl Search {
    /// Prepares a search of `position`, in which the game must not be over.
    pub(crate) fn new(position: Position, scope: Scope, limits: Limits, hash: Arc<HashTable>, threads: usize) -> Self {
        Self { root: Root::new(position, &scope), scope, limits, hash, threads, history: None, seldepth: 0, nodes: 0 }
    }

    /// Searches until a limit is reached, and returns the final report. `progress` receives the earlier reports.
    ///
    /// The first iteration always finishes, so the report always has a line. If `control` asks for slices, this returns
    /// `None` after each iteration and in the middle of a long one. The next call resumes the search, and the hash
    /// table quickly brings it back to where it paused.
    pub(crate) fn run(
        &mut self,
        game: &Game,
        control: &Control,
        give_up: GiveUp,
        progress: &mut dyn FnMut(Report),
    ) -> Option<Report> {
        let mut drawing_keys: Vec<_> = game.drawing_positions().iter().map(|position| position.key()).collect();
        drawing_keys.sort_unstable();
        if self.nodes == 0 {
            self.hash.begin_search(&drawing_keys);
        }
        let shared = &Shared {
            position: game.position(),
            limits: &self.limits,
            hash: &self.hash,
            control,
            give_up,
            end_of_slice: if control.is_sliced { self.nodes + params::SLICE_NODES } else { u64::MAX },
            drawing_keys,
            has_hanging_draw: game.drawing_positions().iter().any(|position| position.in_check(!position.turn())),
            nodes: Counter(self.nodes.into()),
            main_thread_is_done: AtomicBool::new(false),
        };
        let mut worker = Worker::new(shared, self.history.take().unwrap_or_else(History::new));
        worker.seldepth = self.seldepth;

        let helpers = (1..self.threads).take_while(|_| !control.must_stop());
        let assist =
            |helper| Root::new(shared.position, &self.scope).assist(&mut Worker::new(shared, History::new()), helper);
        let has_ended = platform::with_helpers(helpers, &assist, || {
            let has_ended = self.root.lead(&mut worker, progress);
            shared.main_thread_is_done.store(true, Relaxed);
            has_ended
        });

        let report = has_ended.then(|| self.root.report(&mut worker));
        self.nodes = worker.count_nodes();
        self.seldepth = worker.seldepth;
        self.history = Some(worker.history);
        report
    }
}
