//! The engine: a state machine from [`Command`]s and [`Event`]s to [`Reply`]s.
//!
//! It owns the game, the settings and the order of things, and reads and writes no line. It never blocks on a search:
//! that runs on a thread of its own and reports by events. One search starts only after the last has
//! reported its end, so no event is ever stale.

mod board;
mod budget;
mod command;
mod job;
mod options;
mod queue;
mod reply;
mod resources;
mod running;

use std::sync::{Arc, mpsc};
use std::time::Instant;
use std::{io, thread};

use self::board::Board;
pub(crate) use self::budget::{Clocks, Session};
pub(crate) use self::command::{Command, GameText, Go, Purpose, Refusal, Signal, Subject, Topic};
use self::job::{Finding, Job};
pub(crate) use self::options::{EngineOption, Kind, OPTIONS, Setting};
use self::queue::{Entry, Queue, Urge, Waiting};
pub(crate) use self::reply::{MateAnswer, Reply};
use self::resources::Resources;
use self::running::Running;
use crate::limits::QUEUED_COMMANDS;
use crate::notation::MoveText;
use crate::player::{LoaderEvent, Question};
use crate::rules::{Ending, Game, Move, Position};
use crate::search::Report;

/// What the engine's threads have to tell it.
pub(crate) enum Event {
    Progress(Report),
    /// Exactly one for each job.
    Done(Finding),
    Table(LoaderEvent),
}

/// How far the host has got with leaving.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Input {
    Open,
    Ended,
    Quit,
}

pub(crate) struct Engine {
    board: Board,
    resources: Resources,
    queue: Queue,
    running: Option<Running>,
    /// When the last search ended. One that had to wait for it gets its full time from then.
    free_since: Instant,
    input: Input,
    jobs: mpsc::Sender<Job>,
    replies: Vec<Reply>,
}

impl Engine {
    /// An engine whose threads call `post`. The caller hands those events to [`Engine::event`].
    pub(crate) fn new(post: impl Fn(Event) + Send + Sync + 'static) -> io::Result<Self> {
        let (post, (jobs, inbox)) = (Arc::new(post), mpsc::channel::<Job>());
        let tell = Arc::clone(&post);
        thread::Builder::new().name("search".to_owned()).spawn(move || {
            for job in inbox {
                tell(Event::Done(job.run(&mut |report| tell(Event::Progress(report)))));
            }
        })?;
        let mut resources = Resources::new()?;
        resources.player.tables.listener = Arc::new(move |event| post(Event::Table(event)));
        let (board, queue, free_since) = (Board::new(resources.settings.rules), Queue::default(), Instant::now());
        Ok(Self { board, resources, queue, running: None, free_since, input: Input::Open, jobs, replies: Vec::new() })
    }

    /// Takes a command that was `received` at that time.
    pub(crate) fn command(&mut self, command: Command, received: Instant) {
        match command {
            _ if self.input != Input::Open => {}
            Command::Signal(signal) => self.signal(signal, received),
            _ => self.enqueue(command, received),
        }
        self.advance();
    }

    pub(crate) fn end_of_input(&mut self) {
        if self.input == Input::Open {
            self.input = Input::Ended;
        }
        self.advance();
    }

    pub(crate) fn event(&mut self, event: Event) {
        match event {
            Event::Progress(report) => self.show(&report),
            Event::Done(finding) => self.hold(finding),
            Event::Table(LoaderEvent::Done) => {}
            Event::Table(event) => self.replies.push(Reply::Notice(event.to_string())),
        }
        self.advance();
    }

    /// What the engine has to say since this was last called.
    pub(crate) fn replies(&mut self) -> impl Iterator<Item = Reply> {
        self.replies.drain(..)
    }

    /// Whether so many commands wait that reading should pause.
    pub(crate) fn is_congested(&self) -> bool {
        self.queue.is_congested()
    }

    /// Whether the host has left and everything that it was owed is done.
    pub(crate) fn is_finished(&self) -> bool {
        let has_left =
            self.input == Input::Quit || self.input == Input::Ended && !self.resources.player.tables.are_pending();
        has_left && self.running.is_none() && self.queue.is_empty()
    }

