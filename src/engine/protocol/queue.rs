//! The queue of commands that wait for a search to end. This module also defines which commands bypass the queue, and
//! drops commands when the queue overflows.

use std::collections::VecDeque;
use std::sync::{Arc, Weak};

use strum::VariantArray;

use crate::engine::core::{RequestKind, StopRequest, Ticket};
use crate::engine::input_limits::{MAX_QUEUED_BYTES, MAX_QUEUED_COMMANDS};

/// The effect that a command has on earlier searches, running or queued, as soon as the command arrives.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Interrupt {
    /// Stops the latest search, and the coach commands or hints that were sent after it.
    StopLatest(StopRequest),
    /// Makes every running or queued search answer as soon as possible.
    StopAll,
    /// Stops every search as `StopAll` does, and makes the server ignore all further input.
    Quit,
}

/// When a command is executed, and whether [`Interrupt::StopLatest`] applies to it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Queueing {
    /// The command bypasses the queue, even during a search. `isready` is an example.
    Immediate,
    /// The command is queued, and is executed once the searches before it have ended.
    InOrder,
    /// The command is queued, and becomes the latest search: the search that the next `stop` applies to.
    Search(RequestKind),
    /// The command is queued, and the next `stop` applies both to it and to the latest search. This is used for coach
    /// commands and XBoard's `hint`.
    AuxiliarySearch,
}

/// An item taken from the front of the [`CommandQueue`].
pub(super) enum Dequeued<C> {
    Command(C, Arc<Ticket>),
    /// Commands were dropped at this point, because the queue was full. `Some` stands for one dropped search, which
    /// still needs an answer. `None` ends the run of dropped commands.
    Dropped(Option<RequestKind>),
}

enum Entry<C> {
    Command {
        command: C,
        ticket: Arc<Ticket>,
        bytes: usize,
    },
    /// Consecutive commands that were dropped because the queue was full. Only the number of searches of each kind is
    /// kept.
    Dropped(Vec<(RequestKind, u64)>),
}

/// The commands that have arrived but have not been executed yet, oldest first.
pub(super) struct CommandQueue<C> {
    entries: VecDeque<Entry<C>>,
    /// The total length of the queued commands' lines.
    bytes: usize,
    /// How many entries at the front `stop_all` has already stopped, so that its next call can skip them.
    stopped: usize,
    /// The ticket of the most recent search command, whether that search is queued, running or finished.
    latest_search: Option<Arc<Ticket>>,
    /// The tickets of the coach commands and hints sent after `latest_search`. A weak reference expires when its
    /// command has finished.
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

    /// Returns whether the queue has reached its limit in commands or in bytes. The driver should then pause reading.
    pub(super) fn is_full(&self) -> bool {
        self.entries.len() >= MAX_QUEUED_COMMANDS || self.bytes >= MAX_QUEUED_BYTES
    }

    /// Queues `command`, whose line was `bytes` long, or drops it if the queue has overflowed.
    ///
    /// Returns `true` only for the first of consecutive dropped commands, so that the host gets one error for all of
    /// them.
    pub(super) fn push(&mut self, command: C, queueing: Queueing, ticket: Arc<Ticket>, bytes: usize) -> bool {
        // Allow some excess over the limits, for the lines that had already been read when the driver paused reading.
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

    /// Removes and returns the oldest item. Each dropped search is returned as an item of its own.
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

    /// Stops every queued search, so that each answers as soon as it starts.
    pub(super) fn stop_all(&mut self) {
        for entry in self.entries.range(self.stopped..) {
            if let Entry::Command { ticket, .. } = entry {
                ticket.stop(StopRequest::Answer);
            }
        }
        self.stopped = self.entries.len();
    }
}
