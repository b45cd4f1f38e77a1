//! The engine's core: the current game, the settings, and the handling of `go`, `stop` and `ponderhit`. The core does
//! not depend on any protocol's syntax.
//!
//! The core runs no search itself. Its only blocking work is to open a tablebase file in
//! [`Engine::open_stored_tables`]. All other slow work becomes a [`Job`], which is run by a *driver*: the event loop
//! around the core. The driver takes the job with [`Engine::next_job`], runs it on any thread, and passes the result to
//! [`Engine::handle`]. In the same way, the driver takes missing tables with [`Engine::next_wanted_table`] and loads
//! them.
//!
//! A job starts only after the previous job has been answered, so a job's [`Event`] always belongs to the current
//! request. Output for the host (the GUI or script) is queued as [`Notice`]s, which a protocol formats as lines.

mod coaching;
mod game_state;
mod job;
mod pending;
mod perft;
mod refusal;
mod request;
mod settings;
mod ticket;
mod time;

use std::collections::VecDeque;
use std::path::PathBuf;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use self::coaching::CoachWork;
pub(crate) use self::coaching::{CoachAnswer, CoachOptions, CoachQuery};
pub(crate) use self::game_state::GameState;
pub(crate) use self::job::{Answer, Job};
use self::pending::{Pending, Stage};
pub(crate) use self::perft::{Divide, Perft};
pub(crate) use self::refusal::{NoPosition, Refusal};
pub(crate) use self::request::{Request, RequestKind};
pub(crate) use self::settings::{Resources, Setting, Settings};
pub(crate) use self::ticket::{StopRequest, Ticket};
pub(crate) use self::time::{Clocks, Timing};
use crate::coach::PuzzleHistory;
use crate::platform;
use crate::platform::Instant;
use crate::platform::control::{Control, StopToken};
use crate::player::{Player, Task};
use crate::rules::{Game, Move, Position, RuleSet};
use crate::search::{Limits, Report, Scope};
use crate::tablebase::{TableEntry, TableEvent, TableKey, TableStatus, Tablebases};

/// A message from a driver to the engine, about the running job or about a table that is being loaded.
pub(crate) enum Event {
    /// An intermediate or final report of the running search.
    Progress(Report),
    /// The job has finished with this answer. The driver sends exactly one `Done` for each job.
    Done(Answer),
    Table(TableEvent),
}

/// A message from the engine to its host (the GUI or script), not yet formatted as text. Each request, such as a `go`,
/// gets one `Answer`, unless the request is cancelled.
#[derive(Debug)]
pub(crate) enum Notice {
    /// A search's report, and the time since the search started.
    Thinking(Report, Duration),
    Answer(RequestKind, Answer),
    /// The request cannot be run, because the engine has no position. The request still gets an `Answer` after this
    /// notice, but that answer is empty.
    Refused(Refusal),
    Table(TableEvent),
}

/// The state of one engine: the game, the settings, and the requests that have not been answered yet.
pub(crate) struct Engine {
    pub(crate) game_state: GameState,
    settings: Settings,
    resources: Resources,
    player: Player,
    /// The folder that holds the tablebase files if the option `TablebasePath` is empty.
    default_table_folder: PathBuf,
    /// The unanswered requests, oldest first. Normally there is at most one. There are two when a new request has
    /// stopped an endless search (`go infinite` or `go ponder`), and that search has not answered yet.
    pending: VecDeque<Pending>,
    /// The time at which the previous request was answered. If the next request had to wait in the queue, its time
    /// limit counts from this moment.
    idle_since: Instant,
    /// The tables that the engine needs but has not loaded. The driver takes them with [`Engine::next_wanted_table`].
    wanted_tables: VecDeque<Arc<TableEntry>>,
    /// The table that the engine needed most recently, or `None` if it has needed none yet.
    latest_table: Option<Arc<TableEntry>>,
    notices: VecDeque<Notice>,
    /// The puzzles that earlier `puzzle` commands returned, remembered so that no puzzle is repeated. Commands that
    /// give a seed are not recorded here.
    posed: Arc<Mutex<PuzzleHistory>>,
}

/// The methods that a protocol calls to execute the host's commands.
impl Engine {
    pub(crate) fn new(player: Player, resources: Resources) -> Self {
        Self {
            game_state: GameState::new(RuleSet::default()),
            settings: Settings::DEFAULT,
            resources,
            default_table_folder: player.table_folder().to_owned(),
            player,
            pending: VecDeque::new(),
            idle_since: resources.clock.now(),
            wanted_tables: VecDeque::new(),
            latest_table: None,
            notices: VecDeque::new(),
            posed: Arc::default(),
        }
    }

