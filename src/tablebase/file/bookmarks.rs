//! Where the placements that have been decoded end, so that a later probe need not begin at the start of their run.

use std::sync::atomic::{AtomicU32, Ordering};

use crate::tablebase::symbol::Symbol;

/// The state of a run's decoding before one of its placements.
#[derive(Clone, Copy)]
pub(super) struct Bookmark {
    /// Counted from the run's start.
    pub(super) bit: usize,
    pub(super) last: Symbol,
}

/// A word for each placement, by its serial number: at most 4.5 MB, untouched until it is written.
pub(super) struct Bookmarks(Box<[AtomicU32]>);

impl Bookmarks {
    /// If the system refuses the memory, none is ever kept.
    pub(super) fn new(placements: usize) -> Self {
        Self(bytemuck::try_zeroed_slice_box(placements).unwrap_or_default())
    }

    #[inline(always)]
    pub(super) fn get(&self, serial: usize) -> Option<Bookmark> {
        let word = self.0.get(serial)?.load(Ordering::Relaxed);
        (word != 0).then_some(Bookmark { bit: (word >> u8::BITS) as usize, last: Symbol(word as u8) })
    }

    #[inline(always)]
    pub(super) fn set(&self, serial: usize, Bookmark { bit, last }: Bookmark) {
        if let Some(slot) = self.0.get(serial) {
            slot.store((bit as u32) << u8::BITS | u32::from(last.0), Ordering::Relaxed);
        }
    }
}
