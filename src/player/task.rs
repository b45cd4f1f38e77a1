//! [`Task`]: one request for a move. The task decides whether to take the move from the table or from a search.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use super::by_search::BySearch;
use super::by_table::{ByTable, Effort};
use super::level::Level;
use super::opponent::Style;
use super::proof::ProofMemory;
use super::table_wait::TableWait;
use crate::platform::Instant;
use crate::platform::control::{Control, Deadlines, Step};
use crate::rules::{Game, Value};
use crate::search::{Assessment, HashTable, Limits, Line, Report, Scope};
use crate::tablebase::{TableEntry, Tablebase};

/// A request for a move. The task owns all the data that it needs, so it can run on any thread, even while the settings
/// of its [`Player`](super::Player) are being changed.
pub(crate) struct Task {
    pub(super) scope: Scope,
    pub(super) limits: Limits,
    /// What a search does if it was given no limit. If true, it runs until it is stopped. If false, it runs for
    /// [`Limits::DEFAULT_TIME`].
    pub(crate) is_endless: bool,
    pub(super) style: Style,
    pub(super) threads: usize,
    pub(super) hash: Arc<HashTable>,
    pub(super) proofs: Arc<Mutex<ProofMemory>>,
    /// The wait for the position's table, or `None` if tables are switched off.
    pub(super) table: Option<TableWait>,
    pub(super) state: TaskState,
}

/// The state that a task keeps between its steps. There is one field for each way of finding the move: from the table,
/// by search, and by a short search while the table is being built.
#[derive(Default)]
pub(super) struct TaskState {
    by_table: Effort,
    by_search: Option<BySearch>,
    fallback: Option<Fallback>,
}

/// A short search for a move to play in case the table is not ready in time.
enum Fallback {
    /// The running search, and the time at which it began.
    Searching(Box<BySearch>, Instant),
    Found(Report),
}

impl Task {
    /// Does one step of the work. The last step returns the final report, which has the chosen move's line first.
    /// `progress` receives the earlier reports.
    ///
    /// Every step must be given the same `game` and `control`.
    pub(crate) fn step(&mut self, game: &Game, control: &Control, progress: &mut dyn FnMut(Report)) -> Step<Report> {
        if let Some(outcome) = game.position().outcome() {
            let assessment = Assessment::Exact(Value::of_outcome(outcome, game.position().turn()));
            return Step::Done(Report { lines: vec![Line { assessment, moves: Vec::new() }], ..Report::default() });
        }
        if let Style::Opponent(opponent, rng) = &mut self.style
            && let Some(mv) = opponent.mercy.choose(game, &self.scope.moves_in(game.position()), rng)
        {
            // The mercy setting, which lets a beginner win, has chosen the move. The table or the search only has to
            // score that move.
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
            // There is no table. Either its build has failed, or the program that embeds the engine has not started the
            // build yet.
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
        // The cache of proofs is moved out of its mutex while it is in use. If this code panics, the mutex is left with
        // an empty cache rather than a half-updated one.
        let mut memory = std::mem::take(&mut *self.proofs());
        let by_table = ByTable { table, game, scope: &self.scope, limits: &self.limits, control };
        let report = by_table.run(&self.style, &mut memory, &mut self.state.by_table, progress);
        *self.proofs() = memory;
        Step::done_if(report)
    }

    fn search(&mut self, game: &Game, control: &Control, progress: &mut dyn FnMut(Report)) -> Step<Report> {
        let search = self.state.by_search.get_or_insert_with(|| {
            // Apply the default time limit. This has no effect if deadlines are already set, for example from a game
            // clock.
            if !self.is_endless && self.limits.time.is_none() && !self.limits.has_depth_or_nodes() {
                control.set_deadlines(Deadlines::at(control.clock.now() + Limits::DEFAULT_TIME));
            }
            BySearch::new(game.position(), &self.scope, &self.limits, &self.style, Arc::clone(&self.hash), self.threads)
        });
        Step::done_if(search.run(game, control, &|| false, progress))
    }

    /// Handles a request while the table is being built: searches briefly for a fallback move, and then waits for the
    /// table as long as the clock allows.
    fn fall_back(
        &mut self,
        entry: &TableEntry,
        game: &Game,
        control: &Control,
        progress: &mut dyn FnMut(Report),
    ) -> Step<Report> {
        let fallback = self.state.fallback.get_or_insert_with(|| {
            // The fallback search gets a small hash table of its own. Writing to the player's large hash table would
            // make the system allocate memory for it.
            let hash = HashTable::new(4).map_or_else(|_| Arc::clone(&self.hash), Arc::new);
            let search = BySearch::new(game.position(), &self.scope, &self.limits, &self.style, hash, 1);
            Fallback::Searching(Box::new(search), control.clock.now())
        });
        match fallback {
            Fallback::Searching(search, start) => {
                let must_make_way = || control.clock.now() >= *start + search_time_during_build(control, *start);
                let give_up = || must_make_way() || !entry.status().is_loading();
                let Some(report) = search.run(game, control, &give_up, progress) else { return Step::Again };
                // If the search ended early because it proved a win or a loss, answer at once instead of waiting for
                // the table. That saves time for later moves.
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

/// Returns how long a search that began at `start` may run while the table is being built. The search takes processor
/// time from the build, so it gets only an eighth of the move's time, and at most 250 ms.
fn search_time_during_build(control: &Control, start: Instant) -> Duration {
    const LONGEST: Duration = Duration::from_millis(250);
    const PARTS: u32 = 8;
    control
        .deadlines()
        .map_or(LONGEST, |deadlines| LONGEST.min(deadlines.soft.saturating_duration_since(start) / PARTS))
}
