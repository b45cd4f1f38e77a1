//! Chooses the *context* of each value: the number of the Huffman code that compresses it.
//!
//! Similar positions have similar values. So the context depends on the value of a *neighbour*: a position earlier in
//! the file that differs only in one piece's owner or promotion. The decoder and the encoder both find the neighbours
//! with [`predictions`]. The decoder then gets the values one at a time, while the encoder has them all in advance.

use fearless_simd::prelude::*;
use fearless_simd::u8x32;

use crate::tablebase::index::{ENEMY, Man, Placement, STATES, State, StateSet, Tactics};
use crate::tablebase::pattern::{Pattern, ROW_LEN};
use crate::tablebase::symbol::Symbol;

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

/// Returns the *neighbours* of `state`: the similar states whose values can predict its value, best predictor first. A
/// neighbour is the state with one of its three highest set bits cleared.
fn neighbours(state: State) -> impl Iterator<Item = (State, Difference)> {
    let highest_bit = |bits: u8| bits.checked_ilog2().map(|bit| 1u8 << bit);
    std::iter::successors(highest_bit(state.0), move |bit| highest_bit(state.0 & (bit - 1))).take(NEIGHBOURS).map(
        move |bit| {
            let is_hen_bit = bit >> Man::COUNT != 0;
            let difference = match (is_hen_bit, state.0 & bit >> Man::HEN_SHIFT != 0) {
                (true, false) => Difference::OwnHen,
                (true, true) => Difference::EnemyHen,
                (false, _) => Difference::Owner,
            };
            (State(state.0 ^ bit), difference)
        },
    )
}

/// Which earlier value predicts the value of one stored state.
#[derive(Clone, Copy)]
pub(super) struct Prediction {
    state: State,
    /// The index of the predicting value. Index 0 means the last value before this placement, and index `n` means the
    /// placement's own `n`th value.
    place: u8,
    difference: Difference,
}

/// Returns a prediction for each state of `stored`, in ascending order. `stored` is the set of the states whose values
/// the file stores for some placement.
pub(super) fn predictions(stored: StateSet) -> Vec<Prediction> {
    let mut predictions = Vec::with_capacity(stored.len());
    let mut places = [None; STATES];
    stored.for_each(|state| {
        let last = predictions.len() as u8;
        let best = neighbours(state).find_map(|(neighbour, difference)| Some((places[neighbour.index()]?, difference)));
        let (place, difference) = best.unwrap_or((last, Difference::NoNeighbour));
        predictions.push(Prediction { state, place, difference });
        places[state.index()] = Some(last + 1);
    });
    predictions
}

/// Chooses the Huffman code (the *context*) for each value, while one compressed bit string of the file is decoded.
pub(super) struct ReaderWalk {
    /// The values of the current placement, from index 1 on. Index 0 holds the value that comes just before them in the
    /// same bit string.
    symbols: [Symbol; 1 + STATES],
    /// How many values the current placement has.
    len: usize,
}

impl ReaderWalk {
    pub(super) fn new() -> Self {
        Self { symbols: [Symbol::ABSENT; _], len: 0 }
    }

    /// Decodes the stored values of `placement`, which has these `predictions`, and returns them in the file's order.
    /// To decode one value, it calls `decode` with the value's context (the number of the Huffman code to use).
    #[inline(always)]
    pub(super) fn placement(
        &mut self,
        placement: Placement,
        predictions: &[Prediction],
        mut decode: impl FnMut(usize) -> Symbol,
    ) -> &[Symbol] {
        let attacked = Tactics::get().attacked(placement, ENEMY, placement.pair.mover);
        self.symbols[0] = self.symbols[self.len];
        self.len = predictions.len();
        for (next, &Prediction { state, place, difference }) in (1..1 + STATES).zip(predictions) {
            let class = usize::from(attacked.contains(state)) * DIFFERENCES + difference as usize;
            self.symbols[next] = decode(class * Symbol::COUNT + self.symbols[usize::from(place)].index());
        }
        &self.symbols[1..=self.len]
    }
}

/// The [`predictions`] for the stored states of a [`Pattern`], arranged for the encoder's vector instructions.
pub(super) struct Predictors {
    /// For each stored state, its [`Prediction::place`].
    places: Vec<u8>,
    /// For each stored state, its [`Difference`] from the state that predicts it.
    differences: Vec<[u8; ROW_LEN]>,
}

impl Predictors {
    pub(super) fn new(pattern: &Pattern) -> Self {
        let predictions = predictions(pattern.states);
        let mut differences = vec![[0; ROW_LEN]; predictions.len().div_ceil(ROW_LEN)];
        for (difference, prediction) in differences.as_flattened_mut().iter_mut().zip(&predictions) {
            *difference = prediction.difference as u8;
        }
        Self { places: predictions.iter().map(|prediction| prediction.place).collect(), differences }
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
