//! Bookmarks: saved offsets into the compressed data, which make later probes faster.
//!
//! The file is compressed in *runs*, each with the values of four placements of the pieces. A run must be decoded from
//! its start. A bookmark lets a later probe resume at a placement in the middle of a run.

use std::sync::atomic::{AtomicU32, Ordering};

use crate::tablebase::symbol::Symbol;

/// What the decoder needs to resume in the middle of a *run*, which is a group of values compressed as one bit string.
#[derive(Clone, Copy)]
pub(super) struct Bookmark {
    /// The offset of the next code, in bits from the start of the run.
    pub(super) bit: usize,
    /// The value that was decoded just before the offset `bit`.
    pub(super) last: Symbol,
}

/// A packed [`Bookmark`] for each placement, or 0 if there is none yet. The array takes at most 4.5 MB, and its pages
/// use no memory until they are written.
pub(super) struct Bookmarks(Box<[AtomicU32]>);

impl Bookmarks {
    /// Allocates space for this many `placements`. If the allocation fails, the result stores no bookmarks, and probes
    /// are only slower.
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