    fn signal(&mut self, signal: Signal, received: Instant) {
        match signal {
            Signal::IsReady => self.ready(Reply::Ready),
            Signal::Stop => self.urge_latest(Urge::Stop),
            Signal::Abort => self.urge_latest(Urge::Abort),
            Signal::StopAll => self.stop_all(),
            Signal::PonderHit(clocks) => self.ponder_hit(clocks, received),
            Signal::Quit => {
                self.input = Input::Quit;
                self.stop_all();
            }
        }
    }

    fn enqueue(&mut self, command: Command, received: Instant) {
        let begins_overflow = self.queue.push(command, received);
        if begins_overflow {
            let message =
                format!("over {QUEUED_COMMANDS} commands wait for a search: later ones are dropped until it ends");
            self.refuse(Refusal::of("queue", message));
        }
    }

    /// Answers the search that is due, and carries out the commands whose turn has come.
    fn advance(&mut self) {
        loop {
            if let Some(running) = &mut self.running {
                if running.is_unbounded() && self.queue.search_is_next() {
                    running.urge(Urge::Stop);
                } else if self.queue.is_empty() && self.input != Input::Open {
                    running.end_of_input();
                }
            }
            if let Some(due) = self.running.take_if(|running| running.is_due()) {
                self.answer(due);
                continue;
            }
            if self.running.as_ref().is_some_and(|running| !running.is_unbounded()) {
                return;
            }
            match self.queue.pop() {
                Some(Entry::Command(waiting)) => self.execute(waiting).unwrap_or_else(|refusal| self.refuse(refusal)),
                Some(Entry::Overflow { searches }) => {
                    self.board.forget("commands were dropped");
                    self.replies.extend((0..searches).map(|_| Reply::Best(Vec::new())));
                }
                None => return,
            }
        }
    }

    fn execute(&mut self, Waiting { command, received, urge }: Waiting) -> Result<(), Refusal> {
        match command {
            Command::Say(topic) => self.replies.push(Reply::Say(topic)),
            Command::Ping(token) => self.ready(Reply::Pong(token)),
            Command::Set(setting) => self.set(setting)?,
            Command::NewGame => self.resources.player.clear_hash(),
            Command::Position(text) => self.board.set(&text, self.resources.settings.rules)?,
            Command::Move(typed, then) => self.play(typed, then, received, urge)?,
            Command::Undo(plies) => self.board.undo(plies)?,
            Command::Go(go) => self.start(*go, received, urge),
            Command::Show => {
                let game = self.board.game("d")?;
                self.replies.push(Reply::Board(game.position(), self.board.ply(game), game.outcome()));
            }
            Command::Refuse(refusal) => return Err(refusal),
            Command::Signal(signal) => self.signal(signal, received),
        }
        Ok(())
    }

    fn refuse(&mut self, refusal: Refusal) {
        if refusal.subject == Subject::Position {
            self.board.forget("the last one was refused");
        }
        self.replies.push(Reply::Refused(refusal));
    }

    /// Gives `reply`, having opened the table if this is a quiet moment for it.
    fn ready(&mut self, reply: Reply) {
        if self.running.is_none() {
            self.resources.player.tables.preload(Position::start(self.resources.settings.rules));
        }
        self.replies.push(reply);
    }

    fn set(&mut self, setting: Setting) -> Result<(), Refusal> {
        match (&setting, &mut self.running) {
            (&Setting::Variant(rules), _) if rules != self.resources.settings.rules => self.board.change_rules(rules),
            (Setting::Ponder(false), Some(running)) if running.go.purpose == Purpose::Prepare => {
                running.urge(Urge::Abort)
            }
            _ => {}
        }
        self.resources.apply(setting)
    }

    /// Plays the host's move in the engine's own game, and claims the result or goes on with `then`.
    fn play(&mut self, typed: MoveText, then: Option<Box<Go>>, received: Instant, urge: Urge) -> Result<(), Refusal> {
        self.board.play_text(typed)?;
        if let Some(running) = &mut self.running {
            running.urge(Urge::Abort);
        }
        let outcome = self.board.game("move")?.outcome();
        match (outcome, then) {
            (Some(outcome), Some(go)) if go.purpose == Purpose::Play => self.replies.push(Reply::GameOver(outcome)),
            (_, Some(go)) => self.queue.push_front(Waiting { command: Command::Go(go), received, urge }),
            // A game that is only being fed in may pass through a third occurrence.
            (Some(outcome), None) if outcome.ending() != Ending::Repetition => {
                self.replies.push(Reply::GameOver(outcome))
            }
            (_, None) => {}
        }
        Ok(())
    }

