//! The search that is under way, as the engine sees it, and the answer that it owes.

use std::sync::Arc;
use std::time::{Duration, Instant};

use super::budget::{Budget, Clocks};
use super::command::{Go, Purpose};
use super::job::Finding;
use super::queue::Urge;
use super::reply::{MateAnswer, Reply};
use crate::control::Control;
use crate::player::DEFAULT_TIME;
use crate::rules::{Game, Value};
use crate::search::{Line, Report};

/// A `go` that has not been answered yet.
pub(super) struct Running {
    pub(super) go: Go,
    /// `None` where there was no position to search.
    pub(super) game: Option<Arc<Game>>,
    pub(super) control: Arc<Control>,
    pub(super) started: Instant,
    pub(super) urge: Urge,
    /// Held here while the host does not want it yet.
    pub(super) finding: Option<Finding>,
}

impl Running {
    pub(super) fn new(go: Go, game: Option<Arc<Game>>, started: Instant) -> Self {
        Self { go, game, control: Arc::default(), started, urge: Urge::None, finding: None }
    }

    /// Whether it goes on until the host says otherwise.
    pub(super) fn is_unbounded(&self) -> bool {
        self.go.is_unbounded() && self.urge == Urge::None
    }

    /// Whether its answer is to be given now. A forced win is named as soon as it is found.
    pub(super) fn is_due(&self) -> bool {
        self.finding.is_some() && (!self.is_unbounded() || self.go.purpose == Purpose::Mate && !self.go.ponder)
    }

    pub(super) fn urge(&mut self, urge: Urge) {
        self.urge = self.urge.max(urge);
        if self.urge != Urge::None {
            self.control.token.stop();
        }
    }

    /// No more commands will come. An endless search for a forced win still gets a fair try.
    pub(super) fn end_of_input(&mut self) {
        if self.go.purpose == Purpose::Mate && self.go.infinite && !self.go.ponder {
            self.go.infinite = false;
            self.control.limit(Budget::fixed(DEFAULT_TIME).counted_from(Instant::now()));
        } else if self.is_unbounded() {
            self.urge(Urge::Stop);
        }
    }

    pub(super) fn ponder_hit(&mut self, clocks: Option<Clocks>, now: Instant, overhead: Duration) {
        if self.go.ponder {
            self.go.hit(clocks);
            if self.go.has_no_limit() {
                self.go.move_time = Some(DEFAULT_TIME);
            }
            self.start_clock(now, overhead);
        }
    }

    /// Gives the search its deadlines, if its clock runs.
    pub(super) fn start_clock(&self, now: Instant, overhead: Duration) {
        let Some(game) = self.game.as_ref().filter(|_| !self.go.is_unbounded()) else { return };
        let fixed = self.go.move_time.map(|time| Budget::fixed(time.saturating_sub(overhead)));
        let shared = self.go.clocks.map(|clocks| match Budget::from_clocks(&clocks, game, overhead) {
            budget if game.position().count_legal_moves() == 1 => budget.hurried(),
            budget => budget,
        });
        if let Some(budget) = fixed.into_iter().chain(shared).reduce(Budget::min) {
            self.control.limit(budget.counted_from(now));
        }
    }

    /// What the host hears of `report`.
    pub(super) fn progress(&self, report: &Report) -> Option<Reply> {
        let is_shown = self.urge != Urge::Abort && !matches!(self.go.purpose, Purpose::Prepare | Purpose::Hint);
        (is_shown && !report.lines.is_empty()).then(|| Reply::Thinking(report.clone(), self.started.elapsed()))
    }

    /// The answer, if one is owed.
    pub(super) fn answer(self) -> Option<Reply> {
        let best = match self.finding.filter(|_| self.urge != Urge::Abort)? {
            Finding::Count(Some(breakdown)) => return Some(Reply::Perft(breakdown)),
            Finding::Count(None) => return Some(Reply::Notice("the perft count was stopped".to_owned())),
            Finding::Lines(report) => report.lines.into_iter().next(),
        };
        let first = best.as_ref().and_then(|line| line.moves.first().copied());
        match self.go.purpose {
            Purpose::Advise => Some(Reply::Best(best.map(|line| line.moves).unwrap_or_default())),
            Purpose::Play => {
                let ended = || self.game.and_then(|game| game.outcome()).map_or(Reply::Resigned, Reply::GameOver);
                Some(first.map_or_else(ended, Reply::Played))
            }
            Purpose::Hint => first.map(Reply::Hint),
            Purpose::Mate => Some(Reply::Mate(best.map_or(MateAnswer::Unknown, mate_answer))),
            Purpose::Analyse | Purpose::Prepare | Purpose::Perft(_) => None,
        }
    }
}

fn mate_answer(line: Line) -> MateAnswer {
    match line.assessment.proven() {
        Some(Value::Win(plies @ 1..)) if line.moves.len() >= plies.into() => MateAnswer::Found(line.moves),
        // The search was stopped before it had followed its proof to the end.
        Some(Value::Win(1..)) => MateAnswer::Unknown,
        Some(_) => MateAnswer::None,
        None => MateAnswer::Unknown,
    }
}
