//! The engine's core: a board, settings, `go`, `stop` and `ponderhit`, in no dialect's words.
//!
//! It runs no search itself, and its only blocking work is to open a stored table in [`Engine::get_ready`]. What takes time becomes a [`Job`], which a driver takes with
//! [`Engine::next_job`], runs wherever it likes, and answers with [`Engine::handle`]. Missing tables go the same way.
//! One job starts only after the last has been answered, so no [`Event`] is ever stale. What the host should hear
//! comes out as [`Notice`]s.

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
pub(crate) use self::coaching::{CoachAnswer, CoachQuery};
pub(crate) use self::game_state::GameState;
pub(crate) use self::job::{Answer, Job};
use self::pending::{Pending, Stage};
pub(crate) use self::perft::{Divide, Perft};
pub(crate) use self::refusal::{NoPosition, Refusal};
pub(crate) use self::request::{Request, RequestKind};
pub(crate) use self::settings::{Resources, Setting, Settings};
pub(crate) use self::ticket::{StopRequest, Ticket};
pub(crate) use self::time::{Clocks, Timing};
use crate::coach::Posed;
use crate::platform;
use crate::platform::control::{Control, Instant, StopToken};
use crate::player::{Level, Player, Task};
use crate::rules::{Game, Move, Position, RuleSet};
use crate::search::{Limits, Report, Scope};
use crate::tablebase::{TableEntry, TableEvent, TableKey, TableStatus, Tablebases};

/// What a driver has to tell the engine.
pub(crate) enum Event {
    /// A report of the running job.
    Progress(Report),
    /// Exactly one for each job.
    Done(Answer),
    Table(TableEvent),
}

/// What the engine has to tell its host. Each request that is not cancelled gets one `Answer`.
#[derive(Debug)]
pub(crate) enum Notice {
    /// What a search has found after this much time.
    Thinking(Report, Duration),
    Answer(RequestKind, Answer),
    /// There is nothing to search, but the request is answered all the same.
    Refused(Refusal),
    Table(TableEvent),
}

pub(crate) struct Engine {
    pub(crate) game_state: GameState,
    settings: Settings,
    resources: Resources,
    player: Player,
    /// Where the tables are while no option says otherwise.
    default_table_folder: PathBuf,
    /// The current request. A second is queued only while the endless search that it has stopped is ending.
    pending: VecDeque<Pending>,
    /// When the last request was answered. One that had to wait for that gets its full time from then.
    idle_since: Instant,
    /// The missing tables that the driver has not been asked for yet.
    wanted_tables: VecDeque<Arc<TableEntry>>,
    /// The table that was needed last.
    latest_table: Option<Arc<TableEntry>>,
    notices: VecDeque<Notice>,
    /// The puzzles that were asked for without a seed.
    posed: Arc<Mutex<Posed>>,
}

