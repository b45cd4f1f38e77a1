//! A sweep: a ply that looks at every move of every position.
//!
//! The same routine finds wins and losses. It *marks* each position that has a move to a position in the successor
//! array.
//!
//! - To find wins, that array holds the lost positions, and every undecided position that is marked is won.
//! - To find losses, that array holds the positions that are not known to be won, and every undecided position that is
//!   not marked is lost.

use bytemuck::Zeroable;
use fearless_simd::Simd;
use fearless_simd_macros::simd;

use super::block_moves::BlockPullbacks;
use super::kernel::{BlockWindow, Vector, any, load, merge, to_set};
use super::layout::SECTION_LEN;
use super::plan::{Action, Target};
use super::ply::Ply;
use super::prefetching::{self, PassPrefetcher};
use super::section::{PlacementStates, Section};
use crate::platform::memory::{Prefetcher, prefetch};
use crate::tablebase::bits::Bits;
use crate::tablebase::index::StateSet;

/// One thread's buffers for *marks*. A position is marked if it has a move to a position in the successor array, the
/// set that the current ply tests moves against. The buffers are all zero between jobs.
#[derive(Clone, Copy, Zeroable)]
pub(super) struct Marks {
    /// For each placement of a section, the states in which a move to a position in the successor array has been found.
    pub(super) marks: [StateSet; SECTION_LEN + BlockWindow::LEN],
    /// A temporary buffer for the states in which a step onto one particular square leads into the successor array.
    /// They are kept apart from `marks` so that the captures on that square can reuse the result.
    arrivals: BlockWindow,
}

/// The arrays that a sweep of one section uses: the whole successor array, and the section's range of the undecided
/// positions.
pub(super) struct SweepArrays<'a> {
    pub(super) successors: &'a [StateSet],
    pub(super) undecided: &'a mut [StateSet],
}

/// Runs `ply` on one section by looking at every move. Removes the positions that the ply decides from `undecided`, and
/// returns the number of placements that had such a position.
///
/// If `decided` is `Some`, the decided positions are also appended to that list.
#[simd]
#[inline(never)]
pub(super) fn sweep<S: Simd>(
    simd: S,
    ply: Ply,
    section: &Section,
    SweepArrays { successors, undecided }: SweepArrays,
    buffers: &mut Marks,
    mut decided: Option<&mut Vec<PlacementStates>>,
) -> usize {
    /// The section's plan (its list of passes) is too large to stay in the CPU cache, so it is prefetched this many
    /// passes ahead. That is about the number of passes for one block.
    const PASSES_AHEAD: usize = 48;
    let mut changes = 0;
    let block_pullbacks = section.block_moves.block_pullbacks();
    let unmarked_are_decided = load(simd, if ply.finds_wins() { &StateSet::EMPTY } else { &StateSet::FULL });
    for (number, block) in section.blocks.iter().enumerate() {
        prefetch(section.blocks.as_ptr().wrapping_add(number + 2));
        let undecided = &mut undecided[block.offset.into()..][..block.orders.into()];
        let passes = section.plan.of(number);
        for pass in passes {
            prefetching::touch_segment(successors, pass.prefetch_start);
        }
        let mut undecided_lines = Prefetcher::at(undecided.as_ptr());
        for (place, pass) in passes.iter().enumerate() {
            prefetch(std::ptr::from_ref(pass).wrapping_add(PASSES_AHEAD));
            undecided_lines.fetch(2);
            // Prefetch the next pass's `BlockPullback` now. The state sets that the next pass uses are prefetched
            // gradually, while the current pass runs.
            let next = match passes.get(place + 1).map(|next| next.action) {
                Some(Action::Pull { block_move, flipped_start, .. }) => {
                    block_pullbacks.of(block_move).prefetch();
                    successors.as_ptr().wrapping_add(flipped_start as usize)
                }
                Some(Action::Removal { block_move, captor, .. }) => {
                    block_pullbacks.of(block_move).prefetch();
                    buffers.marks.as_ptr().wrapping_add(captor.into())
                }
                Some(Action::Merge { flipped_start, .. }) => successors.as_ptr().wrapping_add(flipped_start as usize),
                None => undecided.as_ptr(),
            };
            let later = Prefetcher::at(successors.as_ptr().wrapping_add(pass.prefetch_start as usize));
            let next = Prefetcher::at(next);
            let prefetcher = PassPrefetcher::begin(later, next);
            perform(simd, block_pullbacks, pass.action, block.offset, successors, buffers, prefetcher);
        }

        let marks = &mut buffers.marks[block.offset.into()..][..undecided.len()];
        let Some(decided) = &mut decided else {
            for (undecided, marked) in undecided.iter_mut().zip(marks) {
                changes += usize::from(any(decide(simd, undecided, &std::mem::take(marked), unmarked_are_decided)));
            }
            continue;
        };
        for (first, undecided) in (0..).step_by(Bits::CAPACITY).zip(undecided.chunks_mut(Bits::CAPACITY)) {
            let marks = &mut marks[first..][..undecided.len()];
            let changed = Bits::matching(
                undecided.iter_mut().zip(&mut *marks),
                #[inline(always)]
                |(undecided, marked)| {
                    let found = decide(simd, undecided, marked, unmarked_are_decided);
                    *marked = to_set(found);
                    any(found)
                },
            );
            // List the placements that changed, and clear their marks. The call above has already set the marks of the
            // other placements to zero.
            for place in changed {
                decided.push(PlacementStates::new(
                    number,
                    (first + place) as u8,
                    load(simd, &std::mem::take(&mut marks[place])),
                ));
                changes += 1;
            }
        }
    }
    changes
}

