//! The state that the threads of one search share.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};

use super::hash::HashTable;
use super::limits::Limits;
use super::score::Score;
use crate::platform::control::Control;
use crate::rules::Position;

/// The node count of all threads. It has a cache line of its own, to avoid false sharing.
#[derive(Default)]
#[repr(align(128))]
pub(super) struct Counter(pub(super) AtomicU64);

/// A callback that returns true once a search's answer is no longer needed.
pub(crate) type GiveUp<'a> = &'a (dyn Fn() -> bool + Sync);

/// The data that all threads of one search share.
pub(super) struct Shared<'a> {
    pub(super) position: Position,
    pub(super) limits: &'a Limits,
    pub(super) hash: &'a HashTable,
    pub(super) control: &'a Control,
    /// Called along with each check of the clock. If it returns true, the search stops.
    pub(super) give_up: GiveUp<'a>,
    /// The node count at which the search pauses, so that its thread can handle commands.
    pub(super) end_of_slice: u64,
    /// The sorted keys of the positions whose next occurrence draws the game.
    pub(super) drawing_keys: Vec<u64>,
    /// Whether a lion can be captured in any of the positions whose next occurrence draws the game. The search normally
    /// skips moves that expose the lion, because they lose. If this is true, such a move might draw by repetition
    /// instead.
    pub(super) has_hanging_draw: bool,
    pub(super) nodes: Counter,
    pub(super) main_thread_is_done: AtomicBool,
}

impl Shared<'_> {
    #[inline(always)]
    pub(super) fn would_draw(&self, position: Position) -> bool {
        !self.drawing_keys.is_empty() && self.drawing_keys.binary_search(&position.key()).is_ok()
    }

    /// Returns the score of `position`, where `best` is the best score of the moves that keep the lion safe. If `best`
    /// is worse than a draw, and a move that exposes the lion draws by repetition, the score is a draw instead.
    #[inline(always)]
    pub(super) fn with_unsafe_moves(&self, position: Position, best: Score) -> Score {
        let can_repeat = || position.legal_moves().iter().any(|&mv| self.would_draw(position.play_unchecked(mv)));
        if self.has_hanging_draw && best < Score::DRAW && can_repeat() { Score::DRAW } else { best }
    }

    pub(super) fn must_stop(&self, nodes: u64) -> bool {
        self.main_thread_is_done.load(Relaxed)
            || self.limits.nodes.is_some_and(|limit| nodes >= limit)
            || self.control.must_stop()
            || (self.give_up)()
    }
}