    pub(crate) fn settings(&self) -> Settings {
        self.settings
    }

    pub(crate) fn tables(&self) -> &Tablebases {
        self.player.tables()
    }

    /// Changes a setting. A running search keeps the settings that it started with.
    ///
    /// If a hash size or a thread count exceeds its maximum in `self.resources`, this sets the option to that maximum
    /// and returns an error.
    pub(crate) fn set(&mut self, setting: Setting) -> Result<(), Refusal> {
        let Resources { max_hash_mebibytes, max_threads, place, table_path_error, .. } = self.resources;
        match setting {
            Setting::HashMebibytes(wanted) if wanted > max_hash_mebibytes => {
                self.set(Setting::HashMebibytes(max_hash_mebibytes))?;
                return Err(Refusal::Capped { place, what: "Hash", max: max_hash_mebibytes as usize });
            }
            Setting::HashMebibytes(wanted) => {
                let kept = self.player.hash_mebibytes();
                self.player.set_hash_mebibytes(wanted).map_err(|cause| Refusal::NoMemory { wanted, kept, cause })?;
            }
            Setting::Threads(wanted) if wanted > max_threads => {
                self.player.set_threads(max_threads);
                return Err(Refusal::Capped { place, what: "Threads", max: max_threads.get() });
            }
            Setting::Threads(threads) => self.player.set_threads(threads),
            Setting::TablebasePath(folder) => match table_path_error {
                Some(why) => return Err(Refusal::FixedFolder(why)),
                None => self.player.set_table_folder(folder.as_ref().unwrap_or(&self.default_table_folder)),
            },
            Setting::Variant(rules) => self.game_state.set_rules(rules),
            Setting::ClearHash => self.player.clear_hash(),
            Setting::Seed(0) => self.player.set_seed(platform::random_seed()),
            Setting::Seed(seed) => {
                self.player.set_seed(seed);
                // Forget the earlier puzzles, so that the same seed gives the same sequence of puzzles again.
                self.posed = Arc::default();
            }
            Setting::Tablebase(uses_tables) => self.player.set_uses_tables(uses_tables),
            Setting::Ponder(ponder) => self.settings.ponder = ponder,
            Setting::MultiPv(lines) => self.settings.lines = lines,
            Setting::MoveOverhead(overhead) => self.settings.overhead = overhead,
            Setting::Level(level) => self.settings.opponent.level = level,
            Setting::Mercy(mercy) => self.settings.opponent.mercy = mercy,
            Setting::Variety(plies) => self.settings.opponent.variety = plies,
            Setting::AnalyseMode(analyse) => self.settings.analyse = analyse,
            Setting::PieceLetters(letters) => self.settings.letters = letters,
        }
        Ok(())
    }

    /// Clears the hash table, so that earlier searches do not affect the new game.
    pub(crate) fn new_game(&mut self) {
        self.player.clear_hash();
    }

    /// Opens two tablebase files, if they exist: the table for the current game's pieces, and the table for the full
    /// set of pieces. The two differ in a handicap game. Does nothing while a request is pending.
    pub(crate) fn open_stored_tables(&mut self) {
        if !self.is_idle() {
            return;
        }
        let positions = [self.game_state.position_or_start(), Position::start(self.game_state.rules())];
        for entry in positions.into_iter().filter_map(|position| self.player.table_entry(position)) {
            entry.open_if_stored();
        }
    }

    /// Asks the driver to open or build the current game's table, and returns the table's status. Returns `None` if
    /// tables are switched off.
    pub(crate) fn request_table(&mut self) -> Option<TableStatus> {
        self.want_table(self.game_state.position_or_start())
    }

    /// Returns a new [`Ticket`] for a command that arrives now. The ticket is the handle through which that command can
    /// be stopped.
    pub(crate) fn ticket(&self) -> Arc<Ticket> {
        self.ticket_issued_at(self.resources.clock.now())
    }

    pub(crate) fn ticket_issued_at(&self, issued: Instant) -> Arc<Ticket> {
        let mut control = Control::new(StopToken::new(), self.resources.clock);
        control.is_sliced = self.resources.is_sliced;
        Arc::new(Ticket::new(control, issued))
    }

