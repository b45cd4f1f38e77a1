//! Chooses the *context* of each value: the number of the Huffman code that compresses it.
//!
//! Similar positions have similar values. So the context depends on the value of a *neighbour*: a position earlier in
//! the file that differs only in one piece's owner or promotion. The decoder and the encoder compute the same contexts,
//! but in different ways: the decoder gets the values one at a time, while the encoder has them all in advance.

use std::hint::select_unpredictable;

use fearless_simd::prelude::*;
use fearless_simd::u8x32;

use crate::tablebase::index::{ENEMY, Man, Placement, STATES, State, StateSet, Tactics};
use crate::tablebase::pattern::{Pattern, ROW_LEN};
use crate::tablebase::symbol::{Symbol, Symbols};

/// How a position differs from its *neighbour*: the similar position, earlier in the file, whose value is used to
/// predict this position's value.
#[derive(Clone, Copy)]
enum Difference {
    /// No similar position is stored, so the previous value in the file is used as the prediction.
    NoNeighbour,
    /// The side to move has a hen here, but has an unpromoted chick in the position that predicts this value.
    OwnHen,
    /// The enemy has a hen here, but has an unpromoted chick in the position that predicts this value.
    EnemyHen,
    /// The enemy owns a piece here that belongs to the side to move in the position that predicts this value.
    Owner,
}

const DIFFERENCES: usize = Difference::Owner as usize + 1;

/// The number of *contexts*. Each value is compressed with the Huffman code of its context. A context combines three
/// things: whether the lion of the side to move is attacked, the value of a similar position, and how that position
/// differs (a [`Difference`]).
pub(super) const CONTEXTS: usize = 2 * DIFFERENCES * Symbol::COUNT;

/// How many similar positions are tried when looking for a stored value from which to predict a position's value.
const NEIGHBOURS: usize = 3;

/// For each state, its *neighbours*: the similar states whose values can predict its value. A neighbour is the state
/// with one of its three highest set bits cleared. Each neighbour is paired with the lowest context number for its
/// [`Difference`]. The best predictor comes last.
///
/// A state with fewer than three set bits lists itself in the unused entries. Such an entry is always skipped, because
/// the state's own value is not yet decoded when the list is read.
static NEIGHBOURS_OF: [[(State, u16); NEIGHBOURS]; STATES] = {
    let mut table = [[(State(0), 0); NEIGHBOURS]; STATES];
    let mut entry = 0;
    while entry < STATES * NEIGHBOURS {
        let state = (entry / NEIGHBOURS) as u8;
        let rank = entry % NEIGHBOURS;
        let mut bits = state;
        let mut skipped = 0;
        while skipped < rank && bits != 0 {
            bits ^= 1 << bits.ilog2();
            skipped += 1;
        }
        let cleared = if bits == 0 { 0 } else { 1 << bits.ilog2() };
        // A chick's owner bit is two bits below its hen bit.
        let difference = match (cleared >> Man::COUNT != 0, state & cleared >> 2 != 0) {
            (true, false) => Difference::OwnHen,
            (true, true) => Difference::EnemyHen,
            (false, _) => Difference::Owner,
        };
        table[state as usize][NEIGHBOURS - 1 - rank] =
            (State(state ^ cleared), (difference as usize * Symbol::COUNT) as u16);
        entry += 1;
    }
    table
};

/// Chooses the Huffman code (the *context*) for each value, while one compressed bit string of the file is decoded.
#[derive(Default)]
pub(super) struct ReaderWalk {
    /// The value that was decoded most recently from the current bit string.
    pub(super) last: Symbol,
}

impl ReaderWalk {
    /// Decodes the values of `states` in ascending order, and returns them indexed by state. To decode one value, it
    /// calls `code` with the state and its context (the number of the Huffman code to use).
    #[inline(always)]
    pub(super) fn placement(
        &mut self,
        placement: Placement,
        states: StateSet,
        mut code: impl FnMut(State, usize) -> Symbol,
    ) -> Symbols {
        let attacked = Tactics::get().attacked(placement, ENEMY, placement.pair.mover);
        let mut symbols = [Symbol::ABSENT; STATES];
        states.for_each(
            #[inline(always)]
            |state| {
                let mut context = Difference::NoNeighbour as usize * Symbol::COUNT + self.last.index();
                for (neighbour, difference) in NEIGHBOURS_OF[state.index()] {
                    let known = symbols[neighbour.index()];
                    context =
                        select_unpredictable(known != Symbol::ABSENT, usize::from(difference) + known.index(), context);
                }
                self.last = code(state, context + usize::from(attacked.contains(state)) * CONTEXTS / 2);
                symbols[state.index()] = self.last;
            },
        );
        symbols
    }
}

