//! A ply that looks at every move of every position.
//!
//! One routine serves both kinds of ply. It marks the positions with a move into the given images: a
//! win is an undecided position with a move into the lost, a loss one with no move into the not-won.

use bytemuck::Zeroable;
use fearless_simd::Simd;
use fearless_simd_macros::simd;

use super::kernel::{Window, any, load, merge, unload};
use super::layout::SECTION;
use super::lookahead::{Lookahead, PIECE};
use super::plan::Target;
use super::ply::Ply;
use super::routes::{Exit, Mover};
use super::section::{News, Section};
use crate::pages::prefetch_all;
use crate::tablebase::bits::Bits;
use crate::tablebase::index::StateSet;

/// A thread's room for marks. It is empty between jobs.
#[derive(Clone, Copy, Zeroable)]
pub(super) struct Marks {
    /// For every placement of a section.
    pub(super) marks: [StateSet; SECTION + Window::LEN],
    /// For the steps onto one square.
    arrivals: Window,
}

/// Takes what `ply` decides out of the section's `undecided`, and lists it in `decided`.
#[simd]
pub(super) fn sweep<S: Simd>(
    simd: S,
    ply: Ply,
    section: &Section,
    successors: &[StateSet],
    undecided: &mut [StateSet],
    Marks { marks, arrivals }: &mut Marks,
    decided: &mut Vec<News>,
) {
    let unmarked_are_decided = load(simd, if ply.finds_wins() { &StateSet::EMPTY } else { &StateSet::FULL });
    let mut ahead = Lookahead::new(&section.reading, successors);
    for (number, block) in section.blocks.iter().enumerate() {
        ahead.begin(number);
        let undecided = &mut undecided[block.offset.into()..][..block.orders.into()];
        let mut to_fetch = undecided.chunks(PIECE);
        for gathering in section.plan.of(number) {
            prefetch_all(to_fetch.next().unwrap_or_default());
            let exits = gathering.exits(section.routes.exits(number).all);
            let (take, captor) = match gathering.target {
                Target::Own => {
                    mark(simd, &mut ahead, exits, successors, Window::at_mut(marks, block.offset));
                    continue;
                }
                Target::OwnCaptures(take) => (take, block.offset),
                Target::Shared(take, captor) => (take, captor),
            };
            mark(simd, &mut ahead, exits, successors, arrivals);
            take.whole.apply(simd, Window::at_mut(marks, captor), arrivals, || ahead.step());
            let arrivals = &mut arrivals.0[..exits[0].orders.into()];
            if captor == block.offset {
                arrivals.fill(StateSet::EMPTY);
            } else {
                for (marked, arrived) in marks[block.offset.into()..].iter_mut().zip(arrivals) {
                    merge(simd, marked, load(simd, &std::mem::take(arrived)));
                }
            }
        }

        for (first, undecided) in (0..).step_by(Bits::CAPACITY).zip(undecided.chunks_mut(Bits::CAPACITY)) {
            let marks = &mut marks[usize::from(block.offset) + first..][..undecided.len()];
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
        if exit.mover == Mover::Lion {
            for (marked, after) in marks.0[..exit.orders.into()].iter_mut().zip(&after.0) {
                merge(simd, marked, load(simd, after));
            }
        } else {
            exit.then.whole.apply(simd, marks, after, || ahead.step());
        }
    }
}
