//! The engine's core: a board, settings, `go`, `stop` and `ponderhit`, in no dialect's words.
//!
//! It reads and writes no line, and never blocks on a search: that runs on a thread of its own and reports by
//! [`Event`]s. Its listener takes the news as [`Notice`]s. One search starts only after the last has reported
//! its end, so no event is ever stale.

mod board;
mod budget;
mod consult;
mod job;
mod pending;
mod perft;
mod refusal;
mod settings;
mod ticket;

use std::collections::VecDeque;
use std::io;
use std::path::PathBuf;
use std::sync::{Arc, mpsc};
use std::time::Instant;

pub(crate) use self::board::Board;
pub(crate) use self::budget::Clocks;
use self::consult::Consultation;
pub(crate) use self::consult::{Advice, Query, Topic};
pub(crate) use self::job::Event;
use self::job::{Job, SearchResult, Work};
use self::pending::{Search, State};
pub(crate) use self::perft::Breakdown;
pub(crate) use self::refusal::{NoPosition, Notice, Refusal};
pub(crate) use self::settings::{Setting, Settings, Trust};
pub(crate) use self::ticket::{Go, Goal, StopRequest, Ticket};
use crate::control::Clock;
use crate::player::{DEFAULT_TIME, Player, Question};
use crate::rules::{Game, Move, Position, RuleSet};
use crate::search::Report;
use crate::tablebase::TableStatus;

pub(crate) struct Engine {
    pub(crate) board: Board,
    settings: Settings,
    trust: Trust,
    player: Player,
    /// Where the tables are while no option says otherwise.
    usual_folder: PathBuf,
    clock: &'static dyn Clock,
    state: State,
    /// A search that has stopped an endless one, and starts when that has ended.
    successor: Option<(Go, Arc<Ticket>)>,
    /// When the last search ended. One that had to wait for it gets its full time from then.
    idle_since: Instant,
    jobs: mpsc::Sender<Job>,
    post: Arc<dyn Fn(Event) + Send + Sync>,
    /// How many tables are being loaded for this engine.
    loads: usize,
    notices: VecDeque<Notice>,
}

impl Engine {
    /// An engine whose threads call `post`. The caller hands those events to [`Engine::handle`].
    pub(crate) fn new(
        player: Player,
        clock: &'static dyn Clock,
        trust: Trust,
        post: impl Fn(Event) + Clone + Send + Sync + 'static,
    ) -> io::Result<Self> {
        let jobs = job::spawn(post.clone())?;
        Ok(Self {
            board: Board::new(RuleSet::default()),
            settings: Settings::DEFAULT,
            trust,
            usual_folder: player.table_folder().to_owned(),
            player,
            clock,
            state: State::Idle,
            successor: None,
            idle_since: clock.now(),
            jobs,
            post: Arc::new(post),
            loads: 0,
            notices: VecDeque::new(),
        })
    }

    pub(crate) fn settings(&self) -> Settings {
        self.settings
    }

    /// Forgets earlier searches.
    pub(crate) fn new_game(&mut self) {
        self.player.clear_hash();
    }

    /// Opens the table, if it is there and this is a quiet moment.
    pub(crate) fn get_ready(&mut self) {
        if self.is_idle()
            && let Some(entry) = self.player.table_entry(Position::start(self.board.rules()))
        {
            entry.open_if_stored();
        }
    }

    /// Has the current game's table loaded or built, and tells how far that is. `None` if tables are switched off.
    pub(crate) fn request_table(&mut self) -> Option<TableStatus> {
        let position = self.board.game().map_or(Position::start(self.board.rules()), |game| game.position());
        self.load_table(position)
    }

    fn load_table(&mut self, position: Position) -> Option<TableStatus> {
        let entry = self.player.table_entry(position)?;
        if let Some(claim) = entry.claim() {
            let post = Arc::clone(&self.post);
            let load = move || {
                claim.load_and_tell(|event| post(Event::Table(event)));
                post(Event::Loaded);
            };
            self.loads += usize::from(crate::system::in_background("table", load).is_ok());
        }
        Some(entry.status())
    }

    /// A ticket for a search that no command has asked for.
    pub(crate) fn ticket(&self) -> Arc<Ticket> {
        Ticket::new(self.clock, self.clock.now())
    }

    /// Searches the board's position. The engine must not be [busy](Engine::is_busy); an endless search is stopped.
    pub(crate) fn go(&mut self, go: Go, ticket: Arc<Ticket>) {
        self.stop(StopRequest::Answer);
        if self.is_idle() { self.start(go, ticket) } else { self.successor = Some((go, ticket)) }
    }

    /// Ends the search under way.
    pub(crate) fn stop(&mut self, request: StopRequest) {
        if let Some(search) = self.state.search() {
            search.ticket.stop(request);
        }
        if let Some((_, ticket)) = &self.successor {
            ticket.stop(request);
        }
    }