    fn urge_latest(&mut self, urge: Urge) {
        if let Some(waiting) = self.queue.latest_search() {
            waiting.urge = waiting.urge.max(urge);
            // A hint that was asked for meanwhile must not shield the engine's own move.
            if waiting.command.search().is_some_and(|go| go.purpose != Purpose::Hint) {
                return;
            }
        }
        if let Some(running) = &mut self.running {
            running.urge(urge);
        }
    }

    fn stop_all(&mut self) {
        self.queue.stop_all();
        if let Some(running) = &mut self.running {
            running.urge(Urge::Stop);
        }
    }

    fn ponder_hit(&mut self, clocks: Option<Clocks>, received: Instant) {
        if let Some(go) = self.queue.latest_search().and_then(|waiting| waiting.command.search()) {
            go.hit(clocks);
        } else if let Some(running) = &mut self.running {
            running.ponder_hit(clocks, received, self.resources.settings.overhead);
        }
    }

    fn start(&mut self, go: Go, received: Instant, urge: Urge) {
        let game = self.board.game("go").cloned().map_err(|refusal| self.refuse(refusal)).ok();
        let mut running = Running::new(go.clone(), game.clone(), received.max(self.free_since));
        running.start_clock(running.started, self.resources.settings.overhead);
        running.urge(urge);
        let control = Arc::clone(&running.control);
        self.running = Some(running);

        let Some(game) = game else { return self.hold(Finding::Lines(Report::default())) };
        let moves = self.candidates(&game, &go.only);
        let Resources { settings, player } = &mut self.resources;
        let plays = matches!(go.purpose, Purpose::Advise | Purpose::Play) && !settings.analyse;
        let (depth, nodes, has_no_limit) = (go.depth, go.nodes, go.has_no_limit() && !go.ponder);
        let question = Question { moves, lines: settings.lines, wants_continuations: true, depth, nodes, has_no_limit };
        let task = (!matches!(go.purpose, Purpose::Perft(_)))
            .then(|| player.task(game.position(), plays.then_some(settings.skill), question));
        let job = Job { purpose: go.purpose, received, game, task, control };
        self.jobs.send(job).expect("the search thread outlives the engine");
    }

    /// The legal ones of `only`, or all legal moves if that leaves none.
    fn candidates(&mut self, game: &Game, only: &[MoveText]) -> Vec<Move> {
        let mut wanted = Vec::new();
        for typed in only {
            match typed.resolve(game.position()) {
                Ok(mv) => wanted.push(mv),
                Err(reason) => {
                    self.refuse(Refusal::of("go", format!("illegal move '{typed}' in searchmoves: {reason}")))
                }
            }
        }
        game.position().legal_moves().into_iter().filter(|mv| wanted.is_empty() || wanted.contains(mv)).collect()
    }

    fn show(&mut self, report: &Report) {
        self.replies.extend(self.running.as_ref().and_then(|running| running.progress(report)));
    }

    fn hold(&mut self, finding: Finding) {
        if let Finding::Lines(report) = &finding {
            self.show(report);
        }
        if let Some(running) = &mut self.running {
            running.finding = Some(finding);
        }
    }

    fn answer(&mut self, due: Running) {
        self.free_since = Instant::now();
        let Some(reply) = due.answer() else { return };
        self.replies.push(reply.clone());
        let Reply::Played(mv) = reply else { return };
        self.board.play(mv);
        if let Some(outcome) = self.board.game("move").ok().and_then(|game| game.outcome()) {
            self.replies.push(Reply::GameOver(outcome));
        } else if self.resources.settings.ponder && self.queue.is_empty() {
            self.start(Go::endless(Purpose::Prepare), self.free_since, Urge::None);
        }
    }
}
