//! The commands that wait for a search to end.

use std::collections::VecDeque;
use std::time::Instant;

use super::command::Command;
use crate::limits::{QUEUED_BYTES, QUEUED_COMMANDS};

/// What the host has said about a search since it asked for it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Urge {
    None,
    /// Answer now.
    Stop,
    /// Do not answer.
    Abort,
}

/// A command in the queue.
pub(super) struct Waiting {
    pub(super) command: Command,
    pub(super) received: Instant,
    pub(super) urge: Urge,
}

/// What comes out of the queue.
pub(super) enum Entry {
    Command(Waiting),
    /// Commands that found the queue full, of which this many were searches that are still owed an answer.
    Overflow {
        searches: u64,
    },
}

#[derive(Default)]
pub(super) struct Queue {
    entries: VecDeque<Entry>,
    heap_bytes: usize,
    /// The place of the latest search.
    latest_search: Option<usize>,
    /// How many entries from the front have been told to stop.
    stopped: usize,
}

impl Queue {
    pub(super) fn is_empty(&self) -> bool {
        self.entries.is_empty()
    }

    /// Whether reading should pause.
    pub(super) fn is_congested(&self) -> bool {
        self.entries.len() >= QUEUED_COMMANDS || self.heap_bytes >= QUEUED_BYTES
    }

    /// Whether there is no room even for the lines that were on their way when reading paused.
    fn is_full(&self) -> bool {
        self.entries.len() >= QUEUED_COMMANDS + QUEUED_COMMANDS / 100 || self.heap_bytes >= 2 * QUEUED_BYTES
    }

    /// Adds a command, and returns whether it is the first of a run that found no room.
    pub(super) fn push(&mut self, mut command: Command, received: Instant) -> bool {
        let is_search = command.search().is_some();
        if !self.is_full() {
            self.heap_bytes += command.heap_bytes();
            self.latest_search = is_search.then_some(self.entries.len()).or(self.latest_search);
            self.entries.push_back(Entry::Command(Waiting { command, received, urge: Urge::None }));
        } else if let Some(Entry::Overflow { searches }) = self.entries.back_mut() {
            *searches += u64::from(is_search);
        } else {
            self.entries.push_back(Entry::Overflow { searches: is_search.into() });
            return true;
        }
        false
    }

    pub(super) fn pop(&mut self) -> Option<Entry> {
        let mut entry = self.entries.pop_front()?;
        if let Entry::Command(waiting) = &mut entry {
            self.heap_bytes -= waiting.command.heap_bytes();
            waiting.urge = waiting.urge.max(if self.stopped > 0 { Urge::Stop } else { Urge::None });
        }
        self.latest_search = self.latest_search.and_then(|place| place.checked_sub(1));
        self.stopped = self.stopped.saturating_sub(1);
        Some(entry)
    }

    /// Whether the next entry starts a search for certain.
    pub(super) fn search_is_next(&self) -> bool {
        matches!(
            self.entries.front(),
            Some(Entry::Command(Waiting { command: Command::Go(_), .. }) | Entry::Overflow { .. })
        )
    }

    /// Puts a search before everything that waits.
    pub(super) fn push_front(&mut self, waiting: Waiting) {
        self.heap_bytes += waiting.command.heap_bytes();
        self.latest_search = Some(self.latest_search.map_or(0, |place| place + 1));
        self.stopped += usize::from(self.stopped > 0);
        self.entries.push_front(Entry::Command(waiting));
    }

    pub(super) fn latest_search(&mut self) -> Option<&mut Waiting> {
        match self.entries.get_mut(self.latest_search?)? {
            Entry::Command(waiting) => Some(waiting),
            Entry::Overflow { .. } => None,
        }
    }

    /// Has every search that now waits answer at once when its turn comes.
    pub(super) fn stop_all(&mut self) {
        self.stopped = self.entries.len();
    }
}
