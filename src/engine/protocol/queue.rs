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
    /// Stops the most recently sent search. Any coach commands, such as `hint`, that were sent after that search are
    /// stopped too.
    StopLatest(StopRequest),
    /// Makes every running or queued search answer as soon as possible.
    StopAll,
    /// Stops every search as `StopAll` does, and makes the server ignore all further input.
    Quit,
}

/// Decides when a command is executed, and whether a later `stop` ([`Interrupt::StopLatest`]) applies to that command.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Queueing {
    /// The command bypasses the queue, even during a search. `isready` is an example.
    Immediate,
    /// The command is queued, and is executed once the searches before it have ended.
    InOrder,
    /// The command is a search, and is queued. The next `stop` applies to this search, unless a newer search has been
    /// sent by then.
    Search(RequestKind),
    /// The command is queued. The next `stop` applies both to this command and to the latest search before it. This is
    /// used for coach commands, such as `review`, and for XBoard's `hint`.
    AuxiliarySearch,
}

/// An item taken from the front of the [`CommandQueue`].
pub(super) enum Dequeued<C> {
    Command(C, Arc<Ticket>),
    /// Marks a place where commands were dropped because the queue was full. The queue returns one `Some` for each
    /// dropped search, because each still needs an answer. It then returns one `None`, which ends the series of dropped
    /// commands.
    Dropped(Option<RequestKind>),
}

enum Entry<C> {
    Command {
        command: C,
        ticket: Arc<Ticket>,
        bytes: usize,
    },
    /// Consecutive commands that were dropped because the queue was full. The commands are not stored. The list only
    /// counts how many of them were searches of each kind.
    Dropped(Vec<(RequestKind, u64)>),
}

/// The commands that have arrived but have not been executed yet, oldest first.
pub(super) struct CommandQueue<C> {
    entries: VecDeque<Entry<C>>,
    /// The total length of the queued commands' lines.
    bytes: usize,
    /// The number of entries at the front of the queue that `stop_all` has already stopped. The next call of `stop_all`
    /// skips them.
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

    /// Queues `command`, or drops it if the queue has overflowed. `bytes` is the length of the command's line.
    ///
    /// Returns whether the caller should report an overflow. When several commands in a row are dropped, only the first
    /// returns `true`, so that the host gets one error for all of them.
    pub(super) fn push(&mut self, command: C, queueing: Queueing, ticket: Arc<Ticket>, bytes: usize) -> bool {
        // Let the queue grow somewhat past its limits. The driver pauses reading when a limit is reached, but by then
        // it may already have read more lines.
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
