//! One search, with everything that it needs, as the search thread runs it.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;
use std::time::{Duration, Instant};

use super::budget::Budget;
use super::command::{Go, Purpose};
use crate::player::{self, Style};
use crate::player::{Status, TableLoader};
use crate::rules::{Breakdown, Game, Move};
use crate::search::{Assessment, Control, HashTable, Line, Report, Request};
use crate::tablebase::Tablebase;

/// How long a search without any limit takes where there is no table.
pub(super) const DEFAULT_TIME: Duration = Duration::from_secs(1);

/// A self-contained piece of work.
pub(super) struct Job {
    pub(super) go: Go,
    pub(super) received: Instant,
    pub(super) game: Arc<Game>,
    /// The legal moves to choose from: at least one, unless this is a perft.
    pub(super) moves: Vec<Move>,
    pub(super) lines: usize,
    pub(super) threads: usize,
    pub(super) style: Style,
    pub(super) hash: Arc<HashTable>,
    /// Where a table applies, its keeper, who has been asked for it.
    pub(super) keeper: Option<Arc<TableLoader>>,
    pub(super) control: Arc<Control>,
}

/// What a job found.
pub(crate) enum Finding {
    Lines(Report),
    /// A perft count, unless it was stopped.
    Count(Option<Breakdown>),
}

impl Job {
    /// Does the work. There is a finding even after a panic, so that the host is never left waiting.
    pub(super) fn run(self, progress: &mut dyn FnMut(Report)) -> Finding {
        if let Purpose::Perft(depth) = self.go.purpose {
            // `go perft N` and `quit` are often piped in together, and nearly every count takes less than this.
            let sure_until = self.received + Duration::from_millis(250);
            let give_up = || self.control.must_stop() && Instant::now() > sure_until;
            return Finding::Count(Breakdown::count(self.game.position(), depth, &give_up));
        }
        Finding::Lines(catch_unwind(AssertUnwindSafe(|| self.think(progress))).unwrap_or_else(|_| {
            let line = Line { assessment: Assessment::Estimate(0), moves: vec![self.moves[0]] };
            Report { lines: vec![line], ..Report::default() }
        }))
    }

    fn think(&self, progress: &mut dyn FnMut(Report)) -> Report {
        if let Some(keeper) = &self.keeper {
            match self.await_opening(keeper) {
                Status::Ready(table) => return self.look_up(&table),
                Status::Opening | Status::Building => {
                    if let Some(report) = self.think_during_build(keeper, progress) {
                        return report;
                    }
                }
                Status::Unwanted | Status::Failed => {}
            }
        }
        if self.go.has_no_limit() && !self.go.ponder {
            self.control.limit(Budget::fixed(DEFAULT_TIME).counted_from(Instant::now()));
        }
        self.search(self.request(), &self.hash, progress)
    }

    /// Opening takes milliseconds, so it is worth a moment even with no time left.
    fn await_opening(&self, keeper: &TableLoader) -> Status {
        const MOMENT: Duration = Duration::from_millis(10);
        let is_opening = |status: &Status| matches!(status, Status::Opening);
        // Without a clock nothing is at stake, and a script that ends in `quit` still gets exact answers.
        keeper.wait_while(if self.control.deadlines().is_some() { MOMENT } else { 10 * MOMENT }, is_opening);
        self.wait(keeper, is_opening)
    }

    /// Answers from the table if it arrives in time, and by search if not. `None` if the build fails.
    fn think_during_build(&self, keeper: &TableLoader, progress: &mut dyn FnMut(Report)) -> Option<Report> {
        /// After this the processor is better spent on the build.
        const SEARCH_TIME: Duration = Duration::from_millis(250);
        let waits = self.go.depth.is_none() && self.go.nodes.is_none();
        let start = Instant::now();
        let give_up = || !keeper.is_busy() || waits && start.elapsed() > SEARCH_TIME;
        // A small hash table of its own leaves the engine's untouched, for an engine that will never search again.
        let scratch = HashTable::new(4);
        let request = Request { threads: 1, give_up: &give_up, ..self.request() };
        let report = self.search(request, scratch.as_ref().unwrap_or(&self.hash), progress);
        match self.wait(keeper, |status| waits && matches!(status, Status::Opening | Status::Building)) {
            Status::Ready(table) => Some(self.look_up(&table)),
            Status::Opening | Status::Building => Some(report),
            Status::Unwanted | Status::Failed => None,
        }
    }

    /// Waits while `waits` holds for the table's status and there is time.
    fn wait(&self, keeper: &TableLoader, waits: impl Fn(&Status) -> bool) -> Status {
        /// How soon a stop is noticed.
        const GLANCE: Duration = Duration::from_millis(1);
        let mut status = keeper.status();
        while waits(&status) && !self.control.must_stop() {
            status = keeper.wait_while(GLANCE, &waits);
        }
        status
    }

    fn request(&self) -> Request<'_> {
        let (depth, nodes) = (self.go.depth, self.go.nodes);
        Request { lines: self.lines, threads: self.threads, depth, nodes, ..Request::new(&self.game, &self.moves) }
    }

    fn look_up(&self, table: &Tablebase) -> Report {
        player::from_table(table, self.request(), self.style.clone(), &self.control)
    }

    fn search(&self, request: Request, hash: &HashTable, progress: &mut dyn FnMut(Report)) -> Report {
        player::from_search(request, self.style.clone(), hash, &self.control, progress)
    }
}