    /// The move that was pondered on was played `at` this time, and the clocks may have changed.
    pub(crate) fn ponderhit(&mut self, clocks: Option<Clocks>, at: Instant) {
        if let Some(search) = self.state.search().filter(|search| search.go.ponder) {
            (search.go.ponder, search.go.clocks) = (false, clocks.or(search.go.clocks));
            if search.go.has_no_limit() {
                search.go.limit_time(DEFAULT_TIME);
            }
            search.start_clock(at.max(search.started), self.settings.overhead);
        }
    }

    /// No more commands will come, so an endless search must end. One for a forced win still gets a fair try.
    pub(crate) fn wind_down(&mut self) {
        match self.state.search() {
            Some(search) if search.is_endless() && search.is_awaited() => {
                search.go.infinite = false;
                search.go.limit_time(DEFAULT_TIME);
                search.start_clock(self.clock.now(), self.settings.overhead);
            }
            _ => self.stop(StopRequest::Answer),
        }
    }

    pub(crate) fn handle(&mut self, event: Event) {
        match event {
            Event::Progress(report) => {
                self.notices.extend(self.state.search().and_then(|search| search.thinking(report)))
            }
            Event::Done(result) => self.hold(result),
            Event::Loaded => self.loads -= 1,
            Event::Table(event) => self.notices.push_back(Notice::Table(event)),
        }
    }

    /// The oldest news that the listener has not heard.
    pub(crate) fn next_notice(&mut self) -> Option<Notice> {
        while self.notices.is_empty() && self.release() {}
        self.notices.pop_front()
    }

    pub(crate) fn is_idle(&self) -> bool {
        matches!(self.state, State::Idle)
    }

    /// Whether a search is under way that will end by itself. Commands must wait for that.
    pub(crate) fn is_busy(&self) -> bool {
        matches!(&self.state, State::Searching(search) | State::Holding(search, _) if !search.is_endless())
    }

    pub(crate) fn is_getting_table(&self) -> bool {
        self.loads > 0
    }

    /// From `Idle` to `Searching`.
    fn start(&mut self, go: Go, ticket: Arc<Ticket>) {
        let game = match go.goal {
            // A puzzle needs only the rules.
            Goal::Advice(Query { topic: Topic::Puzzle { .. }, .. }) => {
                Ok(Arc::new(Game::new(Position::start(self.board.rules()))))
            }
            _ => self.board.game().cloned(),
        };
        let (position, started) = (game.as_ref().ok().map(|game| game.position()), ticket.issued.max(self.idle_since));
        let search = Search { go, ticket: Arc::clone(&ticket), position, started };
        search.start_clock(started, self.settings.overhead);
        match game {
            Ok(game) => {
                let work = self.work(&search.go, game.position());
                self.jobs.send(Job { work, game, ticket }).expect("the search thread outlives the engine");
                self.state = State::Searching(search);
            }
            Err(refusal) => {
                self.notices.push_back(Notice::Refused(refusal));
                self.state = State::Holding(search, SearchResult::Lines(Report::default()));
            }
        }
    }

    /// From `Searching` to `Holding`.
    fn hold(&mut self, result: SearchResult) {
        let State::Searching(search) = std::mem::take(&mut self.state) else { unreachable!("each job is done once") };
        if let SearchResult::Lines(report) = &result {
            self.notices.extend(search.thinking(report.clone()));
        }
        self.state = State::Holding(search, result);
    }

    /// From `Holding` to `Idle`, or on to the successor, once the host wants the result. Returns whether it did.
    fn release(&mut self) -> bool {
        match std::mem::take(&mut self.state) {
            State::Holding(search, result) if search.is_awaited() => self.notices.extend(search.answer(result)),
            unchanged => {
                self.state = unchanged;
                return false;
            }
        }
        self.idle_since = self.clock.now();
        if let Some((go, ticket)) = self.successor.take() {
            self.start(go, ticket);
        }
        true
    }

    fn work(&mut self, go: &Go, position: Position) -> Work {
        match go.goal {
            Goal::Perft(depth) => return Work::Count(depth),
            Goal::Advice(query) => {
                self.load_table(position);
                return Work::Consult(Consultation::new(query, &mut self.player, position, self.settings.level));
            }
            Goal::Move | Goal::Analysis | Goal::ForcedWin => {}
        }
        if position.outcome().is_none() {
            self.load_table(position);
        }
        let question = Question {
            moves: self.candidates(go, position),
            lines: self.settings.lines,
            focus: None,
            wants_continuations: true,
            depth: go.depth,
            nodes: go.nodes,
            proof_work: None,
            has_no_limit: go.has_no_limit(),
        };
        let level = (go.goal == Goal::Move && !self.settings.analyse).then_some(self.settings.level);
        Work::Answer(self.player.task(position, level, question))
    }

    /// The legal ones of the moves that `go` names, or all legal moves if that leaves none.
    fn candidates(&mut self, go: &Go, position: Position) -> Vec<Move> {
        let mut wanted = Vec::new();
        for &typed in &go.only {
            match typed.resolve(position) {
                Ok(mv) => wanted.push(mv),
                Err(reason) => self.notices.push_back(Notice::Refused(Refusal::IllegalCandidate { typed, reason })),
            }
        }
        position.legal_moves().into_iter().filter(|mv| wanted.is_empty() || wanted.contains(mv)).collect()
    }
}
