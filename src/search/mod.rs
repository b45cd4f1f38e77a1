//! The alpha-beta search. It chooses the moves while the table is being built, and whenever the table is switched off.
//!
//! [`root`] does iterative deepening with aspiration windows, [`worker`] searches one node in numbered steps, and
//! [`params`] has the tuning parameters. The threads cooperate only through the hash table (Lazy SMP). A [`Search`]
//! obeys its [`Limits`], reports through a callback, and is stopped through a [`Control`].
//!
//! [`exhaustive`] is a separate, much simpler search, which proves short wins and losses exactly.

mod assessment;
mod eval;
mod exhaustive;
mod features;
mod hash;
mod history;
mod limits;
mod node;
mod params;
mod picker;
mod report;
mod root;
mod score;
mod selectivity;
mod shared;
mod worker;

use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;

pub use self::assessment::Assessment;
pub(crate) use self::eval::{ACTIVATION_UNIT, Evaluator, HIDDEN, LARGEST_OUTPUT, Network, OUTPUT_UNIT};
pub(crate) use self::exhaustive::ExhaustiveSearch;
pub(crate) use self::features::{BUCKETS, Features, INPUTS};
pub(crate) use self::hash::HashTable;
use self::history::History;
pub use self::limits::Limits;
pub(crate) use self::limits::Scope;
pub(crate) use self::params::{MAX_DEPTH, PROOF_SPARE_DEPTH};
pub(crate) use self::report::{Line, Report};
use self::root::Root;
use self::score::Score;
pub(crate) use self::shared::GiveUp;
use self::shared::{Counter, Shared};
use self::worker::Worker;
use crate::platform;
use crate::platform::control::Control;
use crate::rules::{Game, Position};

/// A search of one position. It keeps its state between calls, so that it can be paused and resumed.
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
    /// The first iteration always finishes, so the report always has a move. If `control.is_sliced` is true, the search
    /// pauses after each iteration and also during a long one, and returns `None`. The next call resumes the search. It
    /// restarts an unfinished iteration, but the hash table makes the repeated part quick.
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
