//! One question with all that its answer needs, and the one place that chooses between table and search.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use super::level::Style;
use super::proof::ProofMemory;
use super::{by_search, by_table};
use crate::control::Control;
use crate::control::Instant;
use crate::control::{Deadlines, StopToken};
use crate::rules::{Game, Move, Value};
use crate::search::{Assessment, HashTable, Line, Report, Request};
use crate::tablebase::{TableEntry, TableStatus as Status};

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
    /// If set, the scores of this move and of the best ones are the only ones that are worth a proof.
    pub(crate) focus: Option<Move>,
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
    pub(super) loader: Option<Arc<TableEntry>>,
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
            (Some(Status::Ready), _) => {
                let table = self.loader.as_ref().and_then(|entry| entry.table()).expect("it is ready");
                // Taken out, so that a panic leaves an empty memory and not one that is half changed.
                let mut memory = std::mem::take(&mut *self.proofs());
                let report = by_table::answer(table, &mut memory, game, &self.question, &self.style, control, progress);
                *self.proofs() = memory;
                report
            }
            (Some(Status::Opening | Status::Building(_)), Some(report)) => report,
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
        loader: &TableEntry,
        game: &Game,
        control: &Control,
        progress: &mut dyn FnMut(Report),
    ) -> Option<Report> {
        await_file(loader, control);
        if !loader.status().is_pending() {
            return None;
        }
        // A depth or a count of nodes asks for a search, so that is made in full and nothing is waited for.
        let (waits, start) = (self.question.depth.is_none() && self.question.nodes.is_none(), control.clock.now());
        let must_make_way = || waits && control.clock.now() >= start + search_time_during_build(control, start);
        let give_up = || must_make_way() || !loader.status().is_pending();
        // A small hash table of its own leaves the player's untouched, since that may never be needed.
        let scratch = HashTable::new(4);
        let request = Request { threads: 1, ..self.request(game, &give_up) };
        let report = by_search::answer(request, &self.style, scratch.as_ref().unwrap_or(&self.hash), control, progress);

        // On a clock, only the time that the search gave up is slept. One that ended by itself answers at once.
        if must_make_way() || waits && control.deadlines().is_none() {
            control.wait(&loader.sleepers, || !loader.status().is_pending());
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

/// Waits while the table's file is being opened. An exact move is worth all of a move's time.
pub(super) fn await_file(entry: &TableEntry, control: &Control) {
    /// A file opens in far less. No stop cuts this short, so a script that ends in `quit` gets the table's answers.
    const UNSTOPPABLE: Duration = Duration::from_millis(100);
    let (at_first, end) = (Control::new(StopToken::new(), control.clock), control.clock.now() + UNSTOPPABLE);
    at_first.limit(Deadlines::at(control.deadlines().map_or(end, |deadlines| deadlines.hard.min(end))));
    for control in [&at_first, control] {
        control.wait(&entry.sleepers, || entry.status() != Status::Opening);
    }
}

/// How long a search that began at `start` may keep the processor from a build: a small part of the move's time.
fn search_time_during_build(control: &Control, start: Instant) -> Duration {
    const LONGEST: Duration = Duration::from_millis(250);
    const PARTS: u32 = 8;
    control
        .deadlines()
        .map_or(LONGEST, |deadlines| LONGEST.min(deadlines.soft.saturating_duration_since(start) / PARTS))
}