/// For each stored state of a [`Pattern`], which earlier value predicts the state's value. The encoder computes this
/// once for each pattern, whereas the decoder ([`ReaderWalk::placement`]) computes it again for every state.
pub(super) struct Predictors {
    /// For each stored state, the index of the value that predicts it. Index 0 means the last value before this
    /// placement, and index `n` means the placement's own `n`th value.
    places: Vec<u8>,
    /// For each stored state, its [`Difference`] from the state that predicts it.
    differences: Vec<[u8; ROW_LEN]>,
}

impl Predictors {
    pub(super) fn new(pattern: &Pattern) -> Self {
        let mut places = Vec::new();
        let mut differences = vec![[0; ROW_LEN]; pattern.states.len().div_ceil(ROW_LEN)];
        let mut seen = [None; STATES];
        pattern.states.for_each(|state| {
            let last = places.len() as u8;
            let seen_at = |&(neighbour, first_context): &(State, u16)| {
                Some((seen[neighbour.index()]?, first_context / Symbol::COUNT as u16))
            };
            let best = NEIGHBOURS_OF[state.index()].iter().rev().find_map(seen_at);
            let (place, difference) = best.unwrap_or((last, Difference::NoNeighbour as u16));
            differences.as_flattened_mut()[places.len()] = difference as u8;
            places.push(place);
            seen[state.index()] = Some(last + 1);
        });
        Self { places, differences }
    }
}

/// Chooses the Huffman code (the *context*) for each value while the file is written. The contexts are the same as
/// those that a [`ReaderWalk`] finds when decoding, but are found faster because all the values are known in advance.
pub(super) struct WriterWalk {
    /// The values of the current placement, from index 1 on. Index 0 holds the value that comes just before them in the
    /// same compressed bit string.
    symbols: [Symbol; 1 + STATES],
    /// For each stored state, the part of its context number that does not depend on other values: whether the lion is
    /// attacked, and the [`Difference`]. It equals the context number divided by [`Symbol::COUNT`].
    classes: [[u8; ROW_LEN]; STATES / ROW_LEN],
}

impl WriterWalk {
    pub(super) fn new() -> Self {
        Self { symbols: [Symbol::ABSENT; _], classes: [[0; _]; _] }
    }

    #[inline(always)]
    pub(super) fn begin_run(&mut self) {
        self.symbols[0] = Symbol::ABSENT;
    }

    /// Calls `visit` for each stored state of `placement`, with the state's index among the stored states, its context
    /// (the number of its Huffman code) and its value. Returns the number of stored states.
    #[inline(always)]
    pub(super) fn placement<S: Simd>(
        &mut self,
        simd: S,
        placement: Placement,
        (pattern, predictors): (&Pattern, &Predictors),
        symbols: &[[Symbol; ROW_LEN]],
        mut visit: impl FnMut(usize, usize, Symbol),
    ) -> usize {
        let attacked = Tactics::get().attacked(placement, ENEMY, placement.pair.mover);
        let attacked = u8x32::load_array_ref(simd, bytemuck::cast_ref(&attacked));
        let rows = pattern.rows.iter().zip(&predictors.differences).zip(symbols);
        let outputs = self.classes.iter_mut().zip(self.symbols[1..].as_chunks_mut::<ROW_LEN>().0);
        for (((row, differences), symbols), (classes, known)) in rows.zip(outputs) {
            let differences = u8x32::load_array_ref(simd, differences);
            *classes = row.outside(simd, attacked).select(differences, differences + DIFFERENCES as u8).to_array();
            let symbols = u8x32::load_array_ref(simd, bytemuck::cast_ref(symbols));
            *known = bytemuck::cast(
                symbols.simd_eq(Symbol::ABSENT.0).select(u8x32::splat(simd, Symbol::DRAW.0), symbols).to_array(),
            );
        }
        let states = predictors.places.iter().zip(self.classes.as_flattened()).zip(&self.symbols[1..]);
        for (number, ((&place, &class), &symbol)) in states.enumerate() {
            visit(number, usize::from(class) * Symbol::COUNT + self.symbols[usize::from(place)].index(), symbol);
        }
        self.symbols[0] = self.symbols[predictors.places.len()];
        predictors.places.len()
    }
}
