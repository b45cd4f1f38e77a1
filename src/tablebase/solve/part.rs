//! One lion pair's share of the solution, which one thread works on at a time.

use std::ops::Range;

use fearless_simd::Simd;
use fearless_simd_macros::simd;

use super::image::{Flip, Images, News};
use super::kernel::{self, Vector, load, unload};
use super::plane::Plane;
use super::ply::Ply;
use crate::rules::{Bitboard, RuleSet, Value};
use crate::tablebase::index::{LionPair, PLACEMENTS, Placement, STATES, State, StateSet, Tactics};
use crate::tablebase::symbol::{CHUNK, Chunk, Symbol};

/// A position that was decided after the last sweep.
#[derive(Clone, Copy)]
struct Late {
    placement_in_chunk: u8,
    state: State,
    ply: Ply,
}

/// What is known so far about the positions of one lion pair.
pub(super) struct Part<'a> {
    pub(super) pair: &'static LionPair,
    pub(super) flip: &'a Flip,
    pub(super) undecided: &'a mut Plane,
    /// The Gray code of the rounds that each position has stayed undecided. A round changes one plane.
    pub(super) rounds: &'a mut [Plane],
    /// By chunk.
    late: Vec<Vec<Late>>,
}

impl<'a> Part<'a> {
    /// How many planes a part needs.
    pub(super) const PLANES: usize = 1 + Ply::ROUND_BITS;

    pub(super) fn new(pair: &'static LionPair, flip: &'a Flip, planes: &'a mut [Plane]) -> Self {
        let (undecided, rounds) = planes.split_first_mut().expect("a part has planes");
        Self { pair, flip, undecided, rounds, late: vec![Vec::new(); PLACEMENTS.div_ceil(CHUNK)] }
    }

    /// Takes `states` of a placement out of the undecided ones, as found on `ply`.
    #[inline(always)]
    pub(super) fn settle<S: Simd>(
        &mut self,
        simd: S,
        ply: Ply,
        placement: Placement,
        states: Vector<S>,
        images: &mut Images,
    ) {
        let number = placement.number();
        self.undecided[number] = unload(load(simd, &self.undecided[number]) & !states);
        self.publish(simd, ply, placement.squares, &[(placement.order.number(), unload(states))], images);
        if ply > Ply::LAST_SWEEP {
            let placement_in_chunk = (number % CHUNK) as u8;
            unload(states).for_each(|state| self.late[number / CHUNK].push(Late { placement_in_chunk, state, ply }));
        }
    }

    /// Counts one more round for the undecided positions of `placements`, if `ply` ends one.
    #[inline(always)]
    pub(super) fn count_round<S: Simd>(&mut self, simd: S, ply: Ply, placements: Range<usize>) {
        let Some(bit) = ply.gray_bit() else { return };
        for (code, undecided) in self.rounds[bit][placements.clone()].iter_mut().zip(&self.undecided[placements]) {
            *code = unload(load(simd, code) ^ load(simd, undecided));
        }
    }

    /// Enters what `ply` decided in one block in the images: wins leave the not-won, losses join the lost.
    #[inline(always)]
    pub(super) fn publish<S: Simd>(
        &self,
        simd: S,
        ply: Ply,
        squares: Bitboard,
        decided: &[(u8, StateSet)],
        images: &mut Images,
    ) {
        let is_followed = !ply.next().is_sweep();
        for block in self.flip.blocks(squares) {
            let plane = &mut images.planes[block.plane];
            for (order, states) in decided {
                let (placement, image) = (block.placement(*order), block.flip(simd, *order, load(simd, states)));
                let known = load(simd, &plane[placement]);
                plane[placement] = unload(if ply.finds_wins() { known & !image } else { known | image });
                if is_followed {
                    images.news[block.plane].push(News::new(placement, unload(image)));
                }
            }
        }
    }
}

/// Ply 0: opens the positions that need solving, and settles those without a legal move as lost.
#[simd]
pub(super) fn seed<S: Simd>(simd: S, part: &mut Part, rules: RuleSet, lost: &mut Images, not_won: &mut Images) {
    let tactics = Tactics::get();
    for number in 0..PLACEMENTS {
        let placement = part.pair.placement(number);
        if !part.pair.covers(placement.squares) {
            continue;
        }
        let (open, order) = (tactics.open(placement), placement.order.number());
        part.undecided[number] = open;
        for block in part.flip.blocks(placement.squares) {
            not_won.planes[block.plane][block.placement(order)] = unload(block.flip(simd, order, load(simd, &open)));
        }
        let stuck = open & !tactics.mobile(placement, rules);
        if stuck.any() {
            part.settle(simd, Ply(0), placement, load(simd, &stuck), lost);
        }
    }
}

/// Writes the symbols of the finished part's chunk number `chunk`. Those of states that were never
/// open mean nothing.
#[simd]
pub(super) fn read_out<S: Simd>(simd: S, part: &Part, lost: &Images, chunk: usize, symbols: &mut Chunk) {
    // Draws count every round, so they start from the symbol of a win one round after the last sweep.
    const TO_DRAW: u8 = Symbol::DRAW.0 - Symbol::of(Value::Win(Ply::LAST_SWEEP.0 as u16 + 2)).0;
    const WIN_IN_ONE: u8 = Symbol::of(Value::Win(1)).0;

    for (number, symbols) in (chunk * CHUNK..PLACEMENTS).zip(symbols.iter_mut()) {
        let placement = part.pair.placement(number);
        let (block, order) = (part.flip.blocks(placement.squares).next(), placement.order.number());
        let block = block.expect("every block has an image");
        let lost = unload(block.flip(simd, order, load(simd, &lost.planes[block.plane][block.placement(order)])));

        let mut weights = [(StateSet::FULL, WIN_IN_ONE); Ply::ROUND_BITS + 3];
        let mut binary = load(simd, &StateSet::EMPTY);
        for bit in (0..Ply::ROUND_BITS).rev() {
            binary ^= load(simd, &part.rounds[bit][number]);
            weights[bit] = (unload(binary), 2 << bit);
        }
        weights[Ply::ROUND_BITS] = (lost, 1u8.wrapping_neg());
        weights[Ply::ROUND_BITS + 1] = (part.undecided[number], TO_DRAW);
        kernel::weigh(simd, &weights, bytemuck::cast_mut::<_, [u8; STATES]>(symbols));
    }
    for late in &part.late[chunk] {
        symbols[usize::from(late.placement_in_chunk)][late.state.index()] = Symbol::of_plies(late.ply.0);
    }
}