    /// Queues a search or a perft of the current position. If an endless search such as `go infinite` is running, it is
    /// stopped.
    ///
    /// Call this only while [`Engine::blocks_commands`] is false. A request always gets an answer, even if there is no
    /// position, because the host waits for a reply.
    pub(crate) fn go(&mut self, request: Request, ticket: Arc<Ticket>) {
        let Request { kind, limits, mut timing, moves } = request;
        let has_depth_or_nodes = limits.has_depth_or_nodes();
        timing.overhead = self.settings.overhead;
        let empty_answer = || match kind {
            RequestKind::Perft => Answer::Counts(Some(Divide::default())),
            _ => Answer::Line(None),
        };
        let stage = match self.game_state.game().cloned() {
            Err(refusal) => {
                self.notices.push_back(Notice::Refused(refusal));
                Stage::Answered(empty_answer())
            }
            Ok(game) if kind == RequestKind::Perft => match limits.depth {
                Some(depth) => Stage::Waiting(Job::perft(game.position(), depth, Arc::clone(&ticket))),
                None => Stage::Answered(empty_answer()),
            },
            Ok(game) => {
                let mut task = self.search_task(kind, game.position(), moves, limits);
                task.is_endless = timing.is_endless();
                Stage::Waiting(Job::search(task, game, Arc::clone(&ticket)))
            }
        };
        self.enqueue(kind, stage, ticket, timing, has_depth_or_nodes);
    }

    /// Prepares a search of the candidate `moves` in `position`, under the current settings. Also queues the position's
    /// tablebase to be loaded, if it is missing.
    fn search_task(&mut self, kind: RequestKind, position: Position, moves: Vec<Move>, limits: Limits) -> Task {
        if position.outcome().is_none() {
            self.want_table(position);
        }
        let Settings { lines, opponent, analyse, .. } = self.settings;
        let opponent = (kind == RequestKind::Move && !analyse).then_some(opponent);
        self.player.task(position, opponent, Scope { moves, lines, wants_continuations: true, focus: None }, limits)
    }

    /// Queues a coach command, such as `hint` or `review`. Like a search, the command waits for earlier requests and
    /// can be stopped.
    pub(crate) fn ask_coach(
        &mut self,
        query: CoachQuery,
        CoachOptions { level, is_immediate }: CoachOptions,
        ticket: Arc<Ticket>,
    ) -> Result<(), Refusal> {
        let game = match query {
            // A puzzle and the course need only the rule set, so they work even if there is no current game.
            CoachQuery::Puzzle { .. } | CoachQuery::Course(_) => {
                Arc::new(Game::new(Position::start(self.game_state.rules())))
            }
            _ => Arc::clone(self.game_state.game()?),
        };
        let is_unseeded_puzzle = matches!(query, CoachQuery::Puzzle { seed: None, .. });
        let level = level.unwrap_or(self.settings.opponent.level);
        let mut work = CoachWork::new(query, level, is_immediate, &game, &self.player)?;
        if is_unseeded_puzzle {
            work.series = Some((self.player.draw_seed(), Arc::clone(&self.posed)));
        }
        if !is_immediate {
            self.want_table(game.position());
        }
        let job = Job::coach(work, game, Arc::clone(&ticket));
        self.enqueue(RequestKind::Analysis, Stage::Waiting(job), ticket, Timing::default(), false);
        Ok(())
    }

    /// Stops every pending request.
    pub(crate) fn stop(&mut self, request: StopRequest) {
        self.pending.iter().for_each(|pending| pending.ticket.stop(request));
    }

    /// Handles a `ponderhit` that arrived at the time `at`: a pondering search becomes a timed search. If `clocks` is
    /// `Some`, it replaces the clock times that the `go ponder` command gave.
    pub(crate) fn ponderhit(&mut self, clocks: Option<Clocks>, at: Instant) {
        if let Some(pending) = self.pending.front_mut().filter(|pending| pending.timing.ponder) {
            pending.timing.overhead = self.settings.overhead;
            pending.ponderhit(clocks, at);
        }
    }

    /// Ends an endless search, because the input has ended and no `stop` can arrive.
    ///
    /// `go mate infinite` may continue for up to [`Limits::DEFAULT_TIME`] to find a win. Any other search stops at
    /// once.
    pub(crate) fn finish_endless_search(&mut self) {
        match self.pending.front_mut() {
            Some(pending) if pending.is_endless() && pending.is_awaited() => {
                pending.make_finite(self.resources.clock.now());
            }
            _ => self.stop(StopRequest::Answer),
        }
    }

    /// Returns the status of the tablebase for `position`. If that table is missing, it is also queued for loading.
    /// Returns `None` if tables are switched off.
    fn want_table(&mut self, position: Position) -> Option<TableStatus> {
        let entry = self.player.table_entry(position)?;
        if entry.status() == TableStatus::Missing {
            self.wanted_tables.push_back(Arc::clone(entry));
        }
        self.latest_table = Some(Arc::clone(entry));
        Some(entry.status())
    }

