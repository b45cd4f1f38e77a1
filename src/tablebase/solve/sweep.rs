//! A ply that looks at every move of every position.
//!
//! One routine serves both kinds of ply. It marks the positions with a move into the given images: a
//! win is an undecided position with a move into the lost, a loss one with no move into the not-won.

use fearless_simd::Simd;
use fearless_simd_macros::simd;

use super::kernel::{Window, any, load, merge, unload};
use super::lookahead::{Lookahead, PIECE};
use super::ply::Ply;
use super::routes::{Exit, Exits};
use super::section::{News, Section};
use crate::pages::prefetch_all;
use crate::tablebase::bits::Bits;
use crate::tablebase::index::StateSet;

/// Takes what `ply` decides out of the section's `undecided`, and lists it in `decided`.
///
/// The two windows are empty before and after.
#[simd]
pub(super) fn sweep<S: Simd>(
    simd: S,
    ply: Ply,
    section: &Section,
    successors: &[StateSet],
    undecided: &mut [StateSet],
    [marks, arrivals]: &mut [Window; 2],
    decided: &mut Vec<News>,
) {
    let unmarked_are_decided = load(simd, if ply.finds_wins() { &StateSet::EMPTY } else { &StateSet::FULL });
    let mut ahead = Lookahead::new(&section.reading, successors);
    for (number, block) in section.blocks.iter().enumerate() {
        ahead.begin(number);
        let Exits { quiet, captures } = section.routes.exits(number);
        mark(simd, &mut ahead, quiet, successors, marks);
        let undecided = &mut undecided[block.offset.into()..][..block.orders.into()];
        let mut to_fetch = undecided.chunks(PIECE);
        // Captures on one square share their take, so their steps are gathered first.
        for steps in captures.chunk_by(|a, b| std::ptr::eq(a.take, b.take)) {
            mark(simd, &mut ahead, steps, successors, arrivals);
            prefetch_all(to_fetch.next().unwrap_or_default());
            steps[0].take.whole.apply(
                simd,
                marks,
                arrivals,
                #[inline(always)]
                || ahead.step(),
            );
            arrivals.0[..steps[0].orders.into()].fill(StateSet::EMPTY);
        }

        for (first, undecided) in (0..).step_by(Bits::CAPACITY).zip(undecided.chunks_mut(Bits::CAPACITY)) {
            let marks = &mut marks.0[first..][..undecided.len()];
            let changed = Bits::choose(
                undecided.iter_mut().zip(&mut *marks),
                #[inline(always)]
                |(undecided, marked)| {
                    let before = load(simd, undecided);
                    let found = before & (load(simd, marked) ^ unmarked_are_decided);
                    (*undecided, *marked) = (unload(before ^ found), unload(found));
                    any(found)
                },
            );
            // What is not changed is empty already.
            for place in changed {
                decided.push(News::new(number, (first + place) as u8, load(simd, &std::mem::take(&mut marks[place]))));
            }
        }
    }
}

/// Marks the states from which one of `exits` steps or drops into `successors`.
#[inline(always)]
fn mark<S: Simd>(simd: S, ahead: &mut Lookahead, exits: &[Exit], successors: &[StateSet], marks: &mut Window) {
    for exit in exits {
        let after = Window::at(successors, exit.image);
        if exit.is_lions {
            for (marked, after) in marks.0[..exit.orders.into()].iter_mut().zip(&after.0) {
                merge(simd, marked, load(simd, after));
            }
        } else {
            exit.then.whole.apply(
                simd,
                marks,
                after,
                #[inline(always)]
                || ahead.step(),
            );
        }
    }
}
