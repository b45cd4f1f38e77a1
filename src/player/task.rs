//! One question with all that its answer needs, and the one place that chooses between table and search.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use super::level::Style;
use super::loader::{Status, TableLoader};
use super::proof::ProofMemory;
use super::{by_search, by_table};
use crate::control::{Control, Deadlines, StopToken};
use crate::rules::{Game, Move, Value};
use crate::search::{Assessment, HashTable, Line, Report, Request};

/// How long a search without any limit takes.
pub(crate) const DEFAULT_TIME: Duration = Duration::from_secs(1);

/// What a player is asked.
#[derive(Clone, Debug)]
pub(crate) struct Question {
    /// The legal moves to choose from.
    pub(crate) moves: Vec<Move>,
    /// How many of the best moves get a score.
    pub(crate) lines: usize,
    /// Whether each of those needs its continuation, which takes the table longer than the scores do.
    pub(crate) wants_continuations: bool,
    pub(crate) depth: Option<u8>,
    pub(crate) nodes: Option<u64>,
    /// The most that the proof of values in the game may take.
    pub(crate) proof_work: Option<u64>,
    /// Whether nothing else would ever end a search, which then takes [`DEFAULT_TIME`].
    pub(crate) has_no_limit: bool,
}

/// A question that can be answered on any thread, whatever happens to its player meanwhile.
pub(crate) struct Task {
    pub(super) question: Question,
    pub(super) style: Style,
    pub(super) threads: usize,
    pub(super) hash: Arc<HashTable>,
    pub(super) proofs: Arc<Mutex<ProofMemory>>,
    /// Where a table applies, its loader, which has been started.
    pub(super) loader: Option<Arc<TableLoader>>,
}

impl Task {
    /// The answer, with the chosen move's line first. `progress` hears a search's earlier reports.
    pub(crate) fn run(&self, game: &Game, control: &Control, progress: &mut dyn FnMut(Report)) -> Report {
        if let Some(outcome) = game.position().outcome() {
            let assessment = Assessment::Exact(Value::of_outcome(outcome, game.position().turn()));
            return Report { lines: vec![Line { assessment, moves: Vec::new() }], ..Report::default() };
        }
        let stand_in = self.loader.as_ref().and_then(|loader| self.await_table(loader, game, control, progress));
        let report = match (self.loader.as_ref().map(|loader| loader.status()), stand_in) {
            (Some(Status::Ready(table)), _) => {
                // Taken out, so that a panic leaves an empty memory and not one that is half changed.
                let mut memory = std::mem::take(&mut *self.proofs());
                let report =
                    by_table::answer(&table, &mut memory, game, &self.question, &self.style, control, progress);
                *self.proofs() = memory;
                report
            }
            (Some(Status::Opening | Status::Building), Some(report)) => report,
            _ => {
                let end = self.question.has_no_limit.then(|| control.clock.now() + DEFAULT_TIME);
                let give_up = || end.is_some_and(|end| control.clock.now() >= end);
                by_search::answer(self.request(game, &give_up), &self.style, &self.hash, control, progress)
            }
        };
        log::debug!("{report}");
        report
    }

    /// Waits for the table no longer than a search would take. If it is slow to come, returns a search's answer.
    fn await_table(
        &self,
        loader: &TableLoader,
        game: &Game,
        control: &Control,
        progress: &mut dyn FnMut(Report),
    ) -> Option<Report> {
        /// A file opens in far less. No stop cuts this short, so a script that ends in `quit` gets exact answers.
        const OPENING_TIME: Duration = Duration::from_millis(100);
        /// After this the processor is better spent on the build.
        const SEARCH_TIME: Duration = Duration::from_millis(250);
        // When `longest` has passed since `start`, or else one in so many `parts` of the time that was left then.
        let end_of = |start: Instant, longest: Duration, parts: u32| {
            let left = control.deadlines().map(|deadlines| deadlines.soft.saturating_duration_since(start));
            start + left.map_or(longest, |left| longest.min(left / parts))
        };

        let (opening, is_opening) =
            (Control::new(StopToken::new(), control.clock), |status: &Status| matches!(status, Status::Opening));
        opening.limit(Deadlines::at(end_of(control.clock.now(), OPENING_TIME, 2)));
        loader.wait_while(&opening, is_opening);
        if control.deadlines().is_none() {
            loader.wait_while(control, is_opening);
        }
        if !loader.status().is_pending() {
            return None;
        }

        // A depth or a count of nodes asks for a search, so it does not wait.
        let (waits, start) = (self.question.depth.is_none() && self.question.nodes.is_none(), control.clock.now());
        let has_had_its_part = || waits && control.clock.now() >= end_of(start, SEARCH_TIME, 8);
        let give_up = || !loader.status().is_pending() || has_had_its_part();
        // A small hash table of its own leaves the player's untouched, since that may never be needed.
        let scratch = HashTable::new(4);
        let request = Request { threads: 1, ..self.request(game, &give_up) };
        let report = by_search::answer(request, &self.style, scratch.as_ref().unwrap_or(&self.hash), control, progress);
        // A search that has ended by itself would have answered by now, so on a clock this one does too.
        if waits && (has_had_its_part() || control.deadlines().is_none()) {
            loader.wait_while(control, Status::is_pending);
        }
        Some(report)
    }

    fn proofs(&self) -> MutexGuard<'_, ProofMemory> {
        self.proofs.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn request<'a>(&'a self, game: &'a Game, give_up: &'a (dyn Fn() -> bool + Sync)) -> Request<'a> {
        let &Question { ref moves, lines, depth, nodes, .. } = &self.question;
        Request { game, moves, lines, depth, nodes, threads: self.threads, give_up }
    }
}
