//! A ply that looks at every move of every position.
//!
//! One routine serves both kinds of ply. It marks the positions with a move into the given images: a
//! win is an undecided position with a move into the lost, a loss one with no move into the not-won.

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

/// A thread's room for marks. It is empty between jobs.
#[derive(Clone, Copy, Zeroable)]
pub(super) struct Marks {
    /// For every placement of a section.
    pub(super) marks: [StateSet; SECTION_LEN + BlockWindow::LEN],
    /// For the steps onto one square.
    arrivals: BlockWindow,
}

/// What a sweep of one section works on.
pub(super) struct SweepArrays<'a> {
    pub(super) successors: &'a [StateSet],
    pub(super) undecided: &'a mut [StateSet],
}

/// Takes what `ply` decides out of the section's `undecided`, and returns how many placements that changes.
///
/// If there is a list for what is `decided`, it is added to that.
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
    /// The plan comes from memory, so it is fetched about a block ahead.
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
            // The next pass's batches are fetched now, and its block while this one runs.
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
            // What is not changed is empty already.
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

/// Takes out of `undecided`, and returns, the `marked` states; or the others, where `inverted` has its bits set.
#[inline(always)]
fn decide<S: Simd>(simd: S, undecided: &mut StateSet, marked: &StateSet, inverted: Vector<S>) -> Vector<S> {
    let before = load(simd, undecided);
    let found = before & (load(simd, marked) ^ inverted);
    *undecided = to_set(before ^ found);
    found
}

/// Makes the marks of one `action` of the block at the offset `own`.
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
