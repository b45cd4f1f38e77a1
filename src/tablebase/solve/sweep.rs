//! A ply that looks at every move of every position.
//!
//! One routine serves both kinds of ply. It marks the positions with a move into the given images: a
//! win is an undecided position with a move into the lost, a loss one with no move into the not-won.

use fearless_simd::Simd;
use fearless_simd_macros::simd;

use super::image::{Images, Successors};
use super::kernel::{BlockWindow, any, load, merge, unload};
use super::links::Links;
use super::part::Part;
use super::plane::{Plane, window, window_mut};
use super::ply::Ply;
use crate::pages::prefetch;
use crate::rules::{Animal, Bitboard, Piece, Square};
use crate::tablebase::index::{LionPair, MOST_ORDERS, MOVER, Man, Order, StateSet};

/// Plays `ply` on `part`, and returns how many placements changed. `marks` is empty before and after.
#[simd]
pub(super) fn sweep<S: Simd>(
    simd: S,
    links: &Links,
    ply: Ply,
    part: &mut Part,
    successors: &Successors,
    images: &mut Images,
    marks: &mut Plane,
) -> usize {
    let pair = part.pair;
    let mut after_lion_step = [None; Square::COUNT];
    for (to, reached) in pair.lion_steps() {
        after_lion_step[to.index()] = Some((reached, successors.of(reached).0));
    }
    let marker = Marker { links, pair, after_man_move: successors.of(pair).0, after_lion_step };
    let mut arrivals = [StateSet::EMPTY; _];
    let mut decided = [(0, StateSet::EMPTY); MOST_ORDERS];
    let mut changed = 0;

    // A capture leads to an earlier block, so a block has all its marks once its own turn is over.
    for &squares in pair.blocks() {
        let (start, orders) = (pair.block_start(squares), Order::all(squares.size()).len());
        let is_solved = pair.covers(squares);
        let mut ahead = (0..orders).step_by(2);
        let empty_squares = pair.free() & !squares;
        let share = ahead.len().div_ceil(empty_squares.size());
        for to in empty_squares {
            if is_solved {
                for order in ahead.by_ref().take(share) {
                    prefetch(&part.undecided[start + order]);
                    if let Some(bit) = ply.gray_bit() {
                        prefetch(&part.rounds[bit][start + order]);
                    }
                    for block in part.flip.blocks(squares) {
                        prefetch(&images.planes[block.plane][block.start + order]);
                    }
                }
            }
            marker.mark_moves_onto(simd, squares, to, marks, &mut arrivals);
        }
        if !is_solved {
            continue;
        }

        let unmarked_are_decided = load(simd, if ply.finds_wins() { &StateSet::EMPTY } else { &StateSet::FULL });
        let mut count = 0;
        let block = part.undecided[start..][..orders].iter_mut().zip(&mut marks[start..]);
        for ((undecided, marked), order) in block.zip(0..) {
            let before = load(simd, undecided);
            let found = before & (load(simd, marked) ^ unmarked_are_decided);
            (*undecided, *marked) = (unload(before ^ found), StateSet::EMPTY);
            // Written either way and kept only if it counts, since a branch here cannot be predicted.
            decided[count] = (order, unload(found));
            count += usize::from(any(found));
        }
        part.count_round(simd, ply, start..start + orders);
        part.publish(simd, ply, squares, &decided[..count], images);
        changed += count;
    }
    changed
}

/// Marks the positions of one lion pair that have a move into the images.
struct Marker<'a> {
    links: &'a Links,
    pair: &'static LionPair,
    after_man_move: &'a Plane,
    after_lion_step: [Option<(&'static LionPair, &'a Plane)>; Square::COUNT],
}

impl Marker<'_> {
    /// Marks the moves onto `to`: the steps and drops of the block that occupies `squares`, where it is
    /// empty, and the captures of the block that has one more man there.
    #[inline(always)]
    fn mark_moves_onto<S: Simd>(
        &self,
        simd: S,
        squares: Bitboard,
        to: Square,
        marks: &mut Plane,
        arrivals: &mut BlockWindow,
    ) {
        let Self { links, pair, after_man_move, .. } = *self;
        let (start, orders) = (pair.block_start(squares), Order::all(squares.size()).len());
        let fuller = squares.with(to);
        let has_room = squares.size() < Man::COUNT;

        if has_room && pair.covers(fuller) {
            // A capture is a take and then one of these same steps, so they are gathered only once.
            arrivals[..orders].fill(StateSet::EMPTY);
            if self.mark_steps_onto(simd, squares, to, arrivals) {
                links.pull_block(simd, links.take(fuller, to), window_mut(marks, pair.block_start(fuller)), arrivals);
                if pair.covers(squares) {
                    merge_all(simd, &mut marks[start..][..orders], arrivals);
                }
            }
        } else if pair.covers(squares) {
            self.mark_steps_onto(simd, squares, to, window_mut(marks, start));
        }
        if has_room && pair.covers(squares) {
            let after = window(after_man_move, pair.block_start(fuller));
            links.pull_block(simd, links.drop(fuller, to), window_mut(marks, start), after);
        }
    }

    /// Marks the steps onto the empty `to`, and returns whether any piece is near enough for one.
    #[inline(always)]
    fn mark_steps_onto<S: Simd>(&self, simd: S, squares: Bitboard, to: Square, marks: &mut BlockWindow) -> bool {
        let neighbours = Piece::new(MOVER, Animal::Lion).steps(to) & squares;
        for from in neighbours {
            let after = window(self.after_man_move, self.pair.block_start(squares.without(from).with(to)));
            self.links.pull_block(simd, self.links.step(squares, from, to), marks, after);
        }
        let lion_step = self.after_lion_step[to.index()];
        if let Some((reached, after)) = lion_step {
            let orders = Order::all(squares.size()).len();
            merge_all(simd, &mut marks[..orders], window(after, reached.block_start(squares)));
        }
        neighbours.any() || lion_step.is_some()
    }
}

#[inline(always)]
fn merge_all<S: Simd>(simd: S, marks: &mut [StateSet], more: &BlockWindow) {
    for (marked, more) in marks.iter_mut().zip(more) {
        merge(simd, marked, load(simd, more));
    }
}