/// Removes the newly decided states from `undecided`, and returns them. These are the `marked` states if `inverted` is
/// all zeros (a ply for wins), or the unmarked states if it is all ones (a ply for losses).
#[inline(always)]
fn decide<S: Simd>(simd: S, undecided: &mut StateSet, marked: &StateSet, inverted: Vector<S>) -> Vector<S> {
    let before = load(simd, undecided);
    let found = before & (load(simd, marked) ^ inverted);
    *undecided = to_set(before ^ found);
    found
}

/// Performs one `action` of the plan, for the block that starts at offset `own` in its section.
#[inline(always)]
fn perform<S: Simd>(
    simd: S,
    block_pullbacks: BlockPullbacks,
    action: Action,
    own: u16,
    successors: &[StateSet],
    Marks { marks, arrivals }: &mut Marks,
    mut prefetcher: PassPrefetcher,
) {
    let window = |target, marks, arrivals| match target {
        Target::Own => BlockWindow::at_mut(marks, own),
        Target::Arrivals => arrivals,
    };
    match action {
        Action::Pull { block_move, flipped_start, target } => {
            let before = window(target, marks, arrivals);
            let after = BlockWindow::at(successors, flipped_start);
            block_pullbacks.of(block_move).apply(simd, before, after, || prefetcher.step());
        }
        Action::Merge { flipped_start, orders, target } => {
            prefetcher.finish();
            let before = &mut window(target, marks, arrivals).0[..orders.into()];
            for (marked, after) in before.iter_mut().zip(&BlockWindow::at(successors, flipped_start).0) {
                merge(simd, marked, load(simd, after));
            }
        }
        Action::Removal { block_move, captor, orders } => {
            block_pullbacks
                .of(block_move)
                .apply(simd, BlockWindow::at_mut(marks, captor), arrivals, || prefetcher.step());
            let arrivals = &mut arrivals.0[..orders.into()];
            if captor == own {
                arrivals.fill(StateSet::EMPTY);
            } else {
                for (marked, arrived) in marks[own.into()..].iter_mut().zip(arrivals) {
                    merge(simd, marked, load(simd, &std::mem::take(arrived)));
                }
            }
        }
    }
}
