//! The order of commands: which act at once, which wait for a search to end, and what happens when too many wait.

use std::collections::VecDeque;
use std::sync::{Arc, Weak};

use strum::VariantArray;

use crate::engine::core::{RequestKind, StopRequest, Ticket};
use crate::engine::input_limits::{MAX_QUEUED_BYTES, MAX_QUEUED_COMMANDS};

/// What a command does on arrival to the searches before it, be they running or waiting.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Interrupt {
    StopLatest(StopRequest),
    StopAll,
    /// As `StopAll`, and no more is read.
    Quit,
}

/// When a command is carried out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Queueing {
    Immediate,
    /// Once the searches before it have ended.
    InOrder,
    /// In order, and it is now the latest search.
    Search(RequestKind),
    /// In order, and it is stopped together with the latest search: a question to the coach, or XBoard's `hint`.
    AuxiliarySearch,
}

/// What comes out of the backlog.
pub(super) enum Dequeued<C> {
    Command(C, Arc<Ticket>),
    /// Commands were dropped here. If one was a search, its answer is still owed.
    Dropped(Option<RequestKind>),
}

enum Entry<C> {
    Command {
        command: C,
        ticket: Arc<Ticket>,
        bytes: usize,
    },
    /// A run of commands that found no room, with the number of its searches of each kind.
    Dropped(Vec<(RequestKind, u64)>),
}

/// The commands that wait for their turn.
pub(super) struct CommandQueue<C> {
    entries: VecDeque<Entry<C>>,
    /// The length of their lines together.
    bytes: usize,
    /// How many entries from the front are known to be stopped.
    stopped: usize,
    /// The ticket of the latest search, be it waiting, running or over.
    latest_search: Option<Arc<Ticket>>,
    /// The tickets of the side searches since then. That of one that is over is gone.
    auxiliary_searches: VecDeque<Weak<Ticket>>,
}

impl<C> CommandQueue<C> {
    pub(super) fn new() -> Self {
        Self {
            entries: VecDeque::new(),
            bytes: 0,
            stopped: 0,
            latest_search: None,
            auxiliary_searches: VecDeque::new(),
        }
    }

    /// Whether so much waits that the driver should pause its reading.
    pub(super) fn is_full(&self) -> bool {
        self.entries.len() >= MAX_QUEUED_COMMANDS || self.bytes >= MAX_QUEUED_BYTES
    }

    /// Adds a command that came in a line of `bytes`, and returns whether it is the first of a run that is dropped.
    pub(super) fn push(&mut self, command: C, queueing: Queueing, ticket: Arc<Ticket>, bytes: usize) -> bool {
        // There is room past the limits for the lines that were on their way when reading paused.
        if self.entries.len() >= MAX_QUEUED_COMMANDS + MAX_QUEUED_COMMANDS / 100 || self.bytes >= 2 * MAX_QUEUED_BYTES {
            return self.drop_command(queueing);
        }
        match queueing {
            Queueing::Search(_) => {
                self.latest_search = Some(Arc::clone(&ticket));
                self.auxiliary_searches.clear();
            }
            Queueing::AuxiliarySearch => {
                while self.auxiliary_searches.front().is_some_and(|ticket| ticket.strong_count() == 0) {
                    self.auxiliary_searches.pop_front();
                }
                self.auxiliary_searches.push_back(Arc::downgrade(&ticket));
            }
            Queueing::Immediate | Queueing::InOrder => {}
        }
        self.entries.push_back(Entry::Command { command, ticket, bytes });
        self.bytes += bytes;
        false
    }

    fn drop_command(&mut self, queueing: Queueing) -> bool {
        let is_first = !matches!(self.entries.back(), Some(Entry::Dropped(_)));
        if is_first {
            self.entries.push_back(Entry::Dropped(RequestKind::VARIANTS.iter().map(|&kind| (kind, 0)).collect()));
        }
        if let Some(Entry::Dropped(searches)) = self.entries.back_mut() {
            searches.iter_mut().for_each(|(kind, count)| *count += u64::from(queueing == Queueing::Search(*kind)));
        }
        is_first
    }

    /// What has waited longest. Dropped searches come out one at a time.
    pub(super) fn pop(&mut self) -> Option<Dequeued<C>> {
        if let Some(Entry::Dropped(searches)) = self.entries.front_mut()
            && let Some((kind, count)) = searches.iter_mut().find(|(_, count)| *count > 0)
        {
            *count -= 1;
            return Some(Dequeued::Dropped(Some(*kind)));
        }
        self.stopped = self.stopped.saturating_sub(1);
        Some(match self.entries.pop_front()? {
            Entry::Command { command, ticket, bytes } => {
                self.bytes -= bytes;
                Dequeued::Command(command, ticket)
            }
            Entry::Dropped(_) => Dequeued::Dropped(None),
        })
    }

    pub(super) fn stop_latest(&self, request: StopRequest) {
        let auxiliary_searches = self.auxiliary_searches.iter().filter_map(Weak::upgrade);
        for ticket in self.latest_search.iter().cloned().chain(auxiliary_searches) {
            ticket.stop(request);
        }
    }

    /// Has every search that now waits answer at once when its turn comes.
    pub(super) fn stop_all(&mut self) {
        for entry in self.entries.range(self.stopped..) {
            if let Entry::Command { ticket, .. } = entry {
                ticket.stop(StopRequest::Answer);
            }
        }
        self.stopped = self.entries.len();
    }
}
