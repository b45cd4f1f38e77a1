//! One bit for every position of a lion pair.

use std::io;

use super::kernel::BlockWindow;
use crate::pages::Pages;
use crate::tablebase::index::{PLACEMENTS, StateSet};

/// A state set for each placement, padded so that every block begins a whole [`BlockWindow`].
pub(super) type Plane = [StateSet; PLACEMENTS + size_of::<BlockWindow>() / size_of::<StateSet>()];

/// `count` empty planes.
pub(super) fn planes(count: usize) -> io::Result<Pages<Plane>> {
    Pages::zeroed(count)
}

#[inline(always)]
pub(super) fn window(plane: &Plane, start: usize) -> &BlockWindow {
    plane[start..].first_chunk().expect("planes are padded")
}

#[inline(always)]
pub(super) fn window_mut(plane: &mut Plane, start: usize) -> &mut BlockWindow {
    plane[start..].first_chunk_mut().expect("planes are padded")
}
