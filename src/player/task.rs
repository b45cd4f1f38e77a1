//! One request with all that its answer needs. It chooses between the table and the search.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use super::by_search::BySearch;
use super::by_table::{ByTable, Effort};
use super::level::{Level, Style};
use super::proof::ProofMemory;
use super::table_wait::TableWait;
use crate::platform::control::{Control, Deadlines, Instant, Step};
use crate::rules::{Game, Value};
use crate::search::{Assessment, HashTable, Limits, Line, Report, Scope};
use crate::tablebase::{TableEntry, Tablebase};

/// A request that can be answered on any thread, whatever happens to its player meanwhile.
pub(crate) struct Task {
    pub(super) scope: Scope,
    pub(super) limits: Limits,
    /// Whether a search that has no limit runs until it is stopped, rather than for [`Limits::DEFAULT_TIME`].
    pub(crate) is_endless: bool,
    pub(super) style: Style,
    pub(super) threads: usize,
    pub(super) hash: Arc<HashTable>,
    pub(super) proofs: Arc<Mutex<ProofMemory>>,
    /// `None` if tables are switched off.
    pub(super) table: Option<TableWait>,
    pub(super) so_far: SoFar,
}

/// What a task keeps from one step to the next, for each of the ways in which it may answer.
#[derive(Default)]
pub(super) struct SoFar {
    by_table: Effort,
    by_search: Option<BySearch>,
    fallback: Option<Fallback>,
}

/// The answer that is given if the table is not there in time.
enum Fallback {
    /// With the time at which the search began.
    Searching(Box<BySearch>, Instant),
    Found(Report),
}

impl Task {
    /// Works towards the answer, which has the chosen move's line first. `progress` hears earlier reports.
    ///
    /// Each step must be given the same `game` and `control`.
    pub(crate) fn step(&mut self, game: &Game, control: &Control, progress: &mut dyn FnMut(Report)) -> Step<Report> {
        if let Some(outcome) = game.position().outcome() {
            let assessment = Assessment::Exact(Value::of_outcome(outcome, game.position().turn()));
            return Step::Done(Report { lines: vec![Line { assessment, moves: Vec::new() }], ..Report::default() });
        }
        if let Style::Opponent(opponent, rng) = &mut self.style
            && let Some(mv) = opponent.mercy.choose(game, &self.scope.moves_in(game.position()), rng)
        {
            // The move is chosen, and only its score is left to find.
            self.scope.moves = vec![mv];
            *opponent = Level::BEGINNER.into();
        }
        let Some(wait) = &mut self.table else { return self.search(game, control, progress) };
        if let Some(sleep) = wait.for_file(control) {
            return Step::Sleep(sleep);
        }
        let entry = Arc::clone(&wait.entry);
        if entry.status().is_loading() {
            self.fall_back(&entry, game, control, progress)
        } else if let Some(table) = entry.table() {
            self.probe(table, game, control, progress)
        } else {
            // The build has failed, or the embedded driver has put it off.
            self.search(game, control, progress)
        }
    }

    fn probe(
        &mut self,
        table: &Tablebase,
        game: &Game,
        control: &Control,
        progress: &mut dyn FnMut(Report),
    ) -> Step<Report> {
        // The earlier proofs are taken out of their mutex, so that a panic leaves none rather than half-changed ones.
        let mut memory = std::mem::take(&mut *self.proofs());
        let by_table = ByTable { table, game, scope: &self.scope, limits: &self.limits, control };
        let report = by_table.run(&self.style, &mut memory, &mut self.so_far.by_table, progress);
        *self.proofs() = memory;
        Step::done_if(report)
    }

    fn search(&mut self, game: &Game, control: &Control, progress: &mut dyn FnMut(Report)) -> Step<Report> {
        let search = self.so_far.by_search.get_or_insert_with(|| {
            // Deadlines that are set already, as from a clock, take precedence over the default.
            if !self.is_endless && self.limits.time.is_none() && !self.limits.has_depth_or_nodes() {
                control.set_deadlines(Deadlines::at(control.clock.now() + Limits::DEFAULT_TIME));
            }
            BySearch::new(game.position(), &self.scope, &self.limits, &self.style, Arc::clone(&self.hash), self.threads)
        });
        Step::done_if(search.run(game, control, &|| false, progress))
    }

    /// While the table is on its way: searches briefly for a move to fall back on, and then waits as long as it may.
    fn fall_back(
        &mut self,
        entry: &TableEntry,
        game: &Game,
        control: &Control,
        progress: &mut dyn FnMut(Report),
    ) -> Step<Report> {
        let fallback = self.so_far.fallback.get_or_insert_with(|| {
            // A small hash table of its own leaves the player's untouched, since that may never be needed.
            let hash = HashTable::new(4).map_or_else(|_| Arc::clone(&self.hash), Arc::new);
            let search = BySearch::new(game.position(), &self.scope, &self.limits, &self.style, hash, 1);
            Fallback::Searching(Box::new(search), control.clock.now())
        });
        match fallback {
            Fallback::Searching(search, start) => {
                let must_make_way = || control.clock.now() >= *start + search_time_during_build(control, *start);
                let give_up = || must_make_way() || !entry.status().is_loading();
                let Some(report) = search.run(game, control, &give_up, progress) else { return Step::Again };
                // On a clock, a search that has found all that it looks for saves its time for later moves.
                if control.deadlines().is_some() && !self.limits.has_depth_or_nodes() && !give_up() {
                    return Step::Done(report);
                }
                *fallback = Fallback::Found(report);
                Step::Again
            }
            Fallback::Found(report) => match self.table.as_ref().and_then(|wait| wait.for_build(control)) {
                Some(sleep) => Step::Sleep(sleep),
                None => Step::done_if(entry.status().is_loading().then(|| report.clone())),
            },
        }
    }

    fn proofs(&self) -> MutexGuard<'_, ProofMemory> {
        self.proofs.lock().unwrap_or_else(PoisonError::into_inner)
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