    /// Adds a request to the pending requests, and stops any endless search that is still running.
    fn enqueue(
        &mut self,
        kind: RequestKind,
        stage: Stage,
        ticket: Arc<Ticket>,
        timing: Timing,
        has_depth_or_nodes: bool,
    ) {
        self.stop(StopRequest::Answer);
        let (position, started) = (self.game_state.position_or_start(), ticket.issued);
        self.pending.push_back(Pending { kind, stage, ticket, timing, has_depth_or_nodes, position, started });
        if self.pending.len() == 1 {
            self.start_next();
        }
    }

    /// Starts the clock of the oldest pending request, if there is one.
    fn start_next(&mut self) {
        if let Some(pending) = self.pending.front_mut() {
            pending.started = pending.started.max(self.idle_since);
            pending.start_clock(pending.started);
        }
    }
}

/// The methods for taking work and output from the engine, and for passing results back to it.
impl Engine {
    /// Returns the next missing table that the driver should open or build. The driver must call this method until it
    /// returns `None`, and only then call [`Engine::next_job`].
    pub(crate) fn next_wanted_table(&mut self) -> Option<Arc<TableEntry>> {
        self.wanted_tables.pop_front()
    }

    /// Returns whether the engine still uses the table `entry`. The answer is false if the host has switched tables off
    /// or changed the table folder.
    pub(crate) fn uses_table(&self, entry: &Arc<TableEntry>) -> bool {
        self.player.uses_tables() && Arc::ptr_eq(self.tables().entry(entry.key), entry)
    }

    /// Returns whether the current request must be answered soon: it has a deadline, will get one at `ponderhit`, or
    /// has been stopped.
    pub(crate) fn is_time_critical(&self) -> bool {
        self.pending.front().is_some_and(|Pending { timing, ticket, .. }| {
            timing.ponder || ticket.control.deadlines().is_some() || ticket.control.token.is_stopped()
        })
    }

    /// Returns the job of the current request. Returns `None` if there is no request, or if the job was already taken.
    pub(crate) fn next_job(&mut self) -> Option<Job> {
        let pending = self.pending.front_mut()?;
        match std::mem::replace(&mut pending.stage, Stage::Running) {
            Stage::Waiting(job) => Some(job),
            unchanged => {
                pending.stage = unchanged;
                None
            }
        }
    }

    pub(crate) fn handle(&mut self, event: Event) {
        match (event, self.pending.front_mut()) {
            (Event::Progress(report), Some(running)) if !running.ticket.is_cancelled() => {
                let elapsed = self.resources.clock.now().saturating_duration_since(running.started);
                self.notices.push_back(Notice::Thinking(report, elapsed));
            }
            (Event::Done(answer), Some(running)) => running.stage = Stage::Answered(answer),
            (Event::Table(event), _) => self.notices.push_back(Notice::Table(event)),
            (Event::Progress(_) | Event::Done(_), _) => {}
        }
    }

    /// Removes and returns the oldest notice for the host. If the current request's answer is ready to be sent, this
    /// also starts the next request.
    pub(crate) fn next_notice(&mut self) -> Option<Notice> {
        while self.notices.is_empty() && self.pending.front().is_some_and(Pending::is_due) {
            let Pending { kind, stage, ticket, .. } = self.pending.pop_front()?;
            if let Stage::Answered(answer) = stage
                && !ticket.is_cancelled()
            {
                self.notices.push_back(Notice::Answer(kind, answer));
            }
            self.idle_since = self.resources.clock.now();
            self.start_next();
        }
        self.notices.pop_front()
    }

    pub(crate) fn is_idle(&self) -> bool {
        self.pending.is_empty()
    }

    /// Returns whether queued commands must wait for the current request. They wait if that request will finish on its
    /// own. They do not wait for an endless search such as `go infinite`, which runs until `stop`.
    pub(crate) fn blocks_commands(&self) -> bool {
        self.pending.front().is_some_and(|pending| !pending.is_endless())
    }

    /// Looks at the table that the engine needed most recently. Returns its key if it is still being built, and `None`
    /// otherwise.
    pub(crate) fn unfinished_table(&self) -> Option<TableKey> {
        let entry = self.latest_table.as_ref()?;
        matches!(entry.status(), TableStatus::Building(_)).then_some(entry.key)
    }
}

/// Cancels any running job, because its answer cannot be delivered once the engine is dropped.
impl Drop for Engine {
    fn drop(&mut self) {
        self.stop(StopRequest::Cancel);
    }
}