/// The commands.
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

    /// Changes a setting. A running search keeps its own. A value past its cap is refused, and the cap is set.
    pub(crate) fn set(&mut self, setting: Setting) -> Result<(), Refusal> {
        let Resources { max_hash_mebibytes, max_threads, place, fixed_folder, .. } = self.resources;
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
            Setting::TablebasePath(folder) => match fixed_folder {
                Some(why) => return Err(Refusal::FixedFolder(why)),
                None => self.player.set_table_folder(folder.as_ref().unwrap_or(&self.default_table_folder)),
            },
            Setting::Variant(rules) => self.game_state.set_rules(rules),
            Setting::ClearHash => self.player.clear_hash(),
            Setting::Seed(0) => self.player.set_seed(platform::random_seed()),
            Setting::Seed(seed) => {
                self.player.set_seed(seed);
                // A seed repeats the puzzles too.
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
        }
        Ok(())
    }

    /// Forgets earlier searches.
    pub(crate) fn new_game(&mut self) {
        self.player.clear_hash();
    }

    /// If the engine is idle, opens the stored tables of the current game and of the full set.
    pub(crate) fn open_stored_tables(&mut self) {
        if !self.is_idle() {
            return;
        }
        let positions = [self.game_state.position_or_start(), Position::start(self.game_state.rules())];
        for entry in positions.into_iter().filter_map(|position| self.player.table_entry(position)) {
            entry.open_if_stored();
        }
    }

    /// Has the current game's table opened or built, and tells how far that is. `None` if tables are switched off.
    pub(crate) fn request_table(&mut self) -> Option<TableStatus> {
        self.want_table(self.game_state.position_or_start())
    }

    /// The ticket for a command that arrives now.
    pub(crate) fn ticket(&self) -> Arc<Ticket> {
        self.ticket_issued_at(self.resources.clock.now())
    }

    pub(crate) fn ticket_issued_at(&self, issued: Instant) -> Arc<Ticket> {
        let mut control = Control::new(StopToken::new(), self.resources.clock);
        control.is_sliced = self.resources.is_sliced;
        Arc::new(Ticket::new(control, issued))
    }

    /// Queues a search or a perft of the current position, and stops any endless search before it.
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

    /// Prepares a search of `moves` in `position` under the current settings, and asks for the position's table.
    fn search_task(&mut self, kind: RequestKind, position: Position, moves: Vec<Move>, limits: Limits) -> Task {
        if position.outcome().is_none() {
            self.want_table(position);
        }
        let Settings { lines, opponent, analyse, .. } = self.settings;
        let opponent = (kind == RequestKind::Move && !analyse).then_some(opponent);
        self.player.task(position, opponent, Scope { moves, lines, wants_continuations: true, focus: None }, limits)
    }

    /// Queues a question to the coach, which is ordered and stopped like a search.
    ///
    /// The person's `level` is the engine's own unless it is given.
    pub(crate) fn ask_coach(
        &mut self,
        query: CoachQuery,
        level: Option<Level>,
        ticket: Arc<Ticket>,
    ) -> Result<(), Refusal> {
        let game = match query {
            // A puzzle needs only the rules.
            CoachQuery::Puzzle { .. } => Arc::new(Game::new(Position::start(self.game_state.rules()))),
            _ => Arc::clone(self.game_state.game()?),
        };
        let is_unseeded_puzzle = matches!(query, CoachQuery::Puzzle { seed: None, .. });
        let mut work = CoachWork::new(query, level.unwrap_or(self.settings.opponent.level), &game, &self.player)?;
        if is_unseeded_puzzle {
            work.series = Some((self.player.draw_seed(), Arc::clone(&self.posed)));
        }
        self.want_table(game.position());
        let job = Job::coach(work, game, Arc::clone(&ticket));
        self.enqueue(RequestKind::Analysis, Stage::Waiting(job), ticket, Timing::default(), false);
        Ok(())
    }

    /// Ends the requests under way.
    pub(crate) fn stop(&mut self, request: StopRequest) {
        self.pending.iter().for_each(|pending| pending.ticket.stop(request));
    }

    /// The move that was pondered on was played `at` this time, and the clocks may have changed.
    pub(crate) fn ponderhit(&mut self, clocks: Option<Clocks>, at: Instant) {
        if let Some(pending) = self.pending.front_mut().filter(|pending| pending.timing.ponder) {
            pending.timing.overhead = self.settings.overhead;
            pending.ponderhit(clocks, at);
        }
    }

    /// No more commands will come, so an endless search must end. One for a forced win still gets a fair try.
    pub(crate) fn finish_endless_search(&mut self) {
        match self.pending.front_mut() {
            Some(pending) if pending.is_endless() && pending.is_awaited() => {
                pending.make_finite(self.resources.clock.now());
            }
            _ => self.stop(StopRequest::Answer),
        }
    }

    fn want_table(&mut self, position: Position) -> Option<TableStatus> {
        let entry = self.player.table_entry(position)?;
        if entry.status() == TableStatus::Missing {
            self.wanted_tables.push_back(Arc::clone(entry));
        }
        self.latest_table = Some(Arc::clone(entry));
        Some(entry.status())
    }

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

    fn start_next(&mut self) {
        if let Some(pending) = self.pending.front_mut() {
            pending.started = pending.started.max(self.idle_since);
            pending.start_clock(pending.started);
        }
    }
}

/// What comes out of the engine, and what its driver reports back.
impl Engine {
    /// A missing table that the driver should open or build. It must take these before it takes a job.
    pub(crate) fn next_wanted_table(&mut self) -> Option<Arc<TableEntry>> {
        self.wanted_tables.pop_front()
    }

    /// Whether `entry` is still of use. The host may have switched tables off, or named another folder.
    pub(crate) fn uses_table(&self, entry: &Arc<TableEntry>) -> bool {
        self.player.uses_tables() && Arc::ptr_eq(self.tables().entry(entry.key), entry)
    }

    /// Whether the current request has a clock, or will get one at `ponderhit`, or has been stopped.
    pub(crate) fn is_time_critical(&self) -> bool {
        self.pending.front().is_some_and(|Pending { timing, ticket, .. }| {
            timing.ponder || ticket.control.deadlines().is_some() || ticket.control.token.is_stopped()
        })
    }

    /// The job whose turn has come, if the driver has not taken it yet.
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

    /// The oldest notice that the host has not heard.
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

    /// Whether a request is under way that will end by itself. Commands must wait for that.
    pub(crate) fn blocks_commands(&self) -> bool {
        self.pending.front().is_some_and(|pending| !pending.is_endless())
    }

    /// The table that was needed last, if it is still being built.
    pub(crate) fn unfinished_table(&self) -> Option<TableKey> {
        let entry = self.latest_table.as_ref()?;
        matches!(entry.status(), TableStatus::Building(_)).then_some(entry.key)
    }
}

/// Nobody is left to hear an answer, so a job that is still running can end.
impl Drop for Engine {
    fn drop(&mut self) {
        self.stop(StopRequest::Cancel);
    }
}
