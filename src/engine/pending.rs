//! The life of one search, as the engine sees it.

use std::sync::Arc;
use std::time::Duration;

use super::budget;
use super::job::SearchResult;
use super::refusal::Notice;
use super::ticket::{Go, Goal, Ticket};
use crate::control::Instant;
use crate::rules::Position;
use crate::search::Report;

/// How far the engine has come with the latest search.
#[derive(Default)]
pub(super) enum State {
    #[default]
    Idle,
    Searching(Search),
    /// The result is there, but the host may not want it yet.
    Holding(Search, SearchResult),
}

impl State {
    pub(super) fn search(&mut self) -> Option<&mut Search> {
        match self {
            Self::Idle => None,
            Self::Searching(search) | Self::Holding(search, _) => Some(search),
        }
    }
}

/// A `go` that has not been answered yet.
pub(super) struct Search {
    pub(super) go: Go,
    pub(super) ticket: Arc<Ticket>,
    /// `None` where there was nothing to search.
    pub(super) position: Option<Position>,
    pub(super) started: Instant,
}

impl Search {
    /// Whether it goes on until the host says otherwise.
    pub(super) fn is_endless(&self) -> bool {
        self.go.is_endless() && !self.ticket.control.token.is_stopped()
    }

    /// Whether the host wants the result as soon as there is one.
    pub(super) fn is_awaited(&self) -> bool {
        !self.is_endless() || self.go.goal == Goal::ForcedWin && !self.go.ponder
    }

    /// Gives the search its deadlines, counted from `start`, if its clock runs.
    pub(super) fn start_clock(&self, start: Instant, overhead: Duration) {
        if let Some(deadlines) =
            self.position.and_then(|position| budget::deadlines(&self.go, position, overhead, start))
        {
            self.ticket.control.limit(deadlines);
        }
    }

    pub(super) fn thinking(&self, report: Report) -> Option<Notice> {
        let elapsed = self.ticket.control.clock.now().saturating_duration_since(self.started);
        (!self.ticket.is_cancelled() && !report.lines.is_empty()).then_some(Notice::Thinking(report, elapsed))
    }

    pub(super) fn answer(self, result: SearchResult) -> Option<Notice> {
        let notice = match (result, self.go.goal) {
            (SearchResult::Advice(Ok(advice)), Goal::Advice(query)) => Notice::Advice(advice, query.words),
            (SearchResult::Advice(advice), _) => Notice::Refused(advice.err()?),
            // There was no position, as the host has heard.
            (_, Goal::Advice(_)) => return None,
            (SearchResult::Lines(report), goal) => Notice::Answer(goal, report.lines.into_iter().next()),
            (SearchResult::Count(breakdown), _) => Notice::Count(breakdown),
        };
        (!self.ticket.is_cancelled()).then_some(notice)
    }
}
