//! The commands that wait for a search to end, and what happens when a host sends too many.
//!
//! Past the limits, reading pauses, so a script of any length fits in memory. But the search may be waiting for
//! a `stop` that is still unread. So if nothing moves for a while, reading goes on and commands are dropped.

use std::collections::VecDeque;
use std::sync::{Arc, Condvar, Mutex, PoisonError};
use std::time::Duration;

use crate::engine::{StopRequest, Ticket};
use crate::limits::{QUEUED_BYTES, QUEUED_COMMANDS};
use crate::protocol::{Command, Turn};

/// What comes out of the backlog.
pub(super) enum Waiting {
    /// With the length of its line.
    Command(Command, Arc<Ticket>, usize),
    /// Commands that found no room, of which this many were searches that are still owed an answer.
    Dropped { searches: u64 },
}

#[derive(Default)]
pub(super) struct Backlog {
    entries: VecDeque<Waiting>,
    bytes: usize,
    /// How many entries from the front are known to be stopped.
    stopped: usize,
    /// The tickets of the latest search and of a side search after it, be they waiting, running or over.
    latest: [Option<Arc<Ticket>>; 2],
    pub(super) gate: Arc<Gate>,
}

impl Backlog {
    /// Adds a command that came in a line of `bytes`, and returns whether it is the first of a run that is dropped.
    pub(super) fn push(&mut self, command: Command, ticket: Arc<Ticket>, bytes: usize) -> bool {
        // There is room past the limits for the lines that were on their way when reading paused.
        let is_full = self.entries.len() >= QUEUED_COMMANDS + QUEUED_COMMANDS / 100 || self.bytes >= 2 * QUEUED_BYTES;
        if is_full {
            return self.drop_command(command.turn() == Turn::Search);
        }
        match command.turn() {
            Turn::Search => self.latest = [Some(Arc::clone(&ticket)), None],
            Turn::SideSearch => self.latest[1] = Some(Arc::clone(&ticket)),
            Turn::AtOnce | Turn::InOrder => {}
        }
        self.entries.push_back(Waiting::Command(command, ticket, bytes));
        self.set_bytes(self.bytes + bytes);
        false
    }

    fn drop_command(&mut self, is_search: bool) -> bool {
        if let Some(Waiting::Dropped { searches }) = self.entries.back_mut() {
            *searches += u64::from(is_search);
            return false;
        }
        self.entries.push_back(Waiting::Dropped { searches: is_search.into() });
        true
    }

    /// The next entry. Dropped searches come out one at a time.
    pub(super) fn pop(&mut self) -> Option<Waiting> {
        if let Some(Waiting::Dropped { searches: searches @ 2.. }) = self.entries.front_mut() {
            *searches -= 1;
            return Some(Waiting::Dropped { searches: 1 });
        }
        let entry = self.entries.pop_front()?;
        self.stopped = self.stopped.saturating_sub(1);
        self.set_bytes(self.bytes - if let Waiting::Command(.., bytes) = entry { bytes } else { 0 });
        Some(entry)
    }

    pub(super) fn stop_latest(&self, request: StopRequest) {
        self.latest.iter().flatten().for_each(|ticket| ticket.stop(request));
    }

    /// Has every search that now waits answer at once when its turn comes.
    pub(super) fn stop_all(&mut self) {
        for entry in self.entries.range(self.stopped..) {
            if let Waiting::Command(_, ticket, _) = entry {
                ticket.stop(StopRequest::Answer);
            }
        }
        self.stopped = self.entries.len();
    }

    fn set_bytes(&mut self, bytes: usize) {
        self.bytes = bytes;
        self.gate.set_closed(self.entries.len() >= QUEUED_COMMANDS || bytes >= QUEUED_BYTES);
    }
}

/// The reader thread's end of the backlog.
#[derive(Default)]
pub(super) struct Gate {
    state: Mutex<GateState>,
    opened: Condvar,
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum GateState {
    #[default]
    Open,
    Closed,
    /// The reader has given up waiting.
    Overrun,
}

impl Gate {
    fn set_closed(&self, is_closed: bool) {
        let mut state = self.state.lock().unwrap_or_else(PoisonError::into_inner);
        match (*state, is_closed) {
            (GateState::Open, true) => *state = GateState::Closed,
            (GateState::Closed | GateState::Overrun, false) => {
                *state = GateState::Open;
                self.opened.notify_one();
            }
            _ => {}
        }
    }

    /// Waits until the next line may be read.
    pub(super) fn pass(&self) {
        const PATIENCE: Duration = Duration::from_secs(2);
        let state = self.state.lock().unwrap_or_else(PoisonError::into_inner);
        let waited = self.opened.wait_timeout_while(state, PATIENCE, |state| *state == GateState::Closed);
        let (mut state, waited) = waited.unwrap_or_else(PoisonError::into_inner);
        if waited.timed_out() {
            *state = GateState::Overrun;
        }
    }
}
